"""Compares a form's values as it was opened, as they are stored now, and as they were typed."""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from django import forms

Texts = dict[str, str]


class Difference(NamedTuple):
    label: str
    was: str
    now: str
    to_save: str


def as_texts(form: forms.Form, values: Mapping[str, Any]) -> Texts:
    """Spell stored or typed values in one way, which the form can also read as its data."""
    shown = (each for each in form.visible_fields() if each.name in values)
    return {each.name: _as_text(each.field, values[each.name]) for each in shown}


def read_texts(posted: str | None) -> Texts:
    """Read the JSON of `as_texts` back from a page, which may lack it."""
    with suppress(ValueError, RecursionError):
        if isinstance(texts := json.loads(posted or ""), dict):
            return {name: text for name, text in texts.items() if isinstance(text, str)}
    return {}


def differences(form: forms.Form, was: Texts, now: Texts, to_save: Texts) -> list[Difference]:
    """List the fields whose stored values have changed."""
    return [
        Difference(
            str(form[name].label),
            *(_in_words(form.fields[name], texts[name]) for texts in (was, now, to_save)),
        )
        for name in now
        if was.get(name, now[name]) != now[name]
    ]


def _as_text(field: forms.Field, value: Any) -> str:
    with suppress(forms.ValidationError):  # the form reports that once it is saved again
        value = field.prepare_value(field.to_python(value))
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    return "" if value is None else str(value).replace("\r\n", "\n")


def _in_words(field: forms.Field, text: str) -> str:
    if isinstance(field, forms.BooleanField):
        return "Yes" if field.to_python(text) else "No"
    return str(dict(getattr(field, "choices", ())).get(text, text))
