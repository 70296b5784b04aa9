"""Has jobs forget a step and all that followed it, for a requeue or a replay.

The redo is kept with the job's new entry, so that withdrawing the entry takes it back.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any, ClassVar

from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet, Subquery, Value
from pydantic import Field

from operations.actors import Actor
from operations.bulk.options import SHAPES_PLAN
from runs.actions import RunOptions
from runs.models import Checkpoint, CheckpointKind, Run, WaitingEntry
from runs.models.job import new_keys
from trax.core.db import many_rows, sql
from trax.core.text import counted
from trax.core.values import Name

_MOST_NAMED = 10
_NEW_KEY = "Each job gets a new idempotency key, so a service that it calls will act again."
_NEW_SIGNALS = (
    "A wait that is redone needs a new signal, and children are queued anew."
    " A canary passes a job once it waits, so it does not judge those children."
)


class RedoOptions(RunOptions):
    to_job: ClassVar[str] = "pk"  # leads from the kind's rows to their jobs

    redo: Name | None = Field(
        default=None,
        title="Redo from the step",
        description="Run this step again, and all that followed it, with a new idempotency key.",
        json_schema_extra=SHAPES_PLAN,
    )

    @property
    def forgets_all(self) -> bool:
        return False

    @property
    def never_reached(self) -> str:
        return f"Its job never reached the step “{self.redo}”."

    def allowed_rows(self, actor: Actor) -> Q:
        """Matches the rows whose jobs have stored the step, or last failed in it."""
        if not self.redo:
            return Q()
        job = OuterRef(self.to_job)
        failed = _last_runs().filter(job=job, failure_junction=self.redo)
        return Q(Exists(_starts(self).filter(job=job)) | Exists(failed))


def redo(entry_ids: Iterable[int], options: RedoOptions) -> None:
    """Apply the options to entries that the caller has just queued."""
    if not (options.redo or options.forgets_all):
        return
    entries = WaitingEntry.objects.filter(sql.AnyOf("pk", list(entry_ids)))
    firsts = entries.values_list("pk", _first_forgotten(options))
    redos = {pk: (first, key) for (pk, first), key in zip(firsts, new_keys(), strict=False)}
    many_rows.update_values(WaitingEntry, ["redoes_from", "other_key"], redos)
    WaitingEntry.objects.switch_redos(redos)


def describe_steps(chunks: Iterable[QuerySet[Any]], options: RedoOptions) -> list[str]:
    """Say which steps a plan keeps and which it runs again, and for how many jobs."""
    is_redo = bool(options.redo or options.forgets_all)
    if not (is_redo or Checkpoint.objects.of_flows().exists()):
        return []
    kept, redone, has_waits = Counter[str](), Counter[str](), False
    for rows in chunks:
        job_ids = set(rows.values_list(options.to_job, flat=True)) - {None}
        steps = Checkpoint.objects.of_flows().filter(sql.AnyOf("job", job_ids))
        if is_redo:
            named = _starts(options).filter(job=OuterRef("job"))
            is_forgotten = Exists(named.filter(pk__lte=OuterRef("pk")))
            forgotten = steps if options.forgets_all else steps.filter(is_forgotten)
            steps = steps.none() if options.forgets_all else steps.exclude(is_forgotten)
            if options.redo and job_ids:  # which a job that failed in it has not stored
                redone[options.redo] += len(job_ids)
            redone.update(_jobs_by_name(forgotten.exclude(name=options.redo)))
            redone.update(_unstored_failures(job_ids, forgotten, options))
            waits = forgotten.filter(kind__in=(CheckpointKind.SIGNAL, CheckpointKind.CHILDREN))
            has_waits = has_waits or waits.exists()
        kept.update(_jobs_by_name(steps))
    sentences = [
        kept and f"These steps are kept, and will not run again: {_listed(kept)}.",
        redone and f"These steps will run again: {_listed(redone)}.",
        is_redo and _NEW_KEY,
        has_waits and _NEW_SIGNALS,
    ]
    return [str(each) for each in sentences if each]


def kept_steps(run_id: int) -> str:
    """A sentence for whoever requeues one run, or "" if its job has stored no step."""
    if not (count := Checkpoint.objects.of_flows().filter(job__runs=run_id).count()):
        return ""
    return (
        f"It keeps {counted(count, 'stored step')}, which will not run again."
        " To redo a step of a completed job, replay the job."
    )


def _first_forgotten(options: RedoOptions) -> Subquery | Value:
    if options.forgets_all:
        return Value(0)
    named = _starts(options).filter(job=OuterRef("job"))
    return Subquery(named.order_by("pk").values("pk")[:1])


def _starts(options: RedoOptions) -> QuerySet[Checkpoint]:
    """The checkpoints that a redo can start from.

    A step whose error failed its run is already forgotten, but it still marks the place while a
    clean-up that followed it is kept.
    """
    followers = Checkpoint.objects.kept().filter(
        job=OuterRef("job"), run=OuterRef("run"), pk__gt=OuterRef("pk")
    )
    stands = Q(forgotten_by=None) | Q(Exists(followers), has_raised=True)
    return Checkpoint.objects.filter(stands, name=options.redo)


def _last_runs() -> QuerySet[Run]:
    later = Run.objects.filter(job=OuterRef("job"), pk__gt=OuterRef("pk"))
    return Run.objects.filter(~Exists(later))


def _unstored_failures(
    job_ids: Collection[int], forgotten: QuerySet[Checkpoint], options: RedoOptions
) -> dict[str, int]:
    """How many jobs failed in each other step. It also gets the new key, and may have taken effect
    under the old one, as a charge that timed out may have."""
    is_counted = Exists(forgotten.filter(job=OuterRef("job"), name=OuterRef("failure_junction")))
    failed = _last_runs().filter(sql.AnyOf("job", job_ids), ~is_counted)
    others = failed.exclude(failure_junction__in=("", options.redo or "")).order_by()
    return dict(others.values_list("failure_junction").annotate(Count("pk")))


def _jobs_by_name(steps: QuerySet[Checkpoint]) -> dict[str, int]:
    by_name = steps.values("name").annotate(jobs=Count("job", distinct=True), first=Min("pk"))
    return dict(by_name.order_by("first").values_list("name", "jobs"))


def _listed(jobs: Mapping[str, int]) -> str:
    commonest = Counter(jobs).most_common(_MOST_NAMED)
    named = ", ".join(f"“{name}” ({counted(count, 'job')})" for name, count in commonest)
    others = len(jobs) - len(commonest)
    return f"{named} and {counted(others, 'other')}" if others else named
