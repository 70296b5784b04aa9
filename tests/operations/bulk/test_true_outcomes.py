"""Whatever other people do between a plan, its confirmation and its undo, the reports are true.

Each case compares what an operation reports with a view of the rows that is read independently.
"""

import json
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from deadletters.models import DeadLetter
from manifests.models import Manifest
from operations.actors import Actor
from operations.bulk import access, controls, forecast, plans, retry_and_undo
from operations.bulk.kinds import kinds
from runs.models import QueueEntry, Run
from tests.support import payments
from tests.support.factories import DeadLetterFactory, ManifestFactory, many
from tests.support.interfaces import run_operations
from tests.support.jobs import finish, start_runs
from trax.core.errors import Refused

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

US, THEM = Actor("cli:us"), Actor("cli:them")
TO_EUROS, TO_POUNDS = {"set": ["currency=EUR"]}, {"set": ["currency=GBP"]}


def has_euros(entry):
    return entry is not None and json.loads(entry["input"]).get("currency") == "EUR"


# Each request, and whether a row's view is as it asks.
REQUESTS = {
    "edit input": ("EDIT", TO_EUROS, lambda row: row["status"] == "QUEUED" and has_euros(row)),
    "edit priority": ("EDIT", {"set_priority": 7}, lambda row: row["priority"] == 7),
    "withdraw": ("WITHDRAW", {}, lambda row: row["status"] == "CANCELLED"),
    "requeue": ("REQUEUE", {}, lambda row: row["entry"] is not None),
    "corrected requeue": ("REQUEUE", TO_EUROS, lambda row: has_euros(row["entry"])),
    "acknowledge": ("ACKNOWLEDGE", {"note": "Why."}, lambda row: row["status"] == "ACKNOWLEDGED"),
    "cancel": ("CANCEL", {}, lambda row: row["cancel_requested"]),
    "trigger": ("TRIGGER", {}, lambda row: row["entry"] and row["entry"]["by_operator"]),
    "disable": ("DISABLE", {}, lambda row: not row["is_enabled"]),
    "enable": ("ENABLE", {}, lambda row: row["is_enabled"]),
}
THEIR_REQUESTS = [
    *(request[:2] for request in REQUESTS.values()),
    ("EDIT", TO_POUNDS),
    ("EDIT", {"set_run_at": timezone.now() + timedelta(days=1)}),
    ("REQUEUE", TO_POUNDS),
]


def views(kind):
    """What a person would say that each row of the kind's list is, by id."""
    columns = ("id", "status", "input", "priority", "run_at", "by_operator", "manifest")
    entries = {row["id"]: row for row in QueueEntry.objects.values(*columns)}
    model = kind.listing.model
    if model is QueueEntry:
        return entries
    if model is Run:
        return {row["id"]: row for row in Run.objects.values("id", "state", "cancel_requested")}
    if model is DeadLetter:
        return {
            pk: {"status": status, "entry": entries[entry] if status == "RETRIED" else None}
            for pk, status, entry in DeadLetter.objects.values_list("pk", "status", "requeued_as")
        }
    queued = {row["manifest"]: row for row in entries.values() if row["status"] == "QUEUED"}
    rows = Manifest.objects.values_list("pk", "is_enabled")
    if kind.name == "TRIGGER":
        return {pk: {"entry": queued.get(pk)} for pk, _ in rows}
    return {pk: {"is_enabled": is_enabled} for pk, is_enabled in rows}


def stage():
    pay = payments.declare()
    payments.dead_letter(pay, EURO=4, USD=2)
    payments.queue(pay, EURO=3)
    start_runs()
    payments.queue(pay, EURO=3, USD=2, EUR=1)
    pay.enqueue(payments.Payment(n=-1, currency="EURO"))  # which cannot be corrected
    failing, *_ = many(ManifestFactory, 3) + many(ManifestFactory, 2, is_enabled=False)
    many(DeadLetterFactory, 2, manifest=failing, run=None)


def carry_out(plan, actor):
    controls.confirm(plan.pk, actor)
    run_operations()
    plan.refresh_from_db()
    assert plan.status == "FINISHED"
    return plan


def others_act(random, times):
    for _ in range(times):
        if random.random() < 0.2:
            for run in start_runs(2)[:1]:
                finish(run)
            continue
        name, options = random.choice(THEIR_REQUESTS)
        ids = sorted(views(kinds[name]))
        chosen = kinds[name].listing.filter(ids=random.sample(ids, (len(ids) + 1) // 2))
        theirs = carry_out(plans.plan(kinds[name], THEM, chosen, options), THEM)
        if random.random() < 0.2 and theirs.changed and kinds[name].undo:
            carry_out(retry_and_undo.plan_undo(theirs.pk, THEM), THEM)


def run_and_compare(plan, kind, random):
    """Check a plan's last forecast and its counts. Return the views, and the ids that are done."""
    others_act(random, random.choice([0, 1, 4]))
    expected = access.rehearsal_of(forecast.refreshed(plan, US), US)
    before = views(kind)
    carry_out(plan, US)
    after = views(kind)

    keys = {key for batch in plan.batches.all() for key in batch.read()[0]}
    failures = dict(plan.failures.values_list("number", "reason"))
    differing = {pk for pk in before if before[pk] != after[pk]}
    assert (plan.changed, plan.failed) == (expected.changing, expected.failing)
    assert Counter(failures.values()) == {each.reason: each.count for each in expected.reasons}
    assert differing <= keys - failures.keys()
    assert len(differing) == plan.changed
    return before, after, keys - failures.keys()


def currency_of(view):
    return json.dumps(json.loads((view.get("entry") or view)["input"])["currency"])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", REQUESTS)
def test_what_is_reported_agrees_with_the_rows(name, seed):
    random = Random(f"{name} {seed}")
    kind, options, is_as_asked = kinds[REQUESTS[name][0]], *REQUESTS[name][1:]
    stage()
    others_act(random, 2)
    plan = forecast.refreshed(plans.plan(kind, US, kind.listing.filter(), options), US)
    shown = views(kind)

    before, after, done = run_and_compare(plan, kind, random)

    changed = {pk for pk in done if before[pk] != after[pk]}
    assert all(is_as_asked(after[pk]) for pk in done)
    if name == "edit input":
        assert all(currency_of(before[pk]) == currency_of(shown[pk]) for pk in changed)
        fields = effects.fields if (effects := access.effects_of(plan, US)) else []
        reported = {value.before: value.count for field in fields for value in field.values}
        assert reported == Counter(currency_of(before[pk]) for pk in changed)

    others_act(random, random.choice([0, 1, 4]))
    try:
        undo = forecast.refreshed(retry_and_undo.plan_undo(plan.pk, US), US)
    except Refused:
        assert not (changed and kind.undo)
        return
    before_undo, after_undo, undone = run_and_compare(undo, kind, random)

    assert undone <= changed
    for pk in undone:
        if before_undo[pk] != after_undo[pk]:
            # It took back this operation's change, and nobody else's.
            assert (before_undo[pk], after_undo[pk]) == (after[pk], before[pk])
        elif kind.name == "TRIGGER":  # someone withdrew its entry, and may have queued another
            assert (after_undo[pk]["entry"] or {}).get("id") != after[pk]["entry"]["id"]
        else:
            assert after_undo[pk] == before[pk]
