"""The form for a correction, with a field for each field of the chosen jobs' inputs."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from operations.bulk.options import OptionField
from operations.bulk.summary import MAX_LISTED, legible
from runs.corrections import CorrectionOptions, narrowing
from trax.console.base import cells
from trax.console.base.option_forms import OptionsForm
from trax.core.inputs.edits import Steps
from trax.core.inputs.json_data import field_name
from trax.core.inputs.outline import Part

INPUT_OPTIONS = [name for name, each in CorrectionOptions.declared().items() if each.shapes_plan]
_AS_IT_IS = "Leave as it is"
_PREFIX = "input:"
_MOST_FIELDS, _VALUE_LENGTH, _LONGEST_IN_A_LINK = 60, 80, 300


class CorrectionForm(OptionsForm):
    """A blank field changes nothing. `earlier` has the options of a plan to start from."""

    fields_left_out = 0

    def __init__(
        self, options: Sequence[OptionField], data: QueryDict | None, earlier: Mapping[str, Any]
    ) -> None:
        super().__init__(options, data)
        # The jobs may have moved on since the form was shown, and what was typed must still count.
        for name in data or ():
            if name.startswith(_PREFIX):
                self.fields[name] = _value_field(name.removeprefix(_PREFIX), Part())
        for option in options:
            value = earlier.get(option.name)
            if option.type is datetime:
                self.fields[
                    option.name
                ].label = f"{option.label} ({timezone.get_current_timezone_name()})"
                value = value and datetime.fromisoformat(value)
            elif option.type is int:
                self.fields[option.name].widget.attrs["placeholder"] = _AS_IT_IS
            self.initial[option.name] = value

    def offer(self, parts: Mapping[Steps, Part], conditions: Mapping[str, Any]) -> None:
        """Add a field for each part of the inputs. `conditions` is the filter that chose them."""
        paths = [path for path, part in parts.items() if not part.is_secret]
        self.fields_left_out = len(paths[_MOST_FIELDS:])
        for path in paths[:_MOST_FIELDS]:
            name = ".".join(path)
            field = self.fields[_PREFIX + name] = _value_field(name, parts[path])
            field.help_text = _hint(path, parts[path], conditions)
        self.initial["set"] = [it for it in self.initial.get("set") or () if not self._place(it)]

    def _place(self, assignment: str) -> bool:
        """Put an earlier value in its own field, if it has one that can hold it."""
        path, _, value = assignment.partition("=")
        field = self.fields.get(_PREFIX + path)
        choices = dict(getattr(field.widget, "choices", ())) if field else {}
        if not (field and value and value == value.strip()) or (choices and value not in choices):
            return False
        self.initial[_PREFIX + path] = value
        return True

    def value_fields(self) -> list[forms.BoundField]:
        # Not `self[name]`, which remembers the field that a name had before `offer` replaced it.
        fields = self.fields.items()
        return [it.get_bound_field(self, name) for name, it in fields if name.startswith(_PREFIX)]

    def path_fields(self) -> list[forms.BoundField]:
        return [each for each in self if each.name in INPUT_OPTIONS]

    def has_paths(self) -> bool:
        return any(each.value() or each.errors for each in self.path_fields())

    def other_fields(self) -> list[forms.BoundField]:
        return [
            it for it in self if it.name not in INPUT_OPTIONS and not it.name.startswith(_PREFIX)
        ]

    def options(self) -> dict[str, Any]:
        values = dict(self.read())
        typed = {name: values.pop(name) for name in list(values) if name.startswith(_PREFIX)}
        own = [f"{name.removeprefix(_PREFIX)}={value}" for name, value in typed.items() if value]
        values["set"] = [*own, *values.get("set", ())]
        return values


def _value_field(path: str, part: Part) -> forms.Field:
    widget: forms.Widget = forms.TextInput({"placeholder": _AS_IT_IS, "spellcheck": "false"})
    if part.choices and not part.is_open:
        choices = [(each, each) for each in dict.fromkeys(part.choices)]
        widget = forms.Select(choices=[("", _AS_IT_IS), *choices])
    label = path or "The whole input"
    return forms.CharField(label=label, required=False, widget=widget)


def _hint(path: Steps, part: Part, conditions: Mapping[str, Any]) -> str:
    """Every value that the field has now, each as a link to this form for only those jobs."""

    def linked(value: str) -> str:
        words = legible(Truncator(value).chars(_VALUE_LENGTH)) or "absent"
        query = narrowed_query(conditions, field_name(path), value, part.values)
        return cells.anchor(query, words) if query and len(part.values) > 1 else words

    types = [f"JSON {it}" if it in {"array", "object"} else it for it in dict.fromkeys(part.types)]
    hints = [" or ".join(types)] if types else []
    if len(part.values) > MAX_LISTED:
        hints.insert(0, f"Now {len(part.values):,} different values")
    elif part.values:
        counts = ((linked(value), f"{count:,}") for value, count in part.values.most_common())
        hints.insert(0, format_html("Now {}", format_html_join(", ", "{} ({})", counts)))
    return format_html_join(" · ", "{}", zip(hints))


def narrowed_query(
    conditions: Mapping[str, Any], field: str, value: str, among: Iterable[str]
) -> str:
    """The query string of a filter that also requires this value, or "" if no filter can."""
    extra = narrowing(field, value, among) if len(value) <= _LONGEST_IN_A_LINK else {}
    merged = {
        name: [*dict.fromkeys([*conditions.get(name, ()), *it])] for name, it in extra.items()
    }
    return cells.query_string({**conditions, **merged}) if extra else ""
