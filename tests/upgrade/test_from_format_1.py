"""Work that 0.1.0 left in its database carries on under the current code.

`scenario.py` shows how each row that is named here came about.
"""

import json
from datetime import timedelta

import pytest
from django.contrib.auth import get_user_model
from django.utils import timezone

from deadletters.grouping import cause_of
from deadletters.models import DeadLetter
from manifests.models import Manifest, ManifestGroup, Train
from operations.actors import Actor
from operations.batches.writes import write_items
from operations.models import AuditEntry, QuotaUsage
from runs.items import QUEUE_TRAINS
from runs.models import QueueEntry, Run
from tests.support import bulk
from tests.support.batches import HttpBatches
from tests.support.factories import PASSWORD
from tests.support.interfaces import command
from tests.support.processes import until
from tests.upgrade import decisions
from tests.upgrade.callers import JOBS, MANIFESTS, PYTHON_REFS, Caller
from trax import testing
from trax.engine.heartbeat import Heartbeat
from trax.engine.recovery import recover
from trax.jobs.manifest_writes import CREATE_MANIFESTS
from trax.trains import Refused

pytestmark = [pytest.mark.usefixtures("upgrade", "db"), pytest.mark.slow]

FORMAT = 1
CHANGES = [decisions.MAKE_THEM_OLD]  # the release replayed a decision for only 24 hours
AWAITING = "AWAITING_INTERVENTION"


@pytest.fixture
def operations(upgrade):
    return upgrade.operations


def entry(ref):
    return QueueEntry.objects.get(external_id=ref)


def manifest(ref):
    return Manifest.objects.get(external_id=ref)


def letter(ref):
    return DeadLetter.objects.get(run__job__external_id=ref)


def entry_of(manifest_ref):
    return QueueEntry.objects.filter(manifest=manifest(manifest_ref)).latest("pk")


def run_only(*trains):
    """Drains these trains. The others' jobs would add nothing but time."""
    Train.objects.exclude(name__in=[f"upgrade.{name}" for name in trains]).update(is_paused=True)
    return testing.drain()


def output(run):
    assert run.state == "COMPLETED", run.failure_reason
    return run.stored_result.revealed()


def result(ref):
    """The output of the latest attempt at the job that was queued under this ref."""
    return output(Run.objects.filter(job=entry(ref).job_id).latest("pk"))


def manifest_result(ref):
    return output(Run.objects.filter(manifest=manifest(ref)).latest("pk"))


def charged(customer, channel, attempt=1):
    return {"token": f"token-of-{customer}", "channel": channel, "attempt": attempt}


def trigger(api, ref):
    assert api.mutate(f'triggerManifest(externalId: "{ref}") {{ success }}')["success"]


def resume(api, operation, **options):
    return bulk.advanced(api, bulk.accepted(bulk.control(api, "resume", operation, **options)))


def status_and_counts(operation):
    return operation["status"], *bulk.counts(operation)


# Rows


def test_the_dump_has_rows_in_every_table_of_trax(upgrade):
    own = {table: rows for table, rows in upgrade.before.items() if table.startswith("trax_")}

    assert own
    assert [table for table, rows in own.items() if not rows] == []


def test_every_row_survives_the_migrations(upgrade):
    after = upgrade.after | {"trax_decision": upgrade.after["trax_checkpoint"]}
    lost = {
        table: missing
        for table, rows in upgrade.before.items()
        if (missing := rows.keys() - after.get(table, {}).keys())
    }

    assert lost == {}


def test_a_failed_run_keeps_its_steps_and_its_reason(api):
    run = letter("dead").run_id

    steps = api.query(f"junctionRuns(metadataId: {run}) {{ name state }}")
    detail = api.query(f"executionDetail(id: {run}) {{ failureJunction failureReason }}")

    assert [(s["name"], s["state"]) for s in steps] == [("choose", "COMPLETED"), ("pay", "FAILED")]
    assert detail == {"failureJunction": "pay", "failureReason": "The gateway is down."}


def todays_cause(letter):
    run = letter.run
    failure = (run.failure_exception, run.failure_junction, run.failure_reason, run.stack_trace)
    return cause_of(letter.train_name, *failure)


def test_awaiting_dead_letters_are_regrouped(upgrade):
    awaiting = DeadLetter.objects.awaiting().exclude(run=None)

    assert letter("dead").cause != upgrade.before["trax_dead_letter"][letter("dead").pk]["cause"]
    assert [each.cause for each in awaiting] == [todays_cause(each) for each in awaiting]


