"""What keeps a manifest from being scheduled, requeued or deleted."""

from collections.abc import Collection
from enum import Enum

from django.db.models import Case, Exists, OuterRef, Q, Value, When

from deadletters.models import DeadLetter
from manifests.models import Manifest
from runs.models import Run, WaitingEntry
from trax.core.db.sql import AnyOf


class Hold(Enum):
    """Each value is the reason, as a user is told it."""

    DISABLED = "It is disabled."
    GROUP_DISABLED = "Its group is disabled."
    RUNNING = "It has an active run."
    QUEUED = "It already has an entry in the queue."
    DEAD_LETTERED = "It has a dead letter that awaits intervention."


_IS_RUNNING = Q(Exists(Run.objects.filter(manifest=OuterRef("pk"), ended_at=None)))
_IS_QUEUED = Q(Exists(WaitingEntry.objects.queued().filter(manifest=OuterRef("pk"))))
_HAS_DEAD_LETTER = Q(Exists(DeadLetter.objects.awaiting().filter(manifest=OuterRef("pk"))))
HELD_BY_DEAD_LETTER = _HAS_DEAD_LETTER & Q(is_enabled=True, hold_on_dead_letter=True)


def why_not_scheduled(manifest_ids: Collection[int]) -> dict[int, Hold]:
    """For each manifest that would not be queued if it were due now, the reason."""
    return _first_that_applies(
        manifest_ids,
        {
            Hold.DISABLED: Q(is_enabled=False),
            Hold.GROUP_DISABLED: Q(group__is_enabled=False),
            Hold.RUNNING: _IS_RUNNING,
            Hold.QUEUED: _IS_QUEUED,
            Hold.DEAD_LETTERED: HELD_BY_DEAD_LETTER,
        },
    )


def why_not_requeued(manifest_ids: Collection[int]) -> dict[int, Hold]:
    return _first_that_applies(
        manifest_ids,
        {Hold.RUNNING: _IS_RUNNING, Hold.QUEUED: _IS_QUEUED, Hold.DEAD_LETTERED: _HAS_DEAD_LETTER},
    )


def why_not_deleted(manifest_ids: Collection[int]) -> dict[int, Hold]:
    """Return why each manifest cannot be deleted. A queued entry is simply withdrawn."""
    return _first_that_applies(
        manifest_ids, {Hold.RUNNING: _IS_RUNNING, Hold.DEAD_LETTERED: _HAS_DEAD_LETTER}
    )


def _first_that_applies(ids: Collection[int], holds: dict[Hold, Q]) -> dict[int, Hold]:
    first = Case(*(When(condition, then=Value(hold.name)) for hold, condition in holds.items()))
    rows = Manifest.objects.filter(AnyOf("pk", ids)).values_list("pk", first)
    return {pk: Hold[name] for pk, name in rows if name}
