"""Whatever operators, runners and crashes do, and in whatever order, the counts add up."""

import json
from contextlib import suppress
from itertools import count

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from deadletters.models import DeadLetter
from manifests.models import Manifest
from operations.actors import Actor
from operations.bulk import controls, retry_and_undo, runner
from operations.bulk.apply import apply_now
from operations.bulk.kinds import kinds
from operations.models import BulkOperation
from runs.models import Checkpoint, Job, QueueEntry, Run, WaitingEntry
from tests.support.bulk import every_row
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    ManifestFactory,
    RunFactory,
    many,
)
from trax.core.errors import Refused

pytestmark = pytest.mark.slow

ACTOR = Actor("cli:tester")
TWO_IDS_A_BATCH = 20
OPTIONS = {
    "REPLAY": {"redo": "step"},
    "SIGNAL": {"signal": "go"},
    "EDIT": {"set_queue": "slow"},
    **{name: {} for name in ("REQUEUE", "DISABLE", "TRIGGER", "ACKNOWLEDGE", "WITHDRAW", "ENABLE")},
    "CANCEL": {},
    "CANCEL_JOBS": {},
}
KINDS = st.sampled_from(list(OPTIONS)).map(kinds.get)
WITHOUT_UNDO = {"CANCEL", "CANCEL_JOBS", "SIGNAL", "UNDO"}
PICK = st.integers(0, 11)
BATCHES = st.sampled_from([2, 1, 6, 0])
FOLLOW_UPS = st.sampled_from(
    [retry_and_undo.plan_undo, retry_and_undo.plan_undo, retry_and_undo.plan_retry]
)
EXCLUDED = st.sets(PICK, max_size=3)


class Crash(BaseException):
    """Like a kill, it gives the runner no chance to tidy up."""


def options_for(kind, **more):
    return {"note": "Why.", **OPTIONS[kind.name], **more}


def ids_of(kind):
    return list(kind.listing.model.objects.order_by("pk").values_list("pk", flat=True))


