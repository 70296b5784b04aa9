"""Every plan says why its rows would fail, and claims only what it checked."""

import pytest
from django.contrib.auth.models import Group

from manifests.models import Train
from operations.bulk import forecast
from tests.support import bulk
from tests.support.factories import (
    DeadLetterFactory,
    ManifestFactory,
    RunFactory,
    UserFactory,
    many,
)
from tests.support.interfaces import command
from tests.support.jobs import start_runs
from tests.trax.console.support import OPERATIONS, Console, text, url

pytestmark = pytest.mark.django_db


def preview(api, plan):
    fields = "tried changing failing reasons { reason count }"
    found = api.query(f'bulkOperation(id: "{plan["id"]}") {{ preview {{ {fields} }} }}')["preview"]
    return found | {"reasons": {each["reason"]: each["count"] for each in found["reasons"]}}


def test_an_undo_that_can_change_nothing_says_why_and_offers_no_button(api):
    many(DeadLetterFactory, 3)
    requeue = bulk.run(api, "REQUEUE", bulk.LETTERS)
    start_runs()
    reason = "Its run has already started."

    page = Console(UserFactory(role="Operators")).submit(url(OPERATIONS, "undo", requeue["id"]))

    assert f"{reason} 3" in text(page)
    assert "/confirm/" not in page.text
    assert reason in command("bulk", "undo", requeue["id"], "--dry-run").out
    assert preview(api, bulk.accepted(bulk.control(api, "undo", requeue)))["reasons"] == {reason: 3}


def test_an_undos_plan_is_counted_again_when_it_is_read(api):
    many(DeadLetterFactory, 3)
    plan = bulk.accepted(bulk.control(api, "undo", bulk.run(api, "REQUEUE", bulk.LETTERS)))

    start_runs(1)

    assert (plan["actionable"], bulk.read(api, plan)["actionable"]) == (3, 2)


def test_a_plan_from_a_filter_gives_reasons_too(api):
    many(RunFactory, 2)
    RunFactory(cancel_requested=True)
    RunFactory(state="COMPLETED")

    assert preview(api, bulk.plan(api, "CANCEL", bulk.RUNS)) == {
        "tried": 4,
        "changing": 2,
        "failing": 1,
        "reasons": {"It had already ended (completed).": 1},
    }


def test_only_so_many_rows_are_tried_for_their_reasons_but_all_are_counted(api, monkeypatch):
    monkeypatch.setattr(forecast, "MOST_EXPLAINED", 2)
    many(RunFactory, 5, state="FAILED")
    RunFactory()

    plan = bulk.plan(api, "CANCEL", bulk.RUNS)

    assert plan["message"].startswith("1 of 6 would change.")
    assert (preview(api, plan)["tried"], preview(api, plan)["failing"]) == (3, 2)


def test_a_row_that_its_planner_may_not_change_is_not_counted_as_changing(api):
    DeadLetterFactory(train_name="open", manifest=ManifestFactory(train_name="closed"))
    Train.objects.create(name="closed").restricted_to.add(Group.objects.create(name="Finance"))

    assert bulk.plan(api, "REQUEUE", bulk.LETTERS)["actionable"] == 0


def test_undoing_a_trigger_keeps_a_later_edit(api):
    ManifestFactory()
    trigger = bulk.run(api, "TRIGGER", bulk.MANIFESTS)
    bulk.run(api, "EDIT", bulk.QUEUE, setRunAt="2100-01-01T00:00Z")

    assert list(bulk.failures(bulk.undo(api, trigger)).values()) == ["It has been changed since."]
