"""The form for a kind's options, derived from their declaration."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django import forms
from django.db.models import Choices

from operations.bulk.options import OptionField
from trax.console.base.requests import Form
from trax.console.base.widgets import MomentInput

_LONGEST_LINE = 200  # an option that allows longer text gets a textarea


class OptionsForm(Form):
    def __init__(
        self, options: Iterable[OptionField], data: Mapping[str, Any] | None = None, **more: Any
    ) -> None:
        super().__init__(data, **more)
        for option in options:
            field = self.fields[option.name] = _form_field(option)
            field.label, field.help_text = option.label, option.description
            # A required checkbox would have to be ticked, but False is a valid value.
            field.required = option.is_required and option.type is not bool
            field.initial = option.default
            if option.placeholder:
                field.widget.attrs["placeholder"] = option.placeholder


def _form_field(option: OptionField) -> forms.Field:
    if issubclass(option.type, Choices):
        return forms.ChoiceField(choices=[("", ""), *option.type.choices])
    if option.type is datetime:
        return forms.DateTimeField(widget=MomentInput)
    if option.type is str and (option.max_length or 0) > _LONGEST_LINE:
        return forms.CharField(widget=forms.Textarea({"rows": 2, "maxlength": option.max_length}))
    by_type = {bool: forms.BooleanField, int: forms.IntegerField, float: forms.FloatField}
    return by_type.get(option.type, forms.CharField)()  # type: ignore[no-any-return]
