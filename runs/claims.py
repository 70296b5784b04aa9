"""Decides which jobs start next, and so also why the others wait. It makes no query.

Among the lanes with work due, a canary's come first, then by group priority, then by the entries'
own. Lanes of equal precedence are merged by age. A node takes no more jobs than it has free slots,
so an entry that it leaves stays free for any other, and a crash charges no job that never began.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from heapq import merge
from itertools import groupby, repeat
from typing import NamedTuple, Protocol

from manifests.rates import Rate
from runs.models import Lane

# An entry at the front of its lane: its due time as text that sorts, its id and its key.
Head = tuple[str, int, str | None]


class WaitReason(StrEnum):
    """Why a job or a manifest waits. Where several hold, the first is given."""

    SLEEP = "SLEEP"
    SIGNAL = "SIGNAL"
    CHILDREN = "CHILDREN"
    PAUSED = "PAUSED"
    GROUP_DISABLED = "GROUP_DISABLED"
    MANIFEST_DISABLED = "MANIFEST_DISABLED"
    RETRY_TIME = "RETRY_TIME"
    POSTPONED = "POSTPONED"
    NOT_DUE = "NOT_DUE"
    NO_HOST_FOR_TRAIN = "NO_HOST_FOR_TRAIN"
    NO_HOST_FOR_QUEUE = "NO_HOST_FOR_QUEUE"
    MANIFEST_RUNNING = "MANIFEST_RUNNING"
    KEY = "KEY"
    LIMIT = "LIMIT"
    GROUP_LIMIT = "GROUP_LIMIT"
    RATE = "RATE"
    SLOT = "SLOT"
    # These are a manifest's, which has no job in the queue.
    DEAD_LETTERED = "DEAD_LETTERED"
    NOT_DECLARED = "NOT_DECLARED"
    PARENT_HELD = "PARENT_HELD"
    PARENT = "PARENT"


SWITCHED_OFF = frozenset({WaitReason.PAUSED, WaitReason.GROUP_DISABLED})


@dataclass(slots=True)
class TrainGate:
    """What can hold a train's jobs back, as it was last read."""

    is_paused: bool = False
    limit: int | None = None
    active: int = 0  # counted only under a limit
    rate: str = ""
    turn: str = ""  # the time of the rate's next turn, as the database spells it
    pending: int = 0  # runs that wait at a Celery fleet, counted only under a rate
    next_start_at: datetime | None = None
    has_key: bool = False
    held_keys: dict[str, int] = field(default_factory=dict)  # each with the run that holds it


class GroupGate(NamedTuple):
    is_enabled: bool = True
    priority: int = 0
    limit: int | None = None
    active: int = 0


@dataclass
class Gates:
    trains: dict[str, TrainGate] = field(default_factory=dict)
    groups: dict[int, GroupGate] = field(default_factory=dict)

    def of(self, lane: Lane) -> tuple[TrainGate, GroupGate]:
        """A train that has no row yet, and a job that has no group, are not held."""
        return self.trains.get(lane.train_name, _OPEN_TRAIN), self.groups.get(
            lane.group_id, _OPEN_GROUP
        )

    def precedence(self, lane: Lane) -> tuple[bool, int, int]:
        if lane.is_canary:
            return False, 0, 0
        return True, -self.of(lane)[1].priority, -lane.priority

    def is_unlimited(self, lane: Lane) -> bool:
        """Whether any of the lane's entries may start, however many others have."""
        train, _ = self.of(lane)
        return not (train.limit or train.rate or train.has_key or lane.group_id)


_OPEN_TRAIN, _OPEN_GROUP = TrainGate(), GroupGate()

# How many of a train's jobs its rate lets a claim take, or None for any number.
RatePolicy = Callable[[TrainGate, datetime], int | None]


def starting_now(train: TrainGate, now: datetime) -> int:
    return Rate.parse(train.rate).starts_allowed(train.next_start_at, now)


def sending_ahead(train: TrainGate, now: datetime) -> int:
    """For a Celery fleet, whose workers each wait for their run's turn."""
    return Rate.parse(train.rate).turns_soon(train.next_start_at, now) - train.pending


def ignoring_rates(train: TrainGate, now: datetime) -> None:
    return None


class Ending(Protocol):
    """A run whose end is stored in the same round, just before the claim."""

    @property
    def id(self) -> int: ...
    @property
    def lane(self) -> Lane: ...


