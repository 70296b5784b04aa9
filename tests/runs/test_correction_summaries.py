"""A correction's plan shows every value that it will change, and its outcome those that it did."""

import re
import shlex
from dataclasses import replace
from urllib.parse import unquote

import pytest
from pydantic import model_validator

from operations.bulk.kinds import kinds
from operations.bulk.selection import DIFFERS_FROM_PLAN
from operations.models import BulkOperation
from runs.corrections import narrowing
from runs.models import QueueEntry
from tests.support import bulk, payments
from tests.support.factories import EntryFactory, UserFactory
from tests.support.interfaces import command
from tests.support.jobs import start_runs, stored_train
from tests.support.payments import Payment, currencies
from tests.trax.console.support import LETTERS, OPERATIONS, QUEUE, Console, links, text, url
from trax.core.inputs.serialization import MASK
from trax.testing import drain
from trax.trains import get_job

pytestmark = pytest.mark.django_db

FIX = {"set": ["currency=EUR"]}
FIELDS = "fields { field rows distinct isSample values { before after count } }"


@pytest.fixture
def pay():
    return payments.declare()


@pytest.fixture
def operator():
    return Console(UserFactory(role="Operators"))


@pytest.fixture
def _only_three_rows_are_validated(monkeypatch):
    for name in ("EDIT", "REQUEUE"):
        rehearser = replace(kinds[name].rehearser, most_rows=3)
        monkeypatch.setitem(kinds, name, replace(kinds[name], rehearser=rehearser, batch_size=4))


def fields(api, operation, part="preview"):
    found = api.query(f'bulkOperation(id: "{operation["id"]}") {{ {part} {{ {FIELDS} }} }}')
    return {each.pop("field"): each for each in found[part]["fields"]}


def values(api, operation, field="input.currency", part="preview"):
    return [tuple(each.values()) for each in fields(api, operation, part)[field]["values"]]


def edit(api, ids, **options):
    return bulk.run(api, "EDIT", {"workQueue": {"ids": ids}}, **options)


def correct(console, form, currency="EUR"):
    return console.submit(form.wsgi_request.get_full_path(), **{"input:currency": currency})


@pytest.mark.parametrize(
    ("name", "action", "stage"),
    [(QUEUE, "edit", payments.queue), (LETTERS, "correct", payments.dead_letter)],
)
def test_the_form_and_the_plan_list_each_value_and_narrow_to_it(operator, pay, name, action, stage):
    stage(pay, EURO=60, USD=10, GBP=1)

    form = operator.plan(name, action)
    assert 'Now "EURO" (60), "USD" (10), "GBP" (1)' in text(form)
    assert any(link.endswith("input=currency%3DGBP") for link in links(form))

    plan = correct(operator, form)
    for line in ('"EURO" "EUR" 60', '"USD" "EUR" 10', '"GBP" "EUR" 1'):
        assert f"{line} Only these" in text(plan)
    assert "A sample: the first 10 that would change" in text(plan)

    [narrowed] = [link for link in links(plan) if "currency%3DEURO" in link]
    narrowed_form = operator.get(narrowed)
    assert narrowed_form.context["form"]["input:currency"].value() == "EUR"
    assert operator.confirm(correct(operator, narrowed_form)).changed == 60
    assert currencies() == ["EUR"] * 60 + (["USD"] * 10 + ["GBP"] if name == QUEUE else [])


def test_the_form_says_when_its_counts_are_of_a_sample(operator, pay, monkeypatch):
    monkeypatch.setattr("trax.console.base.correction_pages._MOST_INPUTS", 2)
    payments.queue(pay, EURO=2, USD=1)

    assert "a sample, the first 2 jobs" in text(operator.plan(QUEUE, "edit"))


