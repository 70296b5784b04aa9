"""Work that 0.2.0 left in its database carries on under the current code.

`scenario_2.py` and `scenario.py` show how each row that is named here came about. These tests use
only public interfaces, so they must keep passing however the tables change.
"""

import csv
import io
import json

import pytest
from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group
from django_tasks import default_task_backend

from operations.actors import Actor
from operations.batches.writes import write_items
from runs.items import QUEUE_TRAINS
from tests.support import bulk
from tests.support.batches import HttpBatches
from tests.support.interfaces import command
from tests.support.jobs import host
from tests.trax.console import support as console
from tests.upgrade import questions
from tests.upgrade.callers import FAR_OFF, JOBS, MANIFESTS, PYTHON_REFS, Caller, greeting
from trax import testing
from trax.core.inputs.serialization import MASK
from trax.jobs.manifest_writes import CREATE_MANIFESTS
from trax.trains import Refused, get_job

pytestmark = [pytest.mark.usefixtures("upgrade", "db"), pytest.mark.slow]

FORMAT = 2
AWAITING = "AWAITING_INTERVENTION"
# Their results hold secrets, which the upgrade masks.
SECRET_RESULTS = ("sign_in", "refresh", "issue_pass")


@pytest.fixture
def operations(upgrade):
    return upgrade.operations


@pytest.fixture
def recorded_jobs(upgrade):
    return [comparable(job) for job in upgrade.answers["jobs"]]


@pytest.fixture
def drain(api, upgrade):
    """Runs the jobs of the named trains. The others' jobs would add nothing but time."""

    def run_only(*names):
        for train in (row["fullName"] for row in upgrade.answers["trains"]):
            if train.rpartition(".")[2] not in names:
                mutate(api, f'updateTrain(name: "{train}", isPaused: true)')
        return testing.drain()

    return run_only


@pytest.fixture
def pages():
    return console.Console(get_user_model().objects.get(username="operator"))


def comparable(row):
    """A recorded or a new answer, without the fields in which the two may rightly differ."""
    left_out = set()
    if row.get("train", row.get("name", "")).endswith(SECRET_RESULTS):
        left_out |= {"result", "output"}
    if row.get("ref") == "correction-undone":
        left_out.add("input")  # 0.2.0 shows the correction, though the job would run without it
    if row.get("externalId") == "declared-task":
        left_out |= {"holdOnDeadLetter", "version"}  # `trax sync` applies a task's new default
    return {name: value for name, value in row.items() if name not in left_out}


def job(ref):
    return get_job(ref=ref)


def job_of(api, manifest_ref):
    """The manifest's latest job."""
    field = f"workQueues(manifestId: {manifest(api, manifest_ref)['id']}) {{ items {{ id }} }}"
    return get_job(api.query(f"workQueue {{ {field} }}")["items"][0]["id"])


def manifest(api, ref):
    found = api.query(f'manifests(externalIdContains: "{ref}") {{ items {{ id externalId }} }}')
    ids = [row["id"] for row in found["items"] if row["externalId"] == ref]
    return api.query(f"manifestDetail(id: {ids[0]}) {{ {questions.MANIFEST} }}") if ids else None


def letters(api, ref):
    """The job's dead letters, newest first."""
    field = f'deadLetters(externalId: "{ref}") {{ items {{ id status cause resolutionNote }} }}'
    return api.query(f"deadLetters {{ {field} }}")["items"]


def letter_status(api, ref):
    return letters(api, ref)[0]["status"]


def requeue(api, ref, **options):
    ids = [letters(api, ref)[0]["id"]]
    return bulk.run(api, "REQUEUE", {"deadLetters": {"ids": ids}}, **options)


def waiting_entry(api, ref):
    field = f'workQueues(externalId: "{ref}", status: QUEUED) {{ items {{ {questions.ENTRY} }} }}'
    [entry] = api.query(f"workQueue {{ {field} }}")["items"]
    return entry


def shipped(found):
    """The weight, channel and attempt of a job of `ship`, which must have been given its secret."""
    assert (found.state, found.result["signed"]) == ("COMPLETED", True)
    return found.result["weight"], found.result["channel"], found.result["attempt"]


