import json
from functools import partial
from typing import Annotated
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q
from pydantic import AfterValidator, Field

from manifests.access import hidden_trains, train_scope
from manifests.filters import HideAdminTrains, ManifestId, TrainName, by_group, by_group_id
from operations.filters import Filter, Where, phrase_pattern
from operations.listings import Listing, RowTrains
from runs import job_search
from runs.models import (
    EntryStatus,
    FailureClass,
    Job,
    QueueEntry,
    Run,
    RunState,
    WaitingEntry,
    of_attempt,
)
from runs.refs import job_ids_by_ref
from runs.states import JobState
from trax.core.db.sql import Column
from trax.core.errors import Invalid
from trax.core.inputs.paths import Assignments, Paths, input_lacks, input_matches
from trax.core.values import Id, Moment, Text

_JOB_FILTER_ADVICE = 'Give a filter of jobs as JSON, such as {"step": "charge"}.'


def _check_host_id(text: str) -> str:
    try:
        return str(UUID(text))
    except ValueError:
        raise ValueError("Give the ID that the host's page shows.") from None


# Unlike its name, which the next process on that node takes over.
HostId = Annotated[Text, AfterValidator(_check_host_id)]


def by_ref(to_job: str = "job") -> Where:
    def of_its_job(ref: str) -> Q:
        return Q((f"{to_job}__in", list(job_ids_by_ref([ref]).values())))

    return Where(of_its_job, "the ref is {}")


def by_input(text: Column) -> Where:
    advice = "Give PATH=VALUE, such as customer.id=4711. The path * means any."
    return Where(partial(input_matches, text), "the input has {}", advice)


def by_missing_input(text: Column) -> Where:
    return Where(partial(input_lacks, text), "the input lacks {}", "Give a field's PATH.")


def _failure_containing(text: str) -> Q:
    """Search a failure as lists show it, `KeyError: 'region'`, which is stored in two columns."""
    in_exception = Q(failure_exception__iregex=phrase_pattern(text))
    name, colon, message = text.partition(":")
    if colon and not message[:1].strip():
        in_exception |= Q(
            failure_exception__iregex=f"{phrase_pattern(name.lstrip())}$",
            failure_reason__iregex=rf"^\s*{phrase_pattern(message.lstrip())}",
        )
    # Most runs have no exception, and the comparison spares them the patterns.
    has_exception = ~Q(failure_exception="")
    return Q(failure_reason__iregex=phrase_pattern(text)) | (has_exception & in_exception)


class RunFilter(Filter):
    train_state: Annotated[RunState | None, Where("state", "the state is {}")] = None
    train_name: TrainName = None
    started_after: Annotated[
        Moment | None, Where("started_at__gte", "it started at or after {}")
    ] = None
    started_before: Annotated[
        Moment | None, Where("started_at__lte", "it started at or before {}")
    ] = None
    ended_after: Annotated[Moment | None, Where("ended_at__gte", "it ended at or after {}")] = None
    ended_before: Annotated[Moment | None, Where("ended_at__lte", "it ended at or before {}")] = (
        None
    )
    manifest_id: ManifestId = None
    group: Annotated[Text | None, by_group("manifest__")] = None
    manifest_group_id: Annotated[Id | None, by_group_id("manifest__")] = None
    hide_admin_trains: HideAdminTrains = None
    failure_class: Annotated[
        FailureClass | None, Where("failure_class", "the failure class is {}")
    ] = None
    external_id: Annotated[Text | None, by_ref()] = None
    input: Annotated[Assignments | None, by_input(of_attempt("input"))] = None
    input_lacks: Annotated[Paths | None, by_missing_input(of_attempt("input"))] = None
    is_overdue: Annotated[bool | None, Where("is_overdue", "overdue is {}", is_offered=False)] = (
        None
    )
    parent_id: Annotated[Id | None, Where("parent_id", "the parent run's id is {}")] = None
    host_name: Annotated[Text | None, Where("host_name", "the host is {}")] = None
    host_id: Annotated[HostId | None, Where("host_id", "the host's id is {}", is_offered=False)] = (
        None
    )
    failure_reason_contains: Annotated[
        Text | None,
        Where(_failure_containing, "the failure's text contains {}", keeps_spaces=True),
    ] = None
    failure_junction: Annotated[
        Text | None, Where("failure_junction", "it failed in the junction {}")
    ] = None

    @property
    def searches_text(self) -> bool:
        return self.failure_reason_contains is not None or bool(self.input or self.input_lacks)


