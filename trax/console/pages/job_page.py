"""The page of one job, with all its attempts."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode

from deadletters.models import DeadLetter
from manifests.access import visible_trains
from manifests.filters import MANIFESTS
from operations.actors import Actor, permission
from operations.bulk.kinds import Kind
from runs import models
from runs.claims import WaitReason
from runs.kinds import REPLAY, SIGNAL
from runs.models import EntryStatus, QueueEntry, RunState, WaitingEntry
from runs.signalling import Signal, read_payload
from runs.states import JobState
from trax.console.base import cells
from trax.console.base.action_pages import ActionPages
from trax.console.base.fields import input_field
from trax.console.base.pages import ModelAdmin, placeholder, render
from trax.console.base.planning_pages import options_url
from trax.console.base.requests import Form, actor_of
from trax.console.base.returning import with_back
from trax.console.base.sites import model_admin_of
from trax.console.pages.job_flow import flow_context
from trax.console.pages.job_relatives import parent_of
from trax.core.errors import Refusal, Refused
from trax.jobs.lookup import Job, jobs_by_id

Jobs = placeholder("trax", "Job")  # the search, under which a job has its address

_ATTEMPTS_A_PAGE = 50


class SignalForm(Form):
    name = forms.CharField(help_text="The name that the job gives to run.wait_for.")
    payload = input_field("What the wait returns, as JSON. A signal cannot be taken back.")

    def signal(self) -> Signal:
        values = self.read()
        return Signal.parse(values | {"payload": read_payload(values["payload"])})


def job_page(request: HttpRequest, owner: ModelAdmin, pk: int) -> HttpResponse:
    """`pk` is the id of any of the job's entries."""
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
        "parent": parent_of(latest.job_id, actor),
        "failure": failed[-1] if job.error else None,
        "result": job.runs[-1].output if job.state == JobState.COMPLETED else "",
        "attempts": list(enumerate(page, page.start_index())),
        "may_view_letters": actor.can(permission("view", DeadLetter)),
        "first_url": page.has_previous() and request.path,
        "next_url": page.has_next() and f"?page={page.next_page_number()}",
    }
    context |= flow_context(request, job) | _row_actions(job, actor)
    if "flow" in context:
        context |= _flow_actions(job, actor)
    return render(request, owner, "jobs/job", **context)


def _row_actions(job: Job, actor: Actor) -> dict[str, Any]:
    """Those of the row that the job has reached: its entry, its run or its dead letter."""
    entry: QueueEntry = job.entries[-1]
    row: Any = entry
    if entry.status != EntryStatus.QUEUED and job.runs:
        letter = job.dead_letter
        row = letter if letter and not letter.resolved_at else job.runs[-1]
    pages = model_admin_of(type(row))
    assert isinstance(pages, ActionPages)
    actions = pages.row_actions(row, actor)
    actions["act_url"] += "?" + urlencode({"next": cells.job_url(entry.job_id)})
    return actions


def _flow_actions(job: Job, actor: Actor) -> dict[str, Any]:
    job_id, context = job.entries[-1].job_id, dict[str, Any]()
    own = models.Job.objects.filter(pk=job_id)
    if _can_act(REPLAY, own, actor):
        # A plain requeue would keep every step, and so do nothing again.
        form_url = with_back(options_url(REPLAY, {"ids": [job_id]}), cells.job_url(job_id))
        context |= {"replay_url": form_url, "may_requeue": False}
    if _can_act(SIGNAL, own, actor):
        awaited = WaitingEntry.objects.suspended().filter(job=job_id, wait__kind=WaitReason.SIGNAL)
        initial = {"name": awaited.values_list("wait__name", flat=True).first()}
        context["signal_form"] = SignalForm(initial=initial, auto_id="signal_%s")
        context["signal_url"] = cells.page_url(models.Job, "signal", job_id)
    return context


def _can_act(kind: Kind, own: QuerySet[Any], actor: Actor) -> bool:
    if not actor.can(*kind.permissions):
        return False
    allowed = kind.options.of_operation({}).allowed_rows(actor)
    return own.filter(kind.changeable or Q(), allowed).exists()
