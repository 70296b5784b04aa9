"""How every console action runs: audited, and with a refusal put into words."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import capfirst

from operations.actors import Actor
from operations.audit import Record, audited
from operations.models import BulkOperation
from trax.console.base.cells import link
from trax.console.base.targets import kind_of, target_of
from trax.core.errors import Invalid, Refusal, Refused
from trax.core.values import WHOLE_ITEM


def actor_of(request: HttpRequest) -> Actor:
    return Actor.signed_in(request.user)


def in_words(refused: Refused) -> str:
    """A refusal for people, who know a field by its label and not by its name in the API."""
    if not isinstance(refused, Invalid):
        return str(refused)
    return " ".join(_labelled(path, message) for path, message in refused.fields.items())


def _labelled(path: str, message: str) -> str:
    if path == WHOLE_ITEM:
        return message
    # What follows the dot is a field of the user's own input, which keeps its spelling.
    name, _, within = path.partition(".")
    return ": ".join(filter(None, (capfirst(name.replace("_", " ")), within, message)))


class Form(forms.Form):
    """A form that only parses its fields. The action that takes the values validates them."""

    def read(self) -> dict[str, Any]:
        if not self.is_valid():
            found = self.errors.items()
            raise Invalid({name: " ".join(map(str, errors)) for name, errors in found})
        # A browser counts a line break as one character, but sends two.
        return {
            name: value.replace("\r\n", "\n") if isinstance(value, str) else value
            for name, value in self.cleaned_data.items()
        }

    @property
    def labels(self) -> Mapping[str, str]:
        return {field.name: str(field.label) for field in self}

    def show(self, refused: Refused) -> None:
        """Add a refusal to the form's errors, each message beside its field."""
        if self.errors:
            return
        if not isinstance(refused, Invalid):
            self.add_error(None, str(refused))
            return
        for path, text in refused.fields.items():
            message = self._with_labels(text)
            name, _, within = path.partition(".")
            if name in self.fields:
                self.add_error(name, f"{within}: {message}" if within else message)
            else:
                self.add_error(None, _labelled(path, message))

    def _with_labels(self, message: str) -> str:
        """A message names other fields in backticks."""
        for name, label in self.labels.items():
            message = message.replace(f"`{name}`", f"“{label}”")
        return message


@contextmanager
def console_action(
    request: HttpRequest, name: str, form: Form | None = None, *, atomic: bool = True
) -> Iterator[Record]:
    """Audit the block. If it raises `Refused`, show that on `form` or as a message, and go on."""
    asked = {"target": target_of(request), "kind": kind_of(request)}
    try:
        with audited(actor_of(request), f"console {name}", atomic=atomic, **asked) as record:
            yield record
    except Refused as refused:
        if refused.refusal == Refusal.BUSY and refused.operation:
            other = link(BulkOperation, refused.operation.pk, "Open it")
            messages.error(request, format_html("{} {}", refused, other))
        elif form is not None:
            form.show(refused)
        else:
            messages.error(request, in_words(refused))
