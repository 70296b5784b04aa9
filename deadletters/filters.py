from typing import Annotated

from deadletters.models import DeadLetter, DeadLetterStatus
from manifests.access import train_scope
from manifests.filters import ManifestId, TrainName
from operations.filters import Filter, Where, containing
from operations.listings import Listing
from operations.values import Moment, Text


class DeadLetterFilter(Filter):
    status: Annotated[DeadLetterStatus | None, Where("status", "the status is {}")] = None
    manifest_id: ManifestId = None
    train_name: TrainName = None
    cause: Annotated[Text | None, Where("cause", "the cause is {}")] = None
    reason_contains: Annotated[
        Text | None, Where(containing("reason", ignore_case=True), "the reason contains {}")
    ] = None
    after: Annotated[
        Moment | None, Where("created_at__gte", "it was dead-lettered at or after {}")
    ] = None
    before: Annotated[
        Moment | None, Where("created_at__lte", "it was dead-lettered at or before {}")
    ] = None

    @property
    def searches_text(self) -> bool:
        return self.reason_contains is not None


DEAD_LETTERS = Listing("deadLetters", DeadLetter, DeadLetterFilter, train_scope)
