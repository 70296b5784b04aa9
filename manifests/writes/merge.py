"""Turns an item, and the manifest that it changes if there is one, into the manifest to store."""

from copy import copy
from datetime import datetime
from operator import attrgetter

from manifests.models import JobSpec, Manifest
from manifests.schedules import ScheduleType, check_steps
from manifests.trains.registry import definition_named, definitions, find_definition
from manifests.writes.items import ManifestItem
from manifests.writes.senders import kept_secrets, secret_senders
from trax.core.errors import Invalid
from trax.core.inputs.stored import MAX_SMALL_VALUE_BYTES, Input, require_at_most
from trax.core.values import fingerprint

SCHEDULE_FIELDS = {
    "cron": ScheduleType.CRON,
    "interval_seconds": ScheduleType.INTERVAL,
    "run_at": ScheduleType.ONCE,
    "depends_on": ScheduleType.DEPENDENT,
}
_FIELD_OF: dict[str, str] = {kind: name for name, kind in SCHEDULE_FIELDS.items()}
# Item fields that go straight into a column.
PLAIN_FIELDS = {
    "enabled": "is_enabled",
    "timezone": "timezone",
    "priority": "priority",
    "max_retries": "max_retries",
    "replay_decisions_on_retry": "replay_decisions_on_retry",
    "hold_on_dead_letter": "hold_on_dead_letter",
}
TIMING = ("schedule_type", "cron", "timezone", "interval_seconds", "run_at")
EDITABLE = tuple(
    dict.fromkeys((*JobSpec.SPEC_FIELDS, "secret_senders", *PLAIN_FIELDS.values(), *TIMING))
)

BLANK = Manifest()  # only to be copied
SETTINGS = tuple(name for name in EDITABLE if name not in (*JobSpec.INPUT, "secret_senders"))
_settings_of = attrgetter(*SETTINGS)
_timing_of = attrgetter(*(name for name in TIMING if name != "timezone"))


def merge_item(stored: Manifest | None, item: ManifestItem, now: datetime, sender: str) -> Manifest:
    """Return a copy of `stored`, or a new manifest, with the item applied.

    The group and the parent need the database, so they are left to the caller.
    """
    manifest = copy(stored or BLANK)
    manifest.external_id = item.ref
    _set_job(manifest, item, sender)
    for name, column in PLAIN_FIELDS.items():
        if (value := getattr(item, name)) is not None:
            setattr(manifest, column, value)
    # An explicit null restores the train's own timeout.
    if "timeout_seconds" in item.model_fields_set:
        manifest.timeout_seconds = item.timeout_seconds
    _set_schedule(manifest, item)
    reschedule(stored, manifest, now)
    return manifest


def defaults_for(train_name: str | None) -> dict[str, int | bool]:
    """The settings that a manifest takes from its train, unless it is given its own."""
    options = definition_named(train_name).options
    return {
        "max_retries": options.max_retries,
        "priority": options.priority,
        "hold_on_dead_letter": options.holds_its_schedule,
    }


def reschedule(stored: Manifest | None, manifest: Manifest, now: datetime) -> None:
    """Set the next run of a manifest that is new, or is an edited copy of `stored`."""
    if stored is None or not keeps_next_run(stored, manifest):
        manifest.next_run_at = manifest.run_at
        manifest.skip_missed_slots(now)
    elif manifest.is_enabled and not stored.is_enabled:
        manifest.skip_missed_slots(now)


def keeps_next_run(stored: Manifest, manifest: Manifest) -> bool:
    """Whether the schedule is the same. The time zone is part of it only for a cron expression.

    A new zone must not restart an interval, repeat a one-off, or drop a run that a parent made due.
    """
    is_rezoned = bool(manifest.cron) and stored.timezone != manifest.timezone
    return _timing_of(stored) == _timing_of(manifest) and not is_rezoned


def is_same(stored: Manifest, merged: Manifest) -> bool:
    """Whether the edit changes no value, and so should not raise the version."""
    return _settings_of(stored) == _settings_of(merged) and has_same_job(stored, merged)


def has_same_job(stored: Manifest, merged: Manifest) -> bool:
    """Whether the train, the input's value however it is stored, and its senders are the same."""
    if (stored.train_name, stored.secret_senders) != (merged.train_name, merged.secret_senders):
        return False
    inputs = stored.stored_input, merged.stored_input
    return inputs[0] == inputs[1] or (
        definitions[merged.train_name].input_type.holds_same_value(*inputs)
    )


def _set_job(manifest: Manifest, item: ManifestItem, sender: str) -> None:
    name = item.train or manifest.train_name or None
    is_same_train = name == manifest.train_name
    # Another train must not be handed this one's secrets.
    stored = manifest.stored_input if is_same_train else Input(manifest.input)
    known = find_definition(manifest.train_name) if is_same_train else definition_named(name)
    given = item.input_over(stored, known.input_type.schema if known else None)
    # Compare fingerprints, since Python treats 1, 1.0 and True as equal.
    if is_same_train and fingerprint(given) == fingerprint(stored.masked()):
        # Skip validation, so that a manifest whose train's code is gone can still be edited.
        return
    definition = definition_named(name)
    if not manifest.train_name:
        vars(manifest).update(defaults_for(name))
    kept: set[tuple[str, ...]] = set()
    # An `Input` comes from `schedule()`, which has already validated it.
    if not isinstance(given, Input):
        restored = stored.restore_secrets(given) if stored.secrets else given
        if stored.secrets:
            kept = kept_secrets(stored, given, restored, definition.input_type)
        try:
            given = definition.input_type.accept_edited(restored, stored, ()).edited_from(stored)
        except Invalid as error:
            # A validator may quote a value. Were only secrets masked, a mask would confirm a guess.
            faults = {name: stored.scrub(text, restored) for name, text in error.fields.items()}
            raise (Invalid(faults) if kept else error) from None
    require_at_most(MAX_SMALL_VALUE_BYTES, given.size)
    manifest.secret_senders = secret_senders(given, kept, manifest.secret_senders, sender)
    definition.key_of(given)  # so that a bad key is refused now, and not at every run
    manifest.train_name, manifest.stored_input, manifest.input_problem = definition.name, given, ""


def _set_schedule(manifest: Manifest, item: ManifestItem) -> None:
    """Apply the item's schedule. A null for the current schedule makes the manifest on demand."""
    given = [name for name in SCHEDULE_FIELDS if getattr(item, name) is not None]
    if len(given) > 1:
        raise Invalid(dict.fromkeys(given, f"Give only one of {', '.join(SCHEDULE_FIELDS)}."))
    # Trax 0.2.0 stored any step. Such a manifest can still be edited, imported and declared.
    if item.cron and item.cron != manifest.cron:
        try:
            check_steps(item.cron)
        except ValueError as error:
            raise Invalid({"cron": str(error)}) from None
    if given or _FIELD_OF.get(manifest.schedule_type) in item.model_fields_set:
        manifest.schedule_type = SCHEDULE_FIELDS[given[0]] if given else ScheduleType.ON_DEMAND
        manifest.cron = item.cron or ""
        manifest.interval_seconds, manifest.run_at = item.interval_seconds, item.run_at