def test_a_reopened_dead_letter_joins_its_cause():
    DeadLetter.objects.filter(pk=letter("acknowledged").pk).reopen()

    assert letter("acknowledged").cause == letter("dead").cause


def test_a_child_run_keeps_its_parent(api):
    parent = entry("parent").run.pk

    children = api.query(f"executionChildren(parentId: {parent}) {{ items {{ externalId }} }}")

    assert children["items"] == [{"externalId": "child"}]


def test_limits_are_kept():
    group = ManifestGroup.objects.get(name="nightly")

    assert (group.max_active_jobs, group.priority) == (2, 4)
    assert Train.objects.get(name="upgrade.report").max_active_jobs == 3


def test_quota_usage_continues_from_its_old_total(api, upgrade):
    [before] = upgrade.before["trax_quota_usage"].values()

    HttpBatches(api).queue(JOBS)

    assert QuotaUsage.objects.get().total == before["total"] + len(JOBS)


def test_the_audit_trail_still_names_who_acted():
    exported = command("export", "audit").out

    assert AuditEntry.objects.get(name="trax apikey revoke").actor == "cli:deploy"
    assert "apikey:operator" in exported


# Access


@pytest.mark.parametrize(("name", "status"), [("operator", 200), ("viewer", 200), ("leaver", 401)])
def test_a_key_authenticates_unless_it_was_revoked(name, status):
    body = {"query": "{ operations { adminTrainNames } }"}

    assert Caller(name).http.post("/graphql", body, "application/json").status_code == status


def test_a_password_still_matches():
    assert get_user_model().objects.get(username="viewer").check_password(PASSWORD)


def test_a_viewer_still_may_not_write():
    assert HttpBatches(Caller("viewer")).send("queue/batch", {"items": JOBS}).status_code == 403


@pytest.mark.parametrize(("name", "seen"), [("operator", 1), ("viewer", 0)])
def test_a_restricted_train_is_seen_only_by_its_group(name, seen):
    field = 'workQueue { workQueues(trainName: "upgrade.payroll") { totalCount } }'

    assert Caller(name).query(field)["totalCount"] == seen


def test_a_secret_stays_masked(api):
    detail = api.query(f"executionDetail(id: {letter('dead').run_id}) {{ input }}")

    assert json.loads(detail["input"]) == {"customer": "dead", "token": "**********"}


# Jobs


def test_every_job_in_the_queue_completes_with_its_input():
    ran = testing.drain()

    assert {run.state for run in ran} == {"COMPLETED"}
    assert result("python-set") == result("batch-set") == [2, 9, 100]
    assert result("python-defaults") == {"name": "sales", "pages": 1}
    assert result("batch-later") == "Hello, batch-later."


def test_secrets_reach_the_train():
    run_only("charge")

    assert result("python-secret") == charged("python", "post")
    assert result("batch-secret") == charged("batch-secret", "post")


def test_a_job_keeps_its_time_and_priority(project):
    jobs = {job.ref: (job.run_at, job.priority) for job in testing.queued(project.greet)}

    assert jobs["python-later"] == jobs["batch-later"] == (project.FAR_OFF, 7)


def test_a_withdrawn_job_does_not_run():
    assert run_only("greet")
    assert entry("withdrawn").status == "CANCELLED"


def test_a_paused_train_holds_its_job_until_it_is_resumed():
    assert run_only("archive") == []

    command("train", "resume", "upgrade.archive")

    assert [run.entry.external_id for run in testing.drain()] == ["python-no-input"]


def test_decisions_are_checkpoints_and_are_still_listed(api, upgrade):
    decisions.check_are_checkpoints(upgrade.before, upgrade.after)
    decisions.check_are_listed(api, upgrade)


def test_a_pending_retry_replays_its_decision_of_a_month_ago(upgrade):
    run_only("charge_with_retries")

    assert result("retrying") == charged("retrying", "email", attempt=2)
    decisions.check_new_ids_are_higher(upgrade)


def test_the_run_of_a_dead_host_is_recovered_and_retried(settings):
    settings.TRAX_HOST_TIMEOUT = 0.2
    heartbeat = Heartbeat((), 1)

    def is_recovered():
        heartbeat.beat()
        recover(heartbeat)
        return entry("orphan").run.state == "FAILED"

    until(is_recovered, every=0.01)
    run_only("charge_with_retries")

    assert entry("orphan").run.failure_junction == "choose"
    assert result("orphan") == charged("orphan", "email", attempt=2)


