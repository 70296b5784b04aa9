"""Why a manifest is not running, when the reason is anything but its schedule."""

from collections.abc import Collection, Mapping, Sequence

from django.db.models import Max

from deadletters.models import DeadLetter
from manifests.access import train_scope
from manifests.filters import MANIFESTS
from manifests.models import Manifest, Train
from operations.actors import Actor
from runs.claims import WaitReason
from runs.models import Host, WaitingEntry
from runs.waiting import Wait, for_own_runs, for_pause, why_disabled, why_waiting
from trax.core.db.sql import AnyOf
from trax.jobs.holds import HELD_BY_DEAD_LETTER, Hold

_STOPPED_AS = {
    WaitReason.MANIFEST_DISABLED: "which is disabled",
    WaitReason.GROUP_DISABLED: "whose group is disabled",
    WaitReason.DEAD_LETTERED: "which a dead letter holds",
    WaitReason.NOT_DECLARED: "which no online host declares",
    WaitReason.PAUSED: "whose train is paused",
    WaitReason.NO_HOST_FOR_TRAIN: "whose train no online host knows",
    WaitReason.NO_HOST_FOR_QUEUE: "whose queue no online host serves",
}
_NOT_DECLARED = (
    "No online host declares its schedule. If the schedule() call is gone for good, run"
    " `trax sync --prune`."
)
_MOST_ANCESTORS = 10  # since each takes a query


def why_manifests_wait(ids: Collection[int], actor: Actor) -> dict[int, Wait]:
    """The first thing that holds each. A manifest that the actor cannot see is never named."""
    manifests = _visible(ids, actor)
    waits = _own_waits(manifests, actor)
    idle = [each for pk, each in manifests.items() if each.depends_on_id and pk not in waits]
    return waits | _for_parents(idle, actor)


def _visible(ids: Collection[int], actor: Actor) -> dict[int, Manifest]:
    return MANIFESTS.visible(actor).select_related("group").defer(*Manifest.INPUT).in_bulk(ids)


def _own_waits(manifests: Mapping[int, Manifest], actor: Actor) -> dict[int, Wait]:
    return _stopped(manifests) | _busy(manifests, actor)


def _stopped(manifests: Mapping[int, Manifest]) -> dict[int, Wait]:
    """Those that will not run again until an operator acts."""
    names = {manifest.train_name for manifest in manifests.values()}
    trains = Train.objects.filter(AnyOf("name", names), is_paused=True).in_bulk(field_name="name")
    held = Manifest.objects.filter(AnyOf("pk", manifests), HELD_BY_DEAD_LETTER)
    letters = DeadLetter.objects.awaiting().filter(manifest__in=held).values_list("manifest")
    newest = dict(letters.annotate(Max("pk")))
    waits = {}
    for pk, manifest in manifests.items():
        if wait := why_disabled(manifest):
            waits[pk] = wait
        elif manifest.is_dropped_from_code:
            waits[pk] = Wait(WaitReason.NOT_DECLARED, _NOT_DECLARED, holder=Host)
        elif pk in newest:
            letter = DeadLetter(pk=newest[pk])
            waits[pk] = Wait(WaitReason.DEAD_LETTERED, Hold.DEAD_LETTERED.value, holder=letter)
        elif train := trains.get(manifest.train_name):
            waits[pk] = for_pause(train)
    return waits


def _busy(manifests: Mapping[int, Manifest], actor: Actor) -> dict[int, Wait]:
    """Those with a job in the queue, or else with an active run."""
    waits = for_own_runs(manifests)
    queued = WaitingEntry.objects.queued_for(manifests)
    entries = list(queued.filter(train_scope(actor)).defer("input"))
    of_entries = why_waiting(entries)
    return waits | {entry.manifest_id or 0: of_entries[entry.pk] for entry in entries}


def _for_parents(children: Sequence[Manifest], actor: Actor) -> dict[int, Wait]:
    ancestors: dict[int, Manifest] = {}
    generation: Collection[Manifest] = children
    for _ in range(_MOST_ANCESTORS):
        if ids := {each.depends_on_id for each in generation if each.depends_on_id}:
            parents = _visible(ids, actor)
            ancestors, generation = ancestors | parents, parents.values()
    waits = _own_waits(ancestors, actor) if ancestors else {}
    return {child.pk: _for_parent(child, ancestors, waits) for child in children}


def _for_parent(
    child: Manifest, ancestors: Mapping[int, Manifest], waits: Mapping[int, Wait]
) -> Wait:
    """Name the nearest ancestor that needs an operator, if any does, and else the parent."""
    parent = above = ancestors.get(child.depends_on_id or 0)
    for _ in range(_MOST_ANCESTORS):
        if above is None:
            break
        if (why := waits.get(above.pk)) and why.needs_operator:
            message = f"It depends on {above}, {_STOPPED_AS[why.reason]}."
            return Wait(WaitReason.PARENT_HELD, message, holder=above)
        above = ancestors.get(above.depends_on_id or 0)
    message = f"It waits for {parent or 'its parent'} to succeed."
    return Wait(WaitReason.PARENT, message, holder=parent)
