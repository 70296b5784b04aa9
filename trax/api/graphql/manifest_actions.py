from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

from graphene import Boolean, Int, ObjectType, String

from manifests.filters import MANIFESTS
from manifests.kinds import DISABLE, ENABLE
from manifests.models import Manifest
from manifests.trains.options import PRIORITY_HELP
from manifests.writes.merge import SCHEDULE_FIELDS
from operations.actors import Actor
from operations.batches.items import Effect
from operations.batches.writes import write_one
from operations.bulk.apply import apply_now
from operations.bulk.kinds import Kind
from operations.bulk.selection import GONE
from runs import actions
from runs.kinds import CANCEL, TRIGGER
from runs.models import Run, WaitingEntry
from trax.api.graphql import enums
from trax.api.graphql.answers import (
    ASK_AFRESH,
    IDS,
    MESSAGE,
    SUCCESS,
    OperationResponse,
    act_on_list,
    act_on_one,
    answer,
)
from trax.api.graphql.declaring import (
    input_type,
    list_of,
    mutations,
    non_null,
    optional,
    required,
)
from trax.api.graphql.manifests import MANIFEST_ID
from trax.api.graphql.scalars import Duration, Long
from trax.core.errors import Invalid, Refusal, Refused, renamed
from trax.jobs.manifest_writes import EDIT_MANIFEST

EXTERNAL_ID = required(String, "The manifest's external id.")


class BatchTriggerNote(ObjectType):
    """Why one id did not get a new entry."""

    id = non_null(Long, "The manifest's id.")
    message = non_null(String, "The reason.")


class BatchTriggerResponse(ObjectType):
    """The answer to a trigger of several manifests."""

    success = SUCCESS
    message = MESSAGE
    matched = non_null(Int, "How many of the ids exist.", default_value=0)
    queued = non_null(Int, "How many got a new entry.", default_value=0)
    already_queued = non_null(Int, "How many had an entry, which is now due.", default_value=0)
    skipped = non_null(Int, "How many ids were not triggered.", default_value=0)
    too_late_to_ask_afresh = non_null(
        Int, "How many had a replaying retry that was already dispatched.", default_value=0
    )
    notes = non_null(
        list_of(BatchTriggerNote), "A note for each id with no new entry.", default_value=()
    )


UpdateManifestInput = input_type(
    "UpdateManifestInput",
    "The fields to change. A null keeps its value.",
    is_enabled=optional(Boolean, "Whether it is scheduled."),
    max_retries=optional(Int, "Retries before a dead letter."),
    priority=optional(Int, PRIORITY_HELP),
    timeout_seconds=optional(Int, "Overrides the train's timeout."),
    clear_timeout=required(Boolean, "Goes back to the train's timeout.", False),
    schedule_type=optional(
        enums.ScheduleType, "Its kind of schedule, given with that kind's field."
    ),
    cron_expression=optional(
        String, "A cron expression of five fields, or a nickname such as @daily."
    ),
    interval_seconds=optional(Int, "The seconds between runs."),
)


def _id_of(external_id: str, actor: Actor, kind: Kind) -> int:
    actor.require(*kind.permissions)
    named = MANIFESTS.visible(actor).filter(external_id=external_id)
    if (pk := named.values_list("pk", flat=True).first()) is None:
        raise Refused("No manifest has this external id.", Refusal.NOT_FOUND)
    return int(pk)


def _trigger(kind: Kind, actor: Actor, external_id: str, ask_afresh: bool) -> dict[str, Any]:
    pk = _id_of(external_id, actor, kind)
    triggered = act_on_one(kind, actor, pk, ask_afresh=ask_afresh)
    entry_id = WaitingEntry.objects.queued_for([pk]).values_list("pk", flat=True).get()
    return triggered | {"id": entry_id, "message": f"Queued as entry {entry_id}."}


@mutations.mutation(OperationResponse, external_id=EXTERNAL_ID, ask_afresh=ASK_AFRESH)
def trigger_manifest(actor: Actor, external_id: str, ask_afresh: bool) -> dict[str, Any]:
    """Queues a manifest now, or brings its entry forward, and returns the entry's id."""
    return _trigger(TRIGGER, actor, external_id, ask_afresh)


@mutations.mutation(
    OperationResponse,
    external_id=EXTERNAL_ID,
    delay=required(Duration, "How long from now."),
    ask_afresh=ASK_AFRESH,
)
def trigger_manifest_delayed(
    actor: Actor, external_id: str, delay: timedelta, ask_afresh: bool
) -> dict[str, Any]:
    """Queues a manifest for later. An entry that is due sooner stays so."""
    delayed = replace(TRIGGER, action=partial(actions.trigger, delay=delay))
    return _trigger(delayed, actor, external_id, ask_afresh)


