"""A run's junctions, progress and log.

They are kept in memory, so that no transaction of the train's own can lose them, and the worker
writes them in groups.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection

from runs.models import Progress, Run, StepState
from runs.models.job import statements
from trax.core import clock
from trax.core.db import many_rows
from trax.core.db.round_trips import Call, RoundTrips
from trax.core.db.statements import as_json, db_time
from trax.engine.records import Record

MAX_STEPS = 1_000
_ROW_BYTES = 200  # of a step or a line, apart from its message
FIRST_LINES, LAST_LINES = 100, 400  # of a long log: how it began, and how it ended


class StepRecord(NamedTuple):
    """It is replaced and never changed, so another thread cannot read it half written."""

    position: int
    name: str
    state: str
    started_at: datetime
    ended_at: datetime | None = None


class LineRecord(NamedTuple):
    logged_at: datetime
    level: str
    logger: str
    message: str


class EndWrite(NamedTuple):
    """Something to write in the transaction that ends a run, unless the run was cancelled.

    `write` is called once, with the items of all the runs that end together. It is sent from a
    child process by its name, so it must be a function of a module. It may instead be the name of a
    statement, which then shares the round trip of the ends. That is given `rows`, each of which is
    an item after the two values that `of_its_own_run` reads.
    """

    write: Callable[[Sequence[Any]], None] | str
    item: Any
    size: int  # about how many bytes it adds to a statement


class Unsaved(NamedTuple):
    """What a journal had still to store at one moment."""

    steps: list[StepRecord]
    progress: Progress | None
    lines: dict[int, LineRecord]  # by number

    @property
    def size(self) -> int:
        """About how many bytes it adds to a statement."""
        lines = sum(len(line.message) for line in self.lines.values())
        return lines + (len(self.steps) + len(self.lines)) * _ROW_BYTES


NOTHING_UNSAVED = Unsaved([], None, {})


class Journal:
    __slots__ = (
        "_line_count",
        "_lines",
        "_progress",
        "_saved",
        "_saved_lines",
        "_saved_progress",
        "_steps",
        "end_writes",
        "records",
    )

    def __init__(self) -> None:
        self._steps: list[StepRecord] = []
        self._saved: dict[int, StepRecord] = {}
        self._progress: Progress | None = None
        self._saved_progress: Progress | None = None
        self._lines: dict[int, LineRecord] = {}
        self._line_count = self._saved_lines = 0
        self.records: list[Record] = []  # checkpoints that are stored with the run's end
        self.end_writes: list[EndWrite] = []

    @property
    def is_in_step(self) -> bool:
        return any(step.ended_at is None for step in self._steps) if self._steps else False

    @property
    def has_sequel(self) -> bool:
        return any(callable(each.write) for each in self.end_writes) if self.end_writes else False

    @property
    def size(self) -> int:
        if not (self._steps or self._lines or self.records or self.end_writes):
            return 0
        extras = [each.size for each in self.records] + [each.size for each in self.end_writes]
        return self.unsaved().size + sum(extras)

    def open_step(self, name: str) -> StepRecord:
        step = StepRecord(len(self._steps), name, StepState.IN_PROGRESS, clock.now())
        if step.position < MAX_STEPS:
            self.record(step)
        return step

    def close_step(self, step: StepRecord, state: StepState) -> None:
        if step.position < MAX_STEPS:
            self.record(StepRecord(step.position, step.name, state, step.started_at, clock.now()))

    def record(self, step: StepRecord) -> None:
        """Add the next step, or replace the one at its position."""
        self._steps[step.position : step.position + 1] = [step]

    def current_junction(self) -> str:
        for step in reversed(self._steps):
            if step.ended_at is None:
                return step.name
        return ""

    def unsaved_steps(self) -> list[StepRecord]:
        return [step for step in self._steps if self._saved.get(step.position) is not step]

    def report(self, progress: Progress) -> None:
        self._progress = progress

    def log(self, line: LineRecord) -> None:
        """Add a line. Only one thread at a time may call this."""
        self._line_count = number = self._line_count + 1
        if number - LAST_LINES > FIRST_LINES:
            del self._lines[number - LAST_LINES]
        self._lines[number] = line

    def unsaved_lines(self) -> dict[int, LineRecord]:
        if self._line_count == self._saved_lines:
            return {}
        lines = self._lines.copy()  # the train may be adding one
        return {number: line for number, line in lines.items() if number > self._saved_lines}

    def unsaved(self, *, with_lines: bool = True) -> Unsaved:
        if not (self._steps or self._progress or self._lines):
            return NOTHING_UNSAVED
        progress = None if self._progress == self._saved_progress else self._progress
        return Unsaved(self.unsaved_steps(), progress, self.unsaved_lines() if with_lines else {})

    def mark_saved(self, saved: Unsaved) -> None:
        self._saved.update((step.position, step) for step in saved.steps)
        self._saved_progress = saved.progress or self._saved_progress
        self._saved_lines = max(saved.lines, default=self._saved_lines)


def calls_to_store(journals: Sequence[tuple[int, datetime | None, Unsaved]]) -> list[Call]:
    """Each journal comes with its run's id, and the end that the same transaction gives that
    run."""
    steps, lines = list[Any](), list[Any]()
    to_db = connection.ops.adapt_datetimefield_value if journals else db_time
    for run_id, ended_at, unsaved in journals:
        run = (run_id, to_db(ended_at))
        steps += [(*run, *it[:3], to_db(it.started_at), to_db(it.ended_at)) for it in unsaved.steps]
        lines += [
            (*run, number, slot_of(number), to_db(line.logged_at), *line[1:])
            for number, line in unsaved.lines.items()
        ]
    given = {"steps": steps, "lines": lines}
    return [(f"store_{name}", {name: as_json(rows)}) for name, rows in given.items() if rows]


def save_journals(by_run: Mapping[int, Unsaved]) -> None:
    """For runs that are in progress, and that the caller has locked."""
    RoundTrips(statements).run(calls_to_store([(pk, None, it) for pk, it in by_run.items()]))
    progress = {pk: unsaved.progress for pk, unsaved in by_run.items() if unsaved.progress}
    many_rows.update_values(Run, ["progress_done", "progress_total"], progress)


def slot_of(number: int) -> int:
    return number if number <= FIRST_LINES else FIRST_LINES + 1 + number % LAST_LINES
