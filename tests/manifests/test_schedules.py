"""When a manifest is next due, and which schedules are refused."""

import re
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise, takewhile
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, strategies

from manifests.models import Manifest
from manifests.schedules import Recurrence, check_cron
from tests.support.jobs import manifest
from trax.core.errors import Invalid

NEW_YORK = ZoneInfo("America/New_York")
MINUTE = timedelta(minutes=1)


def fired_in_new_york(cron, day):
    """The local times at which a scheduler that polls every minute finds it due."""
    now = datetime.fromisoformat(f"{day}T00:00").replace(tzinfo=NEW_YORK).astimezone(UTC)
    job = Manifest(cron=cron, timezone=NEW_YORK.key)
    job.skip_missed_slots(now - MINUTE)
    fired = []
    while (local := now.astimezone(NEW_YORK)).date().isoformat() == day:
        if job.next_run_at <= now:
            fired.append(f"{local:%H:%M %Z}")
            job.skip_missed_slots(now)
        now += MINUTE
    return fired


def test_a_time_that_spring_skips_fires_once_when_the_gap_ends():
    assert fired_in_new_york("30 2 * * *", "2026-03-08") == ["03:00 EDT"]


def test_a_time_that_autumn_repeats_fires_once():
    assert fired_in_new_york("30 1 * * *", "2026-11-01") == ["01:30 EDT"]


@pytest.mark.parametrize(
    ("cron", "day", "times"),
    [
        ("0,30 2 * * *", "2026-03-08", ["03:00 EDT"]),
        ("0,30 1 * * *", "2026-11-01", ["01:00 EDT", "01:30 EDT"]),
        ("*/30 2 * * *", "2026-03-08", []),
        ("*/30 1 * * *", "2026-11-01", ["01:00 EDT", "01:30 EDT", "01:00 EST", "01:30 EST"]),
    ],
)
def test_only_a_time_that_starts_with_a_star_follows_a_change_of_the_clocks(cron, day, times):
    assert fired_in_new_york(cron, day) == times


@pytest.mark.parametrize(
    ("cron", "days"),
    [
        ("0 0 1 * MON", [1, 5, 12, 19]),
        ("0 0 */2 * MON", [5, 19, 9, 23]),
        ("0 0 * * SAT-SUN", [3, 4, 10, 11]),
    ],
)
def test_the_days_that_an_expression_names(cron, days):
    slots = Recurrence(check_cron(cron), "UTC", None).slots_from(datetime(2025, 12, 31, tzinfo=UTC))

    assert [slot.day for slot in islice(slots, 1, 5)] == days


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        ("@hourly", "0 * * * *"),
        (" @Daily ", "0 0 * * *"),
        ("@midnight", "0 0 * * *"),
        ("@weekly", "0 0 * * 0"),
        ("@monthly", "0 0 1 * *"),
        ("@yearly", "0 0 1 1 *"),
        ("@annually", "0 0 1 1 *"),
        ("0 9 * * sat-sun", "0 9 * * SAT,SUN"),
        ("0 9 * * 6-0", "0 9 * * SAT,SUN"),
        ("0 9 * * WED,FRI-MON/2", "0 9 * * WED,FRI,SUN"),
        ("0 9 * NOV-FEB *", "0 9 * NOV,DEC,JAN,FEB *"),
        ("0  9 * jan-mar SUN-TUE,5-7,0-0", "0 9 * jan-mar SUN-TUE,5-7,0-0"),
    ],
)
def test_nicknames_and_ranges_that_wrap_are_stored_as_plain_fields(db, given, stored):
    manifest("job", cron=given)

    assert Manifest.objects.get().cron == stored


def test_days_of_the_month_get_their_own_suffixes():
    words = Manifest(cron="0 0 11,12,13,21,22,23,24,31 * *").schedule_text

    assert re.findall(r"\d+[a-z]+", words) == [
        *("11th", "12th", "13th", "21st", "22nd", "23rd", "24th", "31st")
    ]


@pytest.mark.parametrize(("day", "times"), [("2026-11-01", 100), ("2026-03-08", 92)])
def test_every_quarter_of_an_hour_follows_the_length_of_the_day(day, times):
    fired = fired_in_new_york("*/15 * * * *", day)

    assert len(fired) == len(set(fired)) == times


def test_the_repeated_hour_does_not_bring_back_a_past_slot():
    second_time_round = datetime(2026, 11, 1, 6, 10, tzinfo=UTC)

    slot = Recurrence("30 1 * * *", NEW_YORK.key, None).following(second_time_round)

    assert slot == datetime(2026, 11, 2, 1, 30, tzinfo=NEW_YORK)


