import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from manifests.models import Train
from runs.models import Run
from tests.support.factories import DeadLetterFactory, EntryFactory, RunFactory, UserFactory, many
from tests.trax.console.support import OVERVIEW, TRAINS, Console, links, listed, row_url, text, url


@pytest.fixture
def train(db):
    for minutes, seconds in [(5, 2), (3 * 60, 4), (3 * 24 * 60, 30)]:
        end = timezone.now() - timedelta(minutes=minutes)
        start = end - timedelta(seconds=seconds)
        many(RunFactory, 3, state="COMPLETED", started_at=start, ended_at=end)
    DeadLetterFactory.create_batch(2)
    many(EntryFactory, 7)
    RunFactory()
    RunFactory(state="FAILED", train_name="another")
    return Train.objects.create(name="test.succeeds")


def test_the_list_has_each_trains_figures(viewer, train):
    page = viewer.get(url(TRAINS))

    assert "7 1 2 25% 4 s 6 completed and 2 failed No online host knows" in text(page)
    assert "Failure rate p95 duration" in text(page)


def test_the_list_marks_dead_letters_and_a_high_failure_rate(viewer, train):
    marked = re.findall(r'"alarming">(?:<a .*?>)?([^<]*)', viewer.get(url(TRAINS)).text)
    assert marked == ["2"]

    Run.objects.filter(state="COMPLETED").update(state="FAILED")
    assert '"alarming">100%' in viewer.get(url(TRAINS)).text


def test_the_list_tells_of_a_limit_a_rate_and_a_restriction(db):
    limited = Train.objects.create(name="limited", max_active_jobs=1_200, rate="10/s")
    limited.restricted_to.add(Group.objects.create(name="Billing"))
    Train.objects.create(name="open")

    page = text(Console(UserFactory(is_superuser=True)).get(url(TRAINS)))

    assert "limited limit 1,200 · rate 10/s · restricted Active" in page
    assert "open Active" in page


@pytest.mark.parametrize(
    ("period", "completed", "p95"), [("hour", 3, "2 s"), ("day", 6, "4 s"), ("week", 9, "30 s")]
)
def test_a_trains_page_charts_each_period(viewer, train, period, completed, p95):
    page = viewer.get(row_url(train), {"period": period})

    assert f"{completed} completed 2 failed" in text(page)
    assert f"p95 {p95}" in text(page)
    assert any(point.title.startswith(f"p95 {p95} ") for point in page.context["durations"].points)


def test_each_bar_links_to_exactly_its_runs(viewer, train):
    bars = viewer.get(row_url(train), {"period": "week"}).context["throughput"].bars

    counts = [int(bar.title.split()[0]) for bar in bars]
    assert [len(listed(viewer.get(bar.url))) for bar in bars] == counts
    assert sum(counts) == 11


def test_the_overview_zooms_to_the_last_hour_and_stays_there(viewer, train):
    page = viewer.get(url(OVERVIEW, period="hour"))

    assert page.context["ended"] == {"COMPLETED": 3, "FAILED": 3}
    assert f'hx-get="{url(OVERVIEW, period="hour")}"' in page.text


def test_an_unknown_period_is_refused(viewer, train):
    page = viewer.get(row_url(train), {"period": "year"})

    assert (page.status_code, "Give hour, day or week." in text(page)) == (400, True)


def test_the_figures_need_the_permission_to_view_runs(train):
    console = Console(UserFactory(permissions=["manifests.view_train"]))

    for page in (console.get(url(TRAINS)), console.get(row_url(train))):
        assert (page.status_code, "completed" in text(page)) == (200, False)


def ran(count, minutes_ago, seconds, state="COMPLETED", train_name="test.succeeds"):
    end = timezone.now() - timedelta(minutes=minutes_ago)
    start = end - timedelta(seconds=seconds)
    many(RunFactory, count, state=state, train_name=train_name, started_at=start, ended_at=end)


def test_a_train_that_got_worse_is_marked_and_its_neighbour_is_not(viewer):
    worse = Train.objects.create(name="test.succeeds")
    Train.objects.create(name="always.slow")
    ran(20, 300, 0.2)
    for state in ("COMPLETED", "FAILED"):
        ran(5, 10, 5, state)
        ran(5, 10, 5, state, "always.slow")
        ran(5, 300, 5, state, "always.slow")

    page = text(viewer.get(url(TRAINS)))

    words = (
        "In the last hour, 50% failed (usually 0%) and the median run took 5 s (usually 200 ms)."
    )
    assert "always.slow Active" in page
    assert "test.succeeds Worse than usual" in page
    assert words in page
    assert words in text(viewer.get(row_url(worse)))


def test_a_few_failures_do_not_mark_a_train(viewer):
    Train.objects.create(name="test.succeeds")
    ran(20, 300, 0.01)
    ran(4, 10, 0.1)
    ran(2, 10, 0.1, "FAILED")

    assert "Worse than usual" not in text(viewer.get(url(TRAINS)))


@pytest.mark.parametrize(("period", "completed"), [("hour", 3), ("day", 6), ("week", 9)])
def test_the_list_has_the_figures_of_each_period(viewer, train, period, completed):
    page = viewer.get(url(TRAINS, period=period, name_contains="succ"))
    assert f"{completed} completed and 2 failed" in text(page)
    assert f"are of the last {period}." in text(page)
    assert url(TRAINS, period="hour", name_contains="succ") in links(page)
