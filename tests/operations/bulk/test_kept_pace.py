"""A resume or a retry keeps the pace, unless it is given another or full speed."""

import pytest

from operations.models import BulkOperation
from tests.support import bulk
from tests.support.factories import RunFactory, many
from tests.support.interfaces import command
from trax.bulk import Operation

SLOW = 0.001


@pytest.fixture
def paused(api):
    """One of its three ids has failed, and the next is due in 1,000 seconds."""
    many(RunFactory, 3, state="COMPLETED")
    operation = bulk.advanced(api, bulk.begin(api, "CANCEL", bulk.RUNS, perSecond=SLOW))
    return bulk.accepted(bulk.control(api, "pause", operation))


@pytest.fixture
def stopped(api, paused):
    return bulk.accepted(bulk.control(api, "stop", paused))


@pytest.fixture(params=["resume", "retry"])
def verb(request, paused):
    if request.param == "retry":
        request.getfixturevalue("stopped")
    return request.param


@pytest.mark.parametrize(
    ("given", "pace"), [({}, SLOW), ({"perSecond": 5}, 5), ({"fullSpeed": True}, None)]
)
def test_in_graphql(api, paused, verb, given, pace):
    assert bulk.accepted(bulk.control(api, verb, paused, **given))["perSecond"] == pace


@pytest.mark.parametrize(
    ("flags", "pace"), [([], SLOW), (["--per-second", "5"], 5), (["--full-speed"], None)]
)
def test_in_the_command(paused, verb, flags, pace):
    output = command("bulk", verb, paused["id"], "--yes", "--detach", "--json", *flags)
    assert output.json["perSecond"] == pace


@pytest.mark.parametrize(("full_speed", "pace"), [(False, SLOW), (True, None)])
def test_in_python(stopped, full_speed, pace):
    retry = Operation(BulkOperation.objects.get()).plan_retry(full_speed=full_speed).confirm()
    assert BulkOperation.objects.get(pk=retry.id).per_second == pace


def test_a_pace_and_full_speed_together_are_refused(api, paused, verb):
    answer = bulk.control(api, verb, paused, perSecond=5, fullSpeed=True)
    assert (answer["refusal"], "not both" in answer["message"]) == ("INVALID", True)


def test_full_speed_does_not_wait_out_the_old_pace(api, paused):
    bulk.control(api, "resume", paused, fullSpeed=True)
    assert bulk.advanced(api, paused)["status"] == "FINISHED"


def test_the_command_shows_the_pace_that_a_retry_keeps(stopped):
    assert "Pace: 0.001 a second." in command("bulk", "retry", stopped["id"], "--dry-run").out