@given(
    cron=strategies.sampled_from(["*/7 * * * *", "30 2 * * *", "0 0 * * *", "15 1-3 * * 0"]),
    zone=strategies.sampled_from(["Europe/Paris", "Australia/Lord_Howe", "America/Havana"]),
    day=strategies.sampled_from(["03-07", "03-28", "04-04", "10-03", "10-24", "10-31"]),
    seconds=strategies.integers(0, 86_400),
)
def test_slots_only_move_forward_across_daylight_saving(cron, zone, day, seconds):
    now = datetime.fromisoformat(f"2026-{day}T00:00Z") + timedelta(seconds=seconds)

    slots = Recurrence(cron, zone, None).slots_from(now)

    soon = list(takewhile(lambda slot: slot < now + timedelta(days=2), slots))
    assert all(earlier < later for earlier, later in pairwise(soon))


@pytest.mark.parametrize(
    ("schedule", "words"),
    [
        ({}, "On demand"),
        ({"interval_seconds": 3_600}, "Every hour"),
        ({"interval_seconds": 90}, "Every 90 seconds"),
        ({"cron": "0 2 * * *", "timezone": "Europe/Paris"}, "At 02:00 every day (Europe/Paris)"),
        ({"run_at": datetime(2026, 1, 1, 7, tzinfo=NEW_YORK)}, "Once, at 2026-01-01 12:00 UTC"),
        ({"depends_on_id": 4}, "After manifest 4 succeeds"),
    ],
)
def test_a_schedule_can_be_put_in_words(schedule, words):
    assert Manifest(**schedule).schedule_text == words


@pytest.mark.parametrize(
    "schedule",
    [
        {"cron": "every day"},
        {"cron": "@reboot"},
        {"cron": "0 0 * * 5-1"},
        {"cron": "0 0 * * SAT-SUN/0"},
        {"cron": "0 0 0 * * *"},
        {"cron": "61 * * * *"},
        {"cron": "*/0 * * * *"},
        {"cron": "0 0 30 2 *"},
        {"cron": "² * * * *"},
        {"timezone": "Mars/Olympus"},
        {"interval_seconds": 0},
        {"run_at": "2026-01-01T00:00"},
        {"depends_on": "nobody"},
        {"depends_on": "job"},
        {"cron": "* * * * *", "interval_seconds": 60},
    ],
    ids=str,
)
def test_an_invalid_schedule_is_refused_with_its_field_names(db, schedule):
    with pytest.raises(Invalid) as refusal:
        manifest("job", **schedule)

    assert refusal.value.fields.keys() == schedule.keys()
    assert not Manifest.objects.exists()


def test_a_cycle_of_dependents_is_refused(db):
    manifest("a")
    manifest("b", depends_on="a")
    manifest("c", depends_on="b")

    with pytest.raises(Invalid, match="depends_on: This would make a cycle"):
        manifest("a", depends_on="c")


@pytest.mark.parametrize(
    "cron",
    [
        *("*/90 * * * *", "5,0-59/61 * * * *", "0 */36 * * *", "0 0 */31 * *"),
        *("0 0 1 */18 *", "0 0 * * MON/14"),
    ],
)
def test_a_step_that_is_longer_than_its_field_is_refused(db, cron):
    with pytest.raises(Invalid, match=r"cron: Cron cannot run every .* an interval"):
        manifest("job", cron=cron)


@pytest.mark.parametrize(
    ("cron", "words"),
    [
        ("*/15 * * * *", "Every 15th minute of every hour"),
        ("*/45 * * * *", "At minutes 0 and 45 of every hour"),
        ("*/60 * * * *", "At the start of every hour"),
        ("0 */10 * * *", "At 00:00, 10:00, and 20:00 every day"),
        ("0 */24 * * *", "At 00:00 every day"),
        ("0 0 */20 * MON", "At 00:00 on the first and the 21st day of month if it's on Monday"),
        ("0 0 1 */5 *", "At 00:00 on the first day of January, June, and November"),
        ("0 0 * * */7", "At 00:00 on Sunday"),
    ],
)
def test_a_step_is_called_every_so_often_only_if_it_repeats_evenly(db, cron, words):
    manifest("job", cron=cron)

    assert Manifest.objects.get().schedule_text == f"{words} (UTC)"


def test_a_stored_step_that_is_too_long_is_described_truly_and_can_be_kept(db):
    manifest("job", cron="0 * * * *")
    Manifest.objects.update(cron="*/90 * * * *")

    manifest("job", cron="*/90 * * * *", timezone="Europe/Paris")

    stored = Manifest.objects.get()
    first, second = stored.next_runs(2)
    assert stored.schedule_text == "At the start of every hour (Europe/Paris)"
    assert second - first == timedelta(hours=1)


def test_a_new_time_zone_does_not_restart_an_interval(db):
    manifest("job", interval_seconds=3_600)
    due = Manifest.objects.get().next_run_at

    manifest("job", interval_seconds=3_600, timezone="Europe/Paris")

    assert Manifest.objects.values_list("timezone", "next_run_at").get() == ("Europe/Paris", due)
