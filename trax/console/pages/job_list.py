"""Jobs: a row for each, across all its attempts."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from operations.actors import Actor
from operations.filters import Filter
from runs.filters import JOBS
from runs.job_search import with_facts
from runs.signalling import signal_job
from runs.states import UNENDED, JobState
from trax.console.base import cells
from trax.console.base.menu import Place, Section
from trax.console.base.planning_pages import PlanningPages
from trax.console.base.requests import actor_of, console_action
from trax.console.pages.job_page import SignalForm, job_page, job_url
from trax.jobs.export import JOBS_EXPORT

_ACTS_ON = {
    "replay": (JobState.COMPLETED,),
    "signal": (*UNENDED, JobState.DEAD_LETTERED),
    "cancel_jobs": UNENDED,
}


class JobListPages(PlanningPages):
    place = Place(Section.JOBS, 0, "Jobs")
    listing, export = JOBS, JOBS_EXPORT
    view_permissions = JOBS.view_permissions
    tabs_by, search_by = "state", "train_name"
    list_display = ("id", "badge", "train_name", "known_as", "short_input", "at", "queued", "ended")
    row_buttons = ("signal",)  # the job's page has its other buttons from its entry or its run
    asks_first = ("replay", "signal")

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        return super().fetch(with_facts(rows), actor)

    def list_context(self, actor: Actor, conditions: Filter) -> dict[str, Any]:
        """A tab has only the buttons that can act on a job in its state."""
        state = conditions.as_json().get("state")
        offered = {
            name: kind
            for name, kind in self.buttons(actor).items()
            if not state or state in _ACTS_ON.get(name, JobState)
        }
        return {"kinds": offered}

    @admin.display(description="state")
    def badge(self, job: Any) -> str:
        return cells.badge(job.state)

    @admin.display(description="step")
    def at(self, job: Any) -> str:
        return cells.labelled("At", cells.name(job.step)) if job.step else ""

    def queued(self, job: Any) -> str:
        return cells.labelled("Queued", cells.ago(job.created_at))

    def ended(self, job: Any) -> str:
        return cells.labelled("Ended", cells.ago(job.ended_at)) if job.ended_at else ""

    def row_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        self.require_view(request)
        return job_page(request, self, self.find(request, object_id).pk)

    def signal_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        self.require_view(request)
        job_id = self.find(request, object_id).pk
        with console_action(request, "signal") as record:
            signal = SignalForm(request.POST).signal()
            record.details = {"id": job_id, "signal": signal.name}
            signal_job(job_id, signal, actor_of(request))
            messages.success(request, f"The signal “{signal.name}” is sent.")
        return redirect(job_url(job_id))
