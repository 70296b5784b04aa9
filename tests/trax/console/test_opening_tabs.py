"""Dead letters open on those that await, and the queue on those that are queued."""

from typing import NamedTuple

import pytest

from tests.support.factories import DeadLetterFactory, EntryFactory
from tests.trax.console.support import LETTERS, QUEUE, links, listed, text, url
from trax.console.base import list_pages


class Rows(NamedTuple):
    name: str
    action: str
    closed: int
    open: int


@pytest.fixture(params=[LETTERS, QUEUE])
def rows(request, db):
    factory, status, action = {
        LETTERS: (DeadLetterFactory, "ACKNOWLEDGED", "acknowledge"),
        QUEUE: (EntryFactory, "DISPATCHED", "withdraw"),
    }[request.param]
    closed = factory(status=status, train_name="a.b")
    return Rows(request.param, action, closed.pk, factory(train_name="a.b").pk)


def tab(page, label):
    return next(path for name, path, *_ in page.context["tabs"] if name == label)


def current_tabs(page):
    return [label for label, _, is_current, _ in page.context["tabs"] if is_current]


def test_a_list_opens_on_the_rows_that_wait(viewer, rows):
    page = viewer.get(url(rows.name))
    assert listed(page) == [rows.open]
    assert current_tabs(page) in (["Awaiting"], ["Queued"])


def test_the_all_tab_shows_every_row(viewer, rows):
    page = viewer.get(tab(viewer.get(url(rows.name)), "All"))
    assert (listed(page), current_tabs(page)) == ([rows.open, rows.closed], ["All"])


def test_a_link_with_its_own_filter_gets_no_other(viewer, rows):
    page = viewer.get(url(rows.name, train_name="a.b"))
    assert (listed(page), current_tabs(page)) == ([rows.open, rows.closed], ["All"])


def test_removing_the_last_filter_stays_on_all(viewer, rows):
    [(_, without_it)] = viewer.get(url(rows.name, train_name="a.b")).context["chips"]
    blank_form = url(rows.name, status="", train_name="")
    for path in (without_it, blank_form):
        assert listed(viewer.get(path, follow=True)) == [rows.open, rows.closed]


def test_paging_stays_on_all(viewer, rows, monkeypatch):
    monkeypatch.setattr(list_pages, "PAGE_SIZE", 1)
    second = viewer.get(viewer.get(url(rows.name, status="all")).context["next_url"])
    assert listed(second) == [rows.closed]
    assert current_tabs(viewer.get(second.context["first_url"])) == ["All"]


@pytest.mark.parametrize(("query", "count"), [({}, 1), ({"status": "all"}, 2)])
def test_select_all_plans_what_is_shown(operator, rows, query, count):
    assert operator.plan(rows.name, rows.action, **query).context["row"].total == count


@pytest.mark.parametrize(("query", "count"), [({}, 1), ({"status": "all"}, 2)])
def test_a_correction_takes_what_is_shown_and_leads_back_to_it(operator, rows, query, count):
    form = operator.plan(rows.name, "edit" if rows.name == QUEUE else "correct", **query)
    assert form.context["total"].count == count
    assert len(listed(operator.get(form.context["back_url"]))) == count


@pytest.mark.parametrize(("query", "count"), [({}, 1), ({"status": "all"}, 2)])
def test_an_export_holds_what_is_shown(viewer, rows, query, count):
    export = next(path for path in links(viewer.get(url(rows.name, **query))) if "export" in path)
    assert len(viewer.get(export).getvalue().splitlines()) == 1 + count


def test_an_empty_tab_leads_to_all(viewer):
    letter = DeadLetterFactory(status="ACKNOWLEDGED")
    page = viewer.get(url(LETTERS))
    assert "Nothing matches. Show all dead letters." in text(page)
    assert listed(viewer.get(links(page)[-1])) == [letter.pk]
