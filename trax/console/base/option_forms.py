"""The options of an action, as far as its kind takes them."""

from typing import Self

from django import forms

from operations.bulk.kinds import Kind
from operations.bulk.selection import MAX_NOTE, Options
from trax.console.base.requests import Form


class PaceForm(Form):
    per_second = forms.FloatField(
        label="Pace",
        required=False,
        help_text="Rows a second. A slow pace spares a service that has only just recovered.",
        widget=forms.NumberInput({"placeholder": "Full speed", "min": 0}),
    )

    @classmethod
    def for_resuming(cls, pace: float | None) -> Self:
        form = cls()
        if pace:  # which a blank keeps
            form.fields["per_second"].widget.attrs["placeholder"] = f"{pace:g}"
        return form


class OptionsForm(PaceForm):
    note = forms.CharField(
        help_text="Why. It is kept with each row.",
        widget=forms.Textarea({"rows": 2, "maxlength": MAX_NOTE}),
    )
    canary = forms.IntegerField(
        required=False,
        help_text="Try this many first, and pause if over one in ten of their jobs fail.",
        widget=forms.NumberInput({"placeholder": "None", "min": 1}),
    )
    ask_afresh = forms.BooleanField(
        required=False, help_text="Make each decision again, instead of replaying the last run's."
    )
    field_order = ("note", "canary", "per_second", "ask_afresh")

    def keep_to(self, kind: Kind) -> Self:
        for name in kind.foreign_options:
            del self.fields[name]
        return self

    def options(self) -> Options:
        return Options(**self.read())
