"""Filters a host project's model by conditions given as text, such as `email__endswith=.org`."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, FieldError, ValidationError
from django.db.models import BooleanField, DateTimeField, JSONField, Model, Q, QuerySet
from django.utils import timezone

from trax.core.errors import Refused
from trax.core.text import printable
from trax.core.values import check_text, parse_json

_TRUTH = {"true": True, "1": True, "false": False, "0": False}
_PATTERNS = {"regex", "iregex"}
_BY_VALUE = {"exact", "gt", "gte", "lt", "lte", "in", "range"}  # the others compare text


class _Target(NamedTuple):
    path: str  # to the field, through any relations
    field: Any
    transforms: list[str]
    lookup: str


def filtered(
    rows: QuerySet[Any], conditions: Sequence[str], only: Container[str] | None = None
) -> QuerySet[Any]:
    """Keep the rows that meet every condition. With `only`, refuse any other field."""
    matching = Q()
    for condition in conditions:
        name, has_value, text = condition.partition("=")
        try:
            check_text(condition)
            if not has_value:
                raise ValueError("Write it as FIELD=VALUE.")
            own = Q((name, _value(_allowed_target(rows.model, name, only), text)))
            rows.filter(own)  # so that Django's complaint can name the condition
        except (FieldError, TypeError, ValueError, ValidationError, re.error) as error:
            why = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
            raise Refused(printable(f"Cannot filter by “{name}”. {why}")) from None
        matching &= own
    # In one call, so that conditions on a relation are about the same related row.
    return rows.filter(matching)


def in_words(conditions: Sequence[str]) -> str:
    return printable(f"where {' and '.join(conditions)}") if conditions else ""


def _allowed_target(model: type[Model], name: str, only: Container[str] | None) -> _Target:
    target = _target(model, name)
    # A pattern could keep the database busy for ever, so it must be listed by its own name.
    is_open = target and (
        only is None or name in only or (target.path in only and target.lookup not in _PATTERNS)
    )
    if target and is_open:
        return target
    if only is None:
        raise ValueError(f"{model._meta.label} has no such field.")
    raise ValueError("It is not among the action's `filter_fields`.")


def _target(model: Any, name: str) -> _Target | None:
    rest, path = name.split("__"), []
    field: Any = None
    with suppress(FieldDoesNotExist):
        while rest and model:
            field = model._meta.pk if rest[0] == "pk" else model._meta.get_field(rest[0])
            path.append(rest.pop(0))
            model = field.related_model
    if not hasattr(field, "get_lookup"):  # none was found, or a generic foreign key
        return None
    lookup = rest.pop() if rest and field.get_lookup(rest[-1]) else "exact"
    return _Target("__".join(path), field, rest, lookup)


def _value(target: _Target, text: str) -> Any:
    if not text.strip() and target.lookup != "exact":
        raise ValueError("A blank value is allowed only in an exact match.")
    if target.lookup == "isnull":
        return _truth(text)
    if target.lookup in _PATTERNS:
        re.compile(text)
    if target.lookup not in {"in", "range"}:
        return _one_value(target, text)
    parts = text.split(",")
    if not all(map(str.strip, parts)):
        raise ValueError("One of its values is blank.")
    if target.lookup == "range" and len(parts) != 2:
        raise ValueError("Give two values, with a comma between them.")
    return [_one_value(target, each.strip()) for each in parts]


def _one_value(target: _Target, text: str) -> Any:
    if target.lookup not in _BY_VALUE:
        return text
    if isinstance(target.field, JSONField):
        with suppress(ValueError, RecursionError):
            return parse_json(text)
    if isinstance(target.field, BooleanField):
        return _truth(text)
    if isinstance(target.field, DateTimeField) and not target.transforms:
        moment = target.field.to_python(text)
        is_local = settings.USE_TZ and timezone.is_naive(moment)
        return timezone.make_aware(moment) if is_local else moment
    return text


def _truth(text: str) -> bool:
    if text.lower() not in _TRUTH:
        raise ValueError("Give true or false.")
    return _TRUTH[text.lower()]
