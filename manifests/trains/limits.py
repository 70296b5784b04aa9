"""Operators' controls on trains and groups: pause, disable, priority and a cap on active jobs."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib.auth.models import Group
from django.db import transaction

from manifests.access import hidden_trains, visible_trains
from manifests.models import MAX_PRIORITY, Manifest, ManifestGroup, Train
from manifests.trains.registry import definitions
from manifests.trains.sync import store_trains
from operations.actors import Actor, permission
from operations.bulk.apply import distinct_ids
from operations.db import sql
from operations.errors import Invalid, Refusal, Refused

_RANGES = {"priority": range(MAX_PRIORITY + 1), "max_active_jobs": range(1, 1_000_001)}


def update_train(name: str, actor: Actor, **changes: Any) -> tuple[Train, int]:
    """Pause, resume or limit a train. Return it, and 1 if it changed or 0 if not.

    `changes` may hold `is_paused` and `max_active_jobs`, where None removes the limit.
    """
    with transaction.atomic():
        actor.require(permission("change", Train))
        _check(changes)
        if name in definitions:
            store_trains()
        trains = visible_trains(actor).filter(name=name)
        changed = trains.exclude(**changes).update(**changes)
        if not trains.exists():
            raise Refused(f"No train is named {name}.", Refusal.NOT_FOUND)
        return trains.get(), changed


def restrict_train(train: Train, groups: Iterable[Group], actor: Actor) -> None:
    """Hide a train from all but the members of these groups. With none, it is open to everyone."""
    actor.require_superuser()
    train.restricted_to.set(groups)


def update_groups(ids: Sequence[int], actor: Actor, **changes: Any) -> tuple[int, int]:
    """Update these groups, and return how many were found and how many changed.

    `changes` may hold `is_enabled`, `priority` and `max_active_jobs`.
    """
    with transaction.atomic():
        actor.require(permission("change", ManifestGroup))
        _check(changes)
        groups = list(sql.lock(ManifestGroup.objects.filter(sql.AnyOf("pk", distinct_ids(ids)))))
        hidden = Manifest.objects.filter(group__in=groups, train_name__in=hidden_trains(actor))
        # A group's settings would affect trains that the actor may not access.
        if hidden.exists():
            raise Refused("A group that holds a restricted train needs access to that train.")
        changed = [
            group.pk
            for group in groups
            if any(getattr(group, name) != value for name, value in changes.items())
        ]
        ManifestGroup.objects.filter(pk__in=changed).update(**changes)
        return len(groups), len(changed)


def _check(changes: dict[str, Any]) -> None:
    if not changes:
        raise Refused("Give something to change.")
    for name, allowed in _RANGES.items():
        if changes.get(name) is not None and changes[name] not in allowed:
            raise Invalid({name: f"It must be from {allowed[0]} to {allowed[-1]:,}."})
