from typing import Any

from django.db.models import QuerySet
from graphene import Boolean, Int, ObjectType, String

from manifests.filters import MANIFESTS
from manifests.models import Manifest
from manifests.trains.options import PRIORITY_HELP
from operations.actors import Actor
from trax.api.graphql import enums, lists
from trax.api.graphql.declaring import (
    always,
    many,
    maybe,
    queries,
    required,
)
from trax.api.graphql.scalars import DateTime, Long
from trax.core.db.paging import Page

MAX_NEXT_RUNS = 50
MANIFEST_ID = required(Long, "The manifest's id.")


class ManifestSummary(ObjectType):
    """A train, an input and a schedule."""

    id = always(Long, "Its id.")
    external_id = always(String, "Its ref.")
    name = always(String, "The train's name.", "train_name")
    is_enabled = always(Boolean, "Whether it is scheduled.")
    schedule_type = always(enums.ScheduleType, "What makes it due.")
    schedule_text = always(String, "Its schedule in words.")
    cron_expression = maybe(String, "Its cron expression.", "cron")
    interval_seconds = maybe(Int, "The seconds between its runs.")
    max_retries = always(Int, "Retries before a dead letter.")
    timeout_seconds = maybe(Int, "Its timeout, if that overrides the train's.")
    priority = always(Int, PRIORITY_HELP)
    last_successful_run = maybe(DateTime, "When a run of it last completed.", "last_success_at")
    manifest_group_id = always(Long, "Its group's id.", "group_id")
    manifest_group_name = maybe(String, "Its group's name.", "group.name")
    depends_on_manifest_id = maybe(
        Long, "The manifest after whose success it runs.", "depends_on_id"
    )
    replay_decisions_on_retry = always(Boolean, "Whether a retry replays decisions.")
    next_runs = always(
        many(DateTime),
        "Its next slots, if it is enabled.",
        lambda manifest, count: manifest.next_runs(min(max(count, 0), MAX_NEXT_RUNS)),
        count=required(Int, f"How many, at most {MAX_NEXT_RUNS}.", 5),
    )
    version = always(Int, "Rises with each edit.")


class ManifestDetail(ManifestSummary):
    """A manifest, with its input."""

    manifest_group_name = always(String, "Its group's name.", "group.name")
    scheduled_at = maybe(DateTime, "The time of its one run.", "run_at")
    next_scheduled_run = maybe(
        DateTime, "Its next slot.", lambda row: next(iter(row.next_runs(1)), None)
    )
    timezone = always(String, "The time zone of its cron expression.")
    hold_on_dead_letter = always(Boolean, "Whether an awaiting dead letter holds it.")
    properties = maybe(String, "Its input as JSON, with secrets masked.", "input")


def _summaries(manifests: QuerySet[Manifest]) -> QuerySet[Manifest]:
    return manifests.select_related("group").defer("input", "secrets")


@queries.query(lists.paged(ManifestSummary), **lists.list_arguments(MANIFESTS))
def manifests(actor: Actor, **arguments: Any) -> Page:
    """Lists manifests."""
    return lists.filtered_page(MANIFESTS, actor, _summaries, arguments)


@queries.query(ManifestDetail, id=MANIFEST_ID)
def manifest_detail(actor: Actor, id: int) -> Manifest | None:
    """Reads one manifest, or null."""
    return MANIFESTS.readable(actor).select_related("group").filter(pk=id).first()
