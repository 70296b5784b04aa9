"""The form for the options of a host project's action."""

from collections.abc import Mapping
from datetime import date, datetime
from enum import EnumType
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from django import forms
from django.forms.utils import pretty_name
from pydantic.fields import FieldInfo
from pydantic_core import to_json, to_jsonable_python

from operations.bulk.options import OptionValues
from trax.console.base.requests import Form
from trax.console.base.widgets import MomentInput
from trax.core.errors import renamed
from trax.core.values import bare_type
from trax.custom_kinds import CustomKind


class ActionOptionsForm(Form):
    """It gathers text, which the action's own model reads as it does the command's."""

    prefix = "option"  # so that no option has the name of a field of the admin's own

    def __init__(self, kind: CustomKind, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self._kind = kind
        self._declared = kind.options_model.model_fields if kind.options_model else {}
        for name, info in self._declared.items():
            field = self.fields[name] = _form_field(info)
            field.label, field.help_text = info.title or pretty_name(name), info.description or ""
            field.required = info.is_required() and info.annotation is not bool
            if kind.is_secret_option(name) and field.widget.input_type != "checkbox":
                # It is not sent back to the browser, so leaving it blank keeps its default.
                field.widget = forms.PasswordInput({"autocomplete": "off"})
            elif not info.is_required() and not info.default_factory and info.default is not None:
                is_text = isinstance(field, forms.CharField | forms.ChoiceField)
                field.initial = _as_text(info.default) if is_text else info.default

    def stored(self) -> OptionValues:
        """A blank field is left out, unless it is text whose default was cleared."""
        texts = {
            name: _as_text(value)
            for name, value in self.read().items()
            if value not in (None, "")
            or (_is_cleared(self._declared[name]) and not self._kind.is_secret_option(name))
        }
        with renamed({f"options.{name}": name for name in self.fields}):
            return self._kind.options_from_text(texts)


def _form_field(info: FieldInfo) -> forms.Field:
    declared: Any = bare_type(info.annotation)
    if info.annotation is bool:
        return forms.BooleanField()
    if choices := _choices(info.annotation):
        return forms.ChoiceField(choices=[("", ""), *((_as_text(each),) * 2 for each in choices)])
    if declared is datetime:
        return forms.DateTimeField(widget=MomentInput)
    if declared is date:
        return forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    if declared is int:
        return forms.IntegerField()
    return forms.CharField(strip=False)


def _choices(annotation: Any) -> list[Any]:
    """Every value that a type allows besides None, or nothing if they cannot be listed."""
    origin, members = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return [each for each in members if each is not None]
    if origin in {Union, UnionType}:
        parts = [_choices(each) for each in members if each is not NoneType]
        return [each for part in parts for each in part] if all(parts) else []
    if annotation is bool:
        return [True, False]
    return list(annotation) if isinstance(annotation, EnumType) else []


def _is_cleared(info: FieldInfo) -> bool:
    return info.annotation is str and isinstance(info.default, str)


def _as_text(value: Any) -> str:
    data = to_jsonable_python(value)
    return data if isinstance(data, str) else to_json(data).decode()
