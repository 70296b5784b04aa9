from typing import Annotated, Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from operations.actors import Actor
from operations.bulk.access import visible_audit_entries
from operations.filters import Filter, Where, containing
from operations.listings import Listing
from operations.models import AuditEntry, BulkOperation
from operations.models.attribution import by_actor
from operations.spreadsheets import Sheet, audit_sheet
from trax.console.base import cells
from trax.console.base.downloads import download_routes
from trax.console.base.list_pages import ListPages
from trax.console.base.menu import Place, Section
from trax.console.base.pages import View
from trax.console.pages.audit_facts import operation_of, with_facts
from trax.core.values import Moment, Text

_SEARCHED_DETAILS = ("target", "key", "user", "group", "kind", "action", "id", "signal", "address")
_SEARCHED = ("name", "actor", "username", *(f"details__{name}" for name in _SEARCHED_DETAILS))


def _as_result(text: str) -> str:
    """The page shows NOT_FOUND as “Not found”."""
    return "_".join(text.upper().split())


def _mentioning(text: str) -> Q:
    """It leaves out `trains`, which may name a train that is hidden from whoever searches."""
    in_columns = (containing(column, ignore_case=True)(text) for column in _SEARCHED)
    in_result = containing("result", ignore_case=False)(_as_result(text))
    return Q(*in_columns, in_result, by_actor(text), _connector=Q.OR)


class AuditFilter(Filter):
    search: Annotated[Text | None, Where(_mentioning, "the entry mentions {}")] = None
    name_contains: Annotated[
        Text | None, Where(containing("name", ignore_case=True), "the action contains {}")
    ] = None
    actor: Annotated[Text | None, Where(by_actor, "the actor is {}")] = None
    result: Annotated[
        Text | None, Where(lambda text: Q(result=_as_result(text)), "the result is {}")
    ] = None
    after: Annotated[Moment | None, Where("at__gte", "it was at or after {}")] = None
    before: Annotated[Moment | None, Where("at__lte", "it was at or before {}")] = None


class AuditPages(ListPages):
    place = Place(Section.SYSTEM, 2, "Audit log")
    listing = Listing("audit", AuditEntry, AuditFilter)
    search_by = "search"
    list_display = ("id", "at", "by", "action", "outcome", "summary")
    list_template = "audit/list"
    row_template = "audit/entry"

    def visible(self, actor: Actor) -> QuerySet[AuditEntry]:
        return visible_audit_entries(actor)

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        return with_facts(list(rows.select_related("user")), actor)

    def by(self, entry: AuditEntry) -> str:
        return cells.who(entry)

    def action(self, entry: AuditEntry) -> str:
        return entry.name

    @admin.display(description="result")
    def outcome(self, entry: AuditEntry) -> str:
        return cells.badge("ok", "OK") if entry.result == "OK" else cells.badge(entry.result)

    @admin.display(description="details")
    def summary(self, entry: Any) -> str:
        words = cells.excerpt(" · ".join(f"{label}: {value}" for label, value in entry.facts))
        operation_id = operation_of(entry)
        return cells.link(BulkOperation, operation_id, words) if operation_id else words

    def row_context(self, row: AuditEntry, actor: Actor) -> dict[str, Any]:
        with_facts([row], actor)
        return {"state": self.outcome(row), "operation_id": operation_of(row)}

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | download_routes("export", "export/", self.export_file)

    def export_file(self, request: HttpRequest) -> tuple[str, Sheet]:
        return "audit", audit_sheet(self.matching(request))