def in_order_of_last_run(refs):
    return sorted(refs, key=lambda ref: job(ref).runs[-1].id)


def task_result(upgrade, name, *args):
    [pk] = [
        row["id"]
        for row in upgrade.answers["tasks"]
        if (row["task"], *row["args"]) == (name, *args)
    ]
    return default_task_backend.get_result(pk)


def group_names(prefix):
    return sorted(Group.objects.filter(name__startswith=prefix).values_list("name", flat=True))


def opens(pages, name, pk):
    """The admin answers an unknown id with a redirect and a message."""
    response = pages.get(console.url(name, "change", pk), follow=True)
    return response.status_code == 200 and not list(response.context["messages"])


def mutate(api, field):
    answer = api.mutate(f"{field} {{ success message }}")
    assert answer["success"], answer["message"]


def resume(api, operation, **options):
    return bulk.advanced(api, bulk.accepted(bulk.control(api, "resume", operation, **options)))


def changed(operation):
    """How many rows it changed, given that it has finished with no failure."""
    assert (operation["status"], bulk.failures(operation)) == ("FINISHED", {})
    return operation["changed"]


# Everything reads as the release gave it


def test_the_dump_has_rows_in_every_table_of_trax(upgrade):
    own = {table: rows for table, rows in upgrade.before.items() if table.startswith("trax_")}

    assert own
    assert [table for table, rows in own.items() if not rows] == []


@pytest.mark.parametrize("name", questions.QUESTIONS)
def test_every_row_survives_and_reads_the_same(api, upgrade, name):
    rows, recorded = questions.QUESTIONS[name](api), upgrade.answers[name]

    assert len(rows) == len(recorded) > 0
    for row, recorded_row in zip(rows, recorded, strict=True):
        assert comparable(row) == comparable(recorded_row)


def test_the_schedule_of_a_task_is_no_longer_held_by_a_dead_letter(api):
    assert manifest(api, "declared-task")["holdOnDeadLetter"] is False


def test_every_id_and_ref_that_found_a_job_still_finds_it(recorded_jobs):
    expected = {value: row["id"] for row in recorded_jobs for value in row["found_by"]}

    found = {value: get_job(value) if isinstance(value, int) else job(value) for value in expected}

    assert {value: each and each.id for value, each in found.items()} == expected


@pytest.mark.parametrize("way", ["id", "ref"])
def test_v1_gives_the_same_jobs(api, recorded_jobs, way):
    fields = "id", "ref", "train", "state", "input", "result", "error", "attempts", "superseded_by"
    expected = [{name: row[name] for name in fields if name in row} for row in recorded_jobs]

    answer = HttpBatches(api).send("jobs/lookup", {f"{way}s": [row[way] for row in expected]})

    rows = answer.json()["data"]
    assert [comparable({name: row[name] for name in fields}) for row in rows] == expected


def test_v1_gives_the_same_runs(api, upgrade):
    expected = [(run["id"], run["trainState"]) for run in upgrade.answers["runs"]]

    answer = HttpBatches(api).send("runs/lookup", {"ids": [pk for pk, _ in expected]})

    assert [(run["id"], run["state"]) for run in answer.json()["data"]] == expected


def test_a_ref_finds_every_run_of_its_job(api, recorded_jobs):
    expected = {row["ref"]: row["runs"] for row in recorded_jobs if len(row["runs"]) > 1}

    def runs_of(ref):
        field = f'executions(externalId: "{ref}", order: OLDEST) {{ items {{ id }} }}'
        return [run["id"] for run in api.query(field)["items"]]

    assert {ref: runs_of(ref) for ref in expected} == expected


def test_each_ended_run_keeps_the_input_that_it_had(api):
    runs = job("corrected-shipped").runs

    details = [api.query(f"executionDetail(id: {run.id}) {{ input }}") for run in runs]

    assert [json.loads(detail["input"])["weight"] for detail in details] == [1, 7, 5]


def test_a_run_keeps_its_children(api):
    field = f"executionChildren(parentId: {job('split').runs[0].id}) {{ items {{ id }} }}"

    children = {run["id"] for run in api.query(field)["items"]}

    assert children == {job("part-1").runs[0].id, job("part-2").runs[0].id}