@pytest.mark.parametrize(
    "odd",
    ['"EUR "', '"5"', "5", "null", '""', '["a", {"b": 1}]', '{"b": 1, "a": 2}', '"it\'s"', None],
)
def test_the_command_says_how_to_plan_only_the_rows_with_any_value(odd):
    anything = payments.stored_train(lambda run, data: None, name="anything")
    anything.enqueue_many([{"x": "usual"}] * 2)
    EntryFactory(train_name="anything", input=f'{{"x": {odd}}}' if odd else "{}")
    arguments = ("bulk", "edit", "--train-name", "anything", "--rename", "x=y", "--dry-run")

    lines = command(*arguments).out.splitlines()

    line = next(it for it in lines if it.split()[:1] == ["1"] and " --input" in it)
    narrowed = command(*arguments, *shlex.split(line[line.index("--input") :]), "--json").json
    assert narrowed["total"] == 1


@pytest.mark.usefixtures("_only_three_rows_are_validated")
@pytest.mark.parametrize(
    ("kind", "rows", "stage"),
    [("EDIT", bulk.QUEUE, payments.queue), ("REQUEUE", bulk.LETTERS, payments.dead_letter)],
)
def test_the_values_cover_rows_that_were_not_validated(api, pay, kind, rows, stage):
    stage(pay, EURO=10, GBP=1)

    plan = bulk.plan(api, kind, rows, set=["currency=eur"], unset=["fee"])

    assert values(api, plan) == [('"EURO"', '"EUR"', 10), ('"GBP"', '"EUR"', 1)]
    assert values(api, plan, "input.fee") == [("5", "5", 11)]
    assert "would change and 0 would fail. The other" in plan["message"]
    assert api.query(f'bulkOperation(id: "{plan["id"]}") {{ actionableIsExact }}') == {
        "actionableIsExact": False
    }


def test_values_that_are_too_many_to_list_are_counted(api, pay):
    payments.queue(pay, EURO=150)

    plan = bulk.plan(api, "EDIT", bulk.QUEUE, set=["n=1000", "currency=EUR"])

    assert fields(api, plan)["input.n"] == {
        "rows": 150,
        "distinct": 150,
        "isSample": False,
        "values": [],
    }
    assert values(api, plan) == [('"EURO"', '"EUR"', 150)]
    shown = command("bulk", "edit", "--all", "--set", "n=1000", "--dry-run").out
    assert "150 different values in 150 rows" in shown


def test_long_values_that_start_alike_are_told_apart(api, pay):
    pay.enqueue_many([Payment(n=1, currency="X" * 400 + end) for end in "AAB"])

    plan = bulk.plan(api, "EDIT", bulk.QUEUE, **FIX)

    assert [count for _, _, count in values(api, plan)] == [2, 1]


def test_what_validation_changes_as_well_is_shown(api, pay):
    payments.queue(pay, EURO=2)

    plan = bulk.plan(api, "EDIT", bulk.QUEUE, set=["currency=JPY"], setPriority=4)

    assert values(api, plan, "input.symbol") == [('""', '"¥"', 2)]
    assert values(api, plan, "priority") == [("0", "4", 2)]


def test_a_row_that_has_come_to_hold_another_value_fails_alone(api, pay):
    moved, fixed, other_field, _ = payments.queue(pay, EURO=4)
    plan = bulk.plan(api, "EDIT", bulk.QUEUE, **FIX)
    edit(api, [moved], set=["currency=GBP"])
    edit(api, [fixed], **FIX)
    edit(api, [other_field], set=["fee=1"])

    # Reading the plan again does not approve the new value.
    assert values(api, plan) == [('"EURO"', '"EUR"', 2), ('"EUR"', '"EUR"', 1)]
    operation = bulk.carry_out(api, plan)

    assert (bulk.counts(operation), bulk.failures(operation)) == (
        (3, 2, 1),
        {moved: DIFFERS_FROM_PLAN},
    )
    assert currencies() == ["GBP", "EUR", "EUR", "EUR"]
    retry = bulk.accepted(bulk.control(api, "retry", operation))
    assert values(api, retry) == [('"GBP"', '"EUR"', 1)]
    assert bulk.counts(bulk.carry_out(api, retry)) == (1, 1, 0)


def test_a_row_that_the_plan_showed_as_withdrawn_is_not_edited_once_it_is_back(api, pay):
    [pk] = payments.queue(pay, GBP=1)
    withdrawal = bulk.run(api, "WITHDRAW", bulk.QUEUE)
    plan = bulk.plan(api, "EDIT", bulk.QUEUE, **FIX)
    bulk.undo(api, withdrawal)

    assert bulk.failures(bulk.carry_out(api, plan)) == {pk: DIFFERS_FROM_PLAN}