class Room:
    """What the gates still allow during one claim."""

    def __init__(
        self,
        gates: Gates,
        now: datetime,
        ending: Sequence[Ending] = (),
        rates: RatePolicy = starting_now,
        closed: Container[Lane] = (),
    ) -> None:
        """`closed` lanes are left out of this claim, since their entries have just been locked."""
        self.gates, self._now, self._rates, self._ending = gates, now, rates, ending
        self._closed = closed
        self._taken: dict[str | int, int] = defaultdict(int)  # by train name, and by group id
        self._held: dict[str, set[str]] = {}

    def places(self, lane: Lane, wanted: int) -> tuple[int, WaitReason | None]:
        """How many of `wanted` jobs the lane may start, whatever their keys. If none, also why."""
        train, group = self.gates.of(lane)
        if train.is_paused or not group.is_enabled:
            return 0, WaitReason.PAUSED if train.is_paused else WaitReason.GROUP_DISABLED
        for reason, left in self._limits(lane, train, group):
            if (wanted := min(wanted, left)) <= 0:
                return 0, reason
        return (0, WaitReason.SLOT) if lane in self._closed else (wanted, None)

    def why_held(self, lane: Lane, key: str | None) -> WaitReason | None:
        """The first thing that keeps a due entry from starting, if a slot is free."""
        _, reason = self.places(lane, 1)
        is_by_key = key in self.held_keys(lane) and reason not in SWITCHED_OFF
        return WaitReason.KEY if is_by_key else reason

    def held_keys(self, lane: Lane) -> set[str]:
        if lane.train_name not in self._held:
            holders, freed = self.gates.of(lane)[0].held_keys, {it.id for it in self._ending}
            self._held[lane.train_name] = {key for key, pk in holders.items() if pk not in freed}
        return self._held[lane.train_name]

    def startable(self, lane: Lane, heads: Sequence[Head]) -> Sequence[Head]:
        """The heads that no key holds: the first of each free key, and those that have none."""
        if not self.gates.of(lane)[0].has_key:
            return heads
        held, free = set(self.held_keys(lane)), []
        for head in heads:
            # A key of None has not been worked out yet.
            if (key := head[2]) is not None and key not in held:
                free.append(head)
                if key:
                    held.add(key)
        return free

    def take(self, lane: Lane, heads: Sequence[Head]) -> None:
        self._taken[lane.train_name] += len(heads)
        self._taken[lane.group_id] += len(heads)
        if self.gates.of(lane)[0].has_key:
            self.held_keys(lane).update(key for _, _, key in heads if key)

    def _limits(
        self, lane: Lane, train: TrainGate, group: GroupGate
    ) -> Iterator[tuple[WaitReason, int]]:
        name, group_id = lane.train_name, lane.group_id
        if train.limit is not None:
            freed = sum(it.lane.train_name == name for it in self._ending)
            yield WaitReason.LIMIT, train.limit - train.active + freed - self._taken[name]
        if group.limit is not None:
            freed = sum(it.lane.group_id == group_id for it in self._ending)
            yield WaitReason.GROUP_LIMIT, group.limit - group.active + freed - self._taken[group_id]
        if train.rate and (turns := self._rates(train, self._now)) is not None:
            yield WaitReason.RATE, turns - self._taken[name]


class Share(NamedTuple):
    """How many jobs to start from a lane."""

    lane: Lane
    size: int
    heads: Sequence[Head]  # in order, with more than `size` in case another node has taken some


def in_order(heads: Mapping[Lane, Sequence[Head]], gates: Gates) -> list[Lane]:
    """The lanes that have heads, in the order in which they are served."""
    lanes = (lane for lane, own in heads.items() if own)
    return sorted(lanes, key=lambda lane: (gates.precedence(lane), heads[lane][0][:2]))


def share_out(heads: Mapping[Lane, Sequence[Head]], room: Room, slots: int) -> list[Share]:
    """Give each lane its share of the free slots. `Room.why_held` says why one gets none."""
    shares: list[Share] = []
    for _, equals in groupby(in_order(heads, room.gates), room.gates.precedence):
        if not slots:
            break
        startable = {
            lane: own
            for lane in equals
            if room.places(lane, 1)[0] and (own := room.startable(lane, heads[lane]))
        }
        chosen: dict[Lane, list[Head]] = {}
        for lane, run in _by_age(startable, slots):
            size, _ = room.places(lane, slots)
            if taken := room.startable(lane, run)[:size]:
                room.take(lane, taken)
                chosen.setdefault(lane, []).extend(taken)
                if not (slots := slots - len(taken)):
                    break
        for lane, own in chosen.items():
            spare = startable[lane]
            if len(chosen) > 1:  # or this lane might take a key that was given to an older job
                spare = list(dict.fromkeys([*own, *room.startable(lane, spare)]))
            shares.append(Share(lane, len(own), spare))
    return shares


def _by_age(
    heads: Mapping[Lane, Sequence[Head]], most: int
) -> Iterable[tuple[Lane, Sequence[Head]]]:
    """Merge lanes' heads by age, as runs of neighbours. Each lane keeps its own order."""
    if len(heads) == 1:
        return heads.items()
    merged = merge(*(zip(own[:most], repeat(lane)) for lane, own in heads.items()), key=_age)
    runs = groupby(merged, key=lambda pair: pair[1])
    return ((lane, [head for head, _ in run]) for lane, run in runs)


def _age(pair: tuple[Head, Lane]) -> tuple[str, int]:
    return pair[0][:2]