def test_the_command_shows_a_job_with_all_its_attempts():
    shown = command("job", "--ref", "requeued-postponed", "--json").json

    assert (shown["state"], shown["attempts"]) == ("QUEUED", 3)
    assert [run["state"] for run in shown["runs"]] == ["FAILED", "FAILED", "POSTPONED"]


@pytest.mark.parametrize(
    ("export", "name"), [("queue", "entries"), ("runs", "runs"), ("dead-letters", "dead_letters")]
)
def test_an_export_has_every_row(upgrade, export, name):
    rows = csv.DictReader(io.StringIO(command("export", export).out.removeprefix("\ufeff")))

    assert sorted(int(row["id"]) for row in rows) == [row["id"] for row in upgrade.answers[name]]


def test_the_audit_log_keeps_every_entry(upgrade):
    rows = list(csv.DictReader(io.StringIO(command("export", "audit").out)))

    assert len(rows) >= len(upgrade.before["trax_audit_entry"])
    assert {row["actor"] for row in rows} >= {"cli:deploy", "apikey:operator"}


def test_the_consoles_lists_open(pages):
    names = [console.OVERVIEW, console.CAUSES, *(set(console.LISTS) - {console.KEYS})]

    assert [name for name in names if pages.get(console.url(name)).status_code != 200] == []


@pytest.mark.parametrize(
    "ref", ["corrected-shipped", "requeued-twice", "requeued-postponed", "superseded", "a1", "a2"]
)
def test_saved_links_to_a_jobs_entries_runs_and_dead_letters_still_open(pages, upgrade, ref):
    [row] = [row for row in upgrade.answers["jobs"] if row["ref"] == ref]
    dead_letters = upgrade.answers["dead_letters"]
    links = [
        *((console.QUEUE, pk) for pk in row["found_by"] if isinstance(pk, int)),
        *((console.RUNS, pk) for pk in row["runs"]),
        *((console.LETTERS, it["id"]) for it in dead_letters if it["executionId"] in row["runs"]),
    ]

    assert [link for link in links if not opens(pages, *link)] == []


def test_each_operations_page_opens(pages, operations):
    ids = {name: operation["id"] for name, operation in operations.items()}

    assert [name for name, pk in ids.items() if not opens(pages, console.OPERATIONS, pk)] == []


def test_a_runs_page_shows_its_failure_and_its_log(pages):
    path = console.url(console.RUNS, "change", job("retried").runs[0].id)

    text = console.text(pages.get(path, follow=True))

    assert "The carrier is busy." in text
    assert "Shipping retried." in text


# Access


@pytest.mark.parametrize(("name", "status"), [("operator", 200), ("viewer", 200), ("leaver", 401)])
def test_a_key_authenticates_unless_it_was_revoked(name, status):
    assert Caller(name).http.get("/v1/jobs?refs=shipped").status_code == status


@pytest.mark.parametrize(("name", "missing"), [("operator", []), ("viewer", ["batch-restricted"])])
def test_a_restricted_trains_job_is_seen_only_by_its_group(name, missing):
    assert Caller(name).http.get("/v1/jobs?refs=batch-restricted").json()["missing"] == missing


# Waiting jobs


def test_each_job_still_waits_for_the_same_reason(upgrade):
    host(
        trains=[row["fullName"] for row in upgrade.answers["trains"]], queues=["default", "images"]
    )
    expected = {
        "retry-waits": "RETRY_TIME",
        "postponed": "POSTPONED",
        "requeued-postponed": "POSTPONED",
        "rescheduled": "NOT_DUE",
        "python-no-input": "PAUSED",
        "a2": "KEY",
        "poll-2": "RATE",
        "resize-2": "LIMIT",
        "resize-3": "NO_HOST_FOR_QUEUE",
        "corrected": "SLOT",
    }

    assert {ref: job(ref).waiting.reason for ref in expected} == expected