@mutations.mutation(BatchTriggerResponse, ids=IDS, ask_afresh=ASK_AFRESH)
def trigger_manifests(actor: Actor, ids: list[int], ask_afresh: bool) -> dict[str, Any]:
    """Queues these manifests now."""
    outcome = apply_now(TRIGGER, ids, actor, ask_afresh=ask_afresh)
    had_entry = [
        *outcome.unchanged,
        *(pk for pk, triggered in outcome.changed.items() if triggered.before),
    ]
    replaying = Run.objects.active_for([*outcome.changed, *outcome.unchanged]).exclude(
        replay_of=None
    )
    notes = dict.fromkeys(had_entry, "It was already queued, and is due now.") | outcome.failed
    return answer(TRIGGER, outcome) | {
        "matched": outcome.done + len(outcome.failed) - len(outcome.missing),
        "queued": outcome.done - len(had_entry),
        "already_queued": len(had_entry),
        "skipped": len(outcome.failed),
        "too_late_to_ask_afresh": replaying.count() if ask_afresh else 0,
        "notes": [{"id": pk, "message": message} for pk, message in sorted(notes.items())],
    }


@mutations.mutation(OperationResponse, external_id=EXTERNAL_ID)
def enable_manifest(actor: Actor, external_id: str) -> dict[str, Any]:
    """Enables a manifest. The slots that it missed are not made up."""
    return act_on_one(ENABLE, actor, _id_of(external_id, actor, ENABLE))


@mutations.mutation(OperationResponse, external_id=EXTERNAL_ID)
def disable_manifest(actor: Actor, external_id: str) -> dict[str, Any]:
    """Disables a manifest, which also holds its scheduled entry and its retries."""
    return act_on_one(DISABLE, actor, _id_of(external_id, actor, DISABLE))


@mutations.mutation(OperationResponse, external_id=EXTERNAL_ID)
def cancel_manifest(actor: Actor, external_id: str) -> dict[str, Any]:
    """Cancels a manifest's active run."""
    active = Run.objects.active_for([_id_of(external_id, actor, CANCEL)])
    if ids := list(active.values_list("pk", flat=True)):
        return act_on_list(CANCEL, actor, ids)
    return {"success": True, "count": 0, "message": "Nothing changed. It has no active run."}


@mutations.mutation(
    OperationResponse, ids=IDS, enabled=required(Boolean, "The state to put them in.")
)
def set_manifests_enabled(actor: Actor, ids: list[int], enabled: bool) -> dict[str, Any]:
    """Enables or disables these manifests."""
    return act_on_list(ENABLE if enabled else DISABLE, actor, ids)


_ITEM_NAMES = {"is_enabled": "enabled", "cron_expression": "cron"}


@mutations.mutation(
    OperationResponse, id=MANIFEST_ID, input=required(UpdateManifestInput, "The changes.")
)
def update_manifest(actor: Actor, id: int, input: dict[str, Any]) -> dict[str, Any]:
    """Edits a manifest's schedule or settings."""
    actor.require(*EDIT_MANIFEST.permissions)
    manifest = MANIFESTS.visible(actor).filter(pk=id).first()
    if manifest is None:
        raise Refused(GONE, Refusal.NOT_FOUND)
    with renamed({item_name: own for own, item_name in _ITEM_NAMES.items()}):
        result = write_one(EDIT_MANIFEST, _as_item(manifest, input), actor)
    changed = result.effect == Effect.UPDATED
    return {
        "success": True,
        "count": int(changed),
        "id": id,
        "message": "Updated." if changed else "Nothing changed.",
    }


def _as_item(manifest: Manifest, given: dict[str, Any]) -> dict[str, Any]:
    item = {
        _ITEM_NAMES.get(name, name): value for name, value in given.items() if value is not None
    }
    if item.pop("clear_timeout") and item.setdefault("timeout_seconds", None) is not None:
        raise Refused("Give timeoutSeconds or clearTimeout, not both.")
    if wanted := item.pop("schedule_type", None):
        for name, schedule_type in SCHEDULE_FIELDS.items():
            if schedule_type != wanted and item.setdefault(name, None) is not None:
                raise Invalid({name: f"It does not go with the schedule type {wanted}."})
            if schedule_type == wanted != manifest.schedule_type and name not in item:
                raise Invalid({name: f"The schedule type {wanted} needs it."})
    return item | {"ref": manifest.external_id}
