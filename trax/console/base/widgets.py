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