def test_a_reloaded_plan_has_fresh_counts_and_the_end_shows_what_happened(operator, pay):
    payments.queue(pay, EURO=12, USD=2)
    plan = correct(operator, operator.plan(QUEUE, "edit"))
    assert "Would change 14" in text(plan)
    start_runs(12)

    reloaded = text(operator.get(plan.wsgi_request.get_full_path()))
    assert "Would change 2 Would fail 12" in reloaded
    assert "It had already started, as it was before. 12" in reloaded
    assert "EURO" not in reloaded

    operation = operator.confirm(plan)
    finished = text(operator.get(url(OPERATIONS, "change", operation)))
    shown = command("bulk", "show", operation.pk).out
    assert '"USD" "EUR" 2' in finished
    assert '"USD"' in shown
    assert "EURO" not in finished + shown


@pytest.mark.usefixtures("_only_three_rows_are_validated")
def test_the_effects_add_up_over_batches_and_an_undo_shows_their_reverse(api, pay):
    payments.queue(pay, EURO=9, EUR=2, USD=1)
    started = bulk.accepted(bulk.start(api, "EDIT", bulk.QUEUE, 12, **FIX))
    operation = bulk.advanced(api, started)

    assert values(api, operation, part="effects") == [('"EURO"', '"EUR"', 9), ('"USD"', '"EUR"', 1)]
    undo = bulk.accepted(bulk.control(api, "undo", operation))
    assert values(api, undo) == [('"EUR"', '"EURO"', 9), ('"EUR"', '"USD"', 1)]


@pytest.mark.parametrize(
    ("theirs", "ours", "counts", "reason"),
    [
        ({}, FIX, (0, 0, 2), "It had already been requeued, without this correction."),
        (FIX, FIX, (2, 0, 0), None),
        (
            {},
            {"askAfresh": True},
            (0, 0, 2),
            "It had already been requeued, without asking afresh.",
        ),
        ({"askAfresh": True}, {"askAfresh": True}, (2, 0, 0), None),
    ],
)
def test_someone_elses_requeue_counts_only_if_it_did_what_was_asked(
    api, pay, theirs, ours, counts, reason
):
    payments.dead_letter(pay, EURO=2)
    plan = bulk.plan(api, "REQUEUE", bulk.LETTERS, **ours)
    bulk.run(api, "REQUEUE", bulk.LETTERS, **theirs)

    operation = bulk.carry_out(api, plan)

    assert bulk.counts(operation) == counts
    assert set(bulk.failures(operation).values()) == {reason} - {None}


@pytest.mark.parametrize("repair", [FIX, {"setPriority": 9}, {"setRunAt": "2100-01-01T00:00Z"}])
def test_undoing_a_requeue_keeps_a_later_edit_until_that_is_undone(api, pay, repair):
    payments.dead_letter(pay, EURO=2)
    requeue = bulk.run(api, "REQUEUE", bulk.LETTERS)
    repaired, _ = QueueEntry.objects.queued().order_by("pk").values_list("pk", flat=True)
    edited = edit(api, [repaired], **repair)

    undo = bulk.undo(api, requeue)

    assert list(bulk.failures(undo).values()) == ["It has been changed since."]
    assert [entry.pk for entry in QueueEntry.objects.queued()] == [repaired]
    bulk.undo(api, edited)
    assert bulk.carry_out(api, bulk.accepted(bulk.control(api, "retry", undo)))["changed"] == 1


def test_a_process_without_the_trains_code_says_how_old_its_counts_are(api, pay, time_machine):
    payments.queue(pay, EURO=1)
    plan = bulk.plan(api, "EDIT", bulk.QUEUE, **FIX)
    BulkOperation.objects.update(needs=["elsewhere"])
    time_machine.move_to(BulkOperation.objects.get().started_at.timestamp() + 60)

    assert "1 of 1 would change. That was at " in bulk.read(api, plan)["message"]