class JobFilter(Filter):
    state: Annotated[JobState | None, Where(job_search.in_state, "the state is {}")] = None
    train_name: TrainName = None
    manifest_id: ManifestId = None
    external_id: Annotated[Text | None, by_ref("pk")] = None
    input: Annotated[Assignments | None, by_input(F("input"))] = None
    input_lacks: Annotated[Paths | None, by_missing_input(F("input"))] = None
    queue: Annotated[Text | None, Where("queue", "the queue is {}")] = None
    parent_id: Annotated[Id | None, Where(job_search.queued_by, "the parent job's id is {}")] = None
    waiting_reason: Annotated[
        job_search.WaitingReason | None, Where(job_search.waiting_for, "the reason to wait is {}")
    ] = None
    step: Annotated[Text | None, Where(job_search.at_step, "it is at the step {}")] = None
    created_after: Annotated[
        Moment | None, Where("created_at__gte", "it was queued at or after {}")
    ] = None
    created_before: Annotated[
        Moment | None, Where("created_at__lte", "it was queued at or before {}")
    ] = None
    ended_after: Annotated[
        Moment | None, Where(partial(job_search.ended, "gte"), "it ended at or after {}")
    ] = None
    ended_before: Annotated[
        Moment | None, Where(partial(job_search.ended, "lte"), "it ended at or before {}")
    ] = None

    @property
    def searches_text(self) -> bool:
        """Working out every job's state is as slow as reading long text."""
        return bool(self.as_json().keys() - {"ids", "train_name", "manifest_id", "parent_id"})


def _job_filter(text: str) -> JobFilter:
    try:
        values = json.loads(text)
    except (ValueError, RecursionError):
        values = None
    if not (values and isinstance(values, dict)):
        raise ValueError(_JOB_FILTER_ADVICE)
    try:
        return JobFilter.for_action(values)
    except Invalid as error:
        raise ValueError(str(error)) from None


def _check_job_filter(text: str) -> str:
    return json.dumps(_job_filter(text).as_json(), ensure_ascii=False)


JobFilterText = Annotated[str, Field(max_length=25_000), AfterValidator(_check_job_filter)]


def by_job(to_job: str) -> Where:
    """So that an action on another list can take exactly the jobs that the list of jobs shows."""

    def of_those_jobs(text: str) -> Q:
        return Q((f"{to_job}__in", Job.objects.filter(_job_filter(text).matching()).values("pk")))

    return Where(
        of_those_jobs,
        "its job is one where {}",
        _JOB_FILTER_ADVICE,
        is_offered=False,
        shown=lambda text: _job_filter(text).in_words(),
    )


def _of_waiting_jobs(is_waiting: bool) -> Q:
    suspended = WaitingEntry.objects.suspended()
    # Not `NOT IN`, for which PostgreSQL reads a long list again for each row.
    is_suspended = Q(Exists(suspended.filter(pk=OuterRef("pk"))))
    return Q(pk__in=suspended.values("pk")) if is_waiting else ~is_suspended


class QueueFilter(Filter):
    status: Annotated[EntryStatus | None, Where("status", "the status is {}")] = None
    is_waiting: Annotated[bool | None, Where(_of_waiting_jobs, "waiting at a step is {}")] = None
    train_name: TrainName = None
    manifest_id: ManifestId = None
    external_id: Annotated[Text | None, by_ref()] = None
    input: Annotated[Assignments | None, by_input(F("input"))] = None
    input_lacks: Annotated[Paths | None, by_missing_input(F("input"))] = None
    queue: Annotated[Text | None, Where("queue", "the queue is {}")] = None
    created_after: Annotated[
        Moment | None, Where("created_at__gte", "it was queued at or after {}")
    ] = None
    created_before: Annotated[
        Moment | None, Where("created_at__lte", "it was queued at or before {}")
    ] = None
    job: Annotated[JobFilterText | None, by_job("job")] = None

    @property
    def searches_text(self) -> bool:
        return bool(self.input or self.input_lacks or self.job)


JOBS = Listing(
    "jobs",
    Job,
    JobFilter,
    train_scope,
    trains=RowTrains(hidden_trains),
    viewed_with=("runs.view_queueentry", "runs.view_run"),
)
RUNS = Listing(
    "executions", Run, RunFilter, train_scope, trains=RowTrains(hidden_trains, can_change=False)
)
QUEUE = Listing("workQueue", QueueEntry, QueueFilter, train_scope, trains=RowTrains(hidden_trains))
