"""Finds jobs by whatever a person has to hand: an id, a ref or a value of the input."""

from contextlib import suppress
from dataclasses import dataclass

from django.db.models import F, Q
from django.db.models.functions import Left

from manifests.access import train_scope
from operations.actors import Actor
from runs import models
from trax.core.db.sql import AnyOf
from trax.core.errors import Refused
from trax.core.inputs.paths import ANYWHERE, input_matches, parse_assignment
from trax.core.text import is_storable
from trax.jobs.lookup import READ_JOB_PERMISSIONS, Job, jobs_by_id, jobs_by_ref

MOST_HITS = 20
MAX_SEARCH = 500  # characters
INPUT_START = 2_000  # the characters of an input that a list reads, to show a line of it
_ID_DIGITS = 19


@dataclass(frozen=True)
class Hit:
    job: Job
    matched_by: str  # id, ref or input
    input_start: str


@dataclass(frozen=True)
class Found:
    hits: list[Hit]
    has_more: bool
    condition: str  # the search, as the `input` filter of a list takes it


def search_jobs(text: str, actor: Actor) -> Found:
    """The jobs with this id or ref, and then the newest whose input has this value.

    The text may be `PATH=VALUE`. It is also tried whole, since a value may contain a `=`.
    """
    actor.require(*READ_JOB_PERMISSIONS)
    text = text.strip()
    if not text or len(text) > MAX_SEARCH or not is_storable(text):
        raise Refused(f"Give an id, a ref or a value, as up to {MAX_SEARCH} characters of text.")
    conditions = _conditions(text)
    own_id = [int(text)] if text.isdecimal() and len(text) <= _ID_DIGITS else []
    ids = _newest_jobs_holding(conditions, actor)
    jobs = jobs_by_id([*own_id, *ids], actor)
    found: dict[int, tuple[Job, str]] = {}
    for matched_by, matches in {
        "id": map(jobs.get, own_id),
        "ref": jobs_by_ref([text], actor).values(),
        "input": map(jobs.get, ids),
    }.items():
        for job in filter(None, matches):
            found.setdefault(job.id, (job, matched_by))
    latest = AnyOf("pk", [job.entries[-1].pk for job, _ in found.values()])
    entries = models.QueueEntry.objects.filter(latest)
    starts = dict(entries.values_list("job", Left("input", INPUT_START)))
    hits = [Hit(job, by, starts.get(job.entries[-1].job_id, "")) for job, by in found.values()]
    return Found(hits[:MOST_HITS], max(len(hits), len(ids)) > MOST_HITS, conditions[0])


def _conditions(text: str) -> list[str]:
    anywhere = f"{ANYWHERE}={text}"
    with suppress(ValueError):
        path, value = parse_assignment(text)
        return [f"{'.'.join(path)}={value.strip()}", anywhere]
    return [anywhere]


def _newest_jobs_holding(conditions: list[str], actor: Actor) -> list[int]:
    """One more than can be shown. An attempt has an input of its own only if its job's was changed.

    Each table is read by itself, which is faster than through the view that joins them.
    """
    either = Q(*(input_matches(F("input"), [each]) for each in conditions), _connector=Q.OR)
    found: set[int] = set()
    for rows, job_id in [
        (models.Job.objects.all(), "pk"),
        (models.Run.objects.filter(input__isnull=False), "job_id"),
        (models.WaitingEntry.objects.withdrawn().filter(input__isnull=False), "job_id"),
    ]:
        ids = rows.filter(either, train_scope(actor)).values_list(job_id, flat=True).distinct()
        found.update(ids.order_by(f"-{job_id}")[: MOST_HITS + 1])
    return sorted(found, reverse=True)[: MOST_HITS + 1]
