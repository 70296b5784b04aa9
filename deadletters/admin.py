"""Dead letters, one by one and by cause."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.db.models.functions import Left
from django.http import HttpRequest, HttpResponse

from deadletters.causes import commonest
from deadletters.filters import DEAD_LETTERS
from deadletters.models import DeadLetter
from manifests.access import visible_trains
from manifests.job_pages import JobPages
from operations.actors import Actor, permission
from operations.admin import cells
from operations.admin.acting import actor_of
from operations.admin.kinds import permitted_kinds
from operations.admin.menu import Place, Section
from operations.admin.pages import Pages, render
from operations.admin.placeholders import placeholder
from runs.filters import RUNS

_MOST_CAUSES = 100


@admin.register(DeadLetter)
class DeadLetterPages(JobPages):
    place = Place(Section.JOBS, 1, "Dead letters")
    listing = DEAD_LETTERS
    tabs_by, search_by = "status", "reason_contains"
    list_display = ("id", "status", "train_name", "why", "manifest_link", "when")
    row_template = "deadletters/letter"

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        return super().fetch(rows.annotate(excerpt=Left("reason", cells.EXCERPT_LENGTH)), actor)

    @admin.display(description="reason")
    def why(self, letter: Any) -> str:
        return cells.excerpt(letter.excerpt)

    def when(self, letter: DeadLetter) -> Any:
        return letter.created_at

    def row_context(self, row: DeadLetter, actor: Actor) -> dict[str, Any]:
        runs = RUNS.visible(actor).select_related("entry").filter(pk=row.run_id)
        run = runs.first() if actor.can(permission("view", RUNS.model)) else None
        return super().row_context(row, actor) | {"run": run}


def causes_context(actor: Actor, take: int) -> dict[str, Any]:
    causes = commonest(DEAD_LETTERS.visible(actor), take + 1)
    trains = dict(visible_trains(actor).values_list("name", "pk"))
    return {
        "causes": [(cause, trains.get(cause.train_name)) for cause in causes[:take]],
        "has_more_causes": len(causes) > take,
        "kinds": permitted_kinds(DeadLetter, actor),
    }


@admin.register(placeholder("deadletters", "Causes"))
class CausePages(Pages):
    place = Place(Section.NOW, 2, "Causes")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor_of(request).can(permission("view", DeadLetter))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self.require_view(request)
        context = causes_context(actor_of(request), _MOST_CAUSES)
        return render(request, self, "deadletters/causes", title="Causes", **context)
