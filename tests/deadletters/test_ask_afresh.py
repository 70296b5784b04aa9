from itertools import count

import pytest

from runs.models import Checkpoint
from tests.support import bulk
from tests.support.bulk import LETTERS, MANIFESTS
from tests.support.factories import EntryFactory, ManifestFactory
from tests.support.interfaces import command
from trax.testing import drain
from trax.trains import train

_tickets = count()


@train(name="afresh.decides_then_fails", max_retries=0)
def decides_then_fails(run):
    run.decide("ticket", lambda: next(_tickets))
    raise TimeoutError


@pytest.fixture(autouse=True)
def _dead_letter(db):
    manifest = ManifestFactory(train_name=decides_then_fails.name, input="")
    EntryFactory(manifest=manifest, input="")
    drain()


def decided_again():
    drain()
    first, second = Checkpoint.objects.order_by("pk")
    assert second.replayed == (first.result == second.result)
    return not second.replayed


@pytest.mark.parametrize("afresh", [False, True])
def test_a_requeue_replays_decisions_unless_asked_afresh(api, afresh):
    assert bulk.run(api, "REQUEUE", LETTERS, askAfresh=afresh)["askAfresh"] == afresh
    assert decided_again() == afresh


def test_the_command_can_ask_afresh():
    command("bulk", "requeue", "--all", "--yes", "--ask-afresh")
    assert decided_again()


def test_a_requeue_of_all_can_ask_afresh(api):
    api.mutate("deadLetters { requeueAllDeadLetters(askAfresh: true) { id } }")
    assert decided_again()


@pytest.mark.parametrize("afresh", [False, True])
def test_a_trigger_can_make_a_waiting_replay_ask_afresh(api, afresh):
    bulk.run(api, "REQUEUE", LETTERS)
    bulk.run(api, "TRIGGER", MANIFESTS, askAfresh=afresh)
    assert decided_again() == afresh
