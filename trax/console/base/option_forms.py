"""The form for a kind's options, derived from their declaration."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django import forms
from django.db.models import Choices, QuerySet

from operations.bulk.options import OptionField
from runs.actions import RunOptions
from trax.console.base.requests import Form
from trax.console.base.widgets import MomentInput
from trax.jobs.decisions import have_decisions

ASK_AFRESH = RunOptions.declared()["ask_afresh"]
_LONGEST_LINE = 200  # an option that allows longer text gets a textarea


class OptionsForm(Form):
    def __init__(
        self, options: Iterable[OptionField], data: Mapping[str, Any] | None = None, **more: Any
    ) -> None:
        super().__init__(data, **more)
        for option in options:
            field = self.fields[option.name] = _form_field(option)
            field.label, field.help_text = option.label, option.description
            if option.type is tuple:
                field.help_text += " One on each line."
            # A required checkbox would have to be ticked, but False is a valid value.
            field.required = option.is_required and option.type is not bool
            field.initial = option.default
            if option.placeholder:
                field.widget.attrs["placeholder"] = option.placeholder


class _Lines(forms.CharField):
    """A repeatable option, with a value on each line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> Any:
        return [line for line in re.split(r"\r?\n", value or "") if line.strip()]


def useful_options(
    options: Iterable[OptionField], rows: Iterable[QuerySet[Any]]
) -> list[OptionField]:
    """Leave out “ask afresh”, unless the jobs of these rows have recorded decisions."""
    return [each for each in options if each != ASK_AFRESH or have_decisions(rows)]


def _form_field(option: OptionField) -> forms.Field:
    if option.type is tuple:
        return _Lines(widget=forms.Textarea({"rows": 2, "spellcheck": "false", "class": "code"}))
    if issubclass(option.type, Choices):
        return forms.ChoiceField(choices=[("", ""), *option.type.choices])
    if option.type is datetime:
        return forms.DateTimeField(widget=MomentInput)
    if option.type is str and (option.max_length or 0) > _LONGEST_LINE:
        return forms.CharField(widget=forms.Textarea({"rows": 2, "maxlength": option.max_length}))
    by_type = {bool: forms.BooleanField, int: forms.IntegerField, float: forms.FloatField}
    return by_type.get(option.type, forms.CharField)()  # type: ignore[no-any-return]
