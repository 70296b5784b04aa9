"""Operations: the list, a plan's page, which becomes its live page, and the controls."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any
from uuid import UUID

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet, TextChoices
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.text import capfirst
from django.views.decorators.http import require_POST

from operations.actors import Actor
from operations.bulk import controls, progress, retry_and_undo
from operations.bulk.access import readable_operations, visible_operations
from operations.bulk.kinds import kinds
from operations.bulk.options import CANARY, FULL_SPEED, PACE, OptionField
from operations.filters import Filter, Where
from operations.imports.preview import failure_sheet
from operations.listings import Listing
from operations.models import BulkOperation, Source, Status
from operations.models.attribution import by_actor
from operations.models.operation import UNCONFIRMED
from operations.spreadsheets import Sheet
from trax.console.base import cells
from trax.console.base.downloads import download_routes, htmx_script
from trax.console.base.filter_forms import CURSOR, CursorForm
from trax.console.base.list_pages import ListPages
from trax.console.base.menu import Place, Section
from trax.console.base.option_forms import OptionsForm
from trax.console.base.pages import View, render
from trax.console.base.requests import actor_of, console_action
from trax.console.base.returning import BACK, local_url, referrer, with_back
from trax.console.pages import import_rows, operation_context, operation_jobs
from trax.console.pages.operation_words import chosen_in_words
from trax.core.db.paging import in_order, load_deferred
from trax.core.errors import Refused, renamed
from trax.core.values import Text

_FAILURES_A_PAGE = 200
_LABELS = {PACE.name: PACE.label}
_LEADS_TO = {"pause": Status.PAUSED, "resume": Status.RUNNING, "stop": Status.CANCELED}

Control = Callable[[UUID, Actor], BulkOperation]
Confirmed = TextChoices(  # type: ignore[call-overload]
    "Confirmed", {each.name: (each.value, each.label) for each in Status if each not in UNCONFIRMED}
)


def _of_kind(name: str) -> Q:
    return Q(kind__iexact=name) | Q(source__iexact=name) & ~Q(source=Source.FILTER)


def _with_one_pace(form: OptionsForm) -> dict[str, Any]:
    """A tick for full speed wins over the pace, which the form may have filled in."""
    values = dict(form.read())
    return values | {PACE.name: None} if values.get(FULL_SPEED.name) else values


class OperationFilter(Filter):
    status: Annotated[Confirmed | None, Where("status", "the status is {}")] = None  # type: ignore[valid-type]
    kind: Annotated[Text | None, Where(_of_kind, "the kind is {}")] = None
    actor: Annotated[Text | None, Where(by_actor, "the actor is {}")] = None


class OperationPages(ListPages):
    place = Place(Section.MAIN, 4, "Operations")
    listing = Listing("operations", BulkOperation, OperationFilter)
    sort_by = "started_at"
    tabs_by, search_by = "status", "kind"
    list_display = (
        "what",
        "state",
        "progress",
        "rows_done",
        "rows_failed",
        "by",
        "note",
        "started_at",
    )
    figures = ("rows_done", "rows_failed")
    row_template = "operations/operation"

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        try:
            readable_operations(actor_of(request))
        except PermissionDenied:
            return False
        return True

    def visible(self, actor: Actor) -> QuerySet[BulkOperation]:
        return visible_operations(actor).listed()

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        operations = super().fetch(rows.select_related("user"), actor)
        load_deferred(operations, "description")
        failing, chosen = progress.with_failed_jobs(operations), chosen_in_words(operations, actor)
        for operation in operations:
            operation.has_failed_jobs = operation.pk in failing
            operation.chosen = "" if operation.follows_id else chosen[operation.pk]
        return operations

    def aside(self, operation: Any) -> str:
        return cells.excerpt(capfirst(operation.chosen)) if operation.chosen else ""

    def suggestions(self, actor: Actor) -> dict[str, list[str]]:
        return {"kind": sorted({kind.source.api_kind(kind.name) for kind in kinds.values()})}

    @admin.display(description="operation")
    def what(self, operation: BulkOperation) -> str:
        return progress.title(operation)

    @admin.display(description="status")
    def state(self, operation: Any) -> str:
        return operation_context.badge(operation, has_failed_jobs=operation.has_failed_jobs)

    def progress(self, operation: Any) -> str:
        context = {"operation": operation, "has_failed_jobs": operation.has_failed_jobs}
        return render_to_string("trax/operations/bar.html", context)

    def rows_done(self, operation: BulkOperation) -> int:
        return operation.done

    def rows_failed(self, operation: BulkOperation) -> int:
        return operation.failed

    def note(self, operation: BulkOperation) -> str:
        return cells.excerpt(operation.options.get("note") or "")

    def by(self, operation: BulkOperation) -> str:
        return cells.who(operation)

    def get_urls(self) -> list[URLPattern]:
        return [path("htmx.js", htmx_script, name="trax_htmx"), *super().get_urls()]

    def routes(self) -> dict[str, tuple[str, View]]:
        posts: dict[str, View] = {
            "confirm": self.confirm_view,
            "resume": self.resume_view,
            "brake": self.brake_view,
            "pause": partial(self.control_view, "pause", controls.pause),
            "stop": partial(self.control_view, "stop", controls.stop),
            "retry": partial(
                self.follow_view, "retry", retry_and_undo.plan_retry, [PACE, FULL_SPEED]
            ),
            "undo": partial(self.follow_view, "undo", retry_and_undo.plan_undo, [PACE]),
        }
        return {
            **super().routes(),
            "change": ("<uuid:pk>/change/", self.operation_view),
            "failures": ("<uuid:pk>/failures/", self.failures_view),
            **download_routes("download", "<uuid:pk>/failures.csv", self.failures_file),
            "jobs": ("<uuid:pk>/jobs/<slug:state>/", self.jobs_view),
            "rows": ("<uuid:pk>/rows/", self.rows_view),
            **download_routes("rows_download", "<uuid:pk>/rows.csv", self.rows_file),
            **{name: (f"<uuid:pk>/{name}/", require_POST(view)) for name, view in posts.items()},
        }

    def _operation(self, request: HttpRequest, pk: UUID) -> BulkOperation:
        self.require_view(request)
        return controls.find(pk, actor_of(request))

    def operation_view(self, request: HttpRequest, pk: UUID, **more: Any) -> HttpResponse:
        operation, actor = self._operation(request, pk), actor_of(request)
        if operation.status != Status.PLANNED:
            return self.row_page(request, operation, title=progress.title(operation))
        context = operation_context.plan_context(operation, actor, local_url(request, BACK)) | more
        title = progress.title(operation)
        return render(request, self, "operations/plan", title=title, row=operation, **context)

    def row_context(self, row: BulkOperation, actor: Actor) -> dict[str, Any]:
        return operation_context.operation_context(row, actor)

    def failures_view(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        operation = self._operation(request, pk)
        after = CursorForm(request.GET).read()[CURSOR]
        failures = in_order(operation.failures.all(), "number", after=after)
        found = list(failures[: _FAILURES_A_PAGE + 1])
        shown = found[:_FAILURES_A_PAGE]
        context: dict[str, Any] = {
            "failures": operation_context.linked(operation, shown),
            "first_url": after is not None and request.path,
            "next_url": found[_FAILURES_A_PAGE:] and f"?{CURSOR}={shown[-1].number}",
        }
        return render(
            request, self, "operations/failures", title="Failures", row=operation, **context
        )

    def jobs_view(self, request: HttpRequest, pk: UUID, state: str) -> HttpResponse:
        operation = self._operation(request, pk)
        context = operation_jobs.page_context(operation, state, request)
        return render(request, self, "operations/jobs", row=operation, **context)

    def failures_file(self, request: HttpRequest, pk: UUID) -> tuple[str, Sheet]:
        return f"failures-{pk}", failure_sheet(self._operation(request, pk))

    def rows_view(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        operation = self._operation(request, pk)
        context = import_rows.page_context(operation, request)
        return render(
            request, self, "operations/import_rows", title="Rows", row=operation, **context
        )

    def rows_file(self, request: HttpRequest, pk: UUID) -> tuple[str, Sheet]:
        return f"rows-{pk}", import_rows.sheet(self._operation(request, pk), request)

    def confirm_view(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        actor = actor_of(request)
        plan = visible_operations(actor).filter(pk=pk).first()
        kind = kinds.get(plan.kind) if plan else None
        options = [*kind.unplanned_options.values()] if kind else []
        options += operation_context.full_speed_option(plan) if plan else []
        form = OptionsForm(options, request.POST)
        with console_action(request, "confirm", form) as record:
            record.about(controls.find(pk, actor))
            values = _with_one_pace(form)
            values.pop(FULL_SPEED.name, None)  # here, no pace means full speed
            controls.confirm(pk, actor, values)
            return redirect(cells.page_url(BulkOperation, "change", pk))
        return self.operation_view(request, pk, form=form)

    def resume_view(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        def resume(pk: UUID, actor: Actor) -> BulkOperation:
            pace = _with_one_pace(OptionsForm([PACE, FULL_SPEED], request.POST))
            return controls.resume(pk, actor, **pace, override_brake=False)

        actor = actor_of(request)
        operation = visible_operations(actor).filter(pk=pk).first()
        if operation and operation.is_braked and operation_context.may_control(operation, actor):
            context = operation_context.brake_context(operation, request.POST)
            title = "Go on after the brake?"
            return render(request, self, "operations/brake", title=title, row=operation, **context)
        return self.control_view("resume", resume, request, pk)

    def brake_view(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        """Take the answer to the question that a resume asks after a brake."""

        def resume(pk: UUID, actor: Actor) -> BulkOperation:
            override = "override" in request.POST
            fields = [PACE, FULL_SPEED] if override else [CANARY, PACE, FULL_SPEED]
            options = _with_one_pace(OptionsForm(fields, request.POST))
            return controls.resume(pk, actor, **options, override_brake=override)

        return self.control_view("resume", resume, request, pk)

    def control_view(
        self, name: str, control: Control, request: HttpRequest, pk: UUID
    ) -> HttpResponse:
        with console_action(request, name) as record, renamed(_LABELS):
            try:
                record.about(control(pk, actor_of(request)))
            except Refused as refused:
                # The second press of a double click finds that the first has done it.
                found = refused.operation
                if not (isinstance(found, BulkOperation) and found.status == _LEADS_TO[name]):
                    raise
                record.about(found)
        return redirect(cells.page_url(BulkOperation, "change", pk))

    def follow_view(
        self,
        name: str,
        plan: Callable[..., BulkOperation],
        fields: list[OptionField],
        request: HttpRequest,
        pk: UUID,
    ) -> HttpResponse:
        with console_action(request, name, atomic=False) as record, renamed(_LABELS):
            pace = _with_one_pace(OptionsForm(fields, request.POST))
            planned = record.about(plan(pk, actor_of(request), **pace))
            return redirect(with_back(cells.row_url(planned), referrer(request)))
        return redirect(cells.page_url(BulkOperation, "change", pk))
