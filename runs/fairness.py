"""For a train with `fair_by`: within a lane, the values take turns.

Its jobs start only from the lane's parked twin, which is indexed by value. A node hops from value
to value there, and remembers the last that it served. The twin holds only entries that are due, so
no hop is spent on a value that has nothing to start. A job that is queued for now is born there.
Any other entry, such as a retry or a delayed job, is parked once it is due.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from manifests.trains.registry import definitions
from runs import keys
from runs.claims import Head
from runs.models import Lane, WaitingEntry
from trax.core.db import many_rows, sql


def is_fair(lane: Lane) -> bool:
    """A manifest has one entry at most, so the jobs of manifests take turns anyway."""
    definition = definitions.get(lane.train_name)
    return bool(definition and definition.options.fair_by and not lane.group_id)


def park_due(lane: Lane, due_by: datetime) -> int:
    """Work out the values of the lane's first due entries, and park them. Returns how many."""
    with sql.background_transaction():
        due = sql.lock(
            WaitingEntry.objects.in_lane(lane).filter(run_at__lte=due_by), skip_locked=True
        )
        jobs = dict(due.order_by("run_at", "pk").values_list("job", "pk")[: keys.PARKED_AT_ONCE])
        values = keys.from_inputs(definitions[lane.train_name].fair_value_of, jobs)
        of_entries = {pk: [values.get(job_id, "")] for job_id, pk in jobs.items()}
        many_rows.update_values(WaitingEntry, ["fair_value"], of_entries, is_parked=True)
    return len(jobs)


class Turns:
    """Where one node is in one lane's round of values."""

    def __init__(self) -> None:
        self.last_value = ""
        self._values: dict[int, str] = {}  # of the heads, by their ids

    def heads_from(self, rows: Sequence[Any]) -> list[Head]:
        """Order the rows of `fair_heads`: each value's first entry, then each one's second.

        They all get the age of the oldest. Otherwise a new value's job, at the front, would make
        the whole lane wait for the older jobs of other lanes.
        """
        laps, places = Counter[str](), []
        for turn, value, _, pk, key in sorted(rows):
            laps[value] += 1
            places.append((laps[value], turn, pk, key))
        self._values = {pk: value for _, value, _, pk, _ in rows}
        since = min((row[2] for row in rows), default="")
        return [(since, pk, key) for _, _, pk, key in sorted(places)]

    def go_past(self, head: Head) -> None:
        self.last_value = self._values.get(head[1], self.last_value)
