import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from celery import Task, chord, group, shared_task, signals
from celery.exceptions import Ignore, Reject, SoftTimeLimitExceeded
from django.db import Error, connection, transaction

from tests.support.store import events
from tests.support.store.app import app  # noqa: F401


def task(function=None, **options):
    if function is None:
        return partial(task, **options)
    return shared_task(name=f"store.{function.__name__}", **options)(function)


def wait_until_noted(topic):
    while not events.noted(topic):
        time.sleep(0.02)


@task
def add(x, y):
    return x + y


@task
def total(numbers):
    return sum(numbers)


@task
def echo(*args, **kwargs):
    return args[0] if len(args) == 1 and not kwargs else [args, kwargs]


@task
def kinds(*values):
    return [repr(value) for value in values]


@task
def note(topic, value):
    events.note(topic, value)
    return value


@task
def note_result(value, topic):
    events.note(topic, value)
    return value


@task
def fail(*_):
    raise ValueError("no")


@task
def errback(request, error, traceback, topic):
    events.note(topic, [request.task, type(error).__name__])


@task(bind=True)
def errback_by_id(self, task_id, topic):
    events.note(topic, repr(self.app.AsyncResult(task_id).result))


@task(bind=True)
def request_of(self, *names):
    return [getattr(self.request, name) for name in names]


@task(bind=True)
def routed(self):
    return self.request.delivery_info["routing_key"]


@task(bind=True, max_retries=3)
def retries(self, topic, until, countdown=0):
    events.note(topic, self.request.retries)
    if self.request.retries < until:
        raise self.retry(exc=KeyError("again"), countdown=countdown)
    return "done"


@task(bind=True, max_retries=1)
def retries_with_no_error(self):
    raise self.retry(countdown=0)


@task(bind=True)
def counts_down(self, number, seen=()):
    if number:
        raise self.retry((number - 1,), {"seen": [*seen, number]}, countdown=0)
    return seen


@task(autoretry_for=(OSError,), max_retries=2, default_retry_delay=0)
def autoretries(topic, kind):
    events.note(topic, kind)
    raise {"os": OSError, "key": KeyError}[kind]("no")


@task(bind=True)
def replaced(self, x, how):
    by = {
        "task": add.s(x, 1),
        "chain": add.s(x, 1) | add.s(10),
        "group": group(add.s(x, 1), add.s(x, 2)),
        "chord": chord([add.s(x, 1), add.s(x, 2)], total.s()),
        "again": replaced.s(x, "chain"),
        "failure": fail.s(),
    }
    return self.replace(by[how])


@task(bind=True)
def grows_its_chord(self, number):
    self.add_to_chord(echo.s(number * 10))
    return number


@task(bind=True)
def ignores(self):
    self.update_state(state="SKIPPED", meta={"why": "holiday"})
    raise Ignore


@task(ignore_result=True)
def keeps_no_result(topic):
    events.note(topic, 1)
    return 7


@task(acks_late=True)
def rejects(topic, requeue):
    events.note(topic, 1)
    if len(events.noted(topic)) == 1:
        raise Reject("not now", requeue=requeue)
    return "second time"


@task(bind=True)
def reports(self, topic):
    with transaction.atomic():
        self.update_state(state="PROGRESS", meta={"done": 1})
        if os.environ["DATABASE_URL"].startswith("postgres"):  # SQLite has one writer
            wait_until_noted(topic)
    wait_until_noted(topic)


@task(track_started=True)
def waits(topic):
    events.note(f"{topic} began", os.getpid())
    wait_until_noted(topic)
    return "went on"


@task(acks_late=True)
def waits_and_acks_late(topic):
    return waits(topic)


@task(soft_time_limit=0.3)
def cleans_up():
    try:
        time.sleep(600)
    except SoftTimeLimitExceeded:
        return "cleaned up"


@task
def sleeps():
    time.sleep(600)


@task(time_limit=1)
def outstays():
    time.sleep(600)


@task
def crashes():
    os._exit(3)


@task(acks_late=True, reject_on_worker_lost=True)
def crashes_once(topic):
    events.note(topic, 1)
    return len(events.noted(topic)) > 1 or os._exit(3)


@task
def blocks():
    return add.delay(1, 1).get()


@task
def starts_children():
    for number in range(2):
        add.delay(number, number)


@task
def process():
    return [os.getpid(), os.environ.get("STORE_WORKER_INIT")]


@task
def member(number, may_fail):
    if may_fail and not Path(os.environ["STORE_EVENTS"], "mended").exists():
        raise ConnectionError("The warehouse is down.")
    return number


class Hooked(Task):
    def before_start(self, task_id, args, kwargs):
        events.note(args[0], "before_start")

    def on_retry(self, error, task_id, args, kwargs, info):
        events.note(args[0], "on_retry")

    def on_success(self, result, task_id, args, kwargs):
        events.note(args[0], f"on_success, stored as {self.AsyncResult(task_id).state}")

    def on_failure(self, error, task_id, args, kwargs, info):
        events.note(args[0], f"on_failure {error!r}")

    def after_return(self, status, result, task_id, args, kwargs, info):
        events.note(args[0], f"after_return {status}")

    def __call__(self, *args, **kwargs):
        events.note(args[0], f"__call__ {self.request.retries}")
        return super().__call__(*args, **kwargs)


@task(base=Hooked, bind=True)
def hooked(self, topic, how):
    if how == "retry" and not self.request.retries:
        raise self.retry(countdown=1)
    if how == "fail":
        raise ValueError("no")


@task(bind=True)
def signalled(self, topic, how):
    return hooked.__wrapped__.__func__(self, topic, how)


def _note_signal(name, sender=None, args=None, request=None, **_):
    if getattr(sender, "name", "") == "store.signalled":
        events.note((args or (request or sender.request).args)[0], name)


for each in ("prerun", "retry", "success", "failure", "revoked"):
    getattr(signals, f"task_{each}").connect(partial(_note_signal, each), weak=False)


def _note_worker_signal(name, **_):
    events.note("worker", name)
    if name == "init":
        os.environ["STORE_WORKER_INIT"] = "seen"


for each in ("init", "ready", "process_init", "shutting_down", "process_shutdown", "shutdown"):
    getattr(signals, f"worker_{each}").connect(partial(_note_worker_signal, each), weak=False)


@task(bind=True)
def loses_its_connection(self):
    with suppress(Error), connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")
    if not self.request.retries:
        raise self.retry(countdown=0)
    return "done"