def test_requeued_dead_letters_replay_their_decisions(api):
    ids = [letter("dead").pk, DeadLetter.objects.get(manifest=manifest("held")).pk]

    bulk.run(api, "REQUEUE", {"deadLetters": {"ids": ids}})
    run_only("charge")

    assert result("dead") == charged("dead", "email")
    assert manifest_result("held") == charged("held", "email")


# Refs


@pytest.mark.parametrize("ref", PYTHON_REFS)
def test_a_ref_sent_again_from_python_gives_the_same_entry(project, ref):
    stored = entry(ref).pk

    assert project.enqueue_from_python(ref) == stored


def test_a_ref_sent_from_python_with_another_input_is_refused(project):
    with pytest.raises(Refused, match="ref"):
        project.tag.enqueue({9, 2, 101}, ref="python-set")


def test_a_ref_sent_from_python_with_another_secret_is_refused(project):
    with pytest.raises(Refused, match="ref"):
        project.charge.enqueue(project.Charge(customer="python", token="new"), ref="python-secret")


def test_a_batch_of_jobs_sent_again_gives_the_same_entries(api):
    answer = HttpBatches(api).queue(JOBS)

    # The release did not record who sent the first job's secret, so no user may test a guess at it.
    assert answer.statuses == [409, 200, 200, 200, 200]
    assert answer.ids[1:] == [entry(job["ref"]).pk for job in JOBS[1:]]
    repeated = write_items(QUEUE_TRAINS, JOBS, Actor.command_line())
    assert [each.id for each in repeated] == [entry(job["ref"]).pk for job in JOBS]


def test_a_batch_of_other_jobs_under_the_same_refs_is_refused(api):
    answer = HttpBatches(api).queue([job | {"priority": 20} for job in JOBS])

    assert answer.statuses == [409] * len(JOBS)


def test_a_batch_of_manifests_sent_again_gives_the_same_manifests(api):
    answer = HttpBatches(api).create(MANIFESTS)

    ids = [manifest(item["ref"]).pk for item in MANIFESTS]
    assert answer.statuses == [200, 200, 200, 409, 200]  # the fourth has a secret
    assert answer.ids == [*ids[:3], None, ids[4]]
    repeated = write_items(CREATE_MANIFESTS, MANIFESTS, Actor.command_line())
    assert [each.id for each in repeated] == ids


def test_another_manifest_under_the_same_ref_is_refused(api):
    assert HttpBatches(api).create([MANIFESTS[0] | {"priority": 20}]).statuses == [409]


# Manifests


def test_applying_the_same_schedule_calls_changes_no_manifest(upgrade):
    """A new version would also make the undo of an enable or a disable fail."""
    rows = upgrade.before["trax_manifest"].values()
    before = {row["id"]: row["version"] for row in rows if row["external_id"] != "trax.prune"}

    assert dict(Manifest.objects.filter(pk__in=before).values_list("pk", "version")) == before


@pytest.mark.parametrize("origin", ["declared", "api"])
def test_each_manifest_keeps_its_type_of_schedule(api, origin):
    field = f'manifests(externalIdContains: "{origin}-") {{ items {{ externalId scheduleType }} }}'

    types = {row["externalId"]: row["scheduleType"] for row in api.query(field)["items"]}

    for name in ("cron", "interval", "once", "dependent", "on-demand"):
        assert types[f"{origin}-{name}"] == name.upper().replace("-", "_")


def test_timed_manifests_fire_when_they_are_due(project, time_machine):
    time_machine.move_to(project.FAR_OFF)
    timed = {f"{by}-{name}" for by in ("declared", "api") for name in ("cron", "interval", "once")}

    ran = run_only("greet", "tag")

    assert timed <= {run.manifest.external_id for run in ran if run.manifest}


def test_a_manifests_secret_reaches_its_train(api):
    trigger(api, "api-on-demand")
    run_only("charge", "greet")

    assert manifest_result("api-on-demand") == charged("api-on-demand", "post")


def test_a_dependent_manifest_runs_after_its_parent(api):
    trigger(api, "api-on-demand")
    run_only("charge", "greet")

    assert manifest_result("api-dependent") == "Hello, api-dependent."


# Operations that had not ended


