"""A train can be restricted to some groups. For everyone else, its rows do not exist."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from manifests.models import Manifest, Restriction, Train
from operations.actors import Actor, permission
from operations.db.sql import AnyOf

MANIFEST_RESTRICTED = "Its manifest now runs a train that you may not use."


def hidden_trains(actor: Actor) -> frozenset[str]:
    """Read afresh each time, so that the answer belongs to the caller's transaction."""
    if actor.is_administrator:
        return frozenset()
    restrictions = list(Restriction.objects.values_list("train__name", "group"))
    if not restrictions:
        return frozenset()
    own_groups = getattr(actor.user, "groups", None)
    own = set(own_groups.values_list("pk", flat=True)) if own_groups else set()
    allowed = {name for name, group in restrictions if group in own}
    return frozenset(name for name, _ in restrictions) - allowed


def forbidden_manifests(ids: Collection[int], actor: Actor) -> set[int]:
    """A manifest's history may be of an open train, though it now runs a restricted one."""
    if not (ids and (hidden := hidden_trains(actor))):
        return set()
    moved = Manifest.objects.filter(AnyOf("pk", ids), train_name__in=hidden)
    return set(moved.values_list("pk", flat=True))


def train_scope(actor: Actor, column: str = "train_name") -> Q:
    hidden = hidden_trains(actor)
    return ~Q((f"{column}__in", sorted(hidden))) if hidden else Q()


def visible_trains(actor: Actor) -> QuerySet[Train]:
    return Train.objects.filter(train_scope(actor, "name"))


def readable_trains(actor: Actor) -> QuerySet[Train]:
    actor.require(permission("view", Train))
    return visible_trains(actor)
