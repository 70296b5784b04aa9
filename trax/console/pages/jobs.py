"""The search for jobs."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from runs.models import Job
from trax.console.base import cells
from trax.console.base.menu import Place, Section
from trax.console.base.pages import Pages, View, render
from trax.console.base.requests import actor_of
from trax.console.pages.job_page import Jobs, job_page
from trax.jobs.lookup import READ_JOB_PERMISSIONS
from trax.jobs.search import search_jobs


class FindPages(Pages):
    place = Place(Section.JOBS, 4, "Find a job")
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
        return job_page(request, self.admin_site.get_model_admin(Job), pk)