def test_each_open_operation_keeps_its_progress(api, operations):
    expected = {
        "plan": ("PLANNED", 0, 0, 0),
        "afresh": ("PAUSED", 2, 2, 0),
        "noted": ("PAUSED", 2, 2, 0),
        "paced": ("PAUSED", 1, 1, 0),
        "undo": ("PAUSED", 2, 2, 0),
        "manifests-import": ("PAUSED", 2, 2, 0),
        "queue-import": ("RUNNING", 2, 2, 0),
        "canary": ("RUNNING", 1, 1, 0),
    }

    assert {
        name: status_and_counts(bulk.read(api, operations[name])) for name in expected
    } == expected


def test_a_plan_can_be_confirmed(api, operations):
    assert status_and_counts(bulk.carry_out(api, operations["plan"])) == ("FINISHED", 1, 1, 0)
    assert (letter("planned").status, letter("planned").note) == ("ACKNOWLEDGED", "Planned before.")


def test_a_paused_requeue_still_asks_afresh(api, operations):
    finished = resume(api, operations["afresh"])
    run_only("charge")

    assert (status_and_counts(finished), finished["askAfresh"]) == (("FINISHED", 3, 3, 0), True)
    assert [result(f"afresh-{n}")["channel"] for n in (1, 2, 3)] == ["post"] * 3


def test_a_paused_acknowledgement_still_writes_its_note(api, operations):
    assert status_and_counts(resume(api, operations["noted"])) == ("FINISHED", 3, 3, 0)
    assert [letter(f"noted-{n}").note for n in (1, 2, 3)] == ["Written off."] * 3


def test_an_operation_that_spans_the_upgrade_is_undone_whole(api, operations):
    undone = bulk.undo(api, resume(api, operations["noted"]))

    assert status_and_counts(undone) == ("FINISHED", 3, 3, 0)
    assert [letter(f"noted-{n}").status for n in (1, 2, 3)] == [AWAITING] * 3


def test_a_paced_operation_keeps_its_pace(api, operations):
    resumed = resume(api, operations["paced"])

    assert (status_and_counts(resumed), resumed["perSecond"]) == (("RUNNING", 2, 2, 0), 0.01)


def test_a_paced_operation_finishes_at_full_speed(api, operations):
    resume(api, operations["paced"], perSecond=1_000_000)
    run_only()

    assert status_and_counts(bulk.read(api, operations["paced"])) == ("FINISHED", 4, 4, 0)
    assert [manifest(f"paced-{n}").is_enabled for n in (1, 2, 3, 4)] == [False] * 4


def test_a_canary_still_waits_for_its_job(api, operations):
    waiting = bulk.advanced(api, operations["canary"])

    assert (status_and_counts(waiting), waiting["jobs"]["waiting"]) == (("RUNNING", 1, 1, 0), 1)


def test_a_canary_outranks_the_highest_priority():
    assert QueueEntry.objects.queued().get(job=entry("canary-1").job_id).is_canary


def test_a_canary_runs_before_the_rest(api, operations):
    first, *_ = run_only("charge")

    finished = bulk.read(api, operations["canary"])
    assert first.job_id == entry("canary-1").job_id
    assert (status_and_counts(finished), finished["jobs"]["completed"]) == (
        ("FINISHED", 2, 2, 0),
        2,
    )


def test_a_paused_undo_finishes(api, operations):
    assert status_and_counts(resume(api, operations["undo"])) == ("FINISHED", 4, 4, 0)
    assert [entry_of(f"half-undone-{n}").status for n in (1, 2, 3, 4)] == ["CANCELLED"] * 4


# Imports


def test_an_import_of_manifests_fails_only_its_invalid_line(api, operations):
    finished = resume(api, operations["manifests-import"])

    assert status_and_counts(finished) == ("FINISHED", 7, 7, 1)
    assert "cron" in bulk.failures(finished)[9]


def test_an_import_creates_the_rest_of_its_manifests(api, operations, project):
    resume(api, operations["manifests-import"])

    cron = manifest("imported-cron")
    assert (cron.cron, cron.timezone) == ("0 3 1 1 *", "Europe/Paris")
    assert (cron.group.name, cron.priority) == ("imported", 4)
    assert cron.next_run_at > timezone.now()
    assert manifest("imported-once").next_run_at == project.FAR_OFF
    assert manifest("imported-dependent").depends_on == manifest("imported-1")


def test_an_import_changes_a_manifest_that_exists(api, operations):
    resume(api, operations["manifests-import"])

    edited = manifest("edited-by-import")
    assert (edited.priority, edited.train_name) == (9, "upgrade.greet")


