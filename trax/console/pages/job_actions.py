"""Which buttons each tab of the Jobs list has.

Some act on the rows that jobs have in another list: their dead letters, or their queue entries.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet

from deadletters.models import AWAITING, DeadLetter
from operations.actors import Actor
from operations.bulk.kinds import Kind
from operations.filters import Filter
from runs.models import EntryStatus, QueueEntry
from runs.states import UNENDED, JobState
from trax.console.base.job_pages import JobPages
from trax.console.base.sites import model_admin_of
from trax.core.errors import Refused

_ACTS_ON = {
    "replay": (JobState.COMPLETED,),
    "signal": (*UNENDED, JobState.DEAD_LETTERED),
    "cancel_jobs": UNENDED,
}
_SHARED = {it: it for it in ("train_name", "manifest_id", "external_id", "input", "input_lacks")}


@dataclass(frozen=True)
class OtherList:
    model: type[Model]
    actions: tuple[str, ...]
    conditions: Mapping[str, Any]  # which match the row that a job in this state has there
    names: Mapping[str, str]  # the filters of jobs that mean the same there, with their names there

    @property
    def pages(self) -> JobPages:
        pages = model_admin_of(self.model)
        assert isinstance(pages, JobPages)
        return pages

    def buttons(self, actor: Actor) -> dict[str, Kind]:
        permitted = self.pages.buttons(actor)
        if not actor.can(*self.pages.listing.view_permissions):
            return {}
        return {name: permitted[name] for name in self.actions if name in permitted}

    def rows_of(self, chosen: Filter, jobs: QuerySet[Any]) -> Filter:
        """The filter for the rows of the chosen jobs. `jobs` are those that the user may see."""
        listing, given = self.pages.listing, chosen.as_json()
        given.pop("state", None)
        if "ids" in given:
            own = {f"{self.pages.export.to_job}__in": jobs.filter(chosen.matching()).values("pk")}
            rows = self.model._default_manager.filter(
                listing.filter.for_action(self.conditions).matching(), **own
            )
            if not (ids := list(rows.order_by("pk").values_list("pk", flat=True))):
                raise Refused(f"Those jobs have no {self.model._meta.verbose_name} left to act on.")
            return listing.filter.for_action({"ids": ids})
        for field, value in chosen.conditions():
            if field.name in given and field.name not in self.names:
                raise Refused(
                    f"This action cannot select jobs where {field.in_words(value)}."
                    " Tick the jobs, or remove that filter."
                )
        renamed = {self.names[name]: value for name, value in given.items()}
        return listing.filter.for_action({**self.conditions, **renamed})


def _queue(*, is_waiting: bool) -> OtherList:
    conditions = {"status": EntryStatus.QUEUED, "is_waiting": is_waiting}
    return OtherList(QueueEntry, ("edit",), conditions, _SHARED | {"queue": "queue"})


OTHER_LISTS: dict[str | None, OtherList] = {
    JobState.QUEUED: _queue(is_waiting=False),
    JobState.WAITING: _queue(is_waiting=True),
    JobState.DEAD_LETTERED: OtherList(
        DeadLetter,
        ("requeue", "correct", "acknowledge"),
        {"status": AWAITING},
        _SHARED | {"step": "failure_junction"},
    ),
}


def buttons_for(state: str | None, own: dict[str, Kind], actor: Actor) -> dict[str, Kind]:
    """Those that can act on a job in this state. `own` are the kinds of the Jobs list itself."""
    others = OTHER_LISTS[state].buttons(actor) if state in OTHER_LISTS else {}
    return others | {
        name: kind
        for name, kind in own.items()
        if not state or state in _ACTS_ON.get(name, JobState)
    }
