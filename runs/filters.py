from typing import Annotated

from django.db.models import Q

from manifests.access import train_scope
from manifests.filters import HideAdminTrains, ManifestId, TrainName
from operations.filters import Filter, Where, containing
from operations.listings import Listing
from operations.values import Id, Moment, Text
from runs.models import EntryStatus, FailureClass, QueueEntry, Run, RunState


def _of_job_with_ref(ref: str) -> Q:
    """Only a job's first entry has its ref, and all of its attempts should match."""
    return Q(entry__job_key__in=QueueEntry.objects.filter(external_id=ref).values("job_key"))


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
    manifest_group_id: Annotated[Id | None, Where("manifest__group", "the group's id is {}")] = None
    hide_admin_trains: HideAdminTrains = None
    failure_class: Annotated[
        FailureClass | None, Where("failure_class", "the failure class is {}")
    ] = None
    external_id: Annotated[Text | None, Where(_of_job_with_ref, "the external id is {}")] = None
    parent_id: Annotated[Id | None, Where("parent_id", "the parent run's id is {}")] = None
    host_name: Annotated[Text | None, Where("host_name", "the host is {}")] = None
    failure_reason_contains: Annotated[
        Text | None,
        Where(containing("failure_reason", ignore_case=True), "the failure's text contains {}"),
    ] = None
    failure_junction: Annotated[
        Text | None, Where("failure_junction", "it failed in the junction {}")
    ] = None

    @property
    def searches_text(self) -> bool:
        return self.failure_reason_contains is not None


class QueueFilter(Filter):
    status: Annotated[EntryStatus | None, Where("status", "the status is {}")] = None
    train_name: TrainName = None
    manifest_id: ManifestId = None


RUNS = Listing("executions", Run, RunFilter, train_scope)
QUEUE = Listing("workQueue", QueueEntry, QueueFilter, train_scope)
