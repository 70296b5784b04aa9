"""The manifest form. It builds the same item that the API takes, and the writer validates it."""

import json
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils import timezone

from manifests.filters import MANIFESTS
from manifests.models import DEFAULT_GROUP, Manifest
from manifests.schedules import ScheduleType
from manifests.writes.declared import OWNED_BY_CODE
from manifests.writes.items import ManifestItem
from manifests.writes.merge import BLANK, PLAIN_FIELDS, SCHEDULE_FIELDS, defaults_for
from operations.actors import Actor
from trax.console.base.cells import indented
from trax.console.base.fields import TRAINS_OWN, input_field, suggested_groups, train_field
from trax.console.base.requests import Form
from trax.console.base.stale_forms import Difference, as_texts, differences, read_texts
from trax.console.base.widgets import MomentInput, SuggestingInput
from trax.core import clock
from trax.core.errors import Invalid, Refusal, Refused
from trax.core.inputs.serialization import MASK
from trax.core.values import JsonText

_TIMING = {"schedule_type", *SCHEDULE_FIELDS}
_HAS_PASSED = (
    "This time has passed, so the manifest would run as soon as it is saved and enabled. "
    "Give a later time, or tick “Run it at once”."
)
_STALE = (
    "The manifest has changed since you opened this form, so nothing was saved. "
    "The form now has those changes and yours. Check it, and save again."
)
_SECTIONS = {
    "Job": ("ref", "train", "group", "input", "enabled"),
    "Schedule": (
        "schedule_type",
        "cron",
        "timezone",
        "interval_seconds",
        "run_at",
        "run_at_once",
        "depends_on",
    ),
    "Running": ("priority", "timeout_seconds", "max_retries"),
    "After a failure": ("replay_decisions_on_retry", "hold_on_dead_letter"),
}


