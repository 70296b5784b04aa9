"""The search for jobs."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from runs.models import Job
from trax.console.base import cells
from trax.console.base.pages import Pages, View, render
from trax.console.base.requests import actor_of
from trax.console.pages.job_page import job_page
from trax.jobs.lookup import READ_JOB_PERMISSIONS
from trax.jobs.search import Hit, search_jobs


class FindPages(Pages):
    """Its box is on every page, so it has no place in the menu. Its pages come under Jobs."""

    view_permissions = READ_JOB_PERMISSIONS

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | {"change": ("<int:pk>/change/", self.job_view)}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        actor, text = actor_of(request), request.GET.get("q", "").strip()
        actor.require(*READ_JOB_PERMISSIONS)
        found = search_jobs(text, actor) if text else None
        hits = [(hit, _what_matched(hit, text)) for hit in found.hits] if found else []
        if len(hits) == 1:
            [(hit, matched)] = hits
            messages.info(request, f"“{text}” matches only this job, by {matched}.")
            return redirect(cells.job_url(hit.job.id))
        context: dict[str, Any] = {"searched": text, "found": found, "hits": hits}
        named = Job.objects.with_given_ref().filter(pk__in=[hit.job.id for hit, _ in hits])
        context["with_given_ref"] = set(named.values_list("pk", flat=True))
        owner = self.admin_site.get_model_admin(Job)
        return render(request, owner, "jobs/search", title="Find a job", **context)

    def job_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        return job_page(request, self.admin_site.get_model_admin(Job), pk)


def _what_matched(hit: Hit, text: str) -> str:
    if hit.matched_by == "id" and int(text) != hit.job.id:
        return "the id of one of its queue entries"
    return "a value in its input" if hit.matched_by == "input" else f"its {hit.matched_by}"
