"""Declares a manifest for each entry of Celery's `beat_schedule`."""

import logging
from datetime import timedelta
from typing import Any

from celery import Celery, schedules
from celery.signals import before_task_publish
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import close_old_connections

from manifests.schedules import BOTH_DAYS
from manifests.trains.registry import BEAT_TRAIN
from trax import conf
from trax.contrib.celery.definitions import definition_for
from trax.contrib.celery.housekeeping import housekeeping
from trax.contrib.celery.project import celery_app, is_broker
from trax.engine.context import RunContext
from trax.trains import Train, schedule

logger = logging.getLogger("trax.scheduler")

GROUP = "celery"
_FIELDS = {"minute": 60, "hour": 24, "day_of_month": 31, "month_of_year": 12, "day_of_week": 7}
_CLEANUP = "celery.backend_cleanup"
_BOTH_FIRE = "Trax fires beat_schedule too. Stop this beat, or set TRAX_CELERY_BEAT = False."


def fires_schedule(app: Celery) -> bool:
    """A scheduler such as django-celery-beat's needs a beat, which fires `beat_schedule` too."""
    if (chosen := conf.fires_beat_schedule()) is not None:
        return chosen and is_broker(app)
    has_own = not str(app.conf.beat_scheduler).startswith("celery.beat")
    return is_broker(app) and not (has_own or apps.is_installed("django_celery_beat"))


def entries(app: Celery) -> dict[str, Any]:
    """With the entry that beat adds for a backend whose results do not expire by themselves."""
    needs_cleanup = app.conf.result_backend and app.conf.result_expires
    cleanup = {_CLEANUP: {"task": _CLEANUP, "schedule": schedules.crontab(0, 4)}}
    added = cleanup if needs_cleanup and not app.backend.supports_autoexpire else {}
    return added | dict(app.conf.beat_schedule)


def declare_schedule(app: Celery) -> None:
    for name, entry in entries(app).items() if fires_schedule(app) else ():
        definition = definition_for(entry["task"])
        when = _when(name, schedules.maybe_schedule(entry["schedule"], app=app))
        call: tuple[Train[Any], Any] = Train(publish_entry), name
        if definition.task and not entry.get("options"):
            given = definition.arguments.by_name(entry.get("args") or (), entry.get("kwargs") or {})
            call = Train(definition), given
        schedule(name, *call, group=GROUP, hold_on_dead_letter=False, **when)


@housekeeping(BEAT_TRAIN)
def publish_entry(run: RunContext, name: str) -> None:
    """Publish an entry of beat_schedule that has options, which a manifest cannot hold."""
    app = celery_app()
    entry = entries(app)[name]
    call = app.signature(entry["task"], entry.get("args"), entry.get("kwargs"))
    run.step("publish", lambda: call.apply_async(**entry.get("options", {})).id, atomic=True)


def _when(name: str, given: Any) -> dict[str, Any]:
    if type(given) is schedules.crontab:
        fields = [_field(getattr(given, field), size) for field, size in _FIELDS.items()]
        if "*" not in (fields[2][0], fields[4][0]):
            fields[4] = BOTH_DAYS + fields[4]
        return {"cron": " ".join(fields), "timezone": str(getattr(given.tz, "key", "UTC"))}
    if type(given) is schedules.schedule and given.run_every >= timedelta(seconds=1):
        return {"interval_seconds": round(given.run_every.total_seconds())}
    raise ImproperlyConfigured(
        f"The entry {name!r} of beat_schedule is neither a crontab nor an interval of a second or"
        " more. Set TRAX_CELERY_BEAT = False, and run `celery beat`."
    )


def _field(values: set[int], size: int) -> str:
    ordered = sorted(values)
    if len(ordered) == size:
        return "*"
    step = ordered[1] - ordered[0] if ordered[2:] else 0
    if size in (60, 24) and step and ordered == list(range(0, size, step)):
        return f"*/{step}"
    return ",".join(map(str, ordered))


def on_beat_init(**_: Any) -> None:
    if not is_broker(app := celery_app()):
        return
    before_task_publish.connect(_reconnect)
    if fires_schedule(app) and app.conf.beat_schedule:
        logger.warning(_BOTH_FIRE)


def _reconnect(**_: Any) -> None:
    """Nothing else would replace the database connection of a beat that runs for months."""
    close_old_connections()
