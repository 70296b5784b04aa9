import csv
import json
from datetime import UTC, datetime

import pytest

from tests.support.factories import RunFactory
from tests.support.interfaces import command

pytestmark = pytest.mark.django_db


def exported(*options):
    return list(csv.DictReader(command("export", "audit", *options).out.splitlines()))


def test_the_trail_is_csv_oldest_first():
    RunFactory()
    command("bulk", "cancel", "--all", "--expect", 2)
    operation = command("bulk", "cancel", "--all", "--expect", 1, "--json").json

    rows = exported()

    assert [(row["name"], row["result"]) for row in rows] == [
        ("trax bulk cancel", "COUNT_MISMATCH"),
        ("trax bulk cancel", "OK"),
        ("bulkOperation", "OK"),
    ]
    assert {row["actor"] for row in rows} == {operation["actor"]}
    assert json.loads(rows[-1]["details"])["id"] == operation["id"]


@pytest.mark.parametrize("since", ["2026-04-02", "2026-04-02T02:00:00+02:00"])
def test_since_is_inclusive(time_machine, since):
    for day in (1, 2, 3):
        time_machine.move_to(datetime(2026, 4, day, tzinfo=UTC), tick=False)
        command("bulk", "cancel", "--all", "--yes")

    assert [row["at"][:10] for row in exported("--since", since)] == ["2026-04-02", "2026-04-03"]


def test_a_time_with_no_offset_is_a_usage_error():
    assert command("export", "audit", "--since", "2026-04-02T09:00").code == 2
