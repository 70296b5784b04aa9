"""The dead letters that await, grouped by how they failed."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from deadletters.causes import commonest
from deadletters.filters import DEAD_LETTERS
from deadletters.models import DeadLetter
from manifests.access import visible_trains
from operations.actors import Actor, permission
from trax.console.base.action_pages import permitted_kinds
from trax.console.base.menu import Place, Section
from trax.console.base.pages import Pages, render
from trax.console.base.placeholders import placeholder
from trax.console.base.requests import actor_of

Causes = placeholder("deadletters", "Causes")

_MOST_CAUSES = 100


def causes_context(actor: Actor, take: int) -> dict[str, Any]:
    causes = commonest(DEAD_LETTERS.visible(actor), take + 1)
    trains = dict(visible_trains(actor).values_list("name", "pk"))
    return {
        "causes": [(cause, trains.get(cause.train_name)) for cause in causes[:take]],
        "has_more_causes": len(causes) > take,
        "kinds": permitted_kinds(DeadLetter, actor),
    }


class CausePages(Pages):
    place = Place(Section.NOW, 2, "Causes")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor_of(request).can(permission("view", DeadLetter))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self.require_view(request)
        context = causes_context(actor_of(request), _MOST_CAUSES)
        return render(request, self, "deadletters/causes", title="Causes", **context)
