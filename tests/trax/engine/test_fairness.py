from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pydantic import SecretStr

from manifests.trains.registry import definitions
from runs import heads, keys
from runs.models import Host, Run, WaitingEntry
from tests.support.jobs import (
    act_on_dead_letters,
    change_waiting,
    ended,
    finish,
    inputs,
    manifest,
    start_runs,
    stored_train,
)
from trax import testing
from trax.engine.finish import RunResult
from trax.engine.rounds import Rounds
from trax.trains import Invalid, PermanentError, train

pytestmark = pytest.mark.django_db


def fair(function=lambda run, job: None, **options):
    return stored_train(function, fair_by=lambda job: job[0], **options)


def queue(declared, tenant, count, **options):
    declared.enqueue_many([[tenant, number] for number in range(count)], **options)


class Node:
    """Rounds as a dispatcher makes them, whose jobs each end before the next round."""

    def __init__(self, slots):
        self.rounds, self.slots, self.running = Rounds(definitions, Host(name="n")), slots, []

    def start(self, count):
        started, idle = [], 0
        while len(started) < count and idle < 50:
            results = list(map(RunResult, self.running))
            self.rounds._heads._may_look_at = 0  # as if a moment had passed
            self.running = self.rounds.run(results, self.slots).started
            started += [run.input.masked() for run in self.running]
            idle = 0 if self.running else idle + 1
        return started


def in_order_within_tenants(jobs):
    return sorted(jobs, key=lambda job: job[0]) == sorted(jobs)


@pytest.mark.parametrize("slots", [1, 3, 8, 24])
@pytest.mark.parametrize("options", [{}, {"limit": 2}, {"key": tuple}, {"rate": "999999/s"}])
def test_values_take_turns_and_each_values_jobs_start_in_order(slots, options):
    declared = fair(**options)
    for tenant in "abcde":
        queue(declared, tenant, 40)

    started = Node(slots).start(200)

    assert len(started) == 200
    assert in_order_within_tenants(started)
    # The jobs of one round start together, so only whole rounds are compared.
    shares = Counter(tenant for tenant, _ in started[:96])
    assert max(shares.values()) - min(shares[tenant] for tenant in "abcde") <= 1


def test_a_new_tenant_is_among_the_next_to_start():
    declared, node = fair(), Node(8)
    for tenant in range(20):
        queue(declared, f"large {tenant}", 200)
    node.start(100)

    declared.enqueue(["large 10, and small", 0])

    assert ["large 10, and small", 0] in node.start(40)


def test_values_take_turns_when_the_node_looks_while_the_limit_is_reached(monkeypatch):
    monkeypatch.setattr(heads, "_FRESH_SECONDS", 1_000)
    declared, node = fair(limit=1), Node(4)
    for tenant in "abc":
        queue(declared, tenant, 10)

    started = []
    for _ in range(9):
        started += node.start(1)
        node.rounds._heads.look_soon()
        node.rounds._heads._may_look_at = 0
        assert node.rounds.run([], 3).started == []

    assert Counter(tenant for tenant, _ in started) == dict.fromkeys("abc", 3)


def test_one_value_alone_uses_every_slot():
    queue(fair(), "a", 30)

    assert inputs(start_runs(20)) == [["a", number] for number in range(20)]


def test_priority_comes_before_turns():
    declared = fair()
    queue(declared, "a", 3, priority=5)
    queue(declared, "b", 3)

    assert [tenant for tenant, _ in Node(1).start(6)] == list("aaabbb")


def test_a_new_value_does_not_make_its_train_wait_for_another_trains_jobs():
    declared, other, node = fair(), stored_train(name="other"), Node(1)
    queue(declared, "a", 5)
    other.enqueue_many([["other", number] for number in range(50)])
    declared.enqueue(["z", 0])

    assert ["z", 0] in node.start(3)


def test_delayed_jobs_take_turns_once_they_are_due(monkeypatch):
    monkeypatch.setattr(keys, "PARKED_AT_ONCE", 7)
    declared = fair()
    queue(declared, "a", 20, delay=60)
    queue(declared, "b", 2, delay=60)
    assert start_runs() == []
    change_waiting(run_at=timezone.now())

    started = Node(1).start(22)

    assert in_order_within_tenants(started)
    assert started.index(["b", 1]) < 9


def test_jobs_from_before_the_train_had_fair_by_take_turns():
    plain = stored_train()
    queue(plain, "a", 20)
    queue(plain, "b", 2)
    del definitions["it"]
    fair()

    assert Counter(tenant for tenant, _ in Node(1).start(4)) == {"a": 2, "b": 2}


def test_jobs_still_run_once_fair_by_is_removed():
    queue(fair(), "a", 3)
    del definitions["it"]
    stored_train()

    assert len(testing.drain()) == 3


def test_a_requeue_of_one_tenant_does_not_hold_up_another(api):
    def fail(run, job):
        raise PermanentError

    declared = fair(fail)
    queue(declared, "a", 30)
    testing.drain()
    act_on_dead_letters(api, "REQUEUE")
    testing._advance_operations()
    queue(declared, "b", 2)

    assert Counter(tenant for tenant, _ in Node(1).start(4)) == {"a": 2, "b": 2}


def test_a_held_key_hides_neither_its_values_other_jobs_nor_other_values():
    declared = fair(key=lambda job: job[2])
    declared.enqueue_many([[f"t{n:02}", 0, "shared"] for n in range(60)])
    declared.enqueue_many([["t00", n, "shared"] for n in range(1, 6)])
    declared.enqueue_many([["t00", 60, "own"], ["a", 0, "other"]])

    first = start_runs(8)

    assert sorted(run.key for run in first) == ["other", "own", "shared"]
    finish(*first)
    assert len(testing.drain()) == 64


def test_values_that_are_not_due_cost_no_queries():
    declared, node = fair(), Node(8)
    declared.enqueue_many([[f"later {n}", 0] for n in range(300)], delay=timedelta(days=1))
    queue(declared, "a", 40)
    node.start(8)

    with CaptureQueriesContext(connection) as queries:
        assert len(node.start(8)) == 8

    assert len(queries) < 15


def test_a_manifests_job_runs():
    fair()
    manifest(train="it", input=["a", 0], run_at=timezone.now())

    assert [run.state for run in testing.drain()] == ["COMPLETED"]


def test_a_value_that_cannot_be_worked_out_is_refused():
    with pytest.raises(Invalid, match="fair_by: It could not be worked out"):
        fair().enqueue(7)


def test_a_value_cannot_be_a_secret():
    @train(fair_by=lambda token: token.get_secret_value())
    def it(run, token: SecretStr):
        pass

    with pytest.raises(Invalid, match="fair_by: It cannot hold a secret"):
        it.enqueue(SecretStr("hunter2!"))


@pytest.mark.slow
def test_several_nodes_run_each_job_once(nodes):
    declared = fair()
    for tenant in "abc":
        queue(declared, tenant, 100)
    for _ in range(3):
        nodes.start(threads=4)

    ended(300)

    assert len({run.job_id for run in Run.objects.all()}) == Run.objects.count() == 300
    assert not WaitingEntry.objects.exists()
