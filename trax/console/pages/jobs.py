"""The search for jobs, and the page of one job with all its attempts."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode

from deadletters.models import DeadLetter
from manifests.access import visible_trains
from manifests.filters import MANIFESTS
from operations.actors import Actor, permission
from runs.models import EntryStatus, QueueEntry, RunState
from runs.states import JobState
from trax.console.base import cells
from trax.console.base.action_pages import ActionPages
from trax.console.base.menu import Place, Section
from trax.console.base.pages import Pages, View, placeholder, render
from trax.console.base.requests import actor_of
from trax.console.pages.job_flow import flow_context
from trax.console.pages.job_relatives import parent_of
from trax.core.errors import Refusal, Refused
from trax.jobs.lookup import READ_JOB_PERMISSIONS, Job, jobs_by_id
from trax.jobs.search import search_jobs

Jobs = placeholder("trax", "Job")

_ATTEMPTS_A_PAGE = 50


class FindPages(Pages):
    place = Place(Section.JOBS, 0, "Find a job")
    view_permissions = READ_JOB_PERMISSIONS

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | {"change": ("<int:pk>/change/", self.job_view)}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        actor, text = actor_of(request), request.GET.get("q", "").strip()
        actor.require(*READ_JOB_PERMISSIONS)
        found = search_jobs(text, actor) if text else None
        if found and len(found.hits) == 1:
            return redirect(cells.page_url(Jobs, "change", found.hits[0].job.id))
        title = self.place.label
        return render(request, self, "jobs/search", title=title, searched=text, found=found)

    def job_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        actor = actor_of(request)
        if (job := jobs_by_id([pk], actor).get(pk)) is None:
            raise Refused("There is no such job.", Refusal.NOT_FOUND)
        page = Paginator(job.entries, _ATTEMPTS_A_PAGE).get_page(request.GET.get("page"))
        failed = [run for run in job.runs if run.state == RunState.FAILED]
        latest = job.entries[-1]
        context: dict[str, Any] = {
            "title": f"Job {job.id}",
            "state": cells.badge(job.state),
            "job": job,
            "row": latest,
            "ref": job.ref,
            "train": visible_trains(actor).filter(name=job.train).first(),
            "manifest": MANIFESTS.visible(actor).filter(pk=latest.manifest_id).first(),
            "failure": failed[-1] if job.error else None,
            "result": job.runs[-1].output if job.state == JobState.COMPLETED else "",
            "attempts": list(enumerate(page, page.start_index())),
            "may_view_letters": actor.can(permission("view", DeadLetter)),
            "first_url": page.has_previous() and request.path,
            "next_url": page.has_next() and f"?page={page.next_page_number()}",
        }
        context |= flow_context(request, job) | {"parent": parent_of(job.id, actor)}
        return render(request, self, "jobs/job", **context | self._actions(job, actor))

    def _actions(self, job: Job, actor: Actor) -> dict[str, Any]:
        """Those of the row that the job has reached: its entry, its run or its dead letter."""
        entry: QueueEntry = job.entries[-1]
        row: Any = entry
        if entry.status != EntryStatus.QUEUED and job.runs:
            letter = job.dead_letter
            row = letter if letter and not letter.resolved_at else job.runs[-1]
        pages = self.admin_site.get_model_admin(type(row))
        assert isinstance(pages, ActionPages)
        actions = pages.row_actions(row, actor)
        actions["act_url"] += "?" + urlencode({"next": cells.page_url(Jobs, "change", job.id)})
        return actions
