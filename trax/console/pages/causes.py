"""The dead letters that await, grouped by how they failed."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from deadletters.causes import commonest, commonest_messages
from deadletters.filters import DEAD_LETTERS
from deadletters.models import DeadLetter
from manifests.access import visible_trains
from operations.actors import Actor, permission
from trax.console.base.menu import Place, Section
from trax.console.base.pages import Pages, View, placeholder, render
from trax.console.base.requests import actor_of
from trax.console.pages.dead_letters import DeadLetterPages
from trax.core.errors import Refusal, Refused

Causes = placeholder("deadletters", "Causes")

_MOST_CAUSES, _MOST_MESSAGES = 100, 20


def causes_context(actor: Actor, take: int) -> dict[str, Any]:
    return _context(DEAD_LETTERS.visible(actor), actor, take)


def _context(letters: QuerySet[DeadLetter], actor: Actor, take: int) -> dict[str, Any]:
    causes = commonest(letters, take + 1)
    trains = dict(visible_trains(actor).values_list("name", "pk"))
    return {
        "causes": [(cause, trains.get(cause.train_name)) for cause in causes[:take]],
        "has_more_causes": len(causes) > take,
        "kinds": DeadLetterPages.buttons(actor),
    }


class CausePages(Pages):
    place = Place(Section.MAIN, 3, "Causes")
    view_permissions = (permission("view", DeadLetter),)

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | {"cause": ("<slug:cause>/", self.cause_view)}

    def cause_view(self, request: HttpRequest, cause: str) -> HttpResponse:
        self.require_view(request)
        actor = actor_of(request)
        letters = DEAD_LETTERS.visible(actor).filter(cause=cause)
        context = _context(letters, actor, take=1)
        if not context["causes"]:
            raise Refused("No dead letter awaits with this cause.", Refusal.NOT_FOUND)
        [(summary, _)] = context["causes"]
        messages = context["commonest_messages"] = commonest_messages(letters, _MOST_MESSAGES)
        context["others"] = max(0, summary.count - sum(each.count for each in messages))
        return render(request, self, "deadletters/cause", title=f"Cause {cause}", **context)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self.require_view(request)
        context = causes_context(actor_of(request), _MOST_CAUSES)
        return render(request, self, "deadletters/causes", title="Causes", **context)
