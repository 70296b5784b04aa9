"""The console's own navigation, from the places that its pages declare."""

from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from django.contrib.admin import AdminSite
from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group
from django.db.models import Model
from django.http import HttpRequest

from trax.console.base.cells import list_url


class Section(IntEnum):
    """The parts of the menu, from the top. All but the first are folded under their names."""

    MAIN = 1
    MORE = 2
    SYSTEM = 3


class Place(NamedTuple):
    """Where a page is in the menu. Within a section, a lower position comes first."""

    section: Section
    position: int
    label: str


@dataclass(frozen=True)
class Item:
    label: str
    url: str
    is_current: bool


@dataclass(frozen=True)
class Part:
    section: Section
    items: list[Item]

    @property
    def is_folded(self) -> bool:
        return self.section is not Section.MAIN

    @property
    def current(self) -> Item | None:
        return next((item for item in self.items if item.is_current), None)


def menu(request: HttpRequest, site: AdminSite, current: type[Model] | None) -> list[Part]:
    """The pages that the user may open, by section."""
    accounts = {
        get_user_model(): Place(Section.SYSTEM, 10, "Users"),
        Group: Place(Section.SYSTEM, 11, "User groups"),
    }
    placed = {
        place: each
        for model, each in site._registry.items()
        if isinstance(place := getattr(each, "place", accounts.get(model)), Place)
    }
    sections = defaultdict(list)
    for place, each in sorted(placed.items()):
        if each.has_view_permission(request):
            item = Item(place.label, list_url(each.model), each.model is current)
            sections[place.section].append(item)
    return [Part(section, items) for section, items in sections.items()]
