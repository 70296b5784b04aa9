"""The kind REPLAY, which runs completed jobs again."""

from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.lookups import Exact
from pydantic import Field

from manifests.access import MANIFEST_RESTRICTED, forbidden_manifests
from manifests.models import Manifest
from operations.bulk.options import SHAPES_PLAN
from operations.bulk.selection import Outcome, Selection
from runs import queueing
from runs.actions import as_triggered
from runs.models import Job, Run, WaitingEntry
from runs.redoing import RedoOptions, redo
from runs.states import JobState, state_of
from trax.core.db import sql
from trax.core.errors import Refused

REQUEUE_RUN_PERMISSIONS = ("runs.change_run", "runs.add_queueentry")

_manifest = OuterRef("manifest")
# A manifest has one job at a time, with its current input, so only its latest can be replayed.
_MANIFEST_IN_USE = Q(manifest__isnull=False) & Q(
    Exists(Job.objects.filter(manifest=_manifest, pk__gt=OuterRef("pk")))
    | Exists(WaitingEntry.objects.queued().filter(manifest=_manifest))
    | Exists(Run.objects.filter(manifest=_manifest, ended_at=None))
    | Exists(Manifest.objects.filter(pk=_manifest, dead_letters__status="AWAITING_INTERVENTION"))
)
REPLAYABLE = Q(Exact(state_of(), JobState.COMPLETED.value), ~_MANIFEST_IN_USE)

NEWER_JOB = "For {rows}, a newer job has the same key. The older input may overwrite its work."


def newer_job_of_key(job: str, key: str) -> Exists:
    """Whether the job and key in these columns have a later job that was not withdrawn."""
    newer = Job.objects.filter(
        ~Exists(WaitingEntry.objects.withdrawn().filter(pk=OuterRef("pk"))),
        train_name=OuterRef("train_name"),
        key=OuterRef(key),
        pk__gt=OuterRef(job),
        manifest=None,
    )
    return Exists(newer)


class ReplayOptions(RedoOptions):
    from_start: bool = Field(
        default=False,
        description="Run every step again, with a new idempotency key.",
        json_schema_extra=SHAPES_PLAN,
    )

    @property
    def forgets_all(self) -> bool:
        return self.from_start

    def check(self) -> None:
        if self.from_start == bool(self.redo):
            raise Refused("Give either a step to redo, or replay from the start.")


def replay(selection: Selection[ReplayOptions]) -> Outcome:
    options, outcome = selection.options, Outcome()
    manifests = queueing.lock_manifests(selection.rows.values_list("manifest", flat=True))
    forbidden = forbidden_manifests(manifests, selection.actor)
    # The jobs are locked first, so that two replays take turns and the second sees the first.
    list(sql.lock(selection.rows).values_list("pk"))
    rows = selection.rows.values_list("pk", flat=True)
    in_use = set(rows.filter(_MANIFEST_IN_USE))
    reached = set(rows.filter(options.allowed_rows(selection.actor)))
    last_run = Subquery(Run.objects.filter(job=OuterRef("pk")).order_by("-pk").values("pk")[:1])
    run_of, own_manifests = {}, {}
    for pk, manifest_id, state, run_id in rows.values_list("pk", "manifest", state_of(), last_run):
        if state != JobState.COMPLETED:
            outcome.failed[pk] = f"It is not completed, but {JobState(state).label.lower()}."
        elif manifest_id in forbidden:
            outcome.failed[pk] = MANIFEST_RESTRICTED
        elif pk in in_use:
            outcome.failed[pk] = "Its manifest has a newer job, or another that is not settled."
        elif pk not in reached:
            outcome.failed[pk] = options.never_reached
        else:
            run_of[pk] = run_id
            if manifest_id:
                own_manifests[manifest_id] = manifests[manifest_id]
    request = queueing.OperatorRequest.of(selection, ask_afresh=options.ask_afresh)
    entry_of = queueing.requeue_runs(list(run_of.values()), own_manifests, request)
    redo(entry_of.values(), options)
    outcome.changed = as_triggered({pk: entry_of[run_id] for pk, run_id in run_of.items()})
    return outcome
