from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from operations.bulk import progress, runner
from operations.models import BulkOperation
from runs.models import QueueEntry
from tests.support import bulk
from tests.support.bulk import MANIFESTS
from tests.support.factories import ManifestFactory, many
from tests.support.interfaces import command


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine


def run_for(seconds, clock, late_by=0.0):
    """Be a runner whose every sleep is a move of the clock."""
    end = timezone.now() + timedelta(seconds=seconds)
    while timezone.now() < end:
        if wait := runner.advance():
            clock.shift(min(timedelta(seconds=wait + late_by), end - timezone.now()))


def test_600_at_10_a_second_take_a_minute_of_running_time_with_no_burst(api, clock):
    many(ManifestFactory, 600)
    options = ("--all", "--yes", "--detach", "--json", "--per-second", 10)
    operation = command("bulk", "trigger", *options).json

    run_for(30, clock)
    assert bulk.accepted(bulk.control(api, "pause", operation))["done"] == 300
    clock.shift(timedelta(hours=1))
    bulk.control(api, "resume", operation)
    run_for(29.9, clock)
    assert bulk.read(api, operation)["done"] == 599
    run_for(0.1, clock)

    assert bulk.read(api, operation)["status"] == "FINISHED"
    times = QueueEntry.objects.order_by("pk").values_list("created_at", flat=True)
    assert min(later - earlier for earlier, later in pairwise(times)) == timedelta(seconds=0.1)


def test_time_with_no_runner_is_not_made_up(api, clock):
    many(ManifestFactory, 30)
    operation = bulk.begin(api, "DISABLE", MANIFESTS, perSecond=50)
    assert bulk.advanced(api, operation)["done"] == 5

    clock.shift(timedelta(hours=1))

    assert bulk.advanced(api, operation)["done"] == 10


def test_a_runner_that_always_wakes_a_little_late_keeps_the_pace(api, clock):
    many(ManifestFactory, 30)
    operation = bulk.begin(api, "DISABLE", MANIFESTS, perSecond=10)

    run_for(2, clock, late_by=0.03)

    assert bulk.read(api, operation)["done"] == 20


def test_a_resume_can_change_the_pace_without_serving_the_old_wait(api, clock):
    many(ManifestFactory, 30)
    operation = bulk.advanced(api, bulk.begin(api, "DISABLE", MANIFESTS, perSecond=0.01))
    bulk.control(api, "pause", operation)

    assert bulk.control(api, "resume", operation, perSecond=0)["refusal"] == "INVALID"
    assert bulk.accepted(bulk.control(api, "resume", operation, perSecond=10))["perSecond"] == 10
    run_for(1, clock)

    assert bulk.read(api, operation)["done"] == 10


def test_no_pace_makes_a_batch_larger_than_500(api):
    many(ManifestFactory, 501)
    operation = bulk.begin(api, "DISABLE", MANIFESTS, perSecond=1_000_000)
    runner.advance()
    assert bulk.read(api, operation)["done"] == 500


def test_the_rate_and_the_time_left_leave_out_a_pause(api, clock):
    many(ManifestFactory, 30)
    operation = bulk.begin(api, "DISABLE", MANIFESTS, perSecond=5)
    run_for(1, clock)
    bulk.control(api, "pause", operation)
    clock.shift(timedelta(hours=1))
    bulk.control(api, "resume", operation)
    run_for(1, clock)

    stored = BulkOperation.objects.get()
    assert (progress.rate(stored), progress.seconds_left(stored)) == (5, 4)
