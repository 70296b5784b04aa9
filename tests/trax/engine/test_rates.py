from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
import time_machine

from manifests.models import Train
from manifests.rates import Rate
from manifests.trains.limits import FROM_CODE, update_train
from manifests.trains.registry import definitions
from operations.actors import Actor
from runs.models import Run
from tests.support.factories import EntryFactory
from tests.support.jobs import claim, ended, host, start_runs, stored_train
from trax.engine.dispatcher import FleetDispatcher
from trax.engine.heartbeat import Heartbeat
from trax.engine.pending import seconds_until_turn, start
from trax.testing import drain
from trax.trains import Invalid

pytestmark = pytest.mark.django_db
START = datetime(2020, 1, 1, tzinfo=UTC)


@pytest.fixture
def clock():
    with time_machine.travel(START, tick=False) as traveller:
        yield traveller


def backlog(size=10, **options):
    declared = stored_train(**options)
    declared.enqueue_many([None] * size)
    return declared


def override(**changes):
    return update_train("it", Actor.command_line(), **changes)[0]


def test_starts_are_spaced_evenly(clock):
    backlog(rate="6/m")

    started = []
    for _ in range(5):
        started.append(len(start_runs()))
        clock.shift(5)

    assert started == [1, 0, 1, 0, 1]


def test_there_is_no_burst_after_an_idle_time(clock):
    backlog(rate="1000/s")
    start_runs()

    clock.shift(3_600)

    assert len(start_runs()) == 1


@pytest.mark.parametrize(("rate", "per_second"), [("20/s", 20), ("1000/s", 1_000)])
def test_a_dispatcher_that_wakes_late_still_reaches_the_rate(rate, per_second):
    parsed, turn, starts = Rate.parse(rate), None, 0

    for now in (START + timedelta(milliseconds=ms) for ms in range(0, 10_000, 17)):
        if allowed := parsed.starts_allowed(turn, now):
            starts, turn = starts + allowed, parsed.turn_after(allowed, turn, now)

    assert per_second * 9.9 <= starts <= per_second * 10 + 1


def test_other_trains_go_past_a_backlog(clock):
    backlog(rate="1/h", priority=9)
    start_runs()
    other = EntryFactory()

    assert [run.entry for run in start_runs(1)] == [other]


def test_a_fleet_is_sent_only_the_runs_whose_turns_are_near(clock):
    backlog(rate="10/s")

    assert [len(claim(definitions, 100, None)) for _ in range(2)] == [3, 0]


def test_a_fleet_starts_them_in_turn(clock):
    backlog(rate="10/s")
    first, second, _ = (run.pk for run in claim(definitions, 100, None))
    worker = host()
    start([first], definitions, worker)

    assert (start([second], definitions, worker), seconds_until_turn(second, definitions)) == (
        [],
        0.1,
    )
    clock.shift(0.1)
    assert len(start([second], definitions, worker)) == 1


def test_a_fleets_dispatcher_looks_again_before_the_next_turn(clock):
    backlog(rate="3/s")
    sent = []
    dispatcher = FleetDispatcher(definitions, (), 8, sent.extend)
    dispatcher.step()
    start(sent, definitions, host(trains=definitions))

    wait = dispatcher.step()

    assert len(sent) == 1
    assert wait < 1 / 3


def test_three_nodes_share_one_rate(nodes):
    backlog(25, rate="20/s")

    for _ in range(3):
        nodes.start(threads=4)
    ended(25)

    times = list(Run.objects.order_by("started_at").values_list("started_at", flat=True))
    assert min(later - earlier for earlier, later in pairwise(times)) >= timedelta(milliseconds=30)
    assert min(times[n + 21] - times[n] for n in range(4)) > timedelta(seconds=1)


def test_drain_does_not_wait_for_a_rate():
    backlog(3, rate="1/h")

    assert len(drain()) == 3


def test_a_limit_in_the_code_holds():
    backlog(limit=3)

    assert len(start_runs()) == 3


@pytest.mark.parametrize(
    ("column", "option", "code", "newer", "chosen", "lifted"),
    [("max_active_jobs", "limit", 3, 4, 9, None), ("rate", "rate", "3/s", "4/s", "9/s", "")],
)
def test_an_override_outlasts_a_deploy(column, option, code, newer, chosen, lifted):
    stored_train(**{option: code})
    override(**{column: chosen})

    stored_train(**{option: newer})
    Heartbeat([], 1).announce(["it"], 1)

    assert getattr(Train.objects.get(name="it"), column) == chosen
    assert getattr(override(**{column: None}), column) == lifted
    assert getattr(override(**{column: FROM_CODE}), column) == newer


def test_a_higher_rate_takes_effect_at_once(clock):
    backlog(rate="1/h")
    start_runs()

    override(rate="10/s")

    assert len(start_runs()) == 1


@pytest.mark.parametrize("rate", ["", "10", "0/s", "1.5/s", "10/d", "-1/s", 10])
def test_a_bad_rate_is_refused(rate):
    with pytest.raises(Invalid, match="rate: "):
        stored_train(rate=rate)
