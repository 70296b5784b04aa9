from datetime import timedelta

import pytest
from django.utils import timezone

from deadletters.models import DeadLetter
from manifests.models import Manifest
from operations.models import BulkOperation
from runs.models import QueueEntry, Run
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    ManifestFactory,
    RunFactory,
    UserFactory,
    many,
)
from tests.support.interfaces import Api, command, run_operations
from tests.trax.console.support import (
    CAUSES,
    LETTERS,
    MANIFESTS,
    OPERATIONS,
    QUEUE,
    RUNS,
    Console,
    last_audit,
    links,
    listed,
    row_url,
    text,
    url,
)
from trax import testing
from trax.console.base import cells
from trax.console.pages import operations


def test_select_all_acts_on_exactly_the_planned_rows(operator):
    """The form does not list the 2,500 rows, and a row that arrives later is left alone."""
    many(DeadLetterFactory, 2_500, run=None, train_name="chosen")
    [other] = many(DeadLetterFactory, 1, run=None)
    page = operator.plan(LETTERS, "acknowledge", train_name="chosen")
    newcomer = DeadLetterFactory(train_name="chosen")

    assert "Acknowledge 2,500 dead letters</button>" in page.text
    assert "Where the train is “chosen”." in text(page)
    assert page.text.count("<input") < 10
    assert operator.confirm(page, note="Known.").changed == 2_500
    assert set(DeadLetter.objects.awaiting()) == {other, newcomer}


def test_ticked_rows_are_the_ids_of_a_filter_that_graphql_shows(operator):
    first, _, third = many(RunFactory, 3)
    operation = operator.confirm(operator.plan(RUNS, "cancel", [first, third]))
    shown = Api(operator.user).query(
        f'bulkOperation(id: "{operation.pk}") {{ filter {{ executions {{ ids }} }} }}'
    )
    assert list(map(int, shown["filter"]["executions"]["ids"])) == [first.pk, third.pk]
    assert set(Run.objects.filter(cancel_requested=True)) == {first, third}


@pytest.mark.parametrize(
    ("name", "action", "make", "options"),
    [
        (RUNS, "cancel", RunFactory, {"per_second"}),
        (QUEUE, "withdraw", EntryFactory, {"per_second"}),
        (MANIFESTS, "disable", ManifestFactory, {"per_second"}),
        (MANIFESTS, "enable", lambda: ManifestFactory(is_enabled=False), {"per_second"}),
        (MANIFESTS, "trigger", ManifestFactory, {"per_second", "canary"}),
        (LETTERS, "requeue", DeadLetterFactory, {"per_second", "canary"}),
        (LETTERS, "acknowledge", DeadLetterFactory, {"per_second", "note"}),
    ],
)
def test_every_kind_leads_to_a_plan_with_its_own_options(operator, name, action, make, options):
    row = make()
    page = operator.plan(name, action)
    assert set(page.context["form"].fields) == {*options, "note"}
    assert row_url(row) in links(page)
    assert operator.confirm(page, note="Why.").changed == 1


@pytest.mark.parametrize(
    ("query", "data"),
    [
        ("?stat=pending", {"action": "cancel", "select_across": 1}),
        ("?train_name=", {"action": "cancel", "select_across": 1}),
        ("?train_name=other", {"action": "cancel", "select_across": 1}),
        ("", {"action": "cancel", "select_across": 0}),
        ("", {"action": "cancel", "_selected_action": "x"}),
        ("", {"action": "delete_selected", "select_across": 1}),
    ],
)
def test_an_unclear_or_empty_selection_is_refused_and_audited(operator, query, data):
    RunFactory()
    assert 'data-state="error"' in operator.submit(url(RUNS) + query, **data).text
    assert not BulkOperation.objects.exists()
    assert last_audit() in {("console plan", "INVALID"), ("console plan", "NOTHING_MATCHED")}


def test_a_viewer_is_offered_no_action(viewer):
    run = RunFactory()
    assert 'name="action"' not in viewer.get(url(RUNS)).text + viewer.get(row_url(run)).text


