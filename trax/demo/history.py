"""Synthetic history for load tests. No train runs: the rows are written as if they had."""

from datetime import timedelta
from importlib.metadata import version
from itertools import cycle
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from deadletters.grouping import cause_of
from deadletters.models import DeadLetter
from manifests.models import Manifest, ManifestGroup
from manifests.trains.registry import ADMIN_TRAINS
from operations.bulk.plans import chunked
from runs.models import FailureClass, Host, Job, Run, RunState
from trax.core.db import many_rows
from trax.core.errors import Refused

# The demo's trains, so that `TRAX_TRAINS=trax.demo.trains` can run whatever is requeued.
_INPUTS = {
    "billing.send_invoice": '{"customer_id": 7, "amount_cents": 1900}',
    "crm.sync_contact": '{"contact_id": 7}',
    "mail.send_welcome": '{"to": "customer@mail.example"}',
    "reports.export": '{"name": "sales", "pages": 1}',
}
_TRAINS = list(_INPUTS)
_FAULTS = [
    (
        "TimeoutError",
        "fetch",
        "The service gave no answer to request {} in 30 s.",
        FailureClass.TRANSIENT,
    ),
    ("KeyError", "map fields", "'field_{}'", FailureClass.UNCLASSIFIED),
    ("ConflictError", "save", "Row {} was changed by someone else.", FailureClass.CONFLICT),
]
_CAUSES = {
    (train, exception): cause_of(train, exception, junction, message.format(1))
    for train in _TRAINS
    for exception, junction, message, _ in _FAULTS
}
_STATES = (RunState.FAILED, RunState.COMPLETED, RunState.IN_PROGRESS)
_HOSTS = 5
_SPAN = timedelta(days=7)
_BATCH = 5_000


def seed(*, manifests: int, runs: int, dead_letters: int) -> None:
    if any(
        model.objects.exclude(train_name__in=ADMIN_TRAINS).exists() for model in (Manifest, Run)
    ):
        raise Refused("This database already has runs or manifests. Seed an empty one.")
    failed_runs = len(range(0, runs, len(_STATES)))
    if dead_letters > failed_runs and not manifests:
        raise Refused("A dead letter needs a manifest or a failed run. Give --manifests too.")
    seeder = _Seeder(_manifests(manifests), runs, dead_letters)
    for numbers in chunked(range(runs), _BATCH):
        with transaction.atomic():
            seeder.add_runs(numbers)
    for numbers in chunked(range(failed_runs, dead_letters), _BATCH):
        with transaction.atomic():
            seeder.add_letters_without_runs(numbers)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def _manifests(how_many: int) -> list[Manifest]:
    groups = {
        train: ManifestGroup.objects.get_or_create(name=train.partition(".")[0])[0].pk
        for train in _TRAINS[:how_many]
    }
    made = [
        Manifest(
            external_id=f"seed-{n}",
            train_name=train,
            input=_INPUTS[train],
            max_retries=3,
            group_id=groups[train],
        )
        for n, train in zip(range(how_many), cycle(_TRAINS))
    ]
    for chunk in chunked(made, _BATCH):
        many_rows.insert(chunk)
    return made


class _Seeder:
    def __init__(self, manifests: list[Manifest], runs: int, dead_letters: int) -> None:
        self._manifests, self._dead_letters = manifests, dead_letters
        self._now = timezone.now()
        self._gap = _SPAN / max(runs, 1)
        self._hosts = Host.objects.bulk_create(
            Host(
                name=f"seed-{n}",
                version=version("trax"),
                slots=8,
                trains=_TRAINS,
                started_at=self._now - _SPAN,
                heartbeat_at=self._now,
            )
            for n in range(_HOSTS if runs else 0)
        )

    def add_runs(self, numbers: list[int]) -> None:
        jobs = [self._job(n) for n in numbers]
        many_rows.insert(jobs)
        runs = [self._run(n, job) for n, job in zip(numbers, jobs, strict=True)]
        many_rows.insert(runs)
        letters = []
        for n, run in zip(numbers, runs, strict=True):
            if run.state == RunState.FAILED:
                turn, of_run = n // len(_STATES), {"run_id": run.pk, "created_at": run.ended_at}
                letters.append(_letter(turn, run.train_name, run.manifest_id, **of_run))
        many_rows.insert(letters)

    def add_letters_without_runs(self, turns: list[int]) -> None:
        owners = {turn: self._manifests[turn % len(self._manifests)] for turn in turns}
        many_rows.insert([_letter(turn, it.train_name, it.pk) for turn, it in owners.items()])

    def _job(self, n: int) -> Job:
        turn, state = n // len(_STATES), _STATES[n % len(_STATES)]
        at = self._now - _SPAN + self._gap * n
        train, manifest_id = _TRAINS[turn % len(_TRAINS)], None
        if self._manifests and state != RunState.IN_PROGRESS:  # of which a manifest has only one
            manifest = self._manifests[turn % len(self._manifests)]
            train, manifest_id = manifest.train_name, manifest.pk
        return Job(
            train_name=train,
            input=_INPUTS[train],
            max_retries=3,
            manifest_id=manifest_id,
            created_at=at,
            run_at=at,
        )

    def _run(self, n: int, job: Job) -> Run:
        turn, state = n // len(_STATES), _STATES[n % len(_STATES)]
        if state == RunState.FAILED and turn >= self._dead_letters:
            state = RunState.CANCELLED  # no job ends in a failure without a dead letter
        host = self._hosts[turn % _HOSTS]
        run = Run(
            job_id=job.pk,
            train_name=job.train_name,
            manifest_id=job.manifest_id,
            host_id=host.pk,
            host_name=host.name,
            state=state,
            started_at=job.run_at,
        )
        if state != RunState.IN_PROGRESS:
            run.ended_at = min(run.started_at + timedelta(seconds=2), self._now)
        if state == RunState.FAILED:
            run.failure_exception, run.failure_junction, message, run.failure_class = _fault(turn)
            run.failure_reason = message.format(turn)
        return run


def _letter(turn: int, train: str, manifest_id: int | None, **fields: Any) -> DeadLetter:
    exception, _, message, _ = _fault(turn)
    return DeadLetter(
        train_name=train,
        manifest_id=manifest_id,
        reason=f"{exception}: {message.format(turn)}",
        cause=_CAUSES[train, exception],
        retries_used=3,
        **fields,
    )


def _fault(turn: int) -> tuple[str, str, str, FailureClass]:
    return _FAULTS[turn % len(_FAULTS)]
