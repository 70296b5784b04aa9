"""Whether asking afresh could make any difference to some jobs."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from deadletters.models import DeadLetter
from manifests.models import Manifest
from runs.models import Checkpoint, Job, Run

# For each kind of row, the column of a decision and the column of the row that must be equal.
_LINKS: dict[Any, tuple[str, str]] = {
    Manifest: ("job__manifest", "pk"),
    Job: ("job", "pk"),
    Run: ("job", "job"),
    DeadLetter: ("job", "run__job"),
}


def have_decisions(chunks: Iterable[QuerySet[Any]]) -> bool:
    """Whether a job that any of these rows is, or belongs to, has recorded a decision."""
    return Checkpoint.objects.exists() and any(map(_has_decisions, chunks))


def _has_decisions(rows: QuerySet[Any]) -> bool:
    of_decision, of_row = _LINKS[rows.model]
    return (
        Checkpoint.objects.decisions()
        .filter(**{f"{of_decision}__in": rows.values(of_row)})
        .exists()
    )
