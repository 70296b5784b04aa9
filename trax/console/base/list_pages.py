"""A list with a strict filter and keyset paging, and a page for each of its rows.

The stock change list counts every row, pages by offset and guesses at unknown parameters.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from http import HTTPStatus
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet, TextField
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.views.decorators.http import require_POST

from operations.actors import Actor
from operations.filters import Filter, FilterField
from operations.listings import Listing
from trax.console.base.cells import list_url, query_string, with_local_times
from trax.console.base.filter_forms import CURSOR, FilterForm, choices_of
from trax.console.base.pages import Pages, View, render
from trax.console.base.requests import actor_of
from trax.console.base.tables import Table, table_of
from trax.core.db.paging import Total, in_order, total_of
from trax.core.errors import Invalid, Refusal, Refused

PAGE_SIZE = 50
ALL_LABEL = "All"
_ALL = "all"  # the tab of every row, in a list that opens on another


class ListPages(Pages):
    """A filtered, paged list, and a page for each of its rows."""

    listing: Listing
    sort_by = ""  # a column to sort by, before the id
    is_descending = True
    tabs_by = ""  # a filter field with a few values, each of which gets a tab
    opens_on = ""  # the label of the tab that a URL with no query string shows, if not "All"
    search_by = ""  # a filter field that is always in view
    figures: tuple[str, ...] = ()  # the columns of numbers, which line up on the right
    own_links: tuple[str, ...] = ()  # any other column links to the row, if it comes first
    view_parameters: tuple[str, ...] = ()  # those of the query string that are not filters
    row_buttons: tuple[str, ...] = ()  # each posts to ID/NAME/, which the method NAME_view serves
    list_template = "list"
    row_template: str

    def visible(self, actor: Actor) -> QuerySet[Any]:
        return self.listing.visible(actor)

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        """Fetch a page of rows, deferring text fields. Override it to add what the columns need."""
        texts = [field.name for field in self.opts.concrete_fields if isinstance(field, TextField)]
        return list(rows.defer(*texts))

    def fetch_page(self, rows: QuerySet[Any], request: HttpRequest) -> list[Any]:
        """Override this instead if the columns depend on `view_parameters`."""
        return self.fetch(rows, actor_of(request))

    def rows_to_page(
        self, request: HttpRequest, rows: QuerySet[Any], conditions: Filter
    ) -> QuerySet[Any]:
        """The rows that match. It may leave out any that come after the next page's first."""
        return rows

    def aside(self, row: Any) -> str:
        """A few quiet words under a row's heading in the list."""
        return ""

    def suggestions(self, actor: Actor) -> Mapping[str, Sequence[str]]:
        """Values to offer, by filter field."""
        return {}

    def tabs(self) -> dict[str, dict[str, str]]:
        """Each tab's label, with the parameters that it sets. "All" comes before them."""
        choices = choices_of(self.listing.fields[self.tabs_by]) if self.tabs_by else []
        return {label: {self.tabs_by: value} for value, label in choices}

    def totals(
        self, count: Callable[[], Total], actor: Actor, conditions: Filter
    ) -> tuple[Total, dict[str, Total]]:
        """How many rows match, and how many each tab has, if the tabs show that."""
        return count(), {}

    def list_context(self, actor: Actor, conditions: Filter) -> dict[str, Any]:
        return {}

    def row_context(self, row: Any, actor: Actor) -> dict[str, Any]:
        return {}

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | {
            "changelist": ("", self._list_view),
            "change": ("<str:object_id>/change/", self.row_view),
            **{
                name: (f"<str:object_id>/{name}/", require_POST(getattr(self, f"{name}_view")))
                for name in self.row_buttons
            },
        }

    def _list_view(self, request: HttpRequest) -> HttpResponse:
        if self.opens_on and not request.GET:
            # Set here, so that the rows, the links, the export and "Select all" share one filter.
            opening = self.tabs()[self.opens_on]
            request.GET = QueryDict(query_string(opening).removeprefix("?"))
        return self.changelist_view(request)

    def url_of(self, conditions: Mapping[str, Any]) -> str:
        """The list with these conditions and no other."""
        everything = {self.tabs_by: _ALL} if self.opens_on else {}
        return list_url(self.model, **conditions or everything)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return self.visible(actor_of(request))

    def find(self, request: HttpRequest, object_id: str) -> Any:
        row = self.get_object(request, object_id)
        if row is None:
            raise Refused(f"There is no such {self.opts.verbose_name}.", Refusal.NOT_FOUND)
        return row

    def table(self, rows: QuerySet[Any], actor: Actor, columns: Sequence[str] = ()) -> Table:
        return table_of(self.fetch(rows, actor), self, columns)

    def filter_form(self, request: HttpRequest) -> FilterForm:
        actor, query = actor_of(request), request.GET.copy()
        if self.opens_on and query.getlist(self.tabs_by) == [_ALL]:
            del query[self.tabs_by]
        for name in self.view_parameters:
            query.pop(name, None)
        return FilterForm(self.listing, query, self.suggestions(actor))

    def matching(self, request: HttpRequest) -> QuerySet[Any]:
        """What the query string matches, for a download."""
        self.require_view(request)
        return self.get_queryset(request).filter(self.filter_form(request).for_list().matching())

    def row_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        self.require_view(request)
        return self.row_page(request, self.find(request, object_id))

    def row_page(self, request: HttpRequest, row: Any, **more: Any) -> HttpResponse:
        context = {"title": str(row), "row": row} | self.row_context(row, actor_of(request))
        return render(request, self, self.row_template, **context | more)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self.require_view(request)
        form = self.filter_form(request)
        context: dict[str, Any] = {"title": self.place.label, "form": form}
        context |= extra_context or {}
        # A filter by id alone is for links, and is not worth a panel.
        context["has_filters"] = bool(form.fields.keys() - {"ids", self.search_by})
        try:
            conditions = form.for_list()
            filled = {name: list(filter(str.strip, given)) for name, given in request.GET.lists()}
            if filled != dict(request.GET.lists()):
                return redirect(self._url_with(request, **filled | {CURSOR: []}))
            rows = self.get_queryset(request).filter(conditions.matching())
            page = self._page(request, self.rows_to_page(request, rows, conditions))
        except Refused as refused:
            form.show(refused)
            return render(request, self, "list", HTTPStatus.BAD_REQUEST, **context)
        tabs, given = self._tabs(request), conditions.conditions()
        in_tab = [name for label, _, is_on in tabs if is_on for name in self.tabs().get(label, ())]
        chips = [
            chip
            for field, value in given
            if field.name not in in_tab
            for chip in self._chips(request, field, value)
        ]
        total, tab_totals = self.totals(lambda: _count(rows, page), actor_of(request), conditions)
        context |= {"chips": chips, "search_by": self.search_by, "total": total}
        context["tabs"] = [(*tab, tab_totals.get(tab[0])) for tab in tabs]
        context |= {"is_filtered": bool(given), "all_url": self.url_of({})}
        context |= page | self.list_context(actor_of(request), conditions)
        return render(request, self, self.list_template, **context)

    def _page(self, request: HttpRequest, rows: QuerySet[Any]) -> dict[str, Any]:
        after = self.cursor(request)
        key = "-pk" if self.is_descending else "pk"
        ordered = in_order(rows, key, after=after, sort_by=self.sort_by)
        found = self.fetch_page(ordered[: PAGE_SIZE + 1], request)
        shown = found[:PAGE_SIZE]
        return {
            "table": table_of(shown, self),
            "first_url": after is not None and self._url_with(request),
            "next_url": found[PAGE_SIZE:]
            and self._url_with(request, **{CURSOR: str(shown[-1].pk)}),
        }

    def cursor(self, request: HttpRequest) -> Any:
        try:
            return self.opts.pk.to_python(request.GET.get(CURSOR) or None)
        except ValidationError:
            raise Invalid({CURSOR: "It is not an id."}) from None

    def _tabs(self, request: HttpRequest) -> list[tuple[str, str, bool]]:
        if not (tabs := self.tabs()):
            return []
        unset = {name: "" for tab in tabs.values() for name in tab}
        current = {name: request.GET.get(name, "").lower() for name in unset}
        current = {name: value for name, value in current.items() if value not in ("", _ALL)}
        return [
            (label, self._url_with(request, **unset | tab), tab == current)
            for label, tab in {ALL_LABEL: {}, **tabs}.items()
        ]

    def _chips(
        self, request: HttpRequest, field: FilterField, value: Any
    ) -> Iterator[tuple[str, str]]:
        """Each condition in words, with the URL of the list without it."""
        values = value if field.type is tuple else [value]
        for each in values:
            others = [other for other in values if other != each]
            yield (
                capfirst(with_local_times(field.in_words(each))),
                self._url_with(request, **{field.name: others}),
            )

    def _url_with(self, request: HttpRequest, /, **changes: str | list[str] | None) -> str:
        """Return the URL of this list's first page, with some parameters set or removed."""
        query = request.GET.copy()
        for name, value in {CURSOR: None, **changes}.items():
            query.setlist(name, [value] if value and isinstance(value, str) else list(value or ()))
        return f"{request.path}?{encoded}" if (encoded := query.urlencode()) else self.url_of({})


def _count(rows: QuerySet[Any], page: dict[str, Any]) -> Total:
    """A search that fits on one page has read the whole table, so this does not read it again."""
    if page["first_url"] or page["next_url"]:
        return total_of(rows, cap=True)
    return Total(len(page["table"].lines))
