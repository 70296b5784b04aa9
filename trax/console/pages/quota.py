from typing import Any

from django.contrib import admin
from django.db.models import QuerySet

from operations.actors import Actor
from operations.bulk.access import visible_quota_usage
from operations.conf import items_per_minute
from operations.filters import Filter
from operations.listings import Listing
from operations.models import QuotaUsage
from trax.console.base.list_pages import ListPages
from trax.console.base.menu import Place, Section


class QuotaPages(ListPages):
    place = Place(Section.SYSTEM, 3, "Quota usage")
    listing = Listing("quota", QuotaUsage)
    sort_by = "window_start"
    list_display = ("sender", "this_minute", "left", "in_all", "last_used")
    figures = ("this_minute", "left", "in_all")
    list_template = "quota/list"
    row_template = "quota/usage"

    def visible(self, actor: Actor) -> QuerySet[QuotaUsage]:
        return visible_quota_usage(actor)

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        return super().fetch(rows.select_related("user"), actor)

    @admin.display(description="user")
    def sender(self, usage: QuotaUsage) -> str:
        return usage.get_username() if usage.user_id is not None else f"{usage.username} (deleted)"

    @admin.display(description="left this minute")
    def left(self, usage: QuotaUsage) -> int:
        return max(0, items_per_minute() - usage.this_minute)

    def in_all(self, usage: QuotaUsage) -> int:
        return usage.total

    def last_used(self, usage: QuotaUsage) -> Any:
        return usage.window_start

    def list_context(self, actor: Actor, conditions: Filter) -> dict[str, Any]:
        return {"quota": items_per_minute()}

    def row_context(self, row: QuotaUsage, actor: Actor) -> dict[str, Any]:
        return {"quota": items_per_minute()}
