"""Operators' controls on trains and groups: pause, disable, priority, limit and rate."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib.auth.models import Group
from django.db import transaction

from manifests.access import hidden_trains, visible_groups, visible_trains
from manifests.models import MAX_PRIORITY, Manifest, ManifestGroup, Train
from manifests.rates import check_rate
from manifests.trains.options import MAX_LIMIT
from manifests.trains.registry import definitions
from manifests.trains.sync import follow_code, store_trains
from operations import involved_trains
from operations.actors import Actor, permission
from operations.bulk.apply import distinct_ids
from trax.core.db import sql
from trax.core.errors import Invalid, Refusal, Refused

FROM_CODE = "default"  # in place of a limit or a rate

_RANGES = {
    "priority": range(-MAX_PRIORITY, MAX_PRIORITY + 1),
    "max_active_jobs": range(1, MAX_LIMIT + 1),
}
_OVERRIDES = {"max_active_jobs": "limit_is_overridden", "rate": "rate_is_overridden"}


def update_train(name: str, actor: Actor, **changes: Any) -> tuple[Train, int]:
    """Pause, resume or limit a train. Return it, and 1 if it changed or 0 if not.

    `changes` may hold `is_paused`, `max_active_jobs` and `rate`. For the last two, None lifts it
    and `FROM_CODE` returns to the code's.
    """
    with transaction.atomic():
        actor.require(permission("change", Train))
        columns = _train_columns(changes)
        _check(columns)
        if name in definitions:
            store_trains([name])
        trains = visible_trains(actor).filter(name=name)
        if "rate" in columns:  # or a turn that the old rate set might be an hour away
            trains.exclude(rate=columns["rate"]).update(next_start_at=None)
        changed = trains.exclude(**columns).update(**columns)
        if FROM_CODE in changes.values():
            follow_code(trains)
        if not trains.exists():
            raise Refused(f"No train is named {name}.", Refusal.NOT_FOUND)
        involved_trains.note([name])
        return trains.get(), changed


def read_override(text: str) -> str | None:
    """A limit or a rate as a person types it. `none` is None, and `default` is `FROM_CODE`."""
    words: dict[str, str | None] = {"none": None, FROM_CODE: FROM_CODE}
    return words.get(text.lower(), text)


def _train_columns(changes: dict[str, Any]) -> dict[str, Any]:
    columns = {name: value for name, value in changes.items() if value != FROM_CODE}
    if "rate" in columns:
        try:
            columns["rate"] = "" if columns["rate"] is None else check_rate(columns["rate"])
        except ValueError as error:
            raise Invalid({"rate": str(error)}) from None
    return columns | {flag: name in columns for name, flag in _OVERRIDES.items() if name in changes}


def restrict_train(train: Train, groups: Iterable[Group], actor: Actor) -> None:
    """Hide a train from all but the members of these groups. With none, it is open to everyone."""
    actor.require_superuser()
    involved_trains.note([train.name])
    train.restricted_to.set(groups)


def update_groups(ids: Sequence[int], actor: Actor, **changes: Any) -> tuple[int, int]:
    """Update these groups, and return how many were found and how many changed.

    `changes` may hold `is_enabled`, `priority` and `max_active_jobs`.
    """
    with transaction.atomic():
        actor.require(permission("change", ManifestGroup))
        _check(changes)
        groups = list(sql.lock(visible_groups(actor).filter(sql.AnyOf("pk", distinct_ids(ids)))))
        members = Manifest.objects.filter(group__in=groups).order_by()
        trains = set(members.values_list("train_name", flat=True).distinct())
        involved_trains.note(trains)
        # A group's settings would affect trains that the actor may not access.
        if trains & hidden_trains(actor):
            raise Refused("A group that holds a restricted train needs access to that train.")
        changed = [
            group.pk
            for group in groups
            if any(getattr(group, name) != value for name, value in changes.items())
        ]
        ManifestGroup.objects.filter(pk__in=changed).update(**changes)
        return len(groups), len(changed)


def delete_group(group: ManifestGroup, actor: Actor) -> None:
    """Delete an empty group. That loses only its settings, so the right to change it is enough."""
    with transaction.atomic():
        actor.require(permission("change", ManifestGroup))
        # A full FOR UPDATE lock waits for any write that is putting a manifest in the group.
        list(ManifestGroup.objects.filter(pk=group.pk).select_for_update())
        if group.manifests.exists():
            raise Refused("It has manifests. Move or delete them first.", Refusal.WRONG_STATE)
        involved_trains.note([])
        ManifestGroup.objects.filter(pk=group.pk).delete()


def _check(changes: dict[str, Any]) -> None:
    if not changes:
        raise Refused("Give something to change.")
    for name, allowed in _RANGES.items():
        if changes.get(name) is not None and changes[name] not in allowed:
            raise Invalid({name: f"It must be from {allowed[0]} to {allowed[-1]:,}."})
