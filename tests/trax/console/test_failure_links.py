"""The pages that show a failure lead to the log of the run that failed."""

import pytest

from tests.support.factories import DeadLetterFactory
from tests.trax.console.support import JOBS, links, row_url, text, url


@pytest.fixture
def letter(db):
    return DeadLetterFactory(run__failure_reason="No answer.")


def test_a_dead_letter_and_its_job_link_to_the_log(viewer, letter):
    run = letter.run
    run.log_lines.create(number=1, slot=1, logged_at=run.started_at, level="INFO", message="Hi")

    for path in (row_url(letter), url(JOBS, "change", run.entry)):
        assert f"{row_url(run)}#log" in links(viewer.get(path))


def test_a_dead_letter_says_when_there_is_no_log(viewer, letter):
    assert f"Run {letter.run_id} has no log." in text(viewer.get(row_url(letter)))
