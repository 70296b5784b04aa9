"""Reads manifests, runs and jobs, many at a time."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, get_args

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.http import HttpResponse, JsonResponse
from pydantic import BaseModel

from manifests.filters import MANIFESTS
from operations.actors import Actor
from operations.batches.writes import Malformed
from runs.filters import RUNS
from runs.models import Run, of_attempt
from runs.refs import job_ids_by_ref
from trax.api.requests import read_json
from trax.api.v1 import shapes
from trax.api.v1.endpoints import Call, Method
from trax.core.db.sizes import StoredBytes, require_answer_fits
from trax.core.db.sql import AnyOf
from trax.core.errors import Invalid
from trax.jobs.lookup import jobs_by_id, jobs_by_ref

# Given ids or refs, returns the rows of each one that has any.
Finder = Callable[[Sequence[Any], Actor], Mapping[Any, Sequence[Any]]]
_RUN_SIZE = StoredBytes("failure_reason")


def _routes(
    name: str, summary: str, shape: type[BaseModel], **finders: Finder
) -> dict[str, dict[str, Method]]:
    """`finders` has `ids`, and may have `refs`."""
    takes_refs = "refs" in finders
    query = shapes.IdsOrRefsQuery if takes_refs else shapes.IdsQuery
    lookup = shapes.IdsOrRefsLookup if takes_refs else shapes.Lookup
    [row_shape] = get_args(shape.model_fields["data"].annotation)

    def describe(value: object) -> object:
        """Parse one row at a time, as it is encoded: parsed JSON is many times its text's size."""
        if isinstance(value, datetime):
            return DjangoJSONEncoder().default(value)
        return row_shape.model_validate(value).model_dump()

    def read(call: Call, body: dict[str, Any]) -> HttpResponse:
        try:
            given = lookup.parse(body).model_dump(exclude_none=True)
        except Invalid as error:
            raise Malformed(str(error)) from None
        if len(given) != 1:
            raise Malformed("Give either `ids` or `refs`.")
        [(by, values)] = given.items()
        wanted = list(dict.fromkeys(values))
        found = finders[by](wanted, call.actor)
        data = [row for each in wanted for row in found.get(each, ())]
        missing = [each for each in wanted if each not in found]
        return JsonResponse(
            {"data": data, "missing": missing}, json_dumps_params={"default": describe}
        )

    def from_query(call: Call) -> HttpResponse:
        body = {by: text.split(",") for by, text in call.query if text is not None}
        if "ids" in body:
            body["ids"] = list(map(int, body["ids"]))
        return read(call, body)

    def from_body(call: Call) -> HttpResponse:
        return read(call, read_json(call.request))

    return {
        name: {"GET": Method(summary, from_query, shape, query)},
        f"{name}/lookup": {
            "POST": Method(f"{summary}, for a long list", from_body, shape, body=lookup)
        },
    }


def _by_id(rows: Callable[[Actor], QuerySet[Any]], size: StoredBytes) -> Finder:
    def find(ids: Sequence[int], actor: Actor) -> dict[int, list[Any]]:
        readable = rows(actor)
        require_answer_fits(ids, (readable, "pk", size))
        return {row.pk: [row] for row in readable.filter(AnyOf("pk", ids))}

    return find


def _one_each(find: Callable[..., Mapping[Any, Any]]) -> Finder:
    return lambda values, actor: {
        value: [row] for value, row in find(values, actor, with_values=True).items()
    }


def _manifests(actor: Actor) -> Any:
    visible = MANIFESTS.readable(actor)
    parent = visible.filter(pk=OuterRef("depends_on")).values("external_id")
    shown = visible.select_related("group").defer("secrets", "fields_set")
    return shown.annotate(parent_ref=Subquery(parent))


def _runs(actor: Actor) -> Any:
    return (
        RUNS.readable(actor)
        .defer(*Run.LARGE)
        .annotate(
            entry_ref=of_attempt("external_id"),
            queue_name=of_attempt("queue"),
            job_ref=F("job__external_id"),
        )
    )


def _runs_by_ref(refs: Sequence[str], actor: Actor) -> dict[str, list[Any]]:
    runs, by_job, job_ids = _runs(actor), defaultdict(list), job_ids_by_ref(refs)
    require_answer_fits(job_ids.values(), (runs, "job", _RUN_SIZE))
    for run in runs.filter(AnyOf("job", job_ids.values())).order_by("pk"):
        by_job[run.job_id].append(run)
    return {ref: by_job[pk] for ref, pk in job_ids.items() if pk in by_job}


READS = {
    **_routes(
        "manifests",
        "Read manifests by id",
        shapes.Manifests,
        ids=_by_id(_manifests, StoredBytes("input")),
    ),
    **_routes(
        "jobs",
        "Read jobs by the ids that queueing returned, or by ref",
        shapes.Jobs,
        ids=_one_each(jobs_by_id),
        refs=_one_each(jobs_by_ref),
    ),
    **_routes(
        "runs",
        "Read runs by their own ids (not those that queueing returned), or by their job's ref",
        shapes.Runs,
        ids=_by_id(_runs, _RUN_SIZE),
        refs=_runs_by_ref,
    ),
}
