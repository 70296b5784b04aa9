"""A list's filter is declared once. Every interface derives its arguments from the declaration."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from functools import cache
from typing import Annotated, Any, Self

from django.db.models import Q
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from trax.core.db.sql import AnyOf
from trax.core.errors import Invalid
from trax.core.text import in_utc
from trax.core.values import MAX_IDS, Id, Text, as_choice, bare_type, invalid


@dataclass(frozen=True)
class Where:
    """A field's condition, as a lookup or a function, and the same in words."""

    condition: str | Callable[[Any], Q]
    words: str
    advice: str = ""  # on how to write a value
    keeps_spaces: bool = False  # a name or a ref is trimmed, since it may have been pasted
    is_offered: bool = True  # whether the console asks for it, or only accepts it
    shown: Callable[[Any], str] | None = None  # for a value that does not read well as it is

    def matching(self, value: Any) -> Q:
        return self.condition(value) if callable(self.condition) else Q((self.condition, value))


def containing(column: str, *, ignore_case: bool) -> Callable[[str], Q]:
    # Of Django's text lookups, only the regular expressions agree on both databases.
    lookup = f"{column}__{'iregex' if ignore_case else 'regex'}"
    return lambda text: Q((lookup, re.escape(text)))


def phrase_pattern(text: str) -> str:
    """A pattern for part of a message. A page shows any run of white space as one space."""
    return r"\s+".join(map(re.escape, re.split(r"\s+", text, flags=re.ASCII)))


@dataclass(frozen=True)
class FilterField:
    name: str
    type: type  # bool, int, str, datetime, an enumeration, list (of ids), or tuple (of texts)
    where: Where

    @property
    def description(self) -> str:
        return f"Only rows where {self.where.words.format('this')}. {self.where.advice}".strip()

    def read(self, value: Any) -> Any:
        """Prepare a given value for validation."""
        if isinstance(value, str) and not self.where.keeps_spaces:
            value = value.strip()
        return as_choice(self.type, value)

    def in_words(self, value: Any) -> str:
        match value:
            case _ if self.where.shown:
                shown = self.where.shown(value)
            case Enum():
                shown = value.name.lower().replace("_", " ")
            case bool():
                shown = str(value).lower()
            case datetime():
                shown = in_utc(value)
            case list() if len(value) > 10:
                shown = f"{len(value):,} chosen ids"
            case list():
                shown = ", ".join(map(str, value))
            case tuple():
                shown = " and ".join(f"“{each}”" for each in value)
            case str():
                shown = f"“{value}”"
            case _:
                shown = str(value)
        return self.where.words.format(shown)


class Filter(BaseModel):
    """Conditions that are ANDed. An unknown field or a bad value is an error, never ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    ids: Annotated[
        Annotated[list[Id], Field(max_length=MAX_IDS)] | None,
        Where(lambda ids: Q(AnyOf("pk", ids)), "the id is among {}"),
    ] = None

    @classmethod
    @cache
    def declared(cls) -> dict[str, FilterField]:
        return {
            name: FilterField(name, bare_type(info.annotation), info.metadata[-1])
            for name, info in sorted(cls.model_fields.items(), key=lambda field: field[0] == "ids")
        }

    @classmethod
    def for_list(cls, values: Mapping[str, Any]) -> Self:
        """Parse a filter for reading a list. Blank values are ignored."""
        return cls._parse({name: value for name, value in values.items() if not _is_blank(value)})

    @classmethod
    def for_action(cls, values: Mapping[str, Any]) -> Self:
        """Parse a filter for a bulk operation.

        A blank value is refused, since an unset variable must not select every row.
        """
        advice = "It is blank. Give it a value, or leave it out."
        if blank := [
            name for name, value in values.items() if _is_blank(value) or value in ([], ())
        ]:
            raise Invalid(dict.fromkeys(blank, advice))
        return cls._parse(values)

    @classmethod
    def _parse(cls, values: Mapping[str, Any]) -> Self:
        fields = cls.declared()
        try:
            return cls.model_validate(
                {
                    name: fields[name].read(value) if name in fields else value
                    for name, value in values.items()
                }
            )
        except ValidationError as error:
            # Report a bad id under `ids` and not `ids.3`, so that `renamed` can match the name.
            faults = invalid(error).fields.items()
            raise Invalid({name.partition(".")[0]: text for name, text in faults}) from None

    def conditions(self) -> list[tuple[FilterField, Any]]:
        """The fields that narrow the list, with their values."""
        return [(field, value) for field, value in self._given() if field.where.matching(value)]

    def matching(self) -> Q:
        return Q(*filter(None, (field.where.matching(value) for field, value in self._given())))

    def _given(self) -> list[tuple[FilterField, Any]]:
        values = ((field, getattr(self, name)) for name, field in self.declared().items())
        return [(field, value) for field, value in values if value is not None]

    def in_words(self) -> str:
        return " and ".join(field.in_words(value) for field, value in self.conditions())

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)

    @property
    def searches_text(self) -> bool:
        """Whether counting its matches means reading long text, so that lists cap the count."""
        return False


class NameFilter(Filter):
    """The filter of a list whose rows have a `name`."""

    name_contains: Annotated[
        Text | None, Where(containing("name", ignore_case=False), "the name contains {}")
    ] = None


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and not value.strip()
