"""Runs, with their steps, their other attempts and the dead letter that they left."""

from typing import Any, cast

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.db.models.functions import Left
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from deadletters.filters import DEAD_LETTERS
from operations.actors import Actor
from runs.filters import RUNS
from runs.models import QueueEntry, Run, RunState
from runs.redoing import kept_steps
from runs.waiting import FOR_A_SLOT
from trax.console.base import cells
from trax.console.base.job_pages import JobPages
from trax.console.base.menu import Place, Section
from trax.console.base.option_forms import ASK_AFRESH, OptionsForm, useful_options
from trax.console.base.requests import actor_of, console_action
from trax.console.base.sections import paged
from trax.console.pages.job_relatives import parent_of
from trax.console.pages.run_journal import journal_context, seconds_of, why_postponed
from trax.jobs.export import RUNS_EXPORT
from trax.jobs.requeue import REQUEUE_RUN_PERMISSIONS, requeue_run, why_not_requeued

_RELATIVES = 20
_OF_ATTEMPTS = ("id", "badge", "short_input", "failure", "started", "took")


class RunPages(JobPages):
    place = Place(Section.MORE, 2, "Runs")
    listing, export = RUNS, RUNS_EXPORT
    tabs_by, search_by = "train_state", "failure_reason_contains"
    list_display = (
        "job_link",
        "run",
        "badge",
        "train_name",
        "known_as",
        "short_input",
        "failure",
        "started",
        "took",
    )
    figures = ("took",)
    row_buttons = (*JobPages.row_buttons, "requeue")
    row_template = "runs/run"

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        excerpt = Left("failure_reason", cells.EXCERPT_LENGTH)
        return super().fetch(rows.annotate(excerpt=excerpt), actor)

    def run(self, run: Run) -> str:
        return self.own_link(run, "Run")

    @admin.display(description="state")
    def badge(self, run: Run) -> str:
        is_cancelling = run.is_active and run.cancel_requested
        return cells.badge("cancelling" if is_cancelling else run.state)

    def failure(self, run: Any) -> str:
        return cells.excerpt(": ".join(filter(None, (run.failure_exception, run.excerpt))))

    def started(self, run: Run) -> Any:
        return run.started_at

    def took(self, run: Run) -> str:
        return cells.NOTHING if run.state == RunState.PENDING else cells.duration(seconds_of(run))

    def row_page(self, request: HttpRequest, row: Run, **more: Any) -> HttpResponse:
        actor = actor_of(request)
        others = self.visible(actor).filter(job=row.job_id).exclude(pk=row.pk)
        attempts = paged(request, "attempts", others.order_by("-pk"), _RELATIVES)
        table = self.table(cast("QuerySet[Run]", attempts.page.object_list), actor, _OF_ATTEMPTS)
        more |= {"attempts": attempts, "attempts_table": table} | journal_context(request, row)
        return super().row_page(request, row, **more)

    def row_context(self, row: Run, actor: Actor) -> dict[str, Any]:
        runs = self.visible(actor).order_by("-pk")
        letter = DEAD_LETTERS.visible(actor).filter(run=row).only("status").first()
        return super().row_context(row, actor) | {
            "state": self.badge(row),
            "took": self.took(row),
            "why": FOR_A_SLOT if row.state == RunState.PENDING else None,
            "children": self.table(runs.filter(parent_id=row.pk)[:_RELATIVES], actor),
            "letter": letter,
            "parent": parent_of(row.job_id, actor),
            "why_postponed": row.state == RunState.POSTPONED and why_postponed(row),
        }

    def row_actions(self, row: Run, actor: Actor) -> dict[str, Any]:
        options = useful_options([ASK_AFRESH], [Run.objects.filter(pk=row.pk)])
        return super().row_actions(row, actor) | {
            "requeue_form": OptionsForm(options),
            "requeue_url": cells.page_url(Run, "requeue", row.pk),
            "may_requeue": actor.can(*REQUEUE_RUN_PERMISSIONS) and not why_not_requeued(row),
        }

    def requeue_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        with console_action(request, "run requeue") as record:
            run = self.find(request, object_id)
            record.details = {"id": run.pk}
            options = OptionsForm([ASK_AFRESH], request.POST).read()
            entry_id = requeue_run(run.pk, actor_of(request), **options)
            queued = f"The job of run {run.pk} is queued again. {kept_steps(run.pk)}"
            messages.success(request, queued.rstrip())
            return redirect(cells.page_url(QueueEntry, "change", entry_id))
        return redirect(cells.page_url(Run, "change", object_id))
