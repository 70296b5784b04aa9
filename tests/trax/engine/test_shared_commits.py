"""Successes share a commit with the starts that fill their slots."""

import threading
from types import SimpleNamespace

import pytest
from django.db import DatabaseError, OperationalError, connections

from manifests.models import Train
from manifests.trains.registry import definitions
from runs.queueing import dispatcher_wakeup
from tests.support.factories import EntryFactory, many
from tests.support.faults import column_missing, just_before
from tests.support.jobs import host, states, waiting
from tests.support.processes import until
from trax.engine.dispatcher import ThreadDispatcher


@pytest.fixture
def dispatcher(transactional_db):
    """With one slot, whose run has ended but is not yet written, and one more job waiting."""
    many(EntryFactory, 2)
    dispatcher_wakeup.listen(has_ended := threading.Event())
    dispatcher = ThreadDispatcher(definitions, 1, SimpleNamespace(is_fresh=True, host=host()))
    dispatcher.step()
    assert has_ended.wait(60)
    yield dispatcher
    dispatcher.close()


def test_a_claim_that_keeps_failing_does_not_lose_the_success(dispatcher):
    with column_missing("trax_queue_entry", "lane"):
        for expected in ("IN_PROGRESS", "COMPLETED"):
            with pytest.raises(DatabaseError):
                dispatcher.step()
            assert states() == [expected]


@pytest.mark.parametrize("is_stored", [True, False])
def test_after_an_unconfirmed_commit_each_job_completes_once(dispatcher, monkeypatch, is_stored):
    commit = connections["default"].commit

    def lose_the_answer():
        if is_stored:
            commit()
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(connections["default"], "commit", lose_the_answer)
        with pytest.raises(OperationalError):
            dispatcher.step()
    until(lambda: dispatcher.step() and dispatcher.is_idle)

    assert [state for state in states() if state != "FAILED"] == ["COMPLETED"] * 2
    assert waiting() == []


@pytest.mark.parametrize(
    ("brake", "started"), [({"is_paused": True}, []), ({"max_active_jobs": 1}, ["IN_PROGRESS"])]
)
def test_a_pause_holds_and_a_limit_counts_the_end(dispatcher, brake, started):
    Train.objects.update_or_create(name="test.succeeds", defaults=brake)

    dispatcher.step()

    assert states() == ["COMPLETED", *started]


def test_a_node_told_to_stop_while_it_writes_an_end_claims_nothing(dispatcher):
    with just_before('UPDATE "trax_run"', lambda: setattr(dispatcher, "is_claiming", False)):
        dispatcher.step()

    assert states() == ["COMPLETED"]
