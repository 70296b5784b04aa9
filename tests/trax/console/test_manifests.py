from datetime import timedelta

import pytest
from django.utils import timezone
from pydantic import BaseModel, SecretStr

from manifests.models import Manifest
from manifests.trains.options import TrainOptions
from manifests.trains.registry import Definition, definitions
from tests.support.factories import DeadLetterFactory, ManifestFactory
from tests.trax.console.support import MANIFESTS, last_audit, links, row_url, text, url

NEW = {"ref": "nightly", "train": "test.succeeds"}


def save(console, row=None, /, **changes):
    """Submit the form as it is shown, with some fields changed."""
    path = url(MANIFESTS, "edit", row) if row else url(MANIFESTS, "add")
    shown = {field.name: field.value() for field in console.get(path).context["form"]}
    values = {name: value for name, value in (shown | changes).items() if value is not None}
    return console.submit(path, **{name: v for name, v in values.items() if v is not False})


@pytest.fixture
def page_after_adding(operator):
    return save(operator, **NEW, schedule_type="CRON", cron="0 2 * * *", input='{"n": 7}')


def test_the_add_form_stores_a_manifest(page_after_adding):
    assert Manifest.objects.get().stored_input.masked()["n"] == 7
    assert last_audit() == ("console manifest add", "OK")


def test_a_manifest_shows_its_schedule_in_words_and_its_next_runs(page_after_adding):
    assert "At 02:00 every day (UTC)." in text(page_after_adding)
    assert text(page_after_adding).count("02:00:00 UTC") == 5


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"schedule_type": "CRON", "cron": "often"}, "cron", "Give five fields"),
        ({"schedule_type": "INTERVAL"}, "interval_seconds", "needs it"),
        ({"schedule_type": "DEPENDENT", "depends_on": "x"}, "depends_on", "No manifest"),
        ({"input": "{"}, "input", "not valid JSON"),
        ({"input": '{"m": 1}'}, "input", "m: There is no such field."),
        ({"priority": 999}, "priority", "100"),
    ],
)
def test_a_validation_error_is_shown_beside_its_field(operator, changes, field, words):
    assert words in save(operator, **NEW, **changes).context["form"].errors[field][0]
    assert not Manifest.objects.exists()
    assert last_audit() == ("console manifest add", "INVALID")


def test_a_new_kind_of_schedule_replaces_the_old(operator):
    manifest = ManifestFactory(schedule_type="CRON", cron="0 2 * * *")
    assert "Every minute." in text(
        save(operator, manifest, schedule_type="INTERVAL", interval_seconds=60)
    )
    assert "On demand." in text(save(operator, manifest, schedule_type="ON_DEMAND"))


def test_saving_an_untouched_form_changes_nothing(operator):
    fired = timezone.now().replace(microsecond=5) - timedelta(days=1)
    manifest = ManifestFactory(schedule_type="ONCE", run_at=fired, train_name="code.is.gone")
    assert "It was already like this." in text(save(operator, manifest))
    assert Manifest.objects.values_list("version", "next_run_at").get() == (1, None)


def test_a_stale_edit_is_refused(operator):
    manifest = ManifestFactory(version=2)
    assert "has changed since" in text(save(operator, manifest, version=1, priority=5))
    assert Manifest.objects.get().priority == 0


def test_a_stale_deletion_is_refused(operator):
    manifest = ManifestFactory(version=2)
    assert "has changed since" in text(
        operator.submit(url(MANIFESTS, "delete", manifest), version=1)
    )
    assert Manifest.objects.get() == manifest


def test_a_manifest_can_be_deleted(operator):
    operator.submit(url(MANIFESTS, "delete", ManifestFactory(version=2)), version=2)
    assert not Manifest.objects.exists()


class Feed(BaseModel):
    supplier: str
    token: SecretStr


def test_sending_the_mask_back_keeps_the_secret(operator, monkeypatch):
    def refresh(run, feed: Feed): ...

    monkeypatch.setitem(definitions, "feed", Definition("feed", refresh, TrainOptions()))
    save(operator, ref="feed", train="feed", input='{"supplier": "north", "token": "hunter2"}')
    page = operator.get(url(MANIFESTS, "edit", manifest := Manifest.objects.get()))
    assert "hunter2" not in page.text

    save(operator, manifest, input=page.context["form"]["input"].value().replace("north", "south"))
    assert Manifest.objects.get().stored_input.revealed() == {
        "supplier": "south",
        "token": "hunter2",
    }


