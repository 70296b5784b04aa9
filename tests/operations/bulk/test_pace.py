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
    """Drives the runner, and moves the clock where it would sleep."""
    end = timezone.now() + timedelta(seconds=seconds)
    while timezone.now() < end:
        if wait := runner.advance():
            clock.shift(min(timedelta(seconds=wait + late_by), end - timezone.now()))


@pytest.mark.slow
def test_a_pace_spaces_rows_evenly_even_across_a_pause(api, clock):
    """600 rows at 10 a second take a minute of running time."""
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


def test_a_paced_operation_does_not_catch_up_after_downtime(api, clock):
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


@pytest.fixture
def paused(api, clock):
    """A slow operation, paused 100 seconds before its next batch is due."""
    many(ManifestFactory, 30)
    operation = bulk.advanced(api, bulk.begin(api, "DISABLE", MANIFESTS, perSecond=0.01))
    bulk.control(api, "pause", operation)
    return operation


def test_a_resume_refuses_an_invalid_pace(api, paused):
    assert bulk.control(api, "resume", paused, perSecond=0)["refusal"] == "INVALID"
    assert bulk.read(api, paused)["status"] == "PAUSED"


def test_a_new_pace_applies_as_soon_as_the_operation_resumes(api, clock, paused):
    assert bulk.accepted(bulk.control(api, "resume", paused, perSecond=10))["perSecond"] == 10
    run_for(1, clock)

    assert bulk.read(api, paused)["done"] == 10


def test_no_pace_makes_a_batch_larger_than_500(api):
    many(ManifestFactory, 501)
    operation = bulk.begin(api, "DISABLE", MANIFESTS, perSecond=1_000_000)
    runner.advance()
    assert bulk.read(api, operation)["done"] == 500


def test_progress_estimates_exclude_paused_time(api, clock):
    many(ManifestFactory, 30)
    operation = bulk.begin(api, "DISABLE", MANIFESTS, perSecond=5)
    run_for(1, clock)
    bulk.control(api, "pause", operation)
    clock.shift(timedelta(hours=1))
    bulk.control(api, "resume", operation)
    run_for(1, clock)

    stored = BulkOperation.objects.get()
    assert (progress.rate(stored), progress.seconds_left(stored)) == (5, 4)
