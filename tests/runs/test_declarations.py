"""What is in force while hosts with different code are online."""

import pytest
from django.utils import timezone

from manifests.models import Manifest, Train
from runs.declarations import follow_online_hosts
from runs.models import Host, Run
from tests.support.factories import UserFactory
from tests.support.jobs import LONG_AFTER, host, waiting
from tests.support.processes import until
from tests.trax.console.support import OVERVIEW, Console, row_url, text, url
from trax.engine.scheduler import tick
from trax.jobs import schedule_sync
from trax.trains import schedule, train

pytestmark = pytest.mark.django_db

CODE = """
from trax.trains import schedule, train

@train(name="charge"{options})
def charge(run): ...

@train(name="other")
def other(run): ...
"""


def serving(*, limit=None, rate=None, **fields):
    row = host(trains=["charge"], **fields)
    row.limits = {"charge": [limit, rate]} if limit or rate else {}
    row.save(update_fields=["limits"])
    follow_online_hosts()
    return row


def in_force():
    return Train.objects.values_list("max_active_jobs", "rate").get(name="charge")


def test_the_strictest_limit_and_rate_of_the_online_hosts_hold():
    Train.objects.create(name="charge")
    serving(limit=1, rate="1/h", silent_for=LONG_AFTER)
    strict = serving(limit=2, rate="10/s")
    serving(limit=5, rate="100/m")
    serving()
    assert in_force() == (2, "100/m")

    strict.delete()
    follow_online_hosts()
    assert in_force() == (5, "100/m")

    Host.objects.all().delete()
    follow_online_hosts()
    assert in_force() == (5, "100/m")


def test_an_operators_override_outlasts_the_hosts():
    Train.objects.create(name="charge", max_active_jobs=9, limit_is_overridden=True)

    serving(limit=2)

    assert in_force() == (9, "")


def deploy(trax, name, options="", more=""):
    (trax.folder / f"{name}.py").write_text(CODE.format(options=options) + more)
    return {"TRAX_TRAINS": name, "TRAX_HOST_TIMEOUT": 9}


@pytest.mark.parametrize("trains", [("--trains", "other"), ()])
def test_older_code_that_drains_lifts_no_limit(trax, trains):
    trax.start("work", **deploy(trax, "newer", ", limit=1, rate='5/s'"))
    until(lambda: Host.objects.filter(limits__has_key="charge").exists())

    assert trax.run("work", "--drain", *trains, **deploy(trax, "older")).returncode == 0

    assert in_force() == (1, "5/s")


def test_a_schedule_stops_firing_once_a_deploy_has_removed_its_call(trax):
    call = 'schedule("often", charge, interval_seconds=1)'
    assert trax.run("sync", **deploy(trax, "older", more=call)).returncode == 0
    Manifest.objects.update(next_run_at=timezone.now())

    assert trax.run("work", "--drain", **deploy(trax, "newer")).returncode == 0
    assert not Run.objects.filter(train_name="charge").exists()

    assert trax.run("work", "--drain", **deploy(trax, "older", more=call)).returncode == 0
    assert Run.objects.filter(train_name="charge").exists()


def test_a_dropped_schedule_says_so_and_loses_no_slot():
    schedule("often", train(name="charge")(lambda run: None), interval_seconds=60)
    schedule_sync.sync()
    often = Manifest.objects.filter(external_id="often")
    often.update(next_run_at=timezone.now())
    console, newer = Console(UserFactory(role="Viewers")), serving()

    tick()

    assert waiting() == []
    assert "No online host declares its schedule." in text(console.get(row_url(often.get())))
    assert "held, because no online host has" in text(console.get(url(OVERVIEW)))

    Host.objects.filter(pk=newer.pk).update(schedules=["often"])
    follow_online_hosts()
    tick()
    assert [entry.train_name for entry in waiting()] == ["charge"]