def test_a_viewer_cannot_plan_an_operation(viewer):
    RunFactory()
    assert viewer.plan(RUNS, "cancel").status_code == 403
    assert last_audit() == ("console plan", "DENIED")
    assert not BulkOperation.objects.exists()
    assert not Run.objects.get().cancel_requested


def test_a_viewer_cannot_act_on_a_row(viewer):
    run = RunFactory()
    assert viewer.submit(url(RUNS, "act", run), action="cancel").status_code == 403
    assert last_audit() == ("console act", "DENIED")
    assert not BulkOperation.objects.exists()
    assert not Run.objects.get().cancel_requested


def test_cancelling_ended_runs_never_claims_success(operator):
    many(RunFactory, 5, state="COMPLETED")
    page = operator.plan(RUNS, "cancel")
    assert "None of 5 would change." in text(page)
    shown = text(operator.get(row_url(operator.confirm(page))))
    assert "Finished with failures" in shown
    assert "Nothing changed" in shown


@pytest.mark.parametrize("options", [{"note": " "}, {"note": "Why.", "per_second": 0}])
def test_a_bad_option_is_shown_on_the_plan_and_starts_nothing(operator, options):
    DeadLetterFactory()
    plan = operator.plan(LETTERS, "acknowledge").context["row"]
    page = operator.submit(url(OPERATIONS, "confirm", plan), **options)
    assert 'data-state="error"' in page.text
    assert BulkOperation.objects.get().status == "PLANNED"
    assert last_audit() == ("console confirm", "INVALID")


def test_an_expired_plan_has_no_button_and_cannot_be_confirmed(operator):
    RunFactory()
    page = operator.plan(RUNS, "cancel")
    BulkOperation.objects.update(started_at=timezone.now() - timedelta(hours=1))
    assert "Cancel 1 run</button>" not in operator.get(row_url(page.context["row"])).text
    assert operator.confirm(page).status == "PLANNED"


def test_a_plan_is_not_listed(operator):
    RunFactory()
    operator.plan(RUNS, "cancel")
    assert BulkOperation.objects.get().status == "PLANNED"
    assert listed(operator.get(url(OPERATIONS))) == []


def test_only_its_author_can_see_or_confirm_a_plan(operator, administrator):
    RunFactory()
    plan = operator.plan(RUNS, "cancel").context["row"]
    assert administrator.get(row_url(plan)).status_code == 404
    assert administrator.submit(url(OPERATIONS, "confirm", plan)).status_code == 404


def test_a_busy_node_links_to_the_operation_in_the_way(operator):
    RunFactory()
    first, second = (operator.plan(RUNS, "cancel").context["row"] for _ in range(2))
    operator.submit(url(OPERATIONS, "confirm", first))
    assert row_url(first) in links(operator.submit(url(OPERATIONS, "confirm", second)))


@pytest.fixture
def running(operator):
    """An operation that is too slow to finish during a test."""
    many(RunFactory, 3)
    return operator.confirm(operator.plan(RUNS, "cancel"), per_second=0.001)


def press(console, button, operation, **data):
    return console.submit(url(OPERATIONS, button, operation), **data)


def test_a_viewer_cannot_control_an_operation(viewer, running):
    assert viewer.get(row_url(running)).context["controls"] == []
    assert press(viewer, "stop", running).status_code == 403


def test_a_control_needs_a_post(operator, running):
    page = operator.get(url(OPERATIONS, "stop", running), follow=True)
    assert page.context["row"].status == "RUNNING"


def test_a_paused_operation_offers_resume_and_stop(operator, running):
    assert press(operator, "pause", running).context["controls"] == ["resume", "stop"]


def test_an_operation_can_be_resumed_at_a_new_pace(operator, running):
    press(operator, "pause", running)
    assert press(operator, "resume", running, per_second=0.002).context["row"].per_second == 0.002


