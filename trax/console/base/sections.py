"""Paging for one section of a row's page, which may have several."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


@dataclass(frozen=True)
class PagedSection:
    page: "Page[Any]"
    previous_url: str
    next_url: str


def paged(
    request: HttpRequest, name: str, rows: Any, size: int, *, around: int = 0
) -> PagedSection:
    """The page that the parameter `name` asks for, or else the one with the row at `around`."""
    page = Paginator(rows, size).get_page(request.GET.get(name) or around // size + 1)

    def url(number: int) -> str:
        if number not in page.paginator.page_range:
            return ""
        query = request.GET.copy()
        query[name] = str(number)
        return f"?{query.urlencode()}#{name}"

    return PagedSection(page, url(page.number - 1), url(page.number + 1))
