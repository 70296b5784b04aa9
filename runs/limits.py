"""How many more runs the limits, rates and keys allow one claim to make.

They hold across nodes because only the node that has locked a train's or a group's row counts its
runs and adds to them. If another node holds the row, this one takes nothing from it for now.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet

from manifests.models import ManifestGroup, Train
from manifests.rates import Rate
from manifests.trains.registry import definitions
from operations import clock
from operations.db import sql
from runs.keys import Keys
from runs.lanes import OpenLanes
from runs.models import Lane, Run

_AFTER_ANOTHER_NODE = timedelta(milliseconds=20)  # about as long as its claim takes
# A fleet's worker waits for its run's turn, so a run is sent no further ahead of that than this.
_SENT_AHEAD = timedelta(milliseconds=250)


def has_key(train_name: str) -> bool:
    return train_name in definitions and definitions[train_name].options.key is not None


class Limits:
    """`for_fleet` claims runs that start later, and so take their turns later."""

    def __init__(self, *, for_fleet: bool = False, ignore_rates: bool = False) -> None:
        self._for_fleet, self._ignore_rates = for_fleet, ignore_rates
        self._room: dict[str | int, int] = {}  # by train name or group id, where there is a limit
        self._rated: list[Train] = []
        self.keys: dict[str, Keys] = {}  # by train
        self.closed_until: dict[str, datetime] = {}  # by train, where it is known

    def lock(self, lanes: OpenLanes) -> None:
        trains = {
            lane.train_name
            for lane in lanes.lanes
            if lanes.heads[lane].is_limited or has_key(lane.train_name)
        }
        limited = {pk for pk, group in lanes.groups.items() if group.max_active_jobs is not None}
        if trains:
            self._lock_trains(trains)
        if groups := {lane.group_id for lane in lanes.lanes} & limited:
            self._lock_groups(groups)

    @property
    def are_in_force(self) -> bool:
        """Whether any of the work that is due has a limit, a rate or a key."""
        return bool(self._room or self.keys)

    @property
    def may_allow_more(self) -> bool:
        return any(keys.has_cleared_the_way for keys in self.keys.values())

    def is_exhausted(self, lane: Lane) -> bool:
        """Whether nothing more can start from the lane until a run ends."""
        keys = self.keys.get(lane.train_name)
        return keys is not None and keys.is_exhausted(lane)

    def room(self, lane: Lane, wanted: int) -> int:
        return min(
            wanted, *(self._room.get(key, wanted) for key in (lane.train_name, lane.group_id))
        )

    def take(self, lane: Lane, key: str | None) -> bool:
        keys = self.keys.get(lane.train_name)
        if self.room(lane, 1) < 1 or (keys and not keys.take(key)):
            return False
        for each in self._room.keys() & {lane.train_name, lane.group_id}:
            self._room[each] -= 1
        return True

    def note_starts(self, runs: Sequence[Run]) -> None:
        use_turns(self._rated, runs)
        now = clock.now()
        for train in self._rated:
            if train.next_start_at and train.next_start_at > now:
                self.closed_until[train.name] = train.next_start_at

    def _lock_trains(self, names: set[str]) -> None:
        rows = Train.objects.filter(sql.AnyOf("name", names)).defer("input_schema")
        trains = list(sql.lock(rows, skip_locked=True))
        for name in names - {train.name for train in trains}:
            self._room[name], self.closed_until[name] = 0, clock.now() + _AFTER_ANOTHER_NODE
        limits = {train.name: train.max_active_jobs for train in trains}
        self._room |= _room_under(limits, "train_name")
        for train in trains:
            if train.rate and not self._ignore_rates:
                allowed = self._room_under_rate(train)
                self._room[train.name] = min(allowed, self._room.get(train.name, allowed))
            if has_key(train.name) and self._room.get(train.name, 1) > 0:
                self.keys[train.name] = Keys(definitions[train.name])

    def _room_under_rate(self, train: Train) -> int:
        rate, now = Rate.parse(train.rate), clock.now()
        if not self._for_fleet:
            self._rated.append(train)
            return rate.starts_allowed(train.next_start_at, now)
        turns = (now + _SENT_AHEAD - max(train.next_start_at or now, now)) // rate.interval + 1
        return turns - Run.objects.pending().filter(train_name=train.name).count()

    def _lock_groups(self, ids: set[int]) -> None:
        locked = sql.lock(ManifestGroup.objects.filter(sql.AnyOf("pk", ids)), skip_locked=True)
        limits = dict(locked.values_list("pk", "max_active_jobs"))
        self._room |= dict.fromkeys(ids - limits.keys(), 0)
        self._room |= _room_under(limits, "manifest__group")


def _room_under(limits: dict[Any, int | None], run_column: str) -> dict[Any, int]:
    limited = {key: limit for key, limit in limits.items() if limit is not None}
    if not limited:
        return {}
    runs = Run.objects.active().filter(Q((f"{run_column}__in", list(limited))))
    active = dict(runs.values_list(run_column).annotate(Count("pk")))
    return {key: limit - active.get(key, 0) for key, limit in limited.items()}


def rated_trains_of(runs: QuerySet[Run]) -> QuerySet[Train]:
    return Train.objects.filter(name__in=runs.values("train_name")).exclude(rate="")


def out_of_turn(trains: Collection[Train], pending: QuerySet[Run]) -> list[int]:
    """Those of the pending runs that the rates of these locked trains do not let start yet."""
    held: list[int] = []
    for train in trains:
        allowed = Rate.parse(train.rate).starts_allowed(train.next_start_at, clock.now())
        own = pending.filter(train_name=train.name).order_by("pk")
        held += own.values_list("pk", flat=True)[allowed:]
    return held


def use_turns(trains: Collection[Train], started: Sequence[Run]) -> None:
    """Move on the next turn of each of these locked trains, by its runs that have just started."""
    counts = Counter(run.train_name for run in started)
    for train in trains:
        if count := counts[train.name]:
            rate, now = Rate.parse(train.rate), started[0].started_at
            train.next_start_at = rate.turn_after(count, train.next_start_at, now)
            train.save(update_fields=["next_start_at"])