def test_every_waiting_job_completes_unless_it_is_held(recorded_jobs):
    queued = [row["id"] for row in recorded_jobs if row["state"] == "QUEUED"]
    ended = [row for row in recorded_jobs if row["state"] in {"COMPLETED", "CANCELLED"}]

    ran = testing.drain()

    assert {run.state for run in ran} == {"COMPLETED"}
    assert {each.ref: each.state for each in map(get_job, queued) if each.state != "COMPLETED"} == {
        **dict.fromkeys(["python-no-input", "a2", "a3", "resize-2", "resize-3"], "QUEUED"),
        "to-be-superseded": "CANCELLED",
    }
    assert [row["ref"] for row in ended if get_job(row["id"]).attempts != row["attempts"]] == []


def test_each_job_runs_with_its_input_its_decision_and_its_count_of_retries(api, drain):
    """The channel is "email" only where a decision from before the upgrade was replayed."""
    expected = {
        "part-3": (1, "post", 1),
        "retry-waits": (1, "email", 2),
        "lost": (1, "email", 2),
        "postponed": (1, "email", 1),
        "edited": (5, "post", 1),
        "retry-edited": (5, "post", 2),
        "edit-undone": (1, "email", 2),
        "corrected": (7, "post", 1),
        "requeued-postponed": (1, "email", 1),
        "run-again": (1, "email", 1),
    }

    drain("ship")

    assert {ref: shipped(job(ref)) for ref in expected} == expected
    assert shipped(job_of(api, "folded")) == (1, "email", 1)
    assert shipped(job_of(api, "became-retry")) == (1, "email", 2)


def test_each_job_keeps_its_idempotency_key(upgrade, drain):
    """Read from the release's own table, since only a train is told its key."""
    stored = upgrade.before["trax_queue_entry"]
    rows = [row for row in upgrade.answers["jobs"] if row["train"] == "upgrade.ship"]
    expected = {row["id"]: stored[row["id"]]["job_key"] for row in rows if row["state"] == "QUEUED"}

    drain("ship")

    assert {pk: get_job(pk).result["receipt"] for pk in expected} == expected != {}


def test_jobs_run_in_order_of_priority_and_then_of_time(drain):
    expected = [
        *("edit-plan", "run-again", "requeued-postponed", "corrected", "edited", "postponed"),
        *("retry-waits", "part-3", "part-2", "lost", "rescheduled"),
    ]

    drain("ship")

    assert in_order_of_last_run(expected) == expected


def test_a_job_has_only_the_retries_that_it_had_left(project, drain, monkeypatch):
    monkeypatch.setattr(project.carrier, "error", ValueError("Still busy."))
    attempts = {"part-3": 2, "retry-waits": 2, "postponed": 4, "requeued-postponed": 5}

    drain("ship")

    assert {ref: job(ref).attempts for ref in attempts} == attempts
    assert {job(ref).state for ref in attempts} == {"DEAD_LETTERED"}


def test_parked_and_other_keyed_jobs_run_in_order_but_not_past_a_held_key(drain):
    expected = ["b2", "d1", "e1", "d2", "f1"]

    ran = drain("post")

    assert (len(ran), in_order_of_last_run(expected)) == (5, expected)
    assert [job(ref).state for ref in ("a1", "a2", "a3")] == ["RUNNING", "QUEUED", "QUEUED"]


def test_a_retry_is_superseded_by_the_newer_job_of_its_key(drain):
    drain("index")

    assert job("to-be-superseded").superseded_by == job("to-supersede").id
    assert (job("to-be-superseded").attempts, job("to-supersede").result) == (1, "b2")


def test_a_new_input_is_merged_into_a_debounced_job(project, recorded_jobs, drain):
    [waiting] = [row["id"] for row in recorded_jobs if row.get("input") == "c2"]

    assert project.index.enqueue("c3") == waiting
    drain("index")
    assert get_job(waiting).result == "c3"


def test_a_parents_retry_finds_the_children_that_it_had_queued(drain):
    children = [job(f"part-{n}").id for n in (1, 2, 3)]

    drain("split")

    assert job("split").result == children


def test_a_job_between_attempts_can_be_cancelled(drain):
    assert job("requeued-postponed").cancel()

    drain("ship")

    assert (job("requeued-postponed").state, job("requeued-postponed").attempts) == ("CANCELLED", 3)


