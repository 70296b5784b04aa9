"""What one node knows of the front of the queue, between one claim and the next.

Each lane is read from its last known head, in the round trip of the claim that took from it. An
entry can land behind that head, as when its transaction commits late, or in a lane that is not yet
known. So the node also looks at the whole queue from the start: when it hears of new jobs, when it
has slots that it cannot fill, and otherwise a few times a second.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from manifests.trains.registry import definitions
from runs import keys
from runs.claims import Gates, Head, Room, Share, in_order
from runs.fairness import Turns, is_fair, park_due
from runs.lanes import GateReading, call_for_lanes, has_key, lanes_from
from runs.models import Lane
from trax.core import clock
from trax.core.db.round_trips import Call, RoundTrips
from trax.core.db.statements import db_time

LOOK_SECONDS = 0.25
_FRESH_SECONDS = 0.005
# A look from the start is slow while another transaction stays open, so it waits this many times
# its own length before the next.
_REST_AFTER_LOOK = 10
_ALL_KEYS = 2**31 - 1
_NO_GATES = GateReading((), ())


class Heads:
    def __init__(self, trips: RoundTrips, trains: Collection[str], queues: Collection[str]) -> None:
        self._trips, self._queues = trips, queues
        self._turns = defaultdict[Lane, Turns](Turns)
        self.serve(trains)

    def serve(self, trains: Collection[str]) -> None:
        self._trains, self._keyed = trains, set(filter(has_key, trains))
        self.forget()

    def forget(self) -> None:
        self.by_lane: dict[Lane, Sequence[Head]] = {}
        self.gates = Gates()
        self._has_more: set[Lane] = set()  # the lanes whose heads may not be all that is due
        self._by_key: set[Lane] = set()  # the lanes that are read by hopping from key to key
        self._wide: set[Lane] = set()  # the fair lanes that are read further, to get past held keys
        self._out_of_turn: set[Lane] = set()  # the fair lanes whose one head is only their oldest
        self._positions: dict[Lane, tuple[str, int]] = {}
        self._read_at = self._looked_at = self._may_look_at = float("-inf")
        self._wants_look = True

    def look_soon(self) -> None:
        self._wants_look = True

    @property
    def seconds_to_look(self) -> float:
        """How long until the look that was asked for, or infinity if none was."""
        return max(0, self._may_look_at - time.monotonic()) if self._wants_look else float("inf")

    def refresh(self, slots: int, due_by: datetime, new_room: Callable[[], Room]) -> bool:
        """Read until the heads are enough to fill the slots.

        Returns whether it looked at all lanes.
        """
        now = time.monotonic()
        is_time = (
            self._wants_look
            or not any(self.by_lane.values())
            or now - self._looked_at > LOOK_SECONDS
        )
        if has_looked := is_time and now >= self._may_look_at:
            self._look(due_by)
        is_stale, read = has_looked or now - self._read_at > _FRESH_SECONDS, set[Lane]()
        gates_to_read = set(self.by_lane) if is_stale else set()
        while self.by_lane:
            # A lane can turn out to be empty. Reading further ahead for each keeps the trips few.
            room, wanted = new_room(), slots + sum(not self.by_lane[lane] for lane in read)
            unread = (lane for lane in self.by_lane if lane not in read)
            lacking = {lane for lane in unread if is_stale or self._is_short(lane, room, slots)}
            in_line = self._next_lanes(room, new_room(), wanted) if lacking else ()
            lanes = [lane for lane in in_line if lane in lacking]
            if not (lanes or gates_to_read):
                break
            reading = self.reading(lanes, gates_to_read, slots, due_by)
            reading.store(self._trips.run(reading.calls, writes=False))
            read, gates_to_read = read.union(lanes), set()
            for lane in lanes:
                if self._find_free_keys(lane, new_room(), slots, due_by):
                    read.remove(lane)
        return has_looked

    def reading(
        self, lanes: Sequence[Lane], gated: Collection[Lane], slots: int, due_by: datetime
    ) -> "Reading":
        """The statements that read the heads of `lanes`, and the gates of the `gated` ones."""
        depth = slots * 3 // 2 + 4  # with some to spare, for more slots or for locked entries
        common = {"depth": depth, "due_by": db_time(due_by), "now": db_time(clock.now())}
        calls = [self._call_for_heads(lane, common) for lane in lanes]
        gates = GateReading(gated, self._keyed) if gated else _NO_GATES

        def store(results: Sequence[Sequence[Any]]) -> None:
            self._read_at = time.monotonic()
            for lane, rows in zip(lanes, results, strict=False):
                self._store_heads(lane, rows, depth)
            if gated:
                gates.store(self.gates, results[len(lanes) :])

        return Reading([*calls, *gates.calls], store)

    def position_in(self, lane: Lane) -> dict[str, Any]:
        since, since_id = self._positions[lane]
        return dict(zip(Lane._fields, lane, strict=True), since=since, since_id=since_id)

    def note_taken(self, share: Share) -> None:
        if is_fair(share.lane):
            self._turns[share.lane].go_past(share.heads[share.size - 1])

    def _look(self, due_by: datetime) -> None:
        due = self._due_lanes(due_by)
        if parked := [park_due(lane, due_by) for lane in due if _must_be_parked(lane)]:
            due = self._due_lanes(due_by)
        self._wants_look = keys.PARKED_AT_ONCE in parked
        self.by_lane = {lane: [head] for lane, head in due.items() if not _must_be_parked(lane)}
        self._positions = {lane: heads[0][:2] for lane, heads in self.by_lane.items()}
        self._has_more, self._by_key, self._wide = set(self.by_lane), set(), set()
        self._out_of_turn = set(filter(is_fair, self.by_lane))

    def _due_lanes(self, due_by: datetime) -> dict[Lane, Head]:
        began = time.monotonic()
        [rows] = self._trips.run([call_for_lanes(due_by)], writes=False)
        self._looked_at = ended = time.monotonic()
        self._may_look_at = ended + min((ended - began) * _REST_AFTER_LOOK, 2 * LOOK_SECONDS)
        due = lanes_from(rows).items()
        return {lane: head for lane, head in due if lane.is_served(self._trains, self._queues)}

    def _next_lanes(self, room: Room, trial: Room, slots: int) -> list[Lane]:
        """The lanes that could get a share.

        Once each slot has a lane whose first job would fill it, those that follow cannot. Those
        jobs are taken from `trial`, since several lanes may be under one limit or want one key.
        """
        lanes = []
        for lane in in_order(self.by_lane, self.gates):
            if room.places(lane, 1)[0]:
                lanes.append(lane)
                if trial.places(lane, 1)[0] and (free := trial.startable(lane, self.by_lane[lane])):
                    trial.take(lane, free[:1])
                    slots -= 1
            if not slots:
                break
        return lanes

    def _is_short(self, lane: Lane, room: Room, slots: int) -> bool:
        if lane.train_name in self._keyed and any(key is None for *_, key in self.by_lane[lane]):
            return True
        if lane in self._out_of_turn:
            return True
        if lane not in self._has_more:
            return False
        return len(room.startable(lane, self.by_lane[lane])) < room.places(lane, slots)[0]

    def _find_free_keys(self, lane: Lane, room: Room, slots: int, due_by: datetime) -> bool:
        """Get past what hides a keyed lane's free entries, and return whether to read it again.

        Keys that are not known yet are worked out. If the heads are all of held keys, the lane is
        next read by hopping from key to key. If it has too many keys for that, the entries in the
        way are parked.
        """
        if lane.train_name not in self._keyed:
            return False
        if unknown := [pk for _, pk, key in self.by_lane[lane] if key is None]:
            return bool(keys.work_out_keys(definitions[lane.train_name], unknown))
        # A manifest has one entry, which may also be held on its own, so none is parked.
        if lane.group_id or not self._is_short(lane, room, slots):
            return False
        if is_fair(lane):
            return self._widen(lane, room)
        if lane not in self._by_key:
            self._by_key.add(lane)
            return True
        self._by_key.remove(lane)  # which has too many keys to hop between
        if keys.park_blocked(lane, room.held_keys(lane), due_by):
            self._may_look_at, self._wants_look = float("-inf"), True  # to find the parked lane
        return False

    def _widen(self, lane: Lane, room: Room) -> bool:
        """Read a fair lane further. If even those entries are all held, their turns pass."""
        heads, was_wide = self.by_lane[lane], lane in self._wide
        if was_wide and heads and not room.startable(lane, heads):
            self._turns[lane].go_past(heads[-1])
        self._wide.add(lane)
        return not was_wide

    def _call_for_heads(self, lane: Lane, common: dict[str, Any]) -> Call:
        values = self.position_in(lane) | common
        if is_fair(lane):
            values["depth"] += keys.PARKED_AT_ONCE if lane in self._wide else 0
            return "fair_heads", values | {"last_value": self._turns[lane].last_value}
        if self._is_read_by_key(lane):
            return "key_heads", values | {
                "most_keys": _ALL_KEYS if lane.is_parked else keys.FEW_KEYS
            }
        return "manifest_lane_heads" if lane.group_id else "lane_heads", values

    def _is_read_by_key(self, lane: Lane) -> bool:
        return lane in self._by_key or (lane.is_parked and lane.train_name in self._keyed)

    def _store_heads(self, lane: Lane, rows: Sequence[Any], depth: int) -> None:
        if is_fair(lane):
            has_more, rows = bool(rows), self._turns[lane].heads_from(rows)
            self._out_of_turn.discard(lane)
        elif self._is_read_by_key(lane):
            key_count = sum(bool(row[2]) for row in rows)
            has_more = key_count >= keys.FEW_KEYS and not lane.is_parked
            # With only some of the keys, the oldest entries may not be among these.
            rows = self.by_lane[lane] if has_more else sorted(row[:3] for row in rows if row[3])
        else:
            has_more = len(rows) == depth
            if rows:
                self._positions[lane] = rows[0][:2]
        self.by_lane[lane] = rows
        (self._has_more.add if has_more else self._has_more.discard)(lane)


def _must_be_parked(lane: Lane) -> bool:
    return not lane.is_parked and is_fair(lane)


class Reading(NamedTuple):
    calls: list[Call]
    store: Callable[[Sequence[Sequence[Any]]], None]  # is given their results
