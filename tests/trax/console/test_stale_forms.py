"""A manifest that changes while its form is open."""

from datetime import UTC, datetime

import pytest
from django.db.models import F

from manifests.models import Manifest
from tests.support.factories import ManifestFactory
from tests.trax.console.support import MANIFESTS, text, url
from tests.trax.console.test_manifests import save


def press_save(console, page, **changes):
    """Post the page's form as a browser does."""
    form = page.context["form"]
    shown = {field.name: field.value() for field in form if not field.field.disabled} | changes
    posted = {
        name: "on" if value is True else str(value).replace("\n", "\r\n")
        for name, value in shown.items()
        if value is not None and value is not False
    }
    return console.submit(url(MANIFESTS, "edit", form.stored), **posted)


def stored(*columns):
    return Manifest.objects.values_list(*columns).get()


@pytest.fixture
def manifest(db):
    return ManifestFactory(schedule_type="CRON", cron="0 2 * * *")


@pytest.fixture
def opened(operator, manifest):
    return operator.get(url(MANIFESTS, "edit", manifest))


def test_it_shows_what_changed_and_then_saves_both_changes(operator, manifest, opened):
    save(operator, manifest, max_retries=4, enabled=False, input='{"n": 9}')

    again = press_save(operator, opened, priority=5, hold_on_dead_letter=False)

    assert "Retries 0 4 It stays" in text(again)
    assert "Enabled Yes No It stays" in text(again)
    assert [it.label for it in again.context["form"].differences] == ["Input", "Enabled", "Retries"]
    assert stored("priority") == (0,)
    assert "Saved." in text(press_save(operator, again))
    columns = ("priority", "hold_on_dead_letter", "max_retries", "is_enabled")
    assert stored(*columns) == (5, False, 4, False)
    assert Manifest.objects.get().stored_input.masked()["n"] == 9


def test_it_says_when_saving_would_replace_the_other_change(operator, manifest, opened):
    save(operator, manifest, group="<b>theirs</b>")

    again = press_save(operator, opened, group="mine")

    assert "&lt;b&gt;theirs" in again.text
    assert "<b>theirs" not in again.text
    assert "Yours replaces it: mine" in text(again)
    press_save(operator, again)
    assert stored("group__name") == ("mine",)


def test_a_second_change_is_shown_too(operator, manifest, opened):
    save(operator, manifest, max_retries=4)
    again = press_save(operator, opened, priority=5)
    save(operator, manifest, timeout_seconds=30)

    once_more = press_save(operator, again)

    assert [it.label for it in once_more.context["form"].differences] == ["Timeout in seconds"]
    press_save(operator, once_more)
    assert stored("priority", "max_retries", "timeout_seconds") == (5, 4, 30)


def test_an_edited_schedule_is_kept_whole(operator, manifest, opened):
    save(operator, manifest, schedule_type="INTERVAL", interval_seconds=60)

    press_save(operator, press_save(operator, opened, cron="0 3 * * *"))

    assert stored("schedule_type", "cron") == ("CRON", "0 3 * * *")


def test_a_time_that_nobody_edited_is_left_exactly_as_it_is(operator, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    fired = datetime(2020, 1, 2, 3, 4, 0, 5, tzinfo=UTC)
    manifest = ManifestFactory(schedule_type="ONCE", run_at=fired)
    opened = operator.get(url(MANIFESTS, "edit", manifest))
    Manifest.objects.update(version=2, max_retries=4)

    again = press_save(operator, opened, priority=5, run_at="2020-01-02T12:04")
    press_save(operator, again)

    assert stored("priority", "run_at") == (5, fired)


def test_a_declared_manifest_takes_the_codes_new_values(operator):
    manifest = ManifestFactory(is_declared=True)
    opened = operator.get(url(MANIFESTS, "edit", manifest))
    Manifest.objects.update(version=F("version") + 1, priority=7)

    press_save(operator, press_save(operator, opened, enabled=False))

    assert stored("priority", "is_enabled") == (7, False)


@pytest.mark.parametrize("opened_with", ["", "[", "[1]", '{"priority": []}'])
def test_a_page_that_lacks_its_old_values_can_go_on(operator, manifest, opened, opened_with):
    save(operator, manifest, max_retries=4)

    again = press_save(operator, opened, priority=5, opened_with=opened_with)

    assert "Yours replaces it: 0" in text(again)
    assert "Saved." in text(press_save(operator, again))
