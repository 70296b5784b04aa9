"""Summarises the dead letters that await by their causes, which `grouping` gave them."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Min, QuerySet

from deadletters.models import AWAITING, DeadLetter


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