def test_a_new_job_takes_an_id_that_found_no_job_before(project, upgrade):
    highest = max(row["id"] for row in upgrade.answers["entries"])

    assert project.upload.enqueue() > highest


# Dead letters


def test_a_requeued_dead_letter_continues_its_job(api, drain):
    refs = ["retries-spent", "requeued-dead", "requeue-withdrawn", "correction-undone"]
    before = [(job(ref).id, job(ref).attempts + 1) for ref in refs]

    assert [changed(requeue(api, ref)) for ref in refs] == [1] * 4
    drain("ship")

    assert [shipped(job(ref)) for ref in refs] == [(1, "email", 1)] * 4
    assert [(job(ref).id, job(ref).attempts) for ref in refs] == before


def test_a_dead_letter_can_be_corrected(api, drain):
    requeue(api, "retries-spent", set=["weight=9"])
    drain("ship")

    first = api.query(f"executionDetail(id: {job('retries-spent').runs[0].id}) {{ input }}")
    assert shipped(job("retries-spent")) == (9, "post", 1)
    assert json.loads(first["input"])["weight"] == 1


def test_a_new_failure_joins_its_chosen_cause(api, operations, project, drain, monkeypatch):
    """The hash may change, but `trax_cause` must still keep these together."""
    monkeypatch.setattr(project.carrier, "error", project.CarrierError("The driver is ill."))
    project.upload.enqueue(ref="carrier-new")
    drain("upload")
    bulk.undo(api, operations["causes"])

    causes = {letters(api, f"carrier-{it}")[0]["cause"] for it in (1, 2, "resolved", "new")}

    assert len(causes) == 1
    assert letters(api, "upload-503")[0]["cause"] not in causes


# Refs


@pytest.mark.parametrize("ref", PYTHON_REFS)
def test_a_ref_sent_again_from_python_gives_the_same_job(project, ref):
    assert job(ref).id == project.trains.enqueue_from_python(ref)


def test_a_ref_is_recognised_by_what_was_first_sent_whatever_became_of_its_job(project, upgrade):
    priorities = {row["id"]: row["priority"] for row in upgrade.answers["entries"]}
    refs = ["shipped", "retried", "retries-spent", "edited", "corrected", "corrected-shipped"]
    ids = [job(ref).id for ref in refs]

    sent_again = [
        project.ship.enqueue(project.parcel(ref), ref=ref, priority=priorities[pk])
        for ref, pk in zip(refs, ids, strict=True)
    ]

    assert sent_again == ids


@pytest.mark.parametrize("change", [{"weight": 2}, {"token": "another"}])
def test_a_ref_sent_with_another_input_is_refused(project, change):
    given = {"name": "part-3", "token": "token-of-part-3"}
    assert project.ship.enqueue(project.Parcel(**given), ref="part-3") == job("part-3").id

    with pytest.raises(Refused, match="ref"):
        project.ship.enqueue(project.Parcel(**given | change), ref="part-3")


def test_batches_sent_again_give_the_same_jobs_and_manifests(api):
    jobs, manifests = HttpBatches(api).queue(JOBS), HttpBatches(api).create(MANIFESTS)
    job_ids = [job(item["ref"]).id for item in JOBS]
    manifest_ids = [manifest(api, item["ref"])["id"] for item in MANIFESTS]

    # The release did not record who sent a secret, so only the command line can repeat one.
    assert jobs.statuses == [409, 200, 200, 200, 200]
    assert manifests.statuses == [200, 200, 200, 409, 200]
    assert jobs.ids == [None, *job_ids[1:]]
    assert manifests.ids == [*manifest_ids[:3], None, manifest_ids[4]]
    repeats = [(QUEUE_TRAINS, JOBS, job_ids), (CREATE_MANIFESTS, MANIFESTS, manifest_ids)]
    for writer, items, ids in repeats:
        assert [each.id for each in write_items(writer, items, Actor.command_line())] == ids


@pytest.mark.parametrize(
    ("ref", "name", "status"),
    [("imported-1", "one", 200), ("imported-1", "other", 409), ("unimported-1", "other", 201)],
)
def test_an_imported_ref_is_taken_unless_its_import_was_undone(api, ref, name, status):
    item = {"ref": ref, "train": "upgrade.report", "input": {"name": name}, "run_at": FAR_OFF}

    assert HttpBatches(api).queue([item]).statuses == [status]


