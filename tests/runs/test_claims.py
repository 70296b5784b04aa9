"""`share_out` against a model that starts one job at a time, and looks at every job each time."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from manifests.rates import Rate
from runs.claims import Gates, GroupGate, Room, TrainGate, WaitReason, share_out
from runs.models import Lane

NOW = datetime(2020, 1, 1, tzinfo=UTC)
SEEDS = range(2_000)


class Job(NamedTuple):
    due: str
    id: int
    key: str | None
    lane: Lane


class Active(NamedTuple):
    id: int
    lane: Lane
    key: str


class World:
    """A small queue, in which limits are often reached and jobs often share a key or a time."""

    def __init__(self, seed):
        pick = random.Random(seed).choice
        self.slots = pick([0, 1, 2, 3, 5, 8, 50])
        self.trains = {
            name: TrainGate(
                is_paused=pick([True, *[False] * 7]),
                limit=pick([None, None, None, 1, 2, 4]),
                rate=pick(["", "", "", "1/h", "100/s"]),
                next_start_at=pick([None, *(NOW + timedelta(seconds=n) for n in (-0.1, 1))]),
                has_key=pick([True, False]),
            )
            for name in "st"
        }
        self.groups = {
            pk: GroupGate(pick([False, *[True] * 7]), pick([0, 0, 1]), pick([None, 1, 2]))
            for pk in (1, 2)
        }
        lanes = [
            Lane(
                pick("stu"),  # `u` has no row
                pick(["default", "slow"]),
                pick([0, 0, 1, 2]),
                pick([0, 0, 0, 5]),
                is_canary=pick([True, *[False] * 9]),
                is_parked=pick([True, False]),
            )
            for _ in range(pick(range(1, 8)))
        ]
        self.jobs = sorted(
            Job(pick("123456"), pk, pick([*"abcde", "", None]), pick(lanes))
            for pk in range(pick(range(30)))
        )
        active = [Active(pk, pick(lanes), key) for pk, key in enumerate("abc"[: pick(range(4))])]
        self.ending = [run for run in active if pick([True, False])]
        self.staying = [run for run in active if run not in self.ending]
        self.closed = [lane for lane in lanes if pick([True, *[False] * 9])]
        for run in active:
            self._count(run)

    def _count(self, run):
        if train := self.trains.get(run.lane.train_name):
            train.active += 1
            train.held_keys |= {run.key: run.id} if train.has_key else {}
        if group := self.groups.get(run.lane.group_id):
            self.groups[run.lane.group_id] = group._replace(active=group.active + 1)

    def room(self):
        return Room(Gates(self.trains, self.groups), NOW, self.ending, closed=self.closed)

    def shares(self, room):
        heads = {job.lane: [] for job in self.jobs}
        for job in self.jobs:
            heads[job.lane].append(job[:3])
        return share_out(heads, room, self.slots)

    def take(self, shares):
        """As the database does: from each share in turn, the first heads whose keys are free."""
        started = []
        for lane, size, heads in shares:
            jobs = [Job(*head, lane) for head in heads]
            started += [job for job in jobs if not self._key_is_held(job, started)][:size]
        return started

    def one_at_a_time(self):
        started = []
        while len(started) < self.slots:
            free = [job for job in self.jobs if job not in started and self._is_free(job, started)]
            if not free:
                break
            started.append(min(free, key=self._rank))
        return started

    def why_held(self, job, started):
        lane, (train, group) = job.lane, self._gates(job)
        running = [each.lane for each in (*self.staying, *started)]
        in_train = sum(each.train_name == lane.train_name for each in running)
        in_group = sum(each.group_id == lane.group_id for each in running)
        starts = sum(each.lane.train_name == lane.train_name for each in started)
        turns = train.rate and Rate.parse(train.rate).starts_allowed(train.next_start_at, NOW)
        holds = {
            WaitReason.PAUSED: train.is_paused,
            WaitReason.GROUP_DISABLED: not group.is_enabled,
            WaitReason.KEY: self._key_is_held(job, started),
            WaitReason.LIMIT: train.limit and in_train >= train.limit,
            WaitReason.GROUP_LIMIT: group.limit and in_group >= group.limit,
            WaitReason.RATE: train.rate and starts >= turns,
            WaitReason.SLOT: lane in self.closed,
        }
        return next((reason for reason in WaitReason if holds.get(reason)), None)

    def lacks_its_key(self, job):
        """A claim works such a job's key out first."""
        return self._gates(job)[0].has_key and job.key is None

    def _is_free(self, job, started):
        return not (self.lacks_its_key(job) or self.why_held(job, started))

    def _key_is_held(self, job, started):
        held = {(each.lane.train_name, each.key) for each in (*self.staying, *started)}
        return self._gates(job)[0].has_key and job.key and (job.lane.train_name, job.key) in held

    def _gates(self, job):
        train = self.trains.get(job.lane.train_name, TrainGate())
        return train, self.groups.get(job.lane.group_id, GroupGate())

    def _rank(self, job):
        if job.lane.is_canary:
            return 0, 0, 0, job.due, job.id
        return 1, -self._gates(job)[1].priority, -job.lane.priority, job.due, job.id


def test_the_shares_start_the_same_jobs_as_taking_one_at_a_time():
    for seed in SEEDS:
        world = World(seed)

        shares, expected = world.shares(world.room()), world.one_at_a_time()

        sizes = [(share.lane, share.size) for share in shares]
        assert sizes == list(Counter(job.lane for job in expected).items()), seed
        assert sum(size for _, size in sizes) <= world.slots, seed
        assert sorted(world.take(shares)) == sorted(expected), seed


def test_a_job_that_is_left_beside_a_free_slot_has_the_reason_that_holds_it():
    reasons = set()
    for seed in SEEDS:
        world = World(seed)
        room = world.room()

        started = world.take(world.shares(room))

        for job in set(world.jobs) - set(started):
            reasons.add(reason := room.why_held(job.lane, job.key))
            assert reason == world.why_held(job, started), seed
            assert reason or len(started) == world.slots or world.lacks_its_key(job), seed
    assert len(reasons - {None}) == 7


def test_a_job_that_has_a_reason_to_wait_is_in_no_share():
    for seed in SEEDS:
        world = World(seed)
        room = world.room()

        for lane, _, heads in world.shares(world.room()):
            assert not any(room.why_held(lane, key) for _, _, key in heads), seed
