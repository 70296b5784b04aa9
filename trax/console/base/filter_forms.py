"""A list's query string and filter form, both derived from the fields of its filter."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from django import forms
from django.db.models import IntegerField, TextChoices
from django.http import QueryDict
from django.utils import timezone
from django.utils.text import capfirst

from operations.filters import Filter, FilterField
from operations.listings import Listing
from trax.console.base.requests import Form
from trax.console.base.widgets import MomentInput, RepeatedInput, SuggestingInput
from trax.core.errors import Invalid, Refused

CURSOR = "after_id"


class CursorForm(Form):
    after_id = forms.IntegerField(required=False)


class FilterForm(Form):
    def __init__(
        self, listing: Listing, query: QueryDict, suggestions: Mapping[str, Sequence[str]]
    ) -> None:
        super().__init__(query)
        self._listing, self._query = listing, query
        for name, field in listing.fields.items():
            applies = name != "ids" or isinstance(listing.model._meta.pk, IntegerField)
            if applies and (field.where.is_offered or name in query):
                self.fields[name] = _form_field(field, suggestions.get(name))
                self.fields[name].label = _label(field)

    def for_list(self) -> Filter:
        def without_blanks(value: Any) -> Any:
            return (tuple(filter(str.strip, value)) or "") if isinstance(value, tuple) else value

        values = {name: without_blanks(value) for name, value in self._given().items()}
        return self._listing.filter.for_list(values)

    def for_action(self) -> Filter:
        return self._listing.filter.for_action(self._given())

    def _given(self) -> dict[str, Any]:
        values = self.read()
        given = [name for name in self._query if name != CURSOR]
        if unknown := [name for name in given if name not in self.fields]:
            raise Refused(f"This list has no filter “{unknown[0]}”.")
        single = [name for name in given if not isinstance(self.fields[name], _Repeated)]
        if repeated := [name for name in single if len(self._query.getlist(name)) > 1]:
            raise Invalid(dict.fromkeys(repeated, "It is given twice."))
        return {name: values[name] or "" for name in given}


class _Ids(forms.CharField):
    def to_python(self, value: Any) -> Any:
        return [part.strip() for part in value.split(",")] if value and value.strip() else ""


class _Repeated(forms.Field):
    widget = RepeatedInput

    def to_python(self, value: Any) -> tuple[str, ...]:
        return tuple(value)


class _Choice(forms.Select):
    def format_value(self, value: Any) -> list[str]:
        return [str(value or "").lower()]


class _Moment(MomentInput):
    def format_value(self, value: Any) -> str | None:
        """Convert a time with an offset, as links have, to the local time that the input needs."""
        with suppress(TypeError, ValueError, OverflowError):
            value = timezone.make_naive(datetime.fromisoformat(value))
        return super().format_value(value)


def choices_of(field: FilterField) -> list[tuple[str, str]]:
    if issubclass(field.type, TextChoices):
        return [(member.value.lower(), str(member.label)) for member in field.type]
    return [("true", "Yes"), ("false", "No")]


def _form_field(field: FilterField, suggestions: Sequence[str] | None) -> forms.Field:
    """Build a filter's form field. Values stay text where possible, for the filter to validate."""
    if field.type is datetime:
        return forms.DateTimeField(required=False, widget=_Moment)
    if field.type is tuple:
        return _Repeated(required=False, help_text=field.where.advice)
    if field.type is list:
        return _Ids(required=False, widget=forms.TextInput({"placeholder": "1, 2, 3"}))
    widget: forms.Widget = SuggestingInput(suggestions or ())
    if field.type is bool or issubclass(field.type, TextChoices):
        widget = _Choice(choices=[("", "Any"), *choices_of(field)])
    elif field.type is int:
        widget = forms.TextInput({"inputmode": "numeric"})
    return forms.CharField(required=False, widget=widget)


def _label(field: FilterField) -> str:
    label = capfirst(re.sub(r"^(the|it was|it) | \{\}$", "", field.where.words))
    return f"{label} ({timezone.get_current_timezone_name()})" if field.type is datetime else label
