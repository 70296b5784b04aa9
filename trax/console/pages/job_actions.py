"""Which buttons each tab of the Jobs list has.

Some act on the rows that jobs have in another list: their dead letters, or their queue entries.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from deadletters.models import AWAITING, DeadLetter
from operations.actors import Actor
from operations.bulk.kinds import Kind
from operations.filters import Filter
from runs.filters import JobFilter
from runs.models import EntryStatus, QueueEntry
from runs.states import UNENDED, JobState
from trax.console.base.job_pages import JobPages
from trax.console.base.sites import model_admin_of

_ACTS_ON = {
    "replay": (JobState.COMPLETED,),
    "signal": (*UNENDED, JobState.DEAD_LETTERED),
    "cancel_jobs": UNENDED,
}
_SAME_IN_EVERY_LIST = ("train_name", "manifest_id", "external_id")


@dataclass(frozen=True)
class OtherList:
    model: type[Model]
    actions: tuple[str, ...]
    conditions: Mapping[str, Any]  # which match the row that a job in this state has there
    implies_state: bool  # whether they match only such rows, which spares working out each state

    @property
    def pages(self) -> JobPages:
        pages = model_admin_of(self.model)
        assert isinstance(pages, JobPages)
        return pages

    def buttons(self, actor: Actor, jobs: Filter) -> dict[str, Kind]:
        if not actor.can(*self.pages.listing.view_permissions):
            return {}
        offered = self.pages.list_context(actor, self.rows_of(jobs))["kinds"]
        return {name: offered[name] for name in self.actions if name in offered}

    def rows_of(self, jobs: Filter) -> Filter:
        """The filter for the rows that these jobs have in the other list."""
        given = jobs.as_json()
        if self.implies_state:
            given.pop("state", None)
        same = {name: given.pop(name) for name in _SAME_IN_EVERY_LIST if name in given}
        rest = {"job": json.dumps(given)} if given else {}
        return self.pages.listing.filter.for_action({**self.conditions, **same, **rest})


# An entry that has expired stays queued until a node withdraws it.
_QUEUE = OtherList(QueueEntry, ("edit",), {"status": EntryStatus.QUEUED}, implies_state=False)
_LETTERS = OtherList(
    DeadLetter, ("requeue", "correct", "acknowledge"), {"status": AWAITING}, implies_state=True
)
OTHER_LISTS: dict[JobState | None, OtherList] = {
    JobState.QUEUED: _QUEUE,
    JobState.WAITING: _QUEUE,
    JobState.DEAD_LETTERED: _LETTERS,
}


def buttons_for(jobs: JobFilter, own: dict[str, Kind], actor: Actor) -> dict[str, Kind]:
    """Those that can act on a job in the tab's state. `own` are the kinds of the Jobs list."""
    state = jobs.state
    others = OTHER_LISTS[state].buttons(actor, jobs) if state in OTHER_LISTS else {}
    return others | {
        name: kind
        for name, kind in own.items()
        if not state or state in _ACTS_ON.get(name, JobState)
    }
