from datetime import UTC, datetime, timedelta
from itertools import islice
from uuid import UUID

import pytest
from celery.schedules import crontab, schedule
from celery.signals import task_failure
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone
from shop.celery_app import app

from manifests.models import Manifest
from runs.models import Host, Job
from trax import testing
from trax.contrib.celery.beat import declare_schedule
from trax.engine import scheduler
from trax.engine.failures import RunFailure
from trax.engine.finish import RunResult, finish_runs
from trax.engine.rounds import Rounds
from trax.jobs import schedule_sync


def declared(when, **entry):
    app.conf.beat_schedule = {"it": {"task": "report", "schedule": when, **entry}}
    declare_schedule(app)
    schedule_sync.sync()
    return Manifest.objects.filter(external_id="it").first()


def fire(manifest):
    Manifest.objects.exclude(pk=manifest.pk).update(is_enabled=False)
    Manifest.objects.filter(pk=manifest.pk).update(next_run_at=timezone.now())
    return testing.drain()


@pytest.fixture(autouse=True)
def calls(task):
    made = []

    @task
    def report(shop=None):
        made.append(shop)
        raise ConnectionError

    return made


@pytest.mark.parametrize(
    "when",
    [
        crontab(minute="*/15"),
        crontab(minute="*/7", hour="8-17", day_of_week="mon-fri"),
        crontab(0, 9, day_of_week="mon", day_of_month="1-7"),
        crontab(0, 9, day_of_week="sun,sat", day_of_month="*/2"),
        crontab(30, 0, day_of_month=31, month_of_year="*/3"),
    ],
    ids=str,
)
def test_a_crontab_fires_when_celerys_would(when):
    recurrence = declared(when).recurrence
    start = datetime(2027, 1, 1, tzinfo=UTC).astimezone(app.timezone)
    minutes = (start + timedelta(minutes=count) for count in range(1, 10**7))
    celerys = (
        at
        for at in minutes
        if at.minute in when.minute
        and at.hour in when.hour
        and at.day in when.day_of_month
        and at.isoweekday() % 7 in when.day_of_week
        and at.month in when.month_of_year
    )

    ours = recurrence.slots_from(recurrence.following(start))

    assert list(islice(ours, 4)) == list(islice(celerys, 4))
    assert "Europe/Paris" in recurrence.in_words()


@pytest.mark.parametrize("when", [90, 90.0, timedelta(seconds=90), schedule(90)])
def test_an_interval(when):
    assert declared(when).interval_seconds == 90


def test_its_arguments_reach_the_task_and_a_failure_does_not_hold_it(calls):
    manifest = declared(60, args=[UUID(int=7)])

    fire(manifest)
    fire(manifest)

    assert calls == [UUID(int=7)] * 2


def test_its_options_are_those_of_the_call(calls):
    fire(declared(60, kwargs={"shop": 1}, options={"queue": "reports", "expires": 30}))

    assert calls == [1]
    assert Job.objects.get(train_name="report").queue == "reports"


def test_a_schedule_that_only_beat_can_follow_is_refused():
    with pytest.raises(ImproperlyConfigured, match="run `celery beat`"):
        declared(0.5)


def test_a_project_with_a_scheduler_of_its_own_keeps_its_beat(settings):
    app.conf.beat_scheduler = "django_celery_beat.schedulers:DatabaseScheduler"
    assert declared(60) is None

    settings.TRAX_CELERY_BEAT = True
    assert declared(60)


def test_a_run_that_is_lost_sends_the_failure_signal():
    heard = []
    declared(60)
    Manifest.objects.filter(external_id="it").update(next_run_at=timezone.now())
    scheduler.tick()
    [run] = Rounds(["report"], Host(name="lost")).run([], 1).started
    finish_runs([RunResult(run, failure=RunFailure("HostLost", "Gone."))])

    def hear(exception, **_):
        heard.append(type(exception).__name__)

    task_failure.connect(hear)
    testing.drain()

    assert heard == ["WorkerLostError"]