def test_an_imported_manifests_secret_reaches_the_train(api, operations):
    resume(api, operations["manifests-import"])
    trigger(api, "imported-secret")
    run_only("charge")

    assert manifest_result("imported-secret") == charged("file", "post")


def test_an_import_of_jobs_checks_its_lines_by_todays_rules(api, operations):
    finished = bulk.advanced(api, operations["queue-import"])

    assert status_and_counts(finished) == ("FINISHED", 5, 5, 0)
    assert entry("file-invalid").priority == 99


def test_an_import_queues_the_rest_of_its_jobs(project):
    run_only("charge", "report")

    assert (entry("file-later").run_at, entry("file-later").priority) == (project.FAR_OFF, 6)
    assert result("file-later") == {"name": "later", "pages": 1}
    assert result("file-secret") == charged("file", "post")


def test_jobs_imported_across_the_upgrade_can_be_sent_again(api, operations):
    bulk.advanced(api, operations["queue-import"])
    report = {"ref": "file-1", "train": "upgrade.report", "input": {"name": "one"}}
    given = {"customer": "c", "token": "token-of-file"}
    charge = {"ref": "file-secret", "train": "upgrade.charge", "input": given}

    assert HttpBatches(api).queue([report, charge]).statuses == [200, 409]
    assert write_items(QUEUE_TRAINS, [charge], Actor.command_line())[0].status == 200


# Operations that had ended


def test_an_operation_keeps_its_failures(api, operations):
    assert bulk.failures(bulk.read(api, operations["with-failures"])) == {
        letter("retry-failed").pk: "It had already been acknowledged."
    }


def test_failures_are_retried_with_the_same_options(api, operations):
    plan = bulk.accepted(bulk.control(api, "retry", operations["with-failures"]))

    assert status_and_counts(bulk.carry_out(api, plan)) == ("FINISHED", 1, 1, 0)
    run_only("charge")
    assert result("retry-failed") == charged("retry-failed", "post")


def test_a_requeue_is_undone(api, operations):
    queued = letter("requeued").requeued_as_id

    assert status_and_counts(bulk.undo(api, operations["requeue"])) == ("FINISHED", 1, 1, 0)
    assert letter("requeued").status == AWAITING
    assert QueueEntry.objects.get(pk=queued).status == "CANCELLED"


def test_an_acknowledgement_is_undone(api, operations):
    assert status_and_counts(bulk.undo(api, operations["acknowledge"])) == ("FINISHED", 1, 1, 0)
    assert letter("acknowledged").status == AWAITING


def test_undoing_a_trigger_withdraws_its_new_entry(api, operations):
    assert status_and_counts(bulk.undo(api, operations["trigger"])) == ("FINISHED", 1, 1, 0)
    assert entry_of("triggered").status == "CANCELLED"


def test_undoing_a_trigger_restores_the_retry_it_brought_forward(api, operations):
    assert status_and_counts(bulk.undo(api, operations["bring-forward"])) == ("FINISHED", 1, 1, 0)
    assert entry_of("brought-forward").run_at > timezone.now() + timedelta(minutes=30)

    run_only("charge")  # the trigger had asked afresh, and the retry had not
    assert manifest_result("brought-forward") == charged("brought-forward", "email", attempt=2)


@pytest.mark.parametrize(("verb", "was_enabled"), [("enable", False), ("disable", True)])
def test_enabling_or_disabling_is_undone(api, operations, verb, was_enabled):
    """Even on a manifest that is declared in code."""
    assert status_and_counts(bulk.undo(api, operations[verb])) == ("FINISHED", 2, 2, 0)
    assert manifest(f"{verb}d").is_enabled is was_enabled
    assert manifest(f"declared-{verb}d").is_enabled is was_enabled


def test_a_withdrawal_is_undone(api, operations):
    assert status_and_counts(bulk.undo(api, operations["withdraw"])) == ("FINISHED", 2, 2, 0)
    assert letter("served").status == "RETRIED"

    run_only("charge", "greet")
    assert result("withdrawn") == "Hello, withdrawn."
    assert result("served") == charged("served", "email")


def test_a_host_models_action_is_undone(api, operations, project):
    def greeted():
        return {job.input for job in testing.queued(project.greet)}

    before = greeted()

    assert status_and_counts(bulk.undo(api, operations["host-action"])) == ("FINISHED", 2, 2, 0)
    assert before - greeted() == {"Payroll", "Viewers"}
