"""Dead letters, one by one."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.db.models.functions import Left

from deadletters.filters import DEAD_LETTERS
from deadletters.kinds import REQUEUE
from deadletters.models import DeadLetter, DeadLetterStatus
from operations.actors import Actor
from runs.filters import RUNS
from trax.console.base import cells
from trax.console.base.correction_pages import CorrectionPages
from trax.console.base.menu import Place, Section
from trax.console.pages.job_relatives import parent_of
from trax.jobs.export import DEAD_LETTERS_EXPORT


class DeadLetterPages(CorrectionPages):
    place = Place(Section.MORE, 1, "Dead letters")
    listing, export = DEAD_LETTERS, DEAD_LETTERS_EXPORT
    tabs_by, search_by = "status", "reason_contains"
    opens_on = DeadLetterStatus.AWAITING_INTERVENTION.label
    list_display = (
        "job_link",
        "letter",
        "status",
        "train_name",
        "known_as",
        "short_input",
        "why",
        "when",
    )
    correction, correction_name, correction_verb = REQUEUE, "correct", "Requeue with a correction"
    row_template = "deadletters/letter"

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        return super().fetch(rows.annotate(excerpt=Left("reason", cells.EXCERPT_LENGTH)), actor)

    def letter(self, letter: DeadLetter) -> str:
        return self.own_link(letter, "Letter")

    @admin.display(description="reason")
    def why(self, letter: Any) -> str:
        return cells.excerpt(letter.excerpt)

    def when(self, letter: DeadLetter) -> Any:
        return letter.created_at

    def row_context(self, row: DeadLetter, actor: Actor) -> dict[str, Any]:
        runs = RUNS.visible(actor).filter(pk=row.run_id)
        run = runs.first() if self.listing.shows_inputs_to(actor) else None
        parent = run and parent_of(run.job_id, actor)
        return super().row_context(row, actor) | {"run": run, "parent": parent}
