"""The console names a field as its page does, and never as the API does."""

import pytest

from manifests.models import Train
from tests.trax.console.support import QUEUE, RUNS, TRAINS, text, url


@pytest.mark.parametrize(
    ("page", "values", "words"),
    [
        ("limit", {"max_active_jobs": 0}, "Most jobs at once: It must be from 1"),
        ("limit", {"max_active_jobs": "x"}, "Most jobs at once: Enter a whole number."),
        ("rate", {"rate": "fast"}, "Most starts: "),
        ("restrict", {"restricted_to": 0}, "Restricted to: Select a valid choice."),
    ],
)
def test_a_message_names_a_field_by_its_label(administrator, page, values, words):
    train = Train.objects.create(name="a.b")
    assert words in text(administrator.submit(url(TRAINS, page, train), **values))


def test_a_fault_between_two_fields_names_both_by_their_labels(operator):
    page = operator.submit(
        url(QUEUE, "add"), train="test.succeeds", delay=5, run_at="2100-01-01T00:00"
    )
    assert "Give “Delay in seconds” or “Run at”, not both." in text(page)


def test_an_error_page_names_a_field_in_words(viewer):
    page = viewer.get(url(RUNS, "export", started_after="yesterday"))
    assert "Started after: Enter a valid date/time." in text(page)


def test_an_unknown_filter_is_quoted_as_it_was_given(viewer):
    assert "no filter “train_nmae”." in text(viewer.get(url(RUNS, train_nmae="a")))
