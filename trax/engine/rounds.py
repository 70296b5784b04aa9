"""A worker's round: store the runs that succeeded, and start others in their place.

The two share one commit, since waiting for the disk is most of what a round costs. No train is
called before that commit. If a crash loses it, the finished jobs run again.

On PostgreSQL the usual round is the one statement `finish_and_claim`, followed in the same round
trip by `store_journals` if a run has steps or a log. It takes only what needs no lock but the
entry's own. A limit, rate or key must be checked after its train's row is locked, and a manifest
after its own is. So if such a lane is among the first in line, the statement claims nothing and
names the lane. The next round is then a transaction, which can do anything. If that starts nothing
from the lane, because it is full or held, the statement leaves the lane out for a moment, so that
its backlog does not slow the others. A train with a rate is left out until its next turn.
"""

import time
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from datetime import datetime
from typing import NamedTuple

from manifests.inputs.stored import Input
from operations import clock
from operations.db import sql
from operations.db.cached_plan import CachedPlans
from operations.db.statements import as_json
from runs.lanes import OpenLanes
from runs.limits import Limits, has_key
from runs.models import Host, Lane
from runs.models.entry import CANARY_RANK, statements
from trax.engine.claiming import claim_from
from trax.engine.finish import RunResult, log_results, write_results
from trax.engine.journal import slot_of
from trax.engine.started import StartedRun

_BLOCKED_SECONDS = 0.25
_LONGEST_CLOSED_SECONDS = 1.0  # since an operator may change the rate


class Round(NamedTuple):
    started: list[StartedRun]
    unwritten: list[RunResult]  # their rows were locked or had changed, so they are written alone


class Rounds:
    def __init__(self, trains: Collection[str], host: Host) -> None:
        self._host = host
        self.serve(trains)
        self._plans = CachedPlans(statements)
        self._needing_locks: set[str] = set()  # lanes, as the last statement named them
        self._blocked: set[str] = set()
        self._blocked_until = 0.0
        self._closed_until: dict[str, float] = {}  # by train
        self._last_round_needed_locks = False
        self.should_repeat = False  # whether the last round left work that the next can start

    def serve(self, trains: Collection[str]) -> None:
        self._trains = {name: has_key(name) for name in trains}
        self._trains_json = as_json(self._trains)

    @property
    def seconds_to_next_turn(self) -> float:
        return max(0, min(self._closed_until.values(), default=float("inf")) - time.monotonic())

    def run(
        self, successes: Sequence[RunResult], slots: int, due_by: datetime | None = None
    ) -> Round:
        """Store `successes`, and start up to `slots` runs."""
        self.note_ends(successes)
        if self._closed_until:
            now = time.monotonic()
            self._closed_until = {name: at for name, at in self._closed_until.items() if at > now}
        is_usual = not (self.should_repeat or self._last_round_needed_locks)
        if sql.is_postgresql() and is_usual and all(map(_fits_one_statement, successes)):
            return self._in_one_statement(successes, slots, due_by)
        return self._in_a_transaction(successes, slots, due_by)

    def note_ends(self, results: Sequence[RunResult]) -> None:
        """Look at the blocked lanes again if it is time, or if one of these runs kept one full."""
        trains = {Lane.parse(lane).train_name for lane in self._blocked}
        if trains and (
            time.monotonic() > self._blocked_until
            or any(each.run.manifest_id or each.run.train_name in trains for each in results)
        ):
            self._blocked = set()

    def _in_a_transaction(
        self, successes: Sequence[RunResult], slots: int, due_by: datetime | None
    ) -> Round:
        # With nothing to store, `claim` opens a transaction only if there is work. On SQLite every
        # transaction takes the write lock.
        limits, runs = Limits(), []
        with sql.background_transaction() if successes else nullcontext():
            unwritten = write_results(successes)
            if slots:
                lanes = OpenLanes(self._open_trains(), due_by or clock.now(), self._host.queues)
                runs = claim_from(lanes, limits, slots, self._host)
        for name, moment in limits.closed_until.items():
            seconds = min((moment - clock.now()).total_seconds(), _LONGEST_CLOSED_SECONDS)
            self._closed_until[name] = time.monotonic() + seconds
        wanted = {
            lane
            for lane in self._needing_locks
            if Lane.parse(lane).train_name not in self._closed_until
        }
        served = {run.entry.lane for run in runs}
        served -= {lane for lane in served if limits.is_exhausted(Lane.parse(lane))}
        if not self._blocked:
            self._blocked_until = time.monotonic() + _BLOCKED_SECONDS
        if self.should_repeat:
            self._blocked |= wanted - served
        self._last_round_needed_locks = bool(served & wanted) and len(runs) == slots
        self.should_repeat = len(runs) < slots and limits.may_allow_more
        return Round(list(map(StartedRun.of, runs)), unwritten)

    def _open_trains(self) -> dict[str, bool]:
        return {name: it for name, it in self._trains.items() if name not in self._closed_until}

    def _in_one_statement(
        self, successes: Sequence[RunResult], slots: int, due_by: datetime | None
    ) -> Round:
        now, host_id = clock.now(), self._host.pk
        results = {
            it.run.id: (it.at, it.output.text, it.output.secrets or None) for it in successes
        }
        journals = {each.run.id: each.journal for each in successes if each.journal}
        steps = [
            (pk, *step) for pk, journal in journals.items() for step in journal.unsaved_steps()
        ]
        lines = [
            (pk, number, slot_of(number), *line)
            for pk, journal in journals.items()
            for number, line in journal.unsaved_lines().items()
        ]
        [(finished, run_ids, entries, needing_locks, due)] = self._plans.run(
            "finish_and_claim",
            *(["store_journals"] if steps or lines else []),
            results=as_json(results),
            run_ids=f"{{{','.join(map(str, results))}}}",
            steps=as_json(steps),
            lines=as_json(lines),
            host_id=host_id,
            host_name=self._host.name,
            trains=as_json(self._open_trains()) if self._closed_until else self._trains_json,
            queues=as_json(self._host.queues),
            blocked=as_json(list(self._blocked)),
            canary_rank=CANARY_RANK,
            slots=slots,
            now=now,
            due_by=due_by or now,
        )
        shared = (None, host_id, now)  # no manifest, and the same host and start
        started = [
            StartedRun._make((run_ids[str(pk)], pk, train, Input(*stored), *rest, *shared))
            for pk, train, stored, *rest in entries or ()
        ]
        self._needing_locks = set(needing_locks or ())
        # A shortfall means that a lane's due entries were all locked, and another's may be free.
        self.should_repeat = len(started) < (due or 0)
        stored = set(finished or ())
        log_results([each for each in successes if each.run.id in stored])
        return Round(started, [each for each in successes if each.run.id not in stored])


def _fits_one_statement(success: RunResult) -> bool:
    """Whether its own row, its steps and its log are all that there is to write."""
    journal = success.journal
    return not success.run.manifest_id and (journal is None or journal.has_only_steps_and_lines)
