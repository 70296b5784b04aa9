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
from trax.console.pages import operations


def test_selecting_all_2500_acts_on_exactly_those_and_the_form_does_not_grow(operator):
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
        (MANIFESTS, "trigger", ManifestFactory, {"per_second", "canary", "ask_afresh"}),
        (LETTERS, "requeue", DeadLetterFactory, {"per_second", "canary", "ask_afresh"}),
        (LETTERS, "acknowledge", DeadLetterFactory, {"per_second", "note"}),
    ],
)
def test_every_kind_leads_to_a_plan_with_its_own_options(operator, name, action, make, options):
    row = make()
    page = operator.plan(name, action)
    assert set(page.context["form"].fields) == options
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


def test_a_viewer_is_offered_no_action_and_one_that_they_post_changes_nothing(viewer):
    run = RunFactory()
    assert 'name="action"' not in viewer.get(url(RUNS)).text + viewer.get(row_url(run)).text
    assert viewer.plan(RUNS, "cancel").status_code == 403
    assert last_audit() == ("console plan", "DENIED")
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


def test_a_plan_is_unlisted_and_belongs_to_its_maker(operator, administrator):
    RunFactory()
    plan = operator.plan(RUNS, "cancel").context["row"]
    assert listed(operator.get(url(OPERATIONS))) == []
    assert administrator.get(row_url(plan)).status_code == 404
    assert administrator.submit(url(OPERATIONS, "confirm", plan)).status_code == 404


def test_a_busy_node_links_to_the_operation_in_the_way(operator):
    RunFactory()
    first, second = (operator.plan(RUNS, "cancel").context["row"] for _ in range(2))
    operator.submit(url(OPERATIONS, "confirm", first))
    assert row_url(first) in links(operator.submit(url(OPERATIONS, "confirm", second)))


def test_an_operation_can_be_paused_resumed_at_a_new_pace_and_stopped(operator, viewer):
    many(RunFactory, 3)
    operation = operator.confirm(operator.plan(RUNS, "cancel"), per_second=0.001)

    def press(name, **data):
        return operator.submit(url(OPERATIONS, name, operation), **data).context

    assert viewer.get(row_url(operation)).context["controls"] == []
    assert viewer.submit(url(OPERATIONS, "stop", operation)).status_code == 403
    assert operator.get(url(OPERATIONS, "stop", operation)).status_code == 405
    assert press("pause")["controls"] == ["resume", "stop"]
    assert press("resume", per_second=0.002)["row"].per_second == 0.002
    assert press("stop")["row"].status == "CANCELED"
    assert "Only a running one" in text(operator.submit(url(OPERATIONS, "pause", operation)))
    assert last_audit() == ("console pause", "WRONG_STATE")


def test_failures_are_counted_linked_paged_downloaded_and_retried(operator, monkeypatch):
    monkeypatch.setattr(operations, "_FAILURES_A_PAGE", 2)
    ended = many(RunFactory, 3, state="COMPLETED")
    RunFactory()
    operation = operator.confirm(operator.plan(RUNS, "cancel"))

    assert "It had already ended (completed). 3" in text(operator.get(row_url(operation)))
    path = url(OPERATIONS, "failures", operation)
    first = operator.get(path)
    second = operator.get(path + first.context["next_url"])
    assert [
        link for link in links(first) + links(second) if "/run/" in link and "change" in link
    ] == [row_url(run) for run in ended]
    csv = b"".join(operator.get(url(OPERATIONS, "csv", operation))).decode()
    assert csv.splitlines()[:2] == ["id,reason", f"{ended[0].pk},It had already ended (completed)."]
    assert "Cancel 3 runs</button>" in operator.submit(url(OPERATIONS, "retry", operation)).text


def test_an_undo_is_a_new_plan_that_the_first_operation_then_links_to(operator):
    many(ManifestFactory, 2)
    disabling = operator.confirm(operator.plan(MANIFESTS, "disable"))
    undoing = operator.confirm(operator.submit(url(OPERATIONS, "undo", disabling)))
    assert not Manifest.objects.filter(is_enabled=False).exists()
    assert row_url(undoing) in links(operator.get(row_url(disabling)))


def test_the_page_polls_until_the_queued_jobs_have_ended(operator):
    DeadLetterFactory()
    DeadLetterFactory(train_name="test.fails")
    path = row_url(operator.confirm(operator.plan(LETTERS, "requeue")))
    assert "2 waiting" in text(page := operator.get(path))
    assert "hx-get" in page.text
    testing.drain()
    assert "1 completed 1 failed again" in text(page := operator.get(path))
    assert "hx-get" not in page.text


def test_without_scripts_a_running_operation_reloads_itself(operator):
    many(RunFactory, 3)
    operation = operator.confirm(operator.plan(RUNS, "cancel"), per_second=0.001)
    assert '<noscript><meta http-equiv="refresh"' in operator.get(row_url(operation)).text


def test_an_operation_from_another_interface_appears_with_who_started_it(viewer):
    RunFactory()
    started = command("bulk", "cancel", "--all", "--yes", "--json").json
    assert list(map(str, listed(viewer.get(url(OPERATIONS))))) == [started["id"]]
    assert f"Started by {started['actor']}" in text(
        viewer.get(url(OPERATIONS, "change", started["id"]))
    )


def test_whoever_may_act_can_follow_their_operation_with_no_other_permission(db):
    console = Console(UserFactory(permissions=["runs.view_run", "runs.change_run"]))
    RunFactory()
    operation = console.confirm(console.plan(RUNS, "cancel"))
    assert console.get(row_url(operation)).status_code == 200


def test_a_cause_has_a_button_that_plans_only_its_awaiting_dead_letters(operator):
    many(DeadLetterFactory, 3, cause="timeout")
    DeadLetterFactory(cause="timeout", status="ACKNOWLEDGED")
    other = DeadLetterFactory(cause="other")
    target = url(LETTERS, status="awaiting_intervention", cause="timeout")
    assert f'action="{target.replace("&", "&amp;")}"' in operator.get(url(CAUSES)).text

    operation = operator.confirm(operator.submit(target, action="requeue", select_across=1))
    run_operations()
    assert (operation.total, QueueEntry.objects.queued().count()) == (3, 3)
    assert list(DeadLetter.objects.awaiting()) == [other]