def test_the_ref_of_a_withdrawn_job_is_refused(api):
    assert HttpBatches(api).queue([greeting("withdrawn")]).statuses == [409]


# Tasks and manifests


def test_waiting_tasks_run_with_their_arguments(upgrade, drain):
    drain("add", "count_attempts", "sign_in")

    assert task_result(upgrade, "add", 6, 7).return_value == 13
    assert task_result(upgrade, "count_attempts", "retry-waits").return_value == 2
    signed_in = task_result(upgrade, "sign_in", "eve", "password-of-eve").return_value
    assert signed_in["greeting"] == "Signed in with password-of-eve."


def test_a_failed_task_is_requeued_under_the_same_result(api, upgrade, drain):
    result = task_result(upgrade, "sign_in", "bob")

    requeue(api, result.id)
    drain("sign_in")

    result.refresh()
    assert result.return_value["greeting"] == "Signed in with password-of-bob."
    assert (result.attempts, len(result.errors)) == (2, 1)


def test_declared_manifests_of_a_train_and_a_task_fire_when_due(api, project, drain, time_machine):
    time_machine.move_to(project.trains.FAR_OFF)

    drain("greet", "sign_in")

    assert job_of(api, "declared-cron").result == "Hello, cron."
    assert job_of(api, "declared-once").result == "Hello, once."
    signed_in = default_task_backend.get_result(job_of(api, "declared-task").ref).return_value
    assert signed_in["greeting"] == "Signed in with password-of-cron."


def test_a_manifests_secret_reaches_its_train_and_its_dependent_follows(api, drain):
    mutate(api, 'triggerManifest(externalId: "api-on-demand")')

    drain("charge", "greet")

    assert job_of(api, "api-on-demand").result["token"] == "token-of-api-on-demand"
    assert job_of(api, "api-dependent").result == "Hello, api-dependent."


# Operations that had not ended


def test_a_planned_edit_can_be_confirmed(api, operations):
    assert changed(bulk.carry_out(api, operations["edit-plan"])) == 1
    assert (job("edit-plan").input["weight"], waiting_entry(api, "edit-plan")["priority"]) == (
        5,
        50,
    )


def test_a_planned_acknowledgement_can_be_confirmed(api, operations):
    assert changed(bulk.carry_out(api, operations["plan"])) == 1
    assert letters(api, "planned")[0]["resolutionNote"] == "Planned before."


def test_a_paused_edit_finishes(api, operations, drain):
    assert changed(resume(api, operations["half-edited"])) == 3

    drain("ship")
    assert [shipped(job(f"half-edited-{n}")) for n in (1, 2, 3)] == [(5, "post", 1)] * 3


def test_an_edit_that_spans_the_upgrade_is_undone_whole(api, operations):
    assert changed(bulk.undo(api, resume(api, operations["half-edited"]))) == 3
    assert [job(f"half-edited-{n}").input["weight"] for n in (1, 2, 3)] == [1] * 3


def test_a_paused_backfill_finishes_with_its_password_and_is_undone_whole(api, operations):
    finished = resume(api, operations["half-backfilled"])
    assert (changed(finished), group_names("crew")) == (3, [f"crew-{n}-renamed" for n in (1, 2, 3)])

    assert changed(bulk.undo(api, finished)) == 3
    assert group_names("crew") == ["crew-1", "crew-2", "crew-3"]


def test_a_paused_requeue_still_asks_afresh(api, operations, drain):
    assert changed(resume(api, operations["afresh"])) == 3

    drain("charge")
    assert [job(f"afresh-{n}").result["channel"] for n in (1, 2, 3)] == ["post"] * 3
    assert bulk.read(api, operations["afresh"])["jobs"]["completed"] == 3


def test_a_paused_acknowledgement_still_writes_its_note(api, operations):
    assert changed(resume(api, operations["noted"])) == 3
    assert letters(api, "noted-3")[0]["resolutionNote"] == "Written off."


