"""A train can be restricted to some groups. For everyone else, its rows do not exist."""

from typing import Any

from django.db.models import F, Q, QuerySet

from manifests.models import Train
from operations.actors import Actor, permission
from operations.shortcuts import Prepared

_RESTRICTED = Prepared(
    lambda: (
        Train.objects.filter(restricted_to__isnull=False)
        .only("name")
        .annotate(group_id=F("restricted_to"))
    )
)


def hidden_trains(actor: Actor) -> frozenset[str]:
    """Read afresh each time, so that the answer belongs to the caller's transaction."""
    restrictions: list[Any] = [] if actor.is_administrator else _RESTRICTED()
    if not restrictions:
        return frozenset()
    own_groups = getattr(actor.user, "groups", None)
    own = set(own_groups.values_list("pk", flat=True)) if own_groups else set()
    allowed = {train.name for train in restrictions if train.group_id in own}
    return frozenset(train.name for train in restrictions) - allowed


def train_scope(actor: Actor, column: str = "train_name") -> Q:
    hidden = hidden_trains(actor)
    return ~Q((f"{column}__in", sorted(hidden))) if hidden else Q()


def visible_trains(actor: Actor) -> QuerySet[Train]:
    return Train.objects.filter(train_scope(actor, "name"))


def readable_trains(actor: Actor) -> QuerySet[Train]:
    actor.require(permission("view", Train))
    return visible_trains(actor)
