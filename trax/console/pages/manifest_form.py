"""The manifest form. It builds the same item that the API takes, and the writer validates it."""

from typing import Any

from django import forms
from django.utils import timezone

from manifests.filters import MANIFESTS
from manifests.inputs.serialization import MASK
from manifests.models import DEFAULT_GROUP, Manifest, ManifestGroup
from manifests.schedules import ScheduleType
from manifests.writes.items import ManifestItem
from manifests.writes.merge import PLAIN_FIELDS, SCHEDULE_FIELDS
from operations.actors import Actor
from operations.errors import Invalid
from operations.values import JsonText
from trax.console.base.cells import indented
from trax.console.base.fields import input_field, train_field
from trax.console.base.requests import Form
from trax.console.base.widgets import MomentInput, SuggestingInput

_SUGGESTED_GROUPS = 200
_TIMING = {"schedule_type", *SCHEDULE_FIELDS}
_SECTIONS = {
    "Job": ("ref", "train", "group", "input", "enabled"),
    "Schedule": ("schedule_type", "cron", "timezone", "interval_seconds", "run_at", "depends_on"),
    "Running": ("priority", "timeout_seconds", "max_retries"),
    "After a failure": ("replay_decisions_on_retry", "hold_on_dead_letter"),
}


class ManifestForm(Form):
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    ref = forms.CharField(label="External id", help_text="A name of your own. It cannot change.")
    train = forms.ChoiceField()
    group = forms.CharField(initial=DEFAULT_GROUP)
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
        help_text="Minute, hour, day of month, month and day of week.",
        widget=forms.TextInput({"placeholder": "0 2 * * *"}),
    )
    timezone = forms.CharField(
        label="Time zone", required=False, initial="UTC", help_text="Such as Europe/Paris."
    )
    interval_seconds = forms.IntegerField(label="Interval", required=False)
    run_at = forms.DateTimeField(required=False, widget=MomentInput)
    depends_on = forms.CharField(
        required=False, help_text="The external id of the manifest after whose success it runs."
    )
    priority = forms.IntegerField(initial=0)
    timeout_seconds = forms.IntegerField(label="Timeout in seconds", required=False)
    max_retries = forms.IntegerField(label="Retries", required=False)
    replay_decisions_on_retry = forms.BooleanField(required=False, initial=True)
    hold_on_dead_letter = forms.BooleanField(required=False, initial=True)

    stored: Manifest | None = None

    def __init__(self, data: Any, actor: Actor) -> None:
        super().__init__(data)
        self._actor = actor
        self.fields["run_at"].help_text = f"In {timezone.get_current_timezone_name()}."
        for name, described in ManifestItem.model_fields.items():
            field = self.fields[name]
            field.help_text = field.help_text or described.description or ""
        groups = ManifestGroup.objects.order_by("name").values_list("name", flat=True)
        self.fields["group"].widget = SuggestingInput(list(groups[:_SUGGESTED_GROUPS]))
        self.fields["train"] = train_field(actor)

    def start_from(self, stored: Manifest) -> None:
        self.stored, self.initial = stored, _as_typed(stored, self._actor)
        self.fields["ref"].disabled = self.fields["version"].required = True
        # Offer the manifest's current train even if its code is gone.
        self.fields["train"] = train_field(self._actor, stored.train_name)

    def sections(self) -> dict[str, list[forms.BoundField]]:
        return {title: [self[name] for name in names] for title, names in _SECTIONS.items()}

    def item(self) -> dict[str, Any]:
        """Build the item to write.

        An edit sends only the changed fields, since a form cannot show every value exactly.
        """
        values = self.read()
        sent = set(self.changed_data if self.stored else values)
        item = {name: values[name] for name in {"ref", "version"} | sent - _TIMING}
        if "input" in item:
            item["input"] = JsonText.of(item["input"]) or {}
        chosen = {name for name, kind in SCHEDULE_FIELDS.items() if kind == values["schedule_type"]}
        if sent & {"schedule_type", *chosen}:
            item |= dict.fromkeys(SCHEDULE_FIELDS) | {name: values[name] for name in chosen}
            if blank := [name for name in chosen if values[name] in {None, ""}]:
                raise Invalid(dict.fromkeys(blank, "This kind of schedule needs it."))
        return item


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
