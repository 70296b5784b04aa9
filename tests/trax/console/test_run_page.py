import logging

import pytest

from runs.models import Run
from tests.support.factories import RunFactory
from tests.trax.console.support import links, row_url, text
from trax.testing import drain
from trax.trains import train

pytestmark = pytest.mark.django_db


def run_of(function, **options):
    train(name="it", **{"max_retries": 0} | options)(function).enqueue()
    return drain()[-1]


def every_page(console, run, section):
    path, pages = row_url(run), []
    query = f"?{section}=1"
    while query:
        pages.append(page := console.get(path + query.partition("#")[0]))
        query = page.context[section].next_url
        assert not query or query in links(page)
    return pages


def test_the_steps_are_paged_and_open_on_the_one_that_failed(viewer):
    def long(run):
        for number in range(1, 242):
            with run.junction(f"step {number}"):
                assert number < 241

    run = run_of(long)

    assert "step 241 Failed" in text(viewer.get(row_url(run)))
    assert [len(page.context["timeline"]) for page in every_page(viewer, run, "steps")] == [
        100,
        100,
        41,
    ]


def test_every_other_attempt_can_be_reached(viewer):
    run = run_of(lambda run: 1 / 0, max_retries=26)

    pages = every_page(viewer, run, "attempts")

    shown = [line.pk for page in pages for line in page.context["attempts_table"].lines]
    assert shown == list(Run.objects.order_by("-pk").values_list("pk", flat=True))[1:]
    assert "1 to 20 of 26 attempts" in text(pages[0])


def test_the_log_stays_text_and_says_what_it_left_out(viewer):
    def talks(run):
        for _ in range(503):
            logging.getLogger("shop").warning("<script>\x1b\u202e")

    page = viewer.get(row_url(run_of(talks)))

    assert page.text.count("&lt;script&gt;\\x1b\\u202e") == 500
    assert "3 lines left out. A run keeps its first 100 and its last 400." in text(page)


@pytest.mark.parametrize(
    ("done", "total", "shown"), [(40, 200, "40 of 200 20%"), (7, None, "7"), (0, 0, "0 of 0")]
)
def test_a_run_in_progress_shows_how_far_it_is(viewer, done, total, shown):
    run = RunFactory(progress_done=done, progress_total=total)

    assert f"Progress {shown} " in text(viewer.get(row_url(run)))