def snapshot():
    operations = BulkOperation.objects.order_by("pk")
    return every_row(), list(operations.values("status", "done", "failed", "batches__changes"))


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = connection.savepoint()
        self.plans = {}  # the keys of each operation
        self.applied = {}  # those of them whose rows its batches have changed

    def teardown(self):
        connection.savepoint_rollback(self.savepoint)

    @initialize(kind=KINDS, outside=KINDS, pick=PICK, batches=BATCHES)
    def begin_with_an_undo(self, kind, outside, pick, batches):
        """Left to chance, few short histories would reach an undo."""
        with_letters, queued, *_ = many(ManifestFactory, 3)
        many(ManifestFactory, 2, is_enabled=False)
        many(DeadLetterFactory, 3, manifest=with_letters, run=None)
        DeadLetterFactory(manifest=EntryFactory(manifest=queued).manifest, run=None)
        many(DeadLetterFactory, 2)
        many(RunFactory, 2)
        for run in many(RunFactory, 3, state="COMPLETED"):
            reached = {"job": run.job, "run": run, "started_at": run.started_at}
            Checkpoint.objects.create(kind="STEP", name="step", occurrence=0, **reached)
        self.keys = dict(Checkpoint.objects.values_list("job", "job__idempotency_key"))
        self.start(kind, excluded=set(), batches=2)
        self.outside_action(outside, pick)
        self.stop_and_follow_up(0, retry_and_undo.plan_undo, batches)

    @rule(kind=KINDS, excluded=EXCLUDED, batches=BATCHES)
    def start(self, kind, excluded, batches):
        ids = [pk for at, pk in enumerate(ids_of(kind)) if at not in excluded]
        if ids:
            options = options_for(kind, per_second=TWO_IDS_A_BATCH)
            conditions = kind.listing.filter(ids=ids)
            self.track(controls.start(kind, ACTOR, conditions, options, len(ids)), ids, batches)

    @precondition(lambda self: self.running())
    @rule(pick=PICK, batches=BATCHES)
    def apply_more_batches(self, pick, batches):
        self.advance(self.pick_running(pick), batches)

    def advance(self, operation, batches):
        for _ in range(batches):
            if operation.status == "RUNNING":
                self.batch(operation)

    def batch(self, operation):
        before, cursor = every_row(), operation.cursor
        BulkOperation.objects.update(due_at=timezone.now())
        runner.advance(operation.pk)
        operation.refresh_from_db()

        window = self.plans[operation.pk][cursor : operation.cursor]
        assert 1 <= len(window) <= 2
        after = every_row()
        model = kinds.get(operation.kind).listing.model
        failed = operation.failures.values_list("number", flat=True)
        allowed = self.allowed_changes(model, set(window) - set(failed), after)
        for table, rows in after.items():
            touched = {pk for pk, row in rows.items() if row != before[table].get(pk)}
            assert touched <= allowed[table], f"{operation} changed {table.__name__} {touched}"
            assert rows.keys() >= before[table].keys()
            if table is model and operation.api_kind != "UNDO":
                assert not touched & self.applied[operation.pk]
                self.applied[operation.pk] |= touched

    @staticmethod
    def allowed_changes(model, keys, rows):
        """The rows that acting on `keys` may change: those, their entries and dead letters."""
        letters, entries = rows[DeadLetter], rows[QueueEntry]
        own_entries = {
            QueueEntry: keys,
            Manifest: {pk for pk, entry in entries.items() if entry["manifest_id"] in keys},
            DeadLetter: {row["requeued_as_id"] for pk, row in letters.items() if pk in keys},
            Run: set(),
            Job: {pk for pk, entry in entries.items() if entry["job_id"] in keys},
        }[model] - {None}
        requeued = {pk for pk, letter in letters.items() if letter["requeued_as_id"] in own_entries}
        # A job's runs are asked to stop, or keep the settings that an edit takes from the job.
        jobs = {entries[pk]["job_id"] for pk in own_entries if model is not Manifest}
        runs = {pk for pk, run in rows[Run].items() if run["job_id"] in jobs}
        allowed = {Manifest: set(), Run: runs, QueueEntry: own_entries, DeadLetter: requeued}
        return allowed | {model: allowed.get(model, set()) | keys}

    @precondition(lambda self: self.running())
    @rule(pick=PICK, writes=st.integers(1, 4))
    def crash_before_commit(self, pick, writes):
        operation, before, written = self.pick_running(pick), snapshot(), count(1)

        def crash(execute, sql, *rest):
            result = execute(sql, *rest)
            is_last = sql.startswith('UPDATE "trax_bulk_operation"')
            if is_last or (sql.startswith(("INSERT", "UPDATE")) and next(written) == writes):
                raise Crash
            return result

        with suppress(Crash), connection.execute_wrapper(crash):
            runner.advance(operation.pk)
        assert snapshot() == before

    @rule(pick=PICK, control=st.sampled_from([controls.pause, controls.resume, controls.stop]))
    def control(self, pick, control):
        before = every_row()
        with suppress(Refused):
            control(self.pick_operation_id(pick), ACTOR)
        assert every_row() == before

    @rule(pick=PICK, follow=FOLLOW_UPS, batches=BATCHES)
    def stop_and_follow_up(self, pick, follow, batches):
        self.control(pick, controls.stop)
        earlier, before = BulkOperation.objects.get(pk=self.pick_operation_id(pick)), every_row()
        is_undo = follow is retry_and_undo.plan_undo
        size = earlier.changed if is_undo else earlier.failed
        try:
            plan = follow(earlier.pk, ACTOR, TWO_IDS_A_BATCH)
        except Refused:
            assert not size or (is_undo and earlier.api_kind in WITHOUT_UNDO)
            return
        keys = plan.batches.get().read()[0]
        assert len(set(keys) & set(self.plans[earlier.pk])) == len(keys) == size
        assert every_row() == before
        self.track(controls.confirm(plan.pk, ACTOR), keys, batches)

    @rule(kind=KINDS, pick=PICK)
    def outside_action(self, kind, pick):
        if ids := ids_of(kind):
            apply_now(kind, [ids[pick % len(ids)]], ACTOR, **options_for(kind))

    @rule(pick=PICK, delete=st.booleans())
    def outside_edit(self, pick, delete):
        ids = ids_of(kinds["REQUEUE" if delete else "ENABLE"])[pick : pick + 1]
        if delete:
            DeadLetter.objects.filter(pk__in=ids).delete()
        else:
            Manifest.objects.filter(pk__in=ids).update(priority=7, version=F("version") + 1)

    @invariant()
    def the_counts_add_up(self):
        for operation in BulkOperation.objects.prefetch_related("failures", "batches"):
            keys = self.plans[operation.pk]
            failed = [failure.number for failure in operation.failures.all()]
            changed = [key for b in operation.batches.all() for key, _ in json.loads(b.changes)]
            assert operation.status != "FAILED", operation.halt_reason
            assert operation.total == len(keys) >= operation.cursor
            assert (operation.status == "FINISHED") == (operation.cursor == operation.total)
            assert len(failed) == operation.failed
            assert len({*failed, *changed}) == len(failed) + len(changed)
            assert {*failed, *changed} <= set(keys[: operation.cursor])
            keeps_none = operation.api_kind in {"UNDO", "SIGNAL"}
            assert len(changed) == (0 if keeps_none else operation.changed)

    @invariant()
    def a_job_lacks_its_step_and_its_key_only_while_its_replay_is_queued(self):
        replayed = dict(WaitingEntry.objects.queued().values_list("job", "pk"))
        for step in Checkpoint.objects.select_related("job"):
            assert step.forgotten_by == replayed.get(step.job_id)
            assert (step.job.idempotency_key != self.keys[step.job_id]) == bool(step.forgotten_by)

    @invariant()
    def a_requeued_dead_letter_has_an_entry_and_an_awaiting_one_has_none(self):
        requeued = DeadLetter.objects.filter(requeued_as__status="QUEUED")
        assert set(requeued) == set(DeadLetter.objects.filter(status="RETRIED"))

    def track(self, operation, keys, batches):
        self.plans[operation.pk], self.applied[operation.pk] = keys, set()
        self.advance(operation, batches)

    def pick_operation_id(self, pick):
        return list(self.plans)[-1 - pick % len(self.plans)]

    def running(self):
        return list(BulkOperation.objects.running().order_by("started_at"))

    def pick_running(self, pick):
        BulkOperation.objects.update(due_at=timezone.now())
        running = self.running()
        return running[pick % len(running)]


def test_invariants_hold_in_any_history(db):
    """Counts add up, no id is applied twice, and no row outside a plan changes."""
    run_state_machine_as_test(History, settings=settings(max_examples=15, stateful_step_count=15))
