"""Jobs: a row for each, across all its attempts."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Left
from django.db.models.lookups import Exact
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from deadletters.models import DeadLetterStatus
from operations.actors import Actor
from operations.filters import Filter
from runs.filters import JOBS, JobFilter
from runs.job_search import may_be_in_state, with_facts
from runs.models import Job, Run
from runs.signalling import signal_job
from runs.states import JobState, state_of
from trax.console.base import cells
from trax.console.base.list_pages import ALL_LABEL, PAGE_SIZE
from trax.console.base.menu import Place, Section
from trax.console.base.planning_pages import PlanningPages
from trax.console.base.requests import actor_of, console_action
from trax.console.pages.job_actions import OTHER_LISTS, buttons_for
from trax.console.pages.job_page import SignalForm, job_page
from trax.core.db import sql
from trax.core.db.paging import COUNT_CAP, Total, in_order
from trax.jobs.export import JOBS_EXPORT
from trax.monitoring.job_states import count_by_state

_ACKNOWLEDGED = DeadLetterStatus.ACKNOWLEDGED
_LIKELY_JOBS = 1_000


class JobListPages(PlanningPages):
    place = Place(Section.MAIN, 1, "Jobs")
    listing, export = JOBS, JOBS_EXPORT
    view_permissions = JOBS.view_permissions
    tabs_by, search_by = "state", "train_name"
    list_display = (
        "job_link",
        "badge",
        "train_name",
        "known_as",
        "short_input",
        "at",
        "queued",
        "ended",
    )
    row_buttons = ("signal",)  # the job's page has its other buttons from its entry or its run
    list_template = "jobs/list"
    asks_first = ("replay", "signal")

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        last_run = Run.objects.filter(job=OuterRef("pk")).order_by("-pk")
        excerpt = last_run.values(text=Left("failure_reason", cells.EXCERPT_LENGTH))[:1]
        rows = with_facts(rows).annotate(
            excerpt=Subquery(excerpt),
            letter_status=Subquery(last_run.values("dead_letter__status")[:1]),
        )
        with sql.without_jit():
            return super().fetch(rows, actor)

    def rows_to_page(
        self, request: HttpRequest, rows: QuerySet[Any], conditions: Filter
    ) -> QuerySet[Any]:
        """PostgreSQL would work out every likely job's state before it sorted them."""
        assert isinstance(conditions, JobFilter)
        if not (state := conditions.state):
            return rows
        likely = self._in_any_state(actor_of(request), conditions).filter(may_be_in_state(state))
        newest = in_order(likely, "-pk", after=self.cursor(request)).values_list("pk", flat=True)
        with sql.without_jit():
            ids = list(newest[:_LIKELY_JOBS])
            found = Job.objects.filter(sql.AnyOf("pk", ids), Exact(state_of(), state.value))
            is_enough = len(ids) < _LIKELY_JOBS or found[PAGE_SIZE:].exists()
        return found if is_enough else rows

    def _in_any_state(self, actor: Actor, conditions: JobFilter) -> QuerySet[Job]:
        return self.visible(actor).filter(conditions.model_copy(update={"state": None}).matching())

    def totals(
        self, count: Callable[[], Total], actor: Actor, conditions: Filter
    ) -> tuple[Total, dict[str, Total]]:
        assert isinstance(conditions, JobFilter)
        in_all, by_state = count_by_state(self._in_any_state(actor, conditions))
        total = in_all
        if state := conditions.state:
            if by_state[state].is_capped and by_state[state].count < COUNT_CAP:
                # The count stopped early, but "Select all" has to know what it takes.
                by_state[state] = count()
            total = by_state[state]
        return total, {ALL_LABEL: in_all} | {it.label: each for it, each in by_state.items()}

    def list_context(self, actor: Actor, conditions: Filter) -> dict[str, Any]:
        assert isinstance(conditions, JobFilter)
        return {"kinds": buttons_for(conditions, self.buttons(actor), actor)}

    def press(self, request: HttpRequest, chosen: Callable[[], Filter]) -> HttpResponse:
        other = OTHER_LISTS.get(JOBS.fields["state"].read(request.GET.get("state", "")))
        if not (other and request.POST.get("action") in other.actions):
            return super().press(request, chosen)
        return other.pages.press(request, lambda: other.rows_of(chosen()))

    @admin.display(description="state")
    def badge(self, job: Any) -> str:
        if job.state == JobState.DEAD_LETTERED and job.letter_status == _ACKNOWLEDGED:
            return cells.badge(_ACKNOWLEDGED)
        return cells.badge(JobState(job.state))

    @admin.display(description="step or failure")
    def at(self, job: Any) -> str:
        if job.state == JobState.DEAD_LETTERED:
            return cells.excerpt(f"{job.step}: {job.excerpt}" if job.step else job.excerpt)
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
        return redirect(cells.job_url(job_id))
