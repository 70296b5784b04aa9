"""The console names a field as its page does, and never as the API does."""

import pytest

from manifests.models import Train
from tests.trax.console.support import QUEUE, RUNS, TRAINS, links, text, url
from trax.console.base.cells import with_local_times


@pytest.mark.parametrize(
    ("page", "field", "value", "words"),
    [
        ("limit", "max_active_jobs", "0", "Most jobs at once It must be from 1"),
        ("limit", "max_active_jobs", "x", "Most jobs at once Enter a whole number."),
        ("rate", "rate", "fast", "Most starts Give"),
    ],
)
def test_a_refused_setting_stays_in_its_field_and_keeps_the_charts(
    operator, page, field, value, words
):
    train = Train.objects.create(name="a.b")
    path = url(TRAINS, page, train, period="week")
    assert f'action="{path}"' in operator.get(url(TRAINS, "change", train, period="week")).text

    refused = operator.submit(path, **{field: value})
    accepted = operator.submit(path, **{field: ""})

    assert words in text(refused)
    assert f'name="{field}" value="{value}"' in refused.text
    assert "hx-get" not in refused.text
    assert url(TRAINS, "change", train, period="hour") in links(refused)
    assert "The last week" in text(refused)
    assert "The last week" in text(accepted)


def test_a_message_names_a_field_by_its_label(administrator):
    path = url(TRAINS, "restrict", Train.objects.create(name="a.b"))
    assert "Restricted to: Select a valid" in text(administrator.submit(path, restricted_to=0))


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


def test_a_sentence_has_its_times_in_the_sites_zone_but_not_those_of_a_users_text(settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    assert with_local_times("“2027-01-01 10:00 UTC” is due at 2027-01-01 10:00:00 UTC.") == (
        "“2027-01-01 10:00 UTC” is due at 2027-01-01 19:00:00 JST."
    )
    assert with_local_times('"at 2027-01-01 10:00 UTC an…') == '"at 2027-01-01 10:00 UTC an…'