class ManifestForm(Form):
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    opened_with = forms.CharField(required=False, widget=forms.HiddenInput)  # that version's values
    ref = forms.CharField(label="External id", help_text="A name of your own. It cannot change.")
    train = forms.ChoiceField()
    group = forms.CharField(required=False, initial=DEFAULT_GROUP, empty_value=DEFAULT_GROUP)
    input = input_field(f"A JSON object. A secret that is left as {MASK} keeps its value.")
    enabled = forms.BooleanField(required=False, initial=True)
    schedule_type = forms.ChoiceField(
        label="Runs",
        choices=ScheduleType.choices,
        initial=ScheduleType.ON_DEMAND,
        widget=forms.RadioSelect,
    )
    cron = forms.CharField(
        required=False,
        help_text="Minute, hour, day of month, month and day of week. Or @daily, or the like.",
        widget=forms.TextInput({"placeholder": "0 2 * * *"}),
    )
    timezone = forms.CharField(
        label="Time zone",
        required=False,
        initial=BLANK.timezone,
        empty_value=BLANK.timezone,
        help_text="Such as Europe/Paris.",
    )
    interval_seconds = forms.IntegerField(label="Interval", required=False)
    run_at = forms.DateTimeField(required=False, widget=MomentInput)
    run_at_once = forms.BooleanField(label="Run it at once", required=False)
    depends_on = forms.CharField(
        required=False, help_text="The external id of the manifest after whose success it runs."
    )
    priority = forms.IntegerField(required=False, widget=forms.NumberInput(TRAINS_OWN))
    timeout_seconds = forms.IntegerField(
        label="Timeout in seconds", required=False, widget=forms.NumberInput(TRAINS_OWN)
    )
    max_retries = forms.IntegerField(
        label="Retries", required=False, widget=forms.NumberInput(TRAINS_OWN)
    )
    replay_decisions_on_retry = forms.BooleanField(required=False, initial=True)
    hold_on_dead_letter = forms.BooleanField(required=False, initial=True)

    stored: Manifest | None = None
    differences: Sequence[Difference] = ()  # what changed while the form was open
    _time_has_passed = False

    def __init__(self, data: Any, actor: Actor) -> None:
        super().__init__(data)
        self._actor = actor
        self.fields["run_at"].help_text = f"In {timezone.get_current_timezone_name()}."
        for name, described in ManifestItem.model_fields.items():
            field = self.fields[name]
            field.help_text = field.help_text or described.description or ""
        self.fields["group"].widget = SuggestingInput(suggested_groups(actor))
        self.fields["train"] = train_field(actor)

    def start_from(self, stored: Manifest) -> None:
        self.stored, self.initial = stored, _as_typed(stored, self._actor)
        self.fields["ref"].disabled = self.fields["version"].required = True
        # Offer the manifest's current train even if its code is gone.
        self.fields["train"] = train_field(self._actor, stored.train_name)
        if stored.is_declared:
            for name in ("schedule_type", *OWNED_BY_CODE):
                # A value from an older page is read, so that it is refused and not dropped.
                self.fields[name].disabled = name not in self.data
        self.initial["opened_with"] = json.dumps(as_texts(self, self.initial), ensure_ascii=False)

    def sections(self) -> dict[str, list[forms.BoundField]]:
        return {
            title: [self[name] for name in names if name != "run_at_once" or self._time_has_passed]
            for title, names in _SECTIONS.items()
        }

    def item(self) -> dict[str, Any]:
        """Build the item to write.

        An edit sends only the changed fields, since a form cannot show every value exactly.
        """
        if self.stored and self["version"].data != str(self.stored.version):
            self._catch_up()
            raise Refused(_STALE, Refusal.WRONG_STATE)
        values = self.read()
        sent = set(self.changed_data if self.stored else values) - {"run_at_once", "opened_with"}
        item = {name: values[name] for name in {"ref", "version"} | sent - _TIMING}
        if "input" in item:
            item["input"] = JsonText.of(item["input"]) or {}
        chosen = {name for name, kind in SCHEDULE_FIELDS.items() if kind == values["schedule_type"]}
        if sent & {"schedule_type", *chosen}:
            item |= dict.fromkeys(SCHEDULE_FIELDS) | {name: values[name] for name in chosen}
            if blank := [name for name in chosen if values[name] in {None, ""}]:
                raise Invalid(dict.fromkeys(blank, "This kind of schedule needs it."))
        if cleared := [name for name in ("priority", "max_retries") if item.get(name, 0) is None]:
            defaults = defaults_for(values["train"])
            item |= {name: defaults[name] for name in cleared}
        self._time_has_passed = bool(item.get("run_at") and item["run_at"] <= clock.now())
        if self._time_has_passed and not values["run_at_once"]:
            raise Invalid({"run_at": _HAS_PASSED})
        return item

    def _catch_up(self) -> None:
        """Move to the stored version, and keep the values that the user typed over the old one."""
        now = as_texts(self, self.initial)
        typed = as_texts(self, {name: self[name].data for name in now})
        typed = {name: text for name, text in typed.items() if not self.fields[name].disabled}
        was = read_texts(self["opened_with"].data)
        edited = {name for name in typed if typed[name] != was.get(name)}
        if edited & _TIMING:  # a part of one schedule would be lost beside the type of another
            edited |= _TIMING & typed.keys()
        merged = now | {name: typed[name] for name in edited}
        self.differences = differences(self, typed | was, now, merged)
        self.data = {name: merged[name] for name in typed} | {
            name: self.initial[name] for name in ("version", "opened_with")
        }


def _as_typed(manifest: Manifest, actor: Actor) -> dict[str, Any]:
    same = ("version", "schedule_type", "cron", "interval_seconds", "run_at", "timeout_seconds")
    parent = MANIFESTS.visible(actor).filter(pk=manifest.depends_on_id)
    return {
        **{name: getattr(manifest, name) for name in same},
        **{name: getattr(manifest, column) for name, column in PLAIN_FIELDS.items()},
        "ref": manifest.external_id,
        "train": manifest.train_name,
        "group": manifest.group.name,
        "input": indented(manifest.input),
        "depends_on": parent.values_list("external_id", flat=True).first(),
    }
