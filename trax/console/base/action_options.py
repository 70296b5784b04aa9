"""The form for the options of a host project's action."""

from collections.abc import Collection, Mapping
from datetime import date, datetime
from enum import Enum, EnumType
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from django import forms
from django.db.models import Choices
from django.forms.utils import pretty_name
from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_json, to_jsonable_python

from operations.bulk.options import OptionValues
from trax.console.base.requests import Form
from trax.console.base.widgets import MomentInput
from trax.core.errors import renamed
from trax.core.values import bare_type
from trax.custom_kinds import CustomKind

_EXAMPLES: dict[type, list[Any]] = {str: ["a", "b"], int: [1, 2], float: [1.5, 2]}


class ActionOptionsForm(Form):
    """It gathers text, which the action's own model reads as it does the command's."""

    prefix = "option"  # so that no option has the name of a field of the admin's own

    def __init__(self, kind: CustomKind, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self._kind = kind
        self._declared = kind.options_model.model_fields if kind.options_model else {}
        for name, info in self._declared.items():
            field = self.fields[name] = _form_field(info.annotation)
            field.label = info.title or pretty_name(name)
            is_nullable = _is_nullable(info.annotation)
            field.required = info.is_required() and info.annotation is not bool and not is_nullable
            hints = [info.description or "", _format_hint(info.annotation)]
            default = _default(info)
            if kind.is_secret_option(name) and field.widget.input_type != "checkbox":
                # It is not sent back to the browser, so leaving it blank keeps its default.
                field.widget = forms.PasswordInput({"autocomplete": "off"})
                default = None
            elif is_nullable and not isinstance(field, forms.ChoiceField):
                hints.append("Leave it blank for None.")
            field.help_text = " ".join(filter(None, hints))
            if default is not None:
                is_text = isinstance(field, forms.CharField | forms.ChoiceField)
                field.initial = _as_text(default) if is_text else default

    def stored(self) -> OptionValues:
        """Clearing a field gives None or an empty value, or else the field's default."""
        texts: dict[str, str | None] = {}
        for name, value in self.read().items():
            info = self._declared[name]
            if value not in (None, ""):
                texts[name] = _as_text(value)
            elif info.is_required() or self.fields[name].initial is not None:
                texts[name] = _cleared(info.annotation)
        given = {name: text for name, text in texts.items() if text is not None}
        with renamed({f"options.{name}": name for name in self.fields}):
            return self._kind.options_from_text(given)


def _form_field(annotation: Any) -> forms.Field:
    declared = _class_of(annotation)
    if annotation is bool:
        return forms.BooleanField()
    if choices := _choices(annotation):
        labelled = [(_as_text(each), _label(each)) for each in choices]
        blank = "None" if _is_nullable(annotation) else ""
        return forms.ChoiceField(choices=[("", blank), *labelled])
    if declared is datetime:
        return forms.DateTimeField(widget=MomentInput)
    if declared is date:
        return forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    if declared is int:
        return forms.IntegerField()
    return forms.CharField(strip=False)


def _members(annotation: Any) -> list[Any]:
    """The types of a union, or the one type, without any `Annotated`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _members(arguments[0])
    if origin in {Union, UnionType}:
        return [member for each in arguments for member in _members(each)]
    if origin is Literal and None in arguments:
        return [NoneType, *(Literal[each] for each in arguments if each is not None)]
    return [annotation]


def _besides_none(annotation: Any) -> list[Any]:
    return [each for each in _members(annotation) if each is not NoneType]


def _is_nullable(annotation: Any) -> bool:
    return NoneType in _members(annotation)


def _class_of(annotation: Any) -> type:
    """The one class that a type allows besides None, or else `object`."""
    classes = [bare_type(each) for each in _besides_none(annotation)]
    return classes[0] if len(classes) == 1 and isinstance(classes[0], type) else object


def _choices(annotation: Any) -> list[Any]:
    """Every value that a type allows besides None, or nothing if they cannot be listed."""

    def values(member: Any) -> list[Any]:
        if get_origin(member) is Literal:
            return list(get_args(member))
        if member is bool:
            return [True, False]
        return list(member) if isinstance(member, EnumType) else []

    parts = [values(each) for each in _besides_none(annotation)]
    return [each for part in parts for each in part] if all(parts) else []


def _label(choice: Any) -> str:
    match choice:
        case Choices():
            return str(choice.label)
        case Enum():
            return pretty_name(choice.name)
        case bool():
            return "Yes" if choice else "No"
    return _as_text(choice)


def _default(info: FieldInfo) -> Any:
    """Return the default to show, or None. One that is made from other options is not known yet."""
    if info.is_required() or info.default_factory_takes_validated_data:
        return None
    return info.get_default(call_default_factory=True)


def _is_list(declared: type) -> bool:
    return issubclass(declared, Collection) and not issubclass(declared, str | bytes | Mapping)


def _format_hint(annotation: Any) -> str:
    """Say how to type a value that is read as JSON."""
    declared = _class_of(annotation)
    if issubclass(declared, BaseModel):
        return f"A JSON object with the fields {', '.join(declared.model_fields)}."
    if issubclass(declared, Mapping):
        return 'A JSON object, such as {"name": "value"}.'
    if not _is_list(declared):
        return ""
    item = next(iter(get_args(_besides_none(annotation)[0])), str)
    examples = _choices(item)[:2] or _EXAMPLES.get(_class_of(item))
    return f"A JSON list, such as {_as_text(examples)}." if examples else "A JSON list."


def _cleared(annotation: Any) -> str | None:
    """The text of the value that a blank field stands for, if its type has one."""
    if _is_nullable(annotation):
        return "null"
    declared = _class_of(annotation)
    if issubclass(declared, Mapping):
        return "{}"
    if _is_list(declared):
        return "[]"
    return "" if declared is str else None


def _as_text(value: Any) -> str:
    data = to_jsonable_python(value)
    return data if isinstance(data, str) else to_json(data).decode()
