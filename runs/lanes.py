"""Reads what `runs.claims` decides from: the heads of the queue's lanes, and their gates."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Any

from manifests.trains.registry import definitions
from runs.claims import Gates, GroupGate, Head, TrainGate
from runs.models import Lane
from runs.models.job import statements
from trax.core import clock
from trax.core.db.round_trips import Call
from trax.core.db.statements import as_json, db_time


def due_lanes(due_by: datetime) -> dict[Lane, Head]:
    """The lanes whose oldest entry is due, each with that entry."""
    name, parameters = call_for_lanes(due_by)
    return lanes_from(statements.run(name, **parameters))


def call_for_lanes(due_by: datetime) -> Call:
    return "due_lanes", {"due_by": db_time(due_by), "end_of_time": db_time(clock.END_OF_TIME)}


def lanes_from(rows: Sequence[Any]) -> dict[Lane, Head]:
    width = len(Lane._fields)
    return {Lane._make(row[:width]): tuple(row[width:]) for row in rows}


def read_gates(lanes: Collection[Lane]) -> Gates:
    """For a process that may lack the trains' code, and so looks for any train's keys."""
    gates, reading = Gates(), GateReading(lanes, {lane.train_name for lane in lanes})
    reading.store(gates, [statements.run(name, **values) for name, values in reading.calls])
    return gates


def has_key(train_name: str) -> bool:
    return train_name in definitions and definitions[train_name].options.key is not None


def time_from(text: str) -> datetime:
    """Read a time that a statement returned as text. SQLite's is in UTC, with no offset."""
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


class GateReading:
    """The statements that read some lanes' gates, which can share a round trip with others."""

    def __init__(self, lanes: Collection[Lane], keyed_trains: Collection[str]) -> None:
        self._names = {lane.train_name for lane in lanes}
        self._keyed = self._names.intersection(keyed_trains)
        group_ids = {lane.group_id for lane in lanes} - {0}
        wanted: dict[str, tuple[str, Collection[Any]]] = {
            "train_gates": ("names", self._names),
            "held_keys": ("names", self._keyed),
            "group_gates": ("ids", group_ids),
        }
        self.calls: list[Call] = [
            (name, {parameter: as_json(list(values))})
            for name, (parameter, values) in wanted.items()
            if values
        ]

    def store(self, gates: Gates, results: Sequence[Sequence[Any]]) -> None:
        rows = {name: found for (name, _), found in zip(self.calls, results, strict=True)}
        gates.trains |= {name: TrainGate() for name in self._names}
        for name, *values in rows.get("train_gates", ()):
            gate = gates.trains[name] = TrainGate(*values)
            gate.next_start_at = time_from(gate.turn) if gate.turn else None
        for name in self._keyed:
            gates.trains[name].has_key = True
        for name, key, run_id in rows.get("held_keys", ()):
            gates.trains[name].held_keys[key] = run_id
        gates.groups |= {pk: GroupGate(*values) for pk, *values in rows.get("group_gates", ())}
