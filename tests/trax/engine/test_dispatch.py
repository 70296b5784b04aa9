"""The order in which entries are claimed, and what limits or holds them."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from manifests.models import Train
from runs.models import WaitingEntry
from tests.support.factories import EntryFactory, GroupFactory, ManifestFactory, many
from tests.support.jobs import finish, manifest, start_runs, states, waiting
from tests.support.trains import fails, succeeds
from trax.testing import drain

pytestmark = pytest.mark.django_db


def ago(minutes):
    return timezone.now() - timedelta(minutes=minutes)


def entry_in(group, **fields):
    return EntryFactory(manifest=ManifestFactory(group=group), **fields)


def entries_of(runs):
    return [run.entry for run in runs]


@pytest.mark.parametrize("slots", [1, 2, 100])
def test_the_order_is_group_priority_then_entry_priority_then_age(slots):
    plain, urgent = GroupFactory(), GroupFactory(name="urgent", priority=1)
    young = EntryFactory(run_at=ago(1))
    middling = entry_in(plain, run_at=ago(2))
    old = EntryFactory(run_at=ago(3), train_name=fails.name)
    high = EntryFactory(priority=31)
    raised = EntryFactory(priority=9)
    first = entry_in(urgent)

    order = []
    while runs := start_runs(slots):
        order += entries_of(runs)

    assert order == [first, high, raised, old, middling, young]


def test_an_old_held_entry_does_not_move_newer_ones_ahead():
    EntryFactory(manifest=ManifestFactory(is_enabled=False), run_at=ago(60))
    entry_in(GroupFactory(), run_at=ago(1))
    older = EntryFactory(run_at=ago(30))

    assert entries_of(start_runs(1)) == [older]


def test_an_entry_waits_for_its_time():
    later = EntryFactory(run_at=ago(-5), priority=31)
    now = EntryFactory()

    assert (entries_of(start_runs()), waiting()) == ([now], [later])


def test_a_manifest_that_names_no_group_is_in_default():
    assert manifest().group.name == "default"


@pytest.fixture
def limited_entries():
    """Three entries, highest priority first, in a group that may run two at once."""
    group = GroupFactory(name="full", priority=31, max_active_jobs=2)
    return [entry_in(group, priority=priority) for priority in (3, 2, 1)]


def test_a_full_group_does_not_starve_other_entries(limited_entries):
    other = EntryFactory()

    assert entries_of(start_runs(3)) == [*limited_entries[:2], other]
    assert start_runs() == []


def test_a_full_group_starts_its_next_entry_when_a_run_ends(limited_entries):
    runs = start_runs(3)

    finish(runs[0])

    assert entries_of(start_runs()) == limited_entries[2:]


def test_a_trains_limit_counts_jobs_with_and_without_a_manifest():
    Train.objects.create(name=succeeds.name, max_active_jobs=2)
    entry_in(GroupFactory())
    EntryFactory.create_batch(2)
    EntryFactory(train_name=fails.name)

    started = sorted(run.train_name for run in start_runs())

    assert started == [fails.name, succeeds.name, succeeds.name]
    assert start_runs() == []


def test_a_disabled_group_or_paused_train_holds_even_operator_entries():
    Train.objects.create(name=fails.name, is_paused=True)
    EntryFactory(train_name=fails.name, by_operator=True)
    entry_in(GroupFactory(is_enabled=False), by_operator=True)
    free = EntryFactory()

    assert entries_of(drain()) == [free]


def test_a_train_whose_code_was_removed_blocks_no_other():
    removed = EntryFactory(train_name="removed", priority=31)
    EntryFactory.create_batch(2)

    assert (states(drain()), waiting()) == (["COMPLETED"] * 2, [removed])


def test_a_waiting_entry_follows_an_edit_of_its_manifest():
    EntryFactory(manifest=manifest(input={"n": 1}))
    EntryFactory(priority=5, run_at=ago(1))

    manifest(input={"n": 2}, priority=6)

    assert [run.output for run in drain()] == ['{"n": 2}', '{"n": 0}']


def queries_to_claim_two(*, groups, **manifest_fields):
    WaitingEntry.objects.all().delete()
    for number in range(groups):
        group = GroupFactory(name=f"group {number}")
        EntryFactory(manifest=ManifestFactory(group=group, **manifest_fields))
    many(EntryFactory, 100)
    with CaptureQueriesContext(connection) as queries:
        assert len(start_runs(2)) == 2
    return queries


def test_a_claims_queries_do_not_grow_with_the_groups():
    few, more = (queries_to_claim_two(groups=groups) for groups in (3, 30))

    assert len(more) == len(few)
    # One look at all the lanes. Two of them are then read, before the claim and again after it.
    assert sum(query["sql"].count("AS since") for query in more) == 5


@pytest.mark.postgresql
@pytest.mark.psycopg3
def test_groups_whose_entries_are_all_held_cost_few_round_trips():
    assert len(queries_to_claim_two(groups=60, is_enabled=False)) <= 9
