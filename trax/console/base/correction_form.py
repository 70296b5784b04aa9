"""The form for a correction, with a field for each field of the chosen jobs' inputs."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.text import Truncator

from manifests.inputs.edits import HOLDS_A_SECRET, Steps
from manifests.inputs.outline import Part, touches_a_secret
from manifests.inputs.paths import parse_assignment
from operations.bulk.options import OptionField
from operations.errors import Invalid
from runs.corrections import CorrectionOptions
from trax.console.base.option_forms import OptionsForm

INPUT_OPTIONS = [name for name, each in CorrectionOptions.declared().items() if each.shapes_plan]
_AS_IT_IS = "Leave as it is"
_PREFIX = "input:"
_MOST_FIELDS, _VALUES_SHOWN, _VALUE_LENGTH = 60, 3, 80


class CorrectionForm(OptionsForm):
    """A blank field changes nothing. `earlier` has the options of a plan to start from."""

    def __init__(
        self,
        options: Sequence[OptionField],
        parts: Mapping[Steps, Part],
        data: QueryDict | None,
        earlier: Mapping[str, Any],
    ) -> None:
        super().__init__(options, data)
        self._parts = parts
        offered = [path for path, part in parts.items() if not part.is_secret][:_MOST_FIELDS]
        for path in offered:
            self.fields[_PREFIX + ".".join(path)] = _value_field(".".join(path), parts[path])
        # The jobs may have moved on since the form was shown, and what was typed must still count.
        for name in data or ():
            if name.startswith(_PREFIX) and name not in self.fields:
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
        self.initial["set"] = [each for each in earlier.get("set") or () if not self._place(each)]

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
        return [each for each in self if each.name.startswith(_PREFIX)]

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
        # The edit would refuse it too, but only after the plan had stored and shown the new value.
        if any(map(self._touches_a_secret, values["set"])):
            raise Invalid({"set": HOLDS_A_SECRET})
        return values

    def _touches_a_secret(self, assignment: str) -> bool:
        try:
            path, _ = parse_assignment(assignment)
        except ValueError:  # which the kind's options put into words
            return False
        return touches_a_secret(self._parts, path)


def _value_field(path: str, part: Part) -> forms.Field:
    widget: forms.Widget = forms.TextInput({"placeholder": _AS_IT_IS, "spellcheck": "false"})
    if part.choices and not part.is_open:
        choices = [(each, each) for each in dict.fromkeys(part.choices)]
        widget = forms.Select(choices=[("", _AS_IT_IS), *choices])
    label = path or "The whole input"
    return forms.CharField(label=label, required=False, widget=widget, help_text=_hint(part))


def _hint(part: Part) -> str:
    values = list(dict.fromkeys(part.values))
    shown = [Truncator(value).chars(_VALUE_LENGTH) for value in values[:_VALUES_SHOWN]]
    now = (
        f"Now {', '.join(shown)}{' and others' if values[_VALUES_SHOWN:] else ''}" if shown else ""
    )
    types = [f"JSON {it}" if it in {"array", "object"} else it for it in dict.fromkeys(part.types)]
    return " · ".join(filter(None, (now, " or ".join(types))))
