"""The causes of the dead letters that await, which `grouping` gave them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Min, QuerySet

from deadletters.models import AWAITING, DeadLetter
from trax.core.db import sql


@dataclass(frozen=True)
class Cause:
    cause: str
    train_name: str
    sample_reason: str
    count: int
    first_at: datetime
    last_at: datetime


def commonest(letters: QuerySet[DeadLetter], take: int) -> list[Cause]:
    """The most common causes of the unresolved dead letters among `letters`."""
    groups = list(
        letters.filter(status=AWAITING)
        .values_list("cause")
        .annotate(
            count=Count("*"), first=Min("created_at"), last=Max("created_at"), newest=Max("pk")
        )
        .order_by("-count", "cause")[:take]
    )
    samples = DeadLetter.objects.only("train_name", "reason").in_bulk([row[-1] for row in groups])
    return [
        Cause(cause, samples[pk].train_name, samples[pk].reason, count, first, last)
        for cause, count, first, last, pk in groups
    ]


@dataclass(frozen=True)
class Message:
    reason: str
    count: int


def commonest_messages(letters: QuerySet[DeadLetter], take: int) -> list[Message]:
    """The most common distinct messages of the unresolved dead letters among `letters`."""
    groups = letters.filter(status=AWAITING).values_list("reason").annotate(count=Count("*"))
    return [Message(*row) for row in groups.order_by("-count", "reason")[:take]]


def opening(letters: Sequence[DeadLetter]) -> list[DeadLetter]:
    """Return the first of these new dead letters for each cause that has none awaiting yet.

    Two nodes may each hold a cause's first dead letter, and neither can see the other's until it
    commits. So a node that finds none locks the cause and looks again. The one that had to wait
    then finds the other's, unless that was rolled back. An open cause takes no lock.
    """
    first = {letter.cause: letter for letter in reversed(letters)}
    closed = _with_none_awaiting(first)
    sql.lock_names([f"trax.cause.{cause}" for cause in closed])
    return [first[cause] for cause in _with_none_awaiting(closed)]


def _with_none_awaiting(causes: Collection[str]) -> list[str]:
    awaiting = DeadLetter.objects.awaiting()
    return [cause for cause in causes if not awaiting.filter(cause=cause).exists()]