def test_a_held_manifest_says_why(viewer):
    letter = DeadLetterFactory(manifest=ManifestFactory())
    page = viewer.get(row_url(letter.manifest))
    assert "Why it waits: It has a dead letter that awaits intervention." in text(page)


def test_a_manifest_links_to_its_recent_runs(viewer):
    letter = DeadLetterFactory(manifest=ManifestFactory())
    page = viewer.get(row_url(letter.manifest))
    assert row_url(letter.run) in links(page)


def test_a_viewer_cannot_add_edit_or_delete(viewer):
    manifest = ManifestFactory()
    assert viewer.get(url(MANIFESTS, "add")).status_code == 403
    for path in [url(MANIFESTS, "add"), *(url(MANIFESTS, p, manifest) for p in ("edit", "delete"))]:
        assert viewer.submit(path, version=1, **NEW).status_code == 403
        assert last_audit()[1] == "DENIED"


@pytest.fixture
def own_defaults(monkeypatch):
    options = TrainOptions(max_retries=7, priority=4)
    monkeypatch.setitem(definitions, "own", Definition("own", lambda run: None, options))


def test_a_new_manifest_takes_its_trains_defaults(operator, own_defaults):
    save(operator, ref="job", train="own")
    assert Manifest.objects.values_list("max_retries", "priority").get() == (7, 4)


@pytest.mark.parametrize(
    ("field", "column", "default"),
    [
        ("max_retries", "max_retries", 7),
        ("priority", "priority", 4),
        ("timeout_seconds", "timeout_seconds", None),
        ("timezone", "timezone", "UTC"),
        ("group", "group__name", "default"),
    ],
)
def test_clearing_a_field_restores_its_default(operator, own_defaults, field, column, default):
    own = {"max_retries": 0, "priority": 9, "timeout_seconds": 5, "timezone": "Asia/Tokyo"}
    save(operator, ref="job", train="own", group="night", **own)

    assert "Saved." in text(save(operator, Manifest.objects.get(), **{field: ""}))
    assert Manifest.objects.values_list(column, flat=True).get() == default


@pytest.mark.parametrize("priority", [1, 2, 3])
def test_adding_a_ref_that_exists_is_refused(operator, priority):
    save(operator, **NEW, priority=1)
    save(operator, Manifest.objects.get(), priority=2)

    assert "The ref already exists" in text(save(operator, **NEW, priority=priority))
    assert Manifest.objects.get().priority == 2


PAST = {"schedule_type": "ONCE", "run_at": "2020-01-01T00:00"}


@pytest.mark.parametrize("is_edit", [False, True])
def test_a_time_that_has_passed_is_saved_only_once_confirmed(operator, is_edit):
    row, values = (ManifestFactory(), PAST) if is_edit else (None, NEW | PAST)

    page = save(operator, row, **values)
    assert "This time has passed" in text(page)
    assert 'name="run_at_once"' in page.text
    assert not Manifest.objects.due(timezone.now()).exists()

    save(operator, row, **values, run_at_once="on")
    assert Manifest.objects.due(timezone.now()).exists()


def test_a_time_to_come_needs_no_confirmation(operator):
    assert "run_at_once" not in operator.get(url(MANIFESTS, "add")).text
    assert "Saved." in text(save(operator, **NEW, schedule_type="ONCE", run_at="2100-01-01T00:00"))


def test_next_runs_are_shown_in_the_crons_own_zone(operator):
    page = save(operator, **NEW, schedule_type="CRON", cron="0 9 * * *", timezone="Asia/Tokyo")
    assert text(page).count("09:00:00 JST") == 5


@pytest.fixture
def declared(db):
    return ManifestFactory(is_declared=True, schedule_type="CRON", cron="0 2 * * *")


def test_the_form_of_a_declared_manifest_offers_only_enabling(operator, declared):
    page = operator.get(url(MANIFESTS, "edit", declared))
    shown = [field for fields in page.context["form"].sections().values() for field in fields]
    assert [each.name for each in shown if not each.field.disabled] == ["enabled"]
    assert "Declared in code." in text(page)


def test_the_form_can_disable_a_declared_manifest(operator, declared):
    operator.submit(url(MANIFESTS, "edit", declared), version=1)
    stored = Manifest.objects.values_list("is_enabled", "cron", "hold_on_dead_letter")
    assert stored.get() == (False, "0 2 * * *", True)


def test_an_edit_from_before_the_declaration_is_refused(operator, declared):
    assert "change it in the code" in text(save(operator, declared, cron="0 3 * * *"))
    assert Manifest.objects.get().cron == "0 2 * * *"
