"""Jobs' checkpoints as the command and the APIs show them: masked, and without large results."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Case, F, QuerySet, When
from django.db.models.lookups import LessThanOrEqual

from runs.models import Checkpoint, Run, of_attempt
from trax.core.db.sizes import StoredBytes
from trax.core.db.sql import AnyOf
from trax.core.inputs.stored import Input

MAX_SHOWN_BYTES = 2_000  # of each result, since a job can have 10,000
SHOWN_RESULT = Case(When(LessThanOrEqual(StoredBytes("result"), MAX_SHOWN_BYTES), then=F("result")))


class ShownCheckpoint(NamedTuple):
    name: str
    result_json: str | None  # empty if it has no result, and null if that is too large
    run_id: int
    kind: str
    started_at: datetime
    ended_at: datetime | None
    children: int | None
    children_left: int | None

    @property
    def result(self) -> Any:
        return Input(self.result_json or "").masked()

    @property
    def is_result_left_out(self) -> bool:
        return self.result_json is None


def shown_rows() -> QuerySet[Checkpoint]:
    return Checkpoint.objects.kept().filter(replayed=False)


def read_checkpoints(job_ids: Collection[int]) -> dict[int, list[ShownCheckpoint]]:
    """Each job's checkpoints, in the order in which they were stored."""
    own = shown_rows().filter(AnyOf("job", job_ids)).order_by("pk")
    rows = list(own.values_list("job", "name", SHOWN_RESULT, *ShownCheckpoint._fields[2:]))
    runs = Run.objects.filter(AnyOf("pk", {row[3] for row in rows}))
    secrets = dict(runs.values_list("pk", of_attempt("secrets")))
    masking = cache(lambda text: Input(secrets=text))
    found = defaultdict(list)
    for job_id, name, result, run_id, *rest in rows:
        given = masking(secrets.get(run_id, ""))  # see `Checkpoint.masked_name` for why
        shown = result and given.scrub_json(result)
        found[job_id].append(ShownCheckpoint(given.scrub(name), shown, run_id, *rest))
    return found
