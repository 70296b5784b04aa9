from typing import Any

from django.db.models import QuerySet
from graphene import Boolean, Int, ObjectType, String

from manifests.access import visible_groups
from manifests.models import ManifestGroup
from manifests.trains.limits import update_groups
from manifests.trains.options import PRIORITY_HELP
from operations.actors import Actor, permission
from operations.bulk.selection import GONE
from operations.filters import containing
from trax.api.graphql import lists
from trax.api.graphql.answers import IDS, OperationResponse, changes_given
from trax.api.graphql.declaring import input_type, non_null, nullable, optional, required
from trax.api.graphql.declaring import mutations as all_mutations
from trax.api.graphql.declaring import queries as all_queries
from trax.api.graphql.scalars import Long
from trax.core.db.paging import Page
from trax.core.errors import Refusal, Refused
from trax.core.text import counted

queries = all_queries.nest("manifest_groups", "ManifestGroupQueries", "Reads of groups.")
mutations = all_mutations.nest("manifest_groups", "ManifestGroupMutations", "Actions on groups.")

GROUP_ID = required(Long, "The group's id.")


class ManifestGroupSummary(ObjectType):
    """Manifests that share a priority and a limit."""

    id = non_null(Long, "Its id.")
    name = non_null(String, "Its name.")
    max_active_jobs = nullable(Int, "How many of its runs may be active at once, across nodes.")
    priority = non_null(Int, f"{PRIORITY_HELP} It outranks an entry's own priority.")
    is_enabled = non_null(Boolean, "A disabled group holds everything in it.")


UpdateManifestGroupInput = input_type(
    "UpdateManifestGroupInput",
    "The fields to change. A null keeps its value.",
    max_active_jobs=optional(Int, "How many of its runs may be active at once."),
    clear_max_active_jobs=required(Boolean, "Lifts the limit.", False),
    priority=optional(Int, PRIORITY_HELP),
    is_enabled=optional(Boolean, "A disabled group holds everything in it."),
)


def _readable(actor: Actor) -> QuerySet[ManifestGroup]:
    actor.require(permission("view", ManifestGroup))
    return visible_groups(actor)


def _answer(changed: int) -> dict[str, Any]:
    message = f"Changed {counted(changed, 'group')}." if changed else "Nothing changed."
    return {"success": True, "count": changed, "message": message}


@queries.query(
    lists.paged(ManifestGroupSummary),
    name_contains=optional(String, "Only groups whose name contains this."),
    **lists.PAGING,
)
def groups(actor: Actor, name_contains: str | None = None, **paging: Any) -> Page:
    """Lists groups."""
    rows = _readable(actor)
    if name_contains and name_contains.strip():
        rows = rows.filter(containing("name", ignore_case=False)(name_contains.strip()))
    return lists.page_of(rows, rows, **paging)


@queries.query(ManifestGroupSummary, id=GROUP_ID)
def group(actor: Actor, id: int) -> ManifestGroup | None:
    """Reads one group, or null."""
    return _readable(actor).filter(pk=id).first()


@mutations.mutation(
    OperationResponse, id=GROUP_ID, input=required(UpdateManifestGroupInput, "The changes.")
)
def update_manifest_group(actor: Actor, id: int, input: dict[str, Any]) -> dict[str, Any]:
    """Edits a group."""
    found, changed = update_groups([id], actor, **changes_given(input))
    if not found:
        raise Refused(GONE, Refusal.NOT_FOUND)
    return _answer(changed) | {"id": id}


@mutations.mutation(
    OperationResponse, ids=IDS, enabled=required(Boolean, "The state to put them in.")
)
def set_manifest_groups_enabled(actor: Actor, ids: list[int], enabled: bool) -> dict[str, Any]:
    """Enables or disables these groups."""
    _, changed = update_groups(ids, actor, is_enabled=enabled)
    return _answer(changed)