def test_a_paused_undo_finishes(api, operations):
    assert changed(resume(api, operations["undo"])) == 4
    assert {job_of(api, f"half-undone-{n}").state for n in (1, 2, 3, 4)} == {"CANCELLED"}


def test_a_canary_still_goes_first_and_then_lets_the_rest_go(api, operations, drain):
    first, *_ = drain("charge")

    finished = bulk.read(api, operations["canary"])
    assert first.id == job("canary-1").runs[-1].id
    assert (changed(finished), finished["jobs"]["completed"]) == (2, 2)


def test_a_braked_canary_can_be_tried_again(api, operations, drain):
    resume(api, operations["canary-braked"], canary=1)
    drain("ship")

    finished = bulk.read(api, operations["canary-braked"])
    assert (changed(finished), finished["jobs"]["failed"]) == (2, 1)
    assert shipped(job("canary-braked-2")) == (1, "email", 1)


def test_a_paused_import_of_manifests_finishes(api, operations, drain):
    finished = resume(api, operations["manifests-import"])
    mutate(api, 'triggerManifest(externalId: "imported-secret")')
    drain("charge")

    assert (finished["status"], finished["changed"], *bulk.failures(finished)) == ("FINISHED", 7, 9)
    assert manifest(api, "imported-cron")["timezone"] == "Europe/Paris"
    assert manifest(api, "edited-by-import")["priority"] == 9
    assert job_of(api, "imported-secret").result["token"] == "token-of-file"


def test_a_running_import_of_jobs_finishes(api, operations, drain):
    drain("charge", "report")

    assert changed(bulk.read(api, operations["queue-import"])) == 5
    assert job("file-later").result == {"name": "later", "pages": 1}
    assert job("file-secret").result["token"] == "token-of-file"


# Operations that had ended


def test_failures_are_retried_with_the_same_options(api, operations, drain):
    plan = bulk.accepted(bulk.control(api, "retry", operations["with-failures"]))

    assert changed(bulk.carry_out(api, plan)) == 1
    drain("charge")
    assert job("retry-failed").result["channel"] == "post"


@pytest.mark.parametrize(
    ("ref", "result"),
    [
        ("edited", (1, "post", 1)),
        ("retry-edited", (1, "email", 2)),
        ("retry-withdrawn", (1, "email", 2)),
        ("requeue-withdrawn", (1, "email", 1)),
    ],
)
def test_a_job_runs_as_before_once_its_edit_or_withdrawal_is_undone(
    api, operations, drain, ref, result
):
    assert changed(bulk.undo(api, operations[ref])) == 1

    drain("ship")
    assert shipped(job(ref)) == result


def test_undoing_an_edit_restores_the_priority_and_the_time(api, operations):
    assert changed(bulk.undo(api, operations["rescheduled"])) == 1
    assert (
        waiting_entry(api, "rescheduled")["priority"]
        == waiting_entry(api, "edited")["priority"] + 1
    )
    assert job("rescheduled").waiting.until is None


def test_undoing_a_corrected_requeue_takes_back_the_correction(api, operations, drain):
    assert changed(bulk.undo(api, operations["corrected"])) == 1
    assert (job("corrected").state, letter_status(api, "corrected")) == ("DEAD_LETTERED", AWAITING)

    requeue(api, "corrected")
    drain("ship")
    assert shipped(job("corrected")) == (1, "email", 1)


def test_undoing_a_folded_requeue_gives_back_both_jobs(api, operations, recorded_jobs):
    folded = job_of(api, "folded").id
    [found_by] = [row["found_by"] for row in recorded_jobs if row["id"] == folded]
    older = min(value for value in found_by if isinstance(value, int))

    assert changed(bulk.undo(api, operations["folded"])) == 2
    assert older != folded
    assert [(each.id, each.state) for each in map(get_job, (older, folded))] == [
        (older, "DEAD_LETTERED"),
        (folded, "DEAD_LETTERED"),
    ]


@pytest.mark.parametrize(
    ("name", "refs"),
    [
        ("requeue", ["requeued"]),
        ("with-failures", ["retry-done"]),
        ("acknowledge", ["acknowledged"]),
        ("written-off", ["written-off"]),
        ("causes", ["session-resolved", "upload-resolved", "carrier-resolved"]),
    ],
)
def test_an_undo_reopens_dead_letters(api, operations, name, refs):
    assert changed(bulk.undo(api, operations[name])) == len(refs)
    assert {(job(ref).state, letter_status(api, ref)) for ref in refs} == {
        ("DEAD_LETTERED", AWAITING)
    }


