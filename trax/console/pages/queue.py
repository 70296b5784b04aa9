"""Queue entries: those that wait, and those that have left."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from manifests.trains.options import PRIORITY_HELP
from operations.actors import Actor
from operations.models import BulkOperation
from runs.filters import QUEUE, RUNS
from runs.items import QUEUE_TRAINS
from runs.kinds import EDIT
from runs.models import CheckpointKind, EntryStatus, QueueEntry, Run
from runs.states import JobState
from runs.waiting import why_ids_wait
from trax.console.base import cells
from trax.console.base.correction_pages import CorrectionPages
from trax.console.base.fields import TRAINS_OWN, input_field, train_field
from trax.console.base.menu import Place, Section
from trax.console.base.pages import View, render
from trax.console.base.requests import Form, actor_of, console_action
from trax.console.base.widgets import MomentInput
from trax.console.pages.job_relatives import parent_of
from trax.core.values import JsonText
from trax.jobs.export import QUEUE_EXPORT
from trax.jobs.lookup import READ_JOB_PERMISSIONS
from trax.jobs.one_job import queue_one


class JobForm(Form):
    train = forms.ChoiceField()
    input = input_field("JSON. The train's page shows its schema.")
    ref = forms.CharField(
        required=False,
        empty_value=None,
        help_text="Your own id for the job. It is queued only once.",
    )
    queue = forms.CharField(required=False, empty_value=None, widget=forms.TextInput(TRAINS_OWN))
    priority = forms.IntegerField(
        required=False, help_text=PRIORITY_HELP, widget=forms.NumberInput(TRAINS_OWN)
    )
    delay = forms.FloatField(label="Delay in seconds", required=False)
    run_at = forms.DateTimeField(required=False, widget=MomentInput)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST or None, initial={"train": request.GET.get("train")})
        self.fields["train"] = train_field(actor_of(request))
        zone = timezone.get_current_timezone_name()
        self.fields["run_at"].help_text = f"In {zone}, in place of a delay."

    def item(self) -> dict[str, Any]:
        values = self.read()
        return values | {"input": JsonText.of(values["input"])}


class QueuePages(CorrectionPages):
    place = Place(Section.MORE, 3, "Queue")
    listing, export = QUEUE, QUEUE_EXPORT
    tabs_by, search_by = "status", "train_name"
    opens_on = EntryStatus.QUEUED.label
    list_display = (
        "job_link",
        "entry",
        "badge",
        "train_name",
        "known_as",
        "short_input",
        "priority",
        "due",
        "wait_or_run",
    )
    figures = ("priority",)
    correction, correction_name, correction_verb = EDIT, "edit", "Edit"
    list_template = "jobs/list"
    row_template = "runs/entry"

    def tabs(self) -> dict[str, dict[str, str]]:
        """The entry of a job that waits at a step is queued, but no figure counts it as such."""
        tabs = super().tabs()
        queued = tabs.pop(self.opens_on)
        return {
            self.opens_on: queued | {"is_waiting": "false"},
            "Waiting": queued | {"is_waiting": "true"},
            **tabs,
        }

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        entries = super().fetch(rows, actor)
        waits = why_ids_wait([entry.pk for entry in entries if entry.status == EntryStatus.QUEUED])
        for entry in entries:
            entry.wait = waits.get(entry.pk)
        return entries

    def entry(self, entry: QueueEntry) -> str:
        return self.own_link(entry, "Entry")

    @admin.display(description="status")
    def badge(self, entry: Any) -> str:
        if entry.wait and entry.wait.reason in CheckpointKind.values:
            return cells.badge(JobState.WAITING)
        return cells.badge(entry.status, entry.get_status_display())

    def due(self, entry: QueueEntry) -> str:
        return cells.labelled("Due", cells.ago(entry.run_at))

    @admin.display(description="why it waits, or its run")
    def wait_or_run(self, entry: Any) -> str:
        if entry.wait:
            return cells.short_wait(entry.wait, "later")
        return cells.labelled("Run", cells.link(Run, entry.run_id)) if entry.run_id else ""

    def row_context(self, row: Any, actor: Actor) -> dict[str, Any]:
        run = RUNS.visible(actor).filter(pk=row.run_id).only("state").first()
        row.wait = why_ids_wait([row.pk]).get(row.pk)
        # An entry keeps its operation's id after the operation has been pruned.
        has_operation = (
            row.operation_id and BulkOperation.objects.filter(pk=row.operation_id).exists()
        )
        return super().row_context(row, actor) | {
            "run": run,
            "why": row.wait,
            "state": self.badge(row),
            "has_operation": has_operation,
            "parent": parent_of(row.job_id, actor),
        }

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | {"add": ("add/", self.queue_view)}

    def queue_view(self, request: HttpRequest) -> HttpResponse:
        actor, form = actor_of(request), JobForm(request)
        if not form.is_bound:
            actor.require(*QUEUE_TRAINS.permissions)
        else:
            with console_action(request, "enqueue", form) as record:
                actor.require(*QUEUE_TRAINS.permissions)
                job_id, note = queue_one(form.item(), actor)
                record.details = {"id": job_id}
                level = messages.WARNING if note else messages.SUCCESS
                messages.add_message(request, level, note or f"Queued as job {job_id}.")
                if actor.can(*READ_JOB_PERMISSIONS):
                    return redirect(cells.job_url(job_id))
                return redirect(cells.page_url(QueueEntry, "change", job_id))
        return render(request, self, "runs/form", title="Queue a job", form=form)
