from typing import Annotated

from django.db.models import Q

from deadletters.models import DeadLetter, DeadLetterStatus
from manifests.access import hidden_trains, train_scope
from manifests.filters import ManifestId, TrainName
from operations.filters import Filter, Where, phrase_pattern
from operations.listings import Listing, RowTrains
from runs.filters import JobFilterText, by_input, by_job, by_missing_input, by_ref
from runs.models import of_attempt
from trax.core.inputs.paths import Assignments, Paths
from trax.core.values import Id, Moment, Text


class DeadLetterFilter(Filter):
    status: Annotated[DeadLetterStatus | None, Where("status", "the status is {}")] = None
    manifest_id: ManifestId = None
    train_name: TrainName = None
    external_id: Annotated[Text | None, by_ref("run__job")] = None
    input: Annotated[Assignments | None, by_input(of_attempt("input", "run__"))] = None
    input_lacks: Annotated[Paths | None, by_missing_input(of_attempt("input", "run__"))] = None
    cause: Annotated[Text | None, Where("cause", "the cause is {}")] = None
    reason_contains: Annotated[
        Text | None,
        Where(
            lambda text: Q(reason__iregex=phrase_pattern(text)),
            "the reason contains {}",
            keeps_spaces=True,
        ),
    ] = None
    failure_junction: Annotated[
        Text | None, Where("run__failure_junction", "it failed in the junction {}")
    ] = None
    gather_id: Annotated[
        Id | None,
        Where("run__job__as_child__gather", "its job is a child of gather {}", is_offered=False),
    ] = None
    after: Annotated[
        Moment | None, Where("created_at__gte", "it was dead-lettered at or after {}")
    ] = None
    before: Annotated[
        Moment | None, Where("created_at__lte", "it was dead-lettered at or before {}")
    ] = None
    job: Annotated[JobFilterText | None, by_job("run__job")] = None

    @property
    def searches_text(self) -> bool:
        return self.reason_contains is not None or bool(self.input or self.input_lacks or self.job)


DEAD_LETTERS = Listing(
    "deadLetters",
    DeadLetter,
    DeadLetterFilter,
    train_scope,
    input_permissions=("runs.view_run",),
    # A requeue runs the train that the manifest has now.
    trains=RowTrains(hidden_trains, ("train_name", "manifest__train_name")),
)
