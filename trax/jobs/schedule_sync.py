"""The manifests that `schedule()` declares in code."""

from collections import Counter
from graphlib import CycleError, TopologicalSorter
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.db.models import Q

from manifests.kinds import DISABLE
from manifests.models import Manifest
from manifests.trains.registry import discover, has_users_trains
from manifests.trains.sync import store_trains
from manifests.writes.items import ManifestItem
from operations.actors import Actor
from operations.batches.items import Effect
from operations.batches.writes import MAX_ITEMS, write_items
from operations.bulk.apply import apply_now
from operations.bulk.plans import chunked
from trax.core.db import sql
from trax.core.errors import Invalid, Refused
from trax.jobs.manifest_writes import DECLARE_MANIFESTS

declarations: dict[str, dict[str, Any]] = {}


def declare(values: dict[str, Any]) -> None:
    try:
        ref = ManifestItem.parse(values).ref
    except Invalid as error:
        raise ImproperlyConfigured(f"schedule({values['ref']!r}): {error}") from error
    if declarations.setdefault(ref, values) != values:
        raise ImproperlyConfigured(f"schedule({ref!r}) is called twice, with different values.")


def sync() -> Counter[Effect]:
    """Store the manifests that `schedule()` declared, and count the effects.

    A declaration never sets `enabled`, so a manifest that an operator disabled stays disabled.
    """
    discover()
    store_trains()
    effects: Counter[Effect] = Counter()
    for chunk in chunked(_parents_first(), MAX_ITEMS):
        with transaction.atomic():
            results = write_items(DECLARE_MANIFESTS, chunk, Actor.command_line())
            for values, result in zip(chunk, results, strict=True):
                if not result.succeeded:
                    raise Refused(f"schedule({values['ref']!r}): {result.reason}")
                effects[result.effect] += 1
            stored = Manifest.objects.filter(sql.AnyOf("pk", [result.id for result in results]))
            in_force = {"is_declared": True, "is_dropped_from_code": False}
            stored.exclude(**in_force).update(**in_force)
    return effects


def disable_undeclared(actor: Actor) -> list[str]:
    """Disable the manifests whose `schedule()` call is gone, and let operators edit them.

    Return the refs of those that were enabled.
    """
    declared = Manifest.objects.filter(is_declared=True)
    gone = {
        pk: ref for pk, ref in declared.values_list("pk", "external_id") if ref not in declarations
    }
    if gone and not has_users_trains():
        raise Refused(
            "None of your trains is loaded, so every schedule() call would seem to be gone. "
            "Set TRAX_TRAINS, or use `trax bulk disable`."
        )
    disabled: list[str] = []
    for ids in chunked(gone, MAX_ITEMS):
        with transaction.atomic():
            disabled += (gone[pk] for pk in apply_now(DISABLE, ids, actor).changed)
            declared.filter(sql.AnyOf("pk", ids)).update(
                is_declared=False, is_dropped_from_code=False
            )
    return disabled


def disabled_declarations() -> list[str]:
    """Return a message for each declared manifest that is disabled, or whose parent is."""
    declared = Manifest.objects.filter(sql.AnyOf("external_id", declarations)).order_by("pk")
    off = declared.filter(Q(is_enabled=False) | Q(depends_on__is_enabled=False))
    return [
        f"{ref} depends on {parent}, which is disabled." if is_enabled else f"{ref} is disabled."
        for ref, is_enabled, parent in off.values_list(
            "external_id", "is_enabled", "depends_on__external_id"
        )
    ]


def _parents_first() -> list[dict[str, Any]]:
    parents = {
        ref: {values["depends_on"]} & declarations.keys() for ref, values in declarations.items()
    }
    try:
        return [declarations[ref] for ref in TopologicalSorter(parents).static_order()]
    except CycleError as error:
        raise Refused(
            f"schedule(): depends_on makes a cycle: {', '.join(error.args[1])}."
        ) from None