@pytest.mark.parametrize(
    ("given", "pace"),
    [
        ({"per_second": ""}, 0.001),
        ({"full_speed": "on"}, None),
        ({"full_speed": "on", "per_second": 3}, None),
    ],
)
def test_a_resume_keeps_the_pace_unless_full_speed_is_ticked(operator, running, given, pace):
    offered = press(operator, "pause", running).context["pace"].fields["full_speed"]
    assert not offered.disabled
    assert press(operator, "resume", running, **given).context["row"].per_second == pace


def test_full_speed_is_carried_through_the_question_after_a_brake(operator, running):
    BulkOperation.objects.update(status="PAUSED", canary=1, canary_state="BRAKED")
    assert press(operator, "resume", running, full_speed="on").context["form"]["full_speed"].value()
    page = press(operator, "brake", running, override=1, per_second=0.001, full_speed="on")
    assert (page.context["row"].status, page.context["row"].per_second) == ("RUNNING", None)


@pytest.mark.parametrize("pace", ["12.5", "1,250.25", "0.125"])
def test_a_pace_is_shown_as_it_was_given(operator, running, pace):
    BulkOperation.objects.update(per_second=float(pace.replace(",", "")))
    assert f"Pace {pace} a second" in text(operator.get(row_url(running)))


@pytest.mark.parametrize(
    ("figure", "shown"), [(12.5, "12.5"), (0.25, "0.25"), (1_234.6, "1,235"), (20.0, "20")]
)
def test_a_figure_keeps_a_fraction_that_matters(figure, shown):
    assert cells.number(figure) == shown


def test_an_operation_can_be_stopped(operator, running):
    assert press(operator, "stop", running).context["row"].status == "CANCELED"


def test_a_stopped_operation_cannot_be_paused(operator, running):
    press(operator, "stop", running)
    assert "Only a running one" in text(press(operator, "pause", running))
    assert last_audit() == ("console pause", "WRONG_STATE")


@pytest.fixture
def ended(db):
    return many(RunFactory, 3, state="COMPLETED")


@pytest.fixture
def partly_failed(operator, ended):
    """A cancel of four runs, three of which had already ended."""
    RunFactory()
    return operator.confirm(operator.plan(RUNS, "cancel"))


def test_failures_are_counted_by_reason(operator, partly_failed):
    assert "It had already ended (completed). 3" in text(operator.get(row_url(partly_failed)))


def test_the_pages_of_failures_link_to_every_row(operator, partly_failed, ended, monkeypatch):
    monkeypatch.setattr(operations, "_FAILURES_A_PAGE", 2)
    path = url(OPERATIONS, "failures", partly_failed)
    first = operator.get(path)
    second = operator.get(path + first.context["next_url"])
    assert [
        link for link in links(first) + links(second) if "/run/" in link and "change" in link
    ] == [row_url(run) for run in ended]


def test_failures_can_be_downloaded(operator, partly_failed, ended):
    csv = b"".join(operator.get(url(OPERATIONS, "download", partly_failed))).decode("utf-8-sig")
    assert csv.splitlines()[:2] == ["id,reason", f"{ended[0].pk},It had already ended (completed)."]


def test_a_retry_plans_the_failed_rows(operator, partly_failed):
    assert press(operator, "retry", partly_failed).context["title"] == "Cancel 3 runs"


@pytest.mark.parametrize(("ticked", "pace"), [({}, 12.5), ({"full_speed": "on"}, None)])
def test_a_retrys_plan_offers_the_same_pace_and_full_speed(operator, partly_failed, ticked, pace):
    BulkOperation.objects.update(per_second=12.5)
    Run.objects.filter(state="COMPLETED").update(state="IN_PROGRESS", ended_at=None)
    page = press(operator, "retry", partly_failed)
    assert 'name="full_speed"' in page.text
    shown = page.context["form"]["per_second"].value()
    assert operator.confirm(page, per_second=shown, **ticked).per_second == pace


def test_an_undo_is_a_new_operation_linked_from_the_first(operator):
    many(ManifestFactory, 2)
    disabling = operator.confirm(operator.plan(MANIFESTS, "disable"))
    undoing = operator.confirm(operator.submit(url(OPERATIONS, "undo", disabling)))
    assert not Manifest.objects.filter(is_enabled=False).exists()
    assert row_url(undoing) in links(operator.get(row_url(disabling)))