def test_an_undo_leaves_a_job_that_has_run_since(api, operations):
    undone = bulk.undo(api, operations["canary-passed"])

    assert bulk.counts(undone) == (1, 1, 1)
    assert [job(f"canary-passed-{n}").state for n in (1, 2)] == ["COMPLETED", "DEAD_LETTERED"]


def test_a_withdrawal_of_a_job_and_a_requeue_is_undone(api, operations):
    assert changed(bulk.undo(api, operations["withdraw"])) == 2
    assert [job(ref).state for ref in ("withdrawn", "served")] == ["QUEUED", "QUEUED"]
    assert letter_status(api, "served") == "RETRIED"


def test_undoing_a_trigger_withdraws_its_job(api, operations):
    assert changed(bulk.undo(api, operations["trigger"])) == 1
    assert job_of(api, "triggered").state == "CANCELLED"


def test_undoing_a_trigger_restores_the_retry_that_it_brought_forward(api, operations, drain):
    assert changed(bulk.undo(api, operations["bring-forward"])) == 1
    assert job_of(api, "brought-forward").waiting.reason == "RETRY_TIME"

    drain("charge")  # the trigger had asked afresh, and the retry had not
    assert job_of(api, "brought-forward").result["channel"] == "email"


@pytest.mark.parametrize(("verb", "was_enabled"), [("enable", False), ("disable", True)])
def test_enabling_or_disabling_is_undone(api, operations, verb, was_enabled):
    assert changed(bulk.undo(api, operations[verb])) == 2
    assert manifest(api, f"{verb}d")["isEnabled"] is was_enabled
    assert manifest(api, f"declared-{verb}d")["isEnabled"] is was_enabled


def test_a_backfill_is_undone(api, operations):
    assert changed(bulk.undo(api, operations["backfill"])) == 3
    assert group_names("team") == ["team-1", "team-2", "team-3"]


def test_undoing_a_host_models_action_withdraws_its_jobs(api, operations, recorded_jobs):
    ids = [row["id"] for row in recorded_jobs if row.get("input") in ("Payroll", "Viewers")]

    assert changed(bulk.undo(api, operations["host-action"])) == 2
    assert [get_job(pk).state for pk in ids] == ["CANCELLED"] * 2


def test_undoing_an_import_of_jobs_withdraws_them_and_frees_their_refs(api, operations):
    ids = [job(f"imported-{n}").id for n in (1, 2, 3)]

    assert changed(bulk.undo(api, operations["imported-jobs"])) == 3
    assert [get_job(pk).state for pk in ids] == ["CANCELLED"] * 3
    assert job("imported-1") is None


def test_an_import_of_manifests_is_undone(api, operations):
    assert changed(bulk.undo(api, operations["imported-manifests"])) == 2

    restored = manifest(api, "changed-by-import")
    assert (json.loads(restored["properties"])["name"], restored["priority"]) == ("before", 0)
    assert manifest(api, "created-by-import") is None


# Secrets that the release stored in clear


def test_results_are_masked_and_python_still_gets_them_whole(upgrade):
    signed_in, refreshed = (task_result(upgrade, name, "ada") for name in ("sign_in", "refresh"))

    assert signed_in.return_value["greeting"] == "Signed in with password-of-ada."
    assert refreshed.return_value == {"user": "ada", "access_token": "access-token-of-ada"}
    assert job(signed_in.id).masked_result["greeting"] == f"Signed in with {MASK}."
    assert job(refreshed.id).masked_result == {"user": "ada", "access_token": MASK}


@pytest.mark.parametrize("name", ["backfill", "half-backfilled"])
def test_a_backfills_password_is_masked(api, operations, name):
    found = api.query(f'bulkOperation(id: "{operations[name]["id"]}") {{ actionOptions }}')

    assert json.loads(found["actionOptions"]) == {"suffix": "-renamed", "password": MASK}