def test_a_job_whose_corrected_requeue_was_undone_shows_the_input_that_it_has(api, pay):
    [job_id] = payments.queue(pay, EURO=1)
    drain()

    bulk.undo(api, bulk.run(api, "REQUEUE", bulk.LETTERS, **FIX))

    assert get_job(job_id).input["currency"] == "EURO"


def takes_anything(run, job: dict):
    pass


def queue_anything(*inputs):
    return stored_train(takes_anything, name="anything").enqueue_many(inputs)


@pytest.mark.usefixtures("_only_three_rows_are_validated")
def test_rows_that_are_not_validated_show_the_item_that_moves_up_their_own_list(api):
    ids = queue_anything(*[{"tags": ["bad", tag]} for tag in "aaaabbbc"])

    plan = bulk.plan(api, "EDIT", {"workQueue": {"ids": ids}}, unset=["tags.0"])

    expected = [('"bad"', '"a"', 4), ('"bad"', '"b"', 3), ('"bad"', '"c"', 1)]
    assert values(api, plan, "input.tags.0") == expected


def test_a_character_that_cannot_be_seen_is_spelled_out_and_can_be_narrowed_to(api, operator):
    ids = queue_anything({"currency": "EUR"}, {"currency": "EUR"}, {"currency": "EUR\u200b"})
    spelled = r'"EUR\u200b"'

    plan = bulk.plan(api, "EDIT", {"workQueue": {"ids": ids}}, **FIX)

    assert values(api, plan) == [('"EUR"', '"EUR"', 2), (spelled, '"EUR"', 1)]
    assert f"{spelled} (1)" in text(operator.plan(QUEUE, "edit"))
    only = narrowing("input.currency", spelled)
    assert bulk.plan(api, "EDIT", {"workQueue": only}, **FIX)["total"] == 1


def test_no_filter_is_offered_that_would_keep_another_value_too(operator):
    queue_anything(*[{"currency": each} for each in (978, "978", 1, 1.0, True, 826)])

    form = operator.plan(QUEUE, "edit")
    plan = command("bulk", "edit", "--all", "--set", "currency=7", "--dry-run")

    offered = ['currency="978"', "currency=true", "currency=826"]
    lines = [line for line in (plan.out + plan.err).splitlines() if "--input" in line]
    assert [shlex.split(line)[-1] for line in lines] == offered
    for page in (form, correct(operator, form, "7")):
        narrowed = [unquote(link) for link in links(page) if "input=" in link]
        assert [re.search("input=([^&]*)", link)[1] for link in narrowed] == offered


def test_graphql_offers_no_filter_that_would_keep_another_value_too(api):
    ids = queue_anything(*[{"currency": each} for each in (978, "978", 826)])
    plan = bulk.plan(api, "EDIT", {"workQueue": {"ids": ids}}, set=["currency=7"])

    preview = "preview { fields { values { before input } } }"
    [field] = api.query(f'bulkOperation(id: "{plan["id"]}") {{ {preview} }}')["preview"]["fields"]

    offered = {each["before"]: each["input"] for each in field["values"]}
    assert offered == {"978": None, '"978"': ['currency="978"'], "826": ["currency=826"]}


def test_no_filter_is_offered_for_a_secret():
    assert narrowing("input.token", f'"{MASK}"') == {}


def test_failures_past_the_ten_commonest_reasons_are_counted_together(operator):
    class Picky(Payment):
        @model_validator(mode="after")
        def _refuse(self):
            assert self.currency != "EUR", f"not for payment {self.n}"
            return self

    def is_picky(run, payment: Picky):
        pass

    stored_train(is_picky, name="picky").enqueue_many([Picky(n=n, currency="X") for n in range(14)])

    printed = command("bulk", "edit", "--all", "--set", "currency=EUR", "--dry-run")
    plan = correct(operator, operator.plan(QUEUE, "edit"))
    finished = command("bulk", "edit", "--all", "--set", "currency=EUR", "--yes", "--json").json

    assert "4 Other reasons" in " ".join((printed.out + printed.err).split())
    assert "Other reasons 4" in text(plan)
    assert "Other reasons 4" in text(operator.get(url(OPERATIONS, "change", finished["id"])))
