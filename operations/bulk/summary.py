"""Sums up what an action does to its rows: each distinct old and new value, and a sample."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, NamedTuple

from pydantic import BaseModel

from trax.core.text import counted, storable

MAX_LISTED = 100  # values of one field. Past that they are only counted
_MAX_FIELDS = 100
_OTHER_FIELDS = "other fields"
_SAMPLE_SIZE = 10  # of the rows that change, and as many of those that fail
_CHANGES_IN_A_ROW = 20
_MAX_TEXT = 300


class Change(NamedTuple):
    field: str
    before: str
    after: str


class RowValues(NamedTuple):
    """The old and new values of one row."""

    asked: Sequence[Change] = ()  # every field that the operator named, even if it stays the same
    others: Sequence[Change] = ()  # whatever else differs

    @property
    def changes(self) -> list[Change]:
        return [each for each in (*self.asked, *self.others) if each.before != each.after]

    @property
    def digest(self) -> str:
        """Identifies what the row holds, before the action, in the fields that were named."""
        return _digest("\n".join([each.before for each in self.asked]))


class ValueCount(BaseModel):
    before: str
    after: str
    count: int
    failing: int  # how many of those rows were tried, and failed


class FieldSummary(BaseModel):
    field: str
    rows: int
    values: list[ValueCount]  # the commonest first, or none if they are too many to list
    distinct: int | None  # None if they are too many to list, and were not counted
    is_sample: bool = False  # whether rows that were not tried may change this field too

    @property
    def old_values(self) -> list[str]:
        return [each.before for each in self.values]

    def in_words(self) -> str:
        values = (
            f"over {MAX_LISTED} different values"
            if self.distinct is None
            else counted(self.distinct, "value", "different values")
        )
        among = ", among those that were tried" if self.is_sample else ""
        too_many = "" if self.values else " They are too many to list."
        return f"{values.capitalize()} in {counted(self.rows, 'row')}{among}.{too_many}"


class SampleRow(BaseModel):
    key: str
    changes: list[Change]
    problem: str


class Summary(BaseModel):
    fields: list[FieldSummary] = []
    rows: list[SampleRow] = []


class Tally:
    """Builds a `Summary` a row at a time. It can go on from one that earlier batches left."""

    def __init__(self, earlier: Summary) -> None:
        self._fields = {each.field: _FieldTally.resuming(each) for each in earlier.fields}
        self._rows = list(earlier.rows)
        self._sampled = Counter(bool(row.problem) for row in earlier.rows)

    def count(self, values: RowValues, *, fails: bool = False) -> None:
        for changes in values:
            for change in changes:
                tally = self._fields.get(change.field) or self._add(change, changes is values.asked)
                tally.add(change, fails)

    def offer_for_sample(self, row_id: Any, values: RowValues, problem: str = "") -> None:
        if self._sampled[bool(problem)] < _SAMPLE_SIZE:
            self._sampled[bool(problem)] += 1
            changes = [Change(*map(_cut, each)) for each in values.changes[:_CHANGES_IN_A_ROW]]
            problem = storable(problem, _MAX_TEXT)
            self._rows.append(SampleRow(key=str(row_id), changes=changes, problem=problem))

    def summary(self, *, tried_every_row: bool = True) -> Summary:
        fields = [
            tally.summary(name, is_sample=not (tried_every_row or tally.is_asked))
            for name, tally in self._fields.items()
        ]
        return Summary(fields=fields, rows=self._rows)

    def _add(self, change: Change, is_asked: bool) -> "_FieldTally":
        name = _cut(change.field) if len(self._fields) < _MAX_FIELDS else _OTHER_FIELDS
        return self._fields.setdefault(name, _FieldTally(is_asked))


@dataclass
class _FieldTally:
    is_asked: bool
    rows: int = 0
    listed: Counter[tuple[str, str]] = field(default_factory=Counter)
    failing: Counter[tuple[str, str]] = field(default_factory=Counter)
    unlisted: set[int] = field(default_factory=set)  # as hashes, which take far less memory
    can_count: bool = True  # a summary does not keep the values that it did not list

    @classmethod
    def resuming(cls, earlier: FieldSummary) -> "_FieldTally":
        listed = Counter({(each.before, each.after): each.count for each in earlier.values})
        return cls(True, earlier.rows, listed, can_count=bool(earlier.values))

    def add(self, change: Change, fails: bool) -> None:
        self.rows += 1
        if (pair := change[1:]) not in self.listed:
            pair = (_cut(change.before), _cut(change.after))
        if pair in self.listed or len(self.listed) < MAX_LISTED:
            self.listed[pair] += 1
            if fails:
                self.failing[pair] += 1
        else:
            self.unlisted.add(hash(pair))

    def summary(self, name: str, *, is_sample: bool) -> FieldSummary:
        is_listed = self.can_count and not self.unlisted
        values = [
            ValueCount(before=pair[0], after=pair[1], count=count, failing=self.failing[pair])
            for pair, count in (self.listed.most_common() if is_listed else ())
        ]
        distinct = len(self.listed) + len(self.unlisted) if self.can_count else None
        return FieldSummary(
            field=name, rows=self.rows, values=values, distinct=distinct, is_sample=is_sample
        )


def legible(text: str) -> str:
    """Escape each character that cannot be seen, as JSON would, so that values look different."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in text)


def _cut(text: str) -> str:
    """Shorten a value. Two long values that start alike must still be told apart."""
    if len(text) <= _MAX_TEXT:
        return legible(text)
    return f"{legible(storable(text, _MAX_TEXT))} #{_digest(text)}"


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=5).hexdigest()
