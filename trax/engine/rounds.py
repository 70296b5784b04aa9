"""A node's round: store the runs and steps that have ended, and start others in the free slots.

The two share one commit, since waiting for the disk is most of what a round costs. No train is
called before that commit. If a crash loses it, the finished jobs run again.

Every job goes through this one round. `runs.claims` shares out the free slots, from the heads that
the last round read. On PostgreSQL one round trip then ends the runs, takes the shares, and reads
the heads for the next round. Only an end that leads to more writes, such as a retry, adds further
trips.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from manifests.rates import Rate
from manifests.trains.registry import definitions
from runs.claims import SWITCHED_OFF, RatePolicy, Room, Share, WaitReason, share_out, starting_now
from runs.debounce import drop_superseded
from runs.fairness import is_fair
from runs.heads import LOOK_SECONDS, Heads
from runs.models import Host, Lane, RunState
from runs.models.job import statements
from runs.queueing import dispatcher_wakeup
from trax.core import clock
from trax.core.db import sql
from trax.core.db.round_trips import Call, RoundTrips
from trax.core.db.statements import as_json, db_time
from trax.engine.finish import Ends, Finished, RunResult
from trax.engine.started import StartedRun, largest_input, with_inputs

_FIRST_REST_SECONDS = 0.004  # about as long as another node's round holds its locks


class Round(NamedTuple):
    started: list[StartedRun]
    unwritten: list[Finished]  # a row that they need was locked


class _Rest(NamedTuple):
    seconds: float
    until: float


class Rounds:
    """With no `host`, the runs are left pending for a Celery fleet, whose workers start them."""

    def __init__(
        self,
        trains: Collection[str],
        host: Host | None,
        queues: Collection[str] = (),
        *,
        rates: RatePolicy = starting_now,
        prepare: bool = False,
    ) -> None:
        self._host_id, self._rates = host.pk if host else None, rates
        self._takes_turns = rates is starting_now  # a fleet's workers take their own
        self._as_host = {
            "host_id": host and host.pk.hex,
            "host_name": host.name if host else "",
            "state": (RunState.IN_PROGRESS if host else RunState.PENDING).value,
        }
        self._trips = RoundTrips(statements, prepare=prepare)
        self._heads = Heads(self._trips, trains, queues)
        self._resting: dict[Lane, _Rest] = {}
        self._wakeups_heard = 0
        self.serve = self._heads.serve
        self.seconds_to_wait = 0.0  # until a slot that the last round left free might be filled

    @property
    def has_due_work(self) -> bool:
        """Whether the last round left due jobs behind that no operator has switched off."""
        room = self._room(clock.now(), ())
        lanes = filter(self._heads.by_lane.get, self._heads.by_lane)
        return any(room.why_held(lane, None) not in SWITCHED_OFF for lane in lanes)

    def run(self, results: Sequence[Finished], slots: int, due_by: datetime | None = None) -> Round:
        """Store `results`, and start up to `slots` runs."""
        if self._wakeups_heard != dispatcher_wakeup.count:
            self._wakeups_heard = dispatcher_wakeup.count
            self._heads.look_soon()
        try:
            return self._run(results, slots, due_by)
        except Exception:
            self._heads.forget()
            raise

    def _run(self, results: Sequence[Finished], slots: int, due_by: datetime | None) -> Round:
        heads, ending = self._heads, [it.run for it in results if isinstance(it, RunResult)]
        has_looked, shares = False, list[Share]()
        while slots:
            now = clock.now()
            new_room = partial(self._room, now, ending)
            has_looked = heads.refresh(slots, due_by or now, new_room)
            shares = share_out(heads.by_lane, new_room(), slots)
            if not any(map(_drop_superseded, shares)):
                break
            heads.forget()
        done = self._write(results, shares, slots, due_by) if results or shares else Round([], [])
        self.seconds_to_wait = 0
        if len(done.started) < slots:
            if not has_looked:
                heads.look_soon()
            was_short = len(done.started) < sum(share.size for share in shares)
            self.seconds_to_wait = 0 if was_short else self._seconds_to_next_chance()
        return done

    def _room(self, now: datetime, ending: Sequence[StartedRun]) -> Room:
        moment = time.monotonic()
        closed = [lane for lane, rest in self._resting.items() if rest.until > moment]
        return Room(self._heads.gates, now, ending, self._rates, closed)

    def _write(
        self,
        results: Sequence[Finished],
        shares: Sequence[Share],
        slots: int,
        due_by: datetime | None,
    ) -> Round:
        heads, now, ends = self._heads, clock.now(), Ends(results, self._trips)
        common: dict[str, Any] = self._as_host | {
            "now": (at := db_time(now)),
            "due_by": db_time(due_by) or at,
        }
        common["largest_input"] = largest_input(slots) if self._host_id else 0
        takes = [self._calls_to_take(share, common) for share in shares]
        lanes = [share.lane for share in shares]
        for share in shares:
            heads.note_taken(share)
        ended_lanes = {result.run.lane for result in results}.intersection(heads.by_lane)
        gated = [lane for lane in ended_lanes.union(lanes) if not heads.gates.is_unlimited(lane)]
        reading = heads.reading(lanes, gated, slots, due_by or now)
        with sql.background_transaction(savepoint=False) if ends.has_sequel else nullcontext():
            steps = [ends.calls(), *takes, self._calls_to_use_turns(shares, now, common)]
            ended, *taken, _, read = self._trips.run_groups([*steps, reading.calls])
            unwritten = ends.follow_up(ended)
        reading.store(read)
        started = []
        for share, (*_, rows) in zip(shares, taken, strict=True):
            started += StartedRun.from_rows(rows, share.lane, self._host_id, now)
            self._note_shortfall(share.lane, len(rows) < share.size)
        return Round(with_inputs(started) if self._host_id else started, unwritten)

    def _calls_to_take(self, share: Share, common: dict[str, Any]) -> list[Call]:
        """The last of these returns the runs that it started."""
        gates = self._heads.gates
        train, _ = gates.of(share.lane)
        values = common | self._heads.position_in(share.lane)
        values.update(size=share.size, has_key=train.has_key, rate=train.rate, turn=train.turn)
        values["is_fair"] = is_fair(share.lane)
        if gates.is_unlimited(share.lane) and not values["is_fair"]:
            return [("take_first", values)]
        values["chosen"] = as_json({pk: key or "" for _, pk, key in share.heads})
        return [("lock_gates", values), ("take_chosen", values)]

    def _calls_to_use_turns(
        self, shares: Sequence[Share], now: datetime, common: dict[str, Any]
    ) -> list[Call]:
        trains = self._heads.gates.trains
        starts: dict[str, int] = defaultdict(int)
        for lane, size, _ in shares:
            starts[lane.train_name] += size
        calls: list[Call] = []
        for name, count in starts.items():
            if self._takes_turns and (rate := trains[name].rate):
                turn = Rate.parse(rate).turn_after(count, trains[name].next_start_at, now)
                calls.append(
                    ("use_turns", common | {"train_name": name, "next_turn": db_time(turn)})
                )
        return calls

    def _note_shortfall(self, lane: Lane, fell_short: bool) -> None:
        """Leave a lane out for a moment if it gave fewer jobs than its share.

        Another node has taken or locked them, or holds their train's row, or an operator has just
        paused the train. The other lanes get the slots at once. The rest doubles while that goes
        on, so that an entry which stays locked does not keep this node busy.
        """
        earlier = self._resting.pop(lane, None)
        if fell_short:
            seconds = min(2 * earlier.seconds, LOOK_SECONDS) if earlier else _FIRST_REST_SECONDS
            self._resting[lane] = _Rest(seconds, time.monotonic() + seconds)
            self._heads.look_soon()

    def _seconds_to_next_chance(self) -> float:
        heads, now, moment = self._heads, clock.now(), time.monotonic()
        self._resting = {lane: it for lane, it in self._resting.items() if heads.by_lane.get(lane)}
        room, waits = Room(heads.gates, now, rates=self._rates), [heads.seconds_to_look]
        for lane in filter(heads.by_lane.get, heads.by_lane):
            turn, (places, reason) = heads.gates.of(lane)[0].next_start_at, room.places(lane, 1)
            if reason is WaitReason.RATE and turn and self._takes_turns:
                waits.append((turn - now).total_seconds())
            elif places and room.startable(lane, heads.by_lane[lane]):
                waits.append(self._resting[lane].until - moment if lane in self._resting else 0)
        return max(0, min(waits))


def _drop_superseded(share: Share) -> bool:
    window = definitions[share.lane.train_name].options.debounce
    return bool(window and drop_superseded([pk for _, pk, _ in share.heads], window))
