"""Inputs that browsers offer without any script."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


class MomentInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self) -> None:
        super().__init__({"step": 1}, "%Y-%m-%dT%H:%M:%S")


class SuggestingInput(forms.TextInput):
    def __init__(self, suggestions: Sequence[str]) -> None:
        super().__init__()
        self._suggestions = suggestions

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        if not self._suggestions:
            return super().render(name, value, attrs, renderer)
        listed = f"suggested_{name}"
        return format_html(
            '{}<datalist id="{}">{}</datalist>',
            super().render(name, value, {**(attrs or {}), "list": listed}, renderer),
            listed,
            format_html_join("", '<option value="{}">', ((each,) for each in self._suggestions)),
        )


class RepeatedInput(forms.TextInput):
    """A box for each value of a repeated parameter, and an empty one for the next."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.getlist(name)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        box = super().render
        given = [box(name, each, {"aria-label": name}, renderer) for each in value or ()]
        boxes = [*given, box(name, "", attrs, renderer)]
        return format_html_join("", "{}", ((each,) for each in boxes))
