from typing import Any

from django.db.models import QuerySet
from graphene import Boolean, Int, ObjectType, String

from manifests.filters import MANIFESTS
from manifests.models import Manifest
from manifests.trains.options import PRIORITY_HELP
from operations.actors import Actor
from trax.api.graphql import enums, lists
from trax.api.graphql.declaring import (
    list_of,
    non_null,
    nullable,
    queries,
    required,
)
from trax.api.graphql.scalars import DateTime, Long
from trax.core.db.paging import Page

MAX_NEXT_RUNS = 50
MANIFEST_ID = required(Long, "The manifest's id.")


class ManifestSummary(ObjectType):
    """A train, an input and a schedule."""

    id = non_null(Long, "Its id.")
    external_id = non_null(String, "Its ref.")
    name = non_null(String, "The train's name.", "train_name")
    is_enabled = non_null(Boolean, "Whether it is scheduled.")
    schedule_type = non_null(enums.ScheduleType, "What makes it due.")
    schedule_text = non_null(String, "Its schedule in words.")
    cron_expression = nullable(String, "Its cron expression.", "cron")
    interval_seconds = nullable(Int, "The seconds between its runs.")
    max_retries = non_null(Int, "Retries before a dead letter.")
    timeout_seconds = nullable(Int, "Its timeout, if that overrides the train's.")
    priority = non_null(Int, PRIORITY_HELP)
    last_successful_run = nullable(DateTime, "When a run of it last completed.", "last_success_at")
    manifest_group_id = non_null(Long, "Its group's id.", "group_id")
    manifest_group_name = nullable(String, "Its group's name.", "group.name")
    depends_on_manifest_id = nullable(
        Long, "The manifest after whose success it runs.", "depends_on_id"
    )
    replay_decisions_on_retry = non_null(Boolean, "Whether a retry replays decisions.")
    next_runs = non_null(
        list_of(DateTime),
        "Its next slots, if it is enabled.",
        lambda manifest, count: manifest.next_runs(min(max(count, 0), MAX_NEXT_RUNS)),
        count=required(Int, f"How many, at most {MAX_NEXT_RUNS}.", 5),
    )
    version = non_null(Int, "Rises with each edit.")


class ManifestDetail(ManifestSummary):
    """A manifest, with its input."""

    manifest_group_name = non_null(String, "Its group's name.", "group.name")
    scheduled_at = nullable(DateTime, "The time of its one run.", "run_at")
    next_scheduled_run = nullable(
        DateTime, "Its next slot.", lambda row: next(iter(row.next_runs(1)), None)
    )
    timezone = non_null(String, "The time zone of its cron expression.")
    hold_on_dead_letter = non_null(Boolean, "Whether an awaiting dead letter holds it.")
    properties = nullable(String, "Its input as JSON, with secrets masked.", "input")


def _summaries(manifests: QuerySet[Manifest]) -> QuerySet[Manifest]:
    return manifests.select_related("group").defer(*Manifest.INPUT)


@queries.query(lists.paged(ManifestSummary), **lists.list_arguments(MANIFESTS))
def manifests(actor: Actor, **arguments: Any) -> Page:
    """Lists manifests."""
    return lists.filtered_page(MANIFESTS, actor, _summaries, arguments)


@queries.query(ManifestDetail, id=MANIFEST_ID)
def manifest_detail(actor: Actor, id: int) -> Manifest | None:
    """Reads one manifest, or null."""
    return MANIFESTS.readable(actor).select_related("group").filter(pk=id).first()