def test_the_page_polls_until_the_queued_jobs_have_ended(operator):
    DeadLetterFactory()
    DeadLetterFactory(train_name="test.fails")
    path = row_url(operator.confirm(operator.plan(LETTERS, "requeue")))
    assert "2 queued" in text(page := operator.get(path))
    assert "hx-get" in page.text
    testing.drain()
    assert "1 completed 1 failed again" in text(page := operator.get(path))
    assert "hx-get" not in page.text


def test_without_scripts_a_running_operation_reloads_itself(operator, running):
    assert '<noscript><meta http-equiv="refresh"' in operator.get(row_url(running)).text


def test_an_operation_from_the_cli_is_shown_with_its_actor(viewer):
    RunFactory()
    started = command("bulk", "cancel", "--all", "--yes", "--json").json
    assert list(map(str, listed(viewer.get(url(OPERATIONS))))) == [started["id"]]
    assert f"Started by {started['actor']}" in text(
        viewer.get(url(OPERATIONS, "change", started["id"]))
    )


def test_following_ones_own_operation_needs_no_extra_permission(db):
    console = Console(UserFactory(permissions=["runs.view_run", "runs.change_run"]))
    RunFactory()
    operation = console.confirm(console.plan(RUNS, "cancel"))
    assert console.get(row_url(operation)).status_code == 200


def test_a_causes_button_plans_only_its_awaiting_dead_letters(operator):
    many(DeadLetterFactory, 3, cause="timeout")
    DeadLetterFactory(cause="timeout", status="ACKNOWLEDGED")
    other = DeadLetterFactory(cause="other")
    target = url(LETTERS, status="awaiting_intervention", cause="timeout")
    assert f'action="{target.replace("&", "&amp;")}"' in operator.get(url(CAUSES)).text

    operation = operator.confirm(operator.submit(target, action="requeue", select_across=1))
    run_operations()
    assert (operation.total, QueueEntry.objects.queued().count()) == (3, 3)
    assert list(DeadLetter.objects.awaiting()) == [other]


@pytest.mark.parametrize("page", [(), ("cause", "timeout")])
def test_a_cause_can_be_requeued_with_a_correction(operator, page):
    DeadLetterFactory(cause="timeout")
    DeadLetterFactory(cause="other")
    assert 'value="correct" id="correct-timeout"' in operator.get(url(CAUSES, *page)).text

    target = url(LETTERS, status="awaiting_intervention", cause="timeout")
    form = operator.submit(target, action="correct", select_across=1)
    assert (form.context["title"], form.context["total"].count) == ("Requeue with a correction", 1)


def test_a_cause_offers_no_correction_to_a_user_who_may_not_change_inputs(db):
    DeadLetterFactory()
    user = UserFactory(permissions=["deadletters.view_deadletter", "deadletters.change_deadletter"])
    assert list(Console(user).get(url(CAUSES)).context["kinds"]) == ["requeue", "acknowledge"]


def test_a_double_click_on_stop_shows_no_error(operator, running, time_machine):
    time_machine.move_to(timezone.now(), tick=False)  # the page says how long ago things were
    first, second = (operator.submit(url(OPERATIONS, "stop", running)) for _ in range(2))
    assert text(second) == text(first)


def test_an_operation_names_its_cause_by_a_message(operator):
    letter = DeadLetterFactory()

    operation = operator.confirm(operator.plan(LETTERS, "requeue", cause=letter.cause))

    for page in (operator.get(row_url(operation)), operator.get(url(OPERATIONS))):
        assert "failed like “TimeoutError: No answer.”" in text(page)
        assert letter.cause not in text(page)
    assert "0 not queued" in text(operator.get(row_url(operation)))


def test_a_line_break_in_a_note_counts_as_one_character(operator):
    DeadLetterFactory()
    note = "123456789\r\n" * 99 + "1234567890"

    operation = operator.confirm(operator.plan(LETTERS, "acknowledge"), note=note)

    assert len(operation.options["note"]) == 1_000
