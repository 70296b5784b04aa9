"""Who may see a train, and who may choose its input.

A train can be restricted to some groups. For everyone else, its rows do not exist.
"""

from collections.abc import Collection, Container
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet

from manifests.models import Manifest, ManifestGroup, Restriction, Train
from operations.actors import Actor, permission
from trax.core.db.sql import AnyOf

MANIFEST_RESTRICTED = "Its manifest now runs a train that you may not use."
INPUT_GUARDED = "Only a superuser may supply or change this task's arguments."

guarded_in_code: set[str] = set()  # by this process's own code, which may have no row yet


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


def guarded_trains(actor: Actor) -> Container[str]:
    """The trains whose input this actor may neither supply nor change. Refuse with `INPUT_GUARDED`.

    A task trusts its arguments, as it was written to be called only by code: one of Wagtail's
    imports and calls what it is given. Repeating or stopping a job with its input as it is needs no
    such trust.
    """
    return frozenset() if actor.is_administrator else _Guarded()


class _Guarded:
    """It asks the code each time, since a task may be imported in the middle of a batch."""

    def __contains__(self, train_name: object) -> bool:
        return train_name in guarded_in_code or train_name in self._stored

    @cached_property
    def _stored(self) -> frozenset[str]:
        return frozenset(Train.objects.filter(is_guarded=True).values_list("name", flat=True))


def forbidden_manifests(ids: Collection[int], actor: Actor) -> set[int]:
    """A manifest's history may be of an open train, though it now runs a restricted one."""
    if not (ids and (hidden := hidden_trains(actor))):
        return set()
    moved = Manifest.objects.filter(AnyOf("pk", ids), train_name__in=hidden)
    return set(moved.values_list("pk", flat=True))


def train_scope(actor: Actor, column: str = "train_name") -> Q:
    hidden = hidden_trains(actor)
    return ~Q((f"{column}__in", sorted(hidden))) if hidden else Q()


def group_scope(actor: Actor) -> Q:
    """Leaves out the groups that have manifests, all of which are hidden from the actor."""
    if not (is_visible := train_scope(actor)):
        return Q()
    members = Manifest.objects.filter(group=OuterRef("pk"))
    return Q(Exists(members.filter(is_visible))) | ~Q(Exists(members))


def visible_groups(actor: Actor) -> QuerySet[ManifestGroup]:
    return ManifestGroup.objects.filter(group_scope(actor))


def visible_trains(actor: Actor) -> QuerySet[Train]:
    return Train.objects.filter(train_scope(actor, "name"))


def readable_trains(actor: Actor) -> QuerySet[Train]:
    actor.require(permission("view", Train))
    return visible_trains(actor)
