"""What Django's documentation of tasks promises, in each package that is installed."""

import asyncio
import re
from datetime import datetime, timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.db import connection, transaction
from django.utils import timezone

from runs.models import QueueEntry, Run
from tests.support.jobs import finish, start_runs
from tests.support.task_frameworks import PACKAGES
from trax.tasks import Backend
from trax.testing import drain, queued
from trax.trains import get_job


class Declined(Exception):
    pass


def add(a, b=1):
    return a + b


def echo(value):
    return value


def declines():
    raise Declined("No.\nbuiltins.Declined: a line of the message")


def returns_a_time():
    return timezone.now()


async def add_later(a, b):
    await asyncio.sleep(0)
    return a + b


def describes(context, word):
    result = context.task_result
    return [word, context.attempt, result.id, result.status, result.args]


def ran(result):
    drain()
    result.refresh()
    return result


def test_the_backend_supports_every_feature(tasks):
    backend = tasks.task_backends["default"]

    assert isinstance(backend, Backend)
    assert backend.supports_defer
    assert backend.supports_async_task
    assert backend.supports_get_result
    assert backend.supports_priority
    assert list(backend.check()) == []


def test_a_new_result_is_ready(tasks):
    task = tasks.task(add)

    result = task.enqueue(2, b=3)

    assert type(result) is tasks.TaskResult
    assert result.status is tasks.TaskResultStatus.READY
    assert (result.task, result.backend) == (task, "default")
    assert (result.args, result.kwargs, result.errors, result.attempts) == ([2], {"b": 3}, [], 0)
    assert result.enqueued_at
    assert (result.started_at, result.finished_at, result.is_finished) == (None, None, False)
    with pytest.raises(ValueError, match="not finished"):
        _ = result.return_value


def test_a_result_changes_only_when_it_is_refreshed(tasks):
    result = tasks.task(add).enqueue(2, b=3)

    drain()
    assert result.status == "READY"
    result.refresh()

    assert (result.status, result.return_value, result.attempts) == ("SUCCESSFUL", 5, 1)
    assert result.enqueued_at <= result.started_at == result.last_attempted_at <= result.finished_at


def test_a_started_task_is_running(tasks):
    result = tasks.task(add).enqueue(2)
    [run] = start_runs()

    result.refresh()

    assert (result.status, result.worker_ids) == ("RUNNING", [str(run.host_id)])
    assert result.finished_at is None
    finish(run)


def test_a_failure_is_not_retried_and_has_its_class_and_traceback(tasks):
    result = ran(tasks.task(declines).enqueue())

    [error] = result.errors
    assert (result.status, result.is_finished, result.attempts) == ("FAILED", True, 1)
    assert error.exception_class_path == f"{__name__}.Declined"
    assert "raise Declined" in error.traceback
    with pytest.raises(ValueError, match="failed"):
        _ = result.return_value


class Gateway:
    class Declined(Exception):
        pass


class Several(ExceptionGroup):
    pass


QUOTED = "It said:\nTraceback (most recent call last):\n  File x\nremote.Declined: No."
ERRORS = {
    "nested": lambda: Gateway.Declined("No."),
    "same as its cause": lambda: Declined("First."),
    "no message": Declined,
    "long message": lambda: Declined("No. " * 9_000),
    "quoted traceback": lambda: Declined(QUOTED),
    "group": lambda: Several("Both.", [Declined(), Several("One.", [Declined()])]),
    "built in": lambda: KeyError("a"),
}


def raises_from_another(name):
    try:
        raise Gateway.Declined("First.")
    except Gateway.Declined as cause:
        raise ERRORS[name]() from cause


@pytest.mark.parametrize("name", ERRORS)
def test_an_errors_class_path_is_that_of_the_exception_raised(tasks, name):
    [error] = ran(tasks.task(raises_from_another).enqueue(name)).errors

    kind = type(ERRORS[name]())
    assert error.exception_class_path == f"{kind.__module__}.{kind.__qualname__}"


@pytest.mark.parametrize("name", ERRORS)
def test_an_upgrade_finds_the_class_path_in_a_stored_traceback(tasks, name):
    result = ran(tasks.task(raises_from_another).enqueue(name))
    errors = list(result.errors)
    Run.objects.update(failure_exception_path=None)

    migration = import_module("runs.migrations.0018_exception_paths")
    migration.store_paths(apps, SimpleNamespace(connection=connection))

    result.refresh()
    assert result.errors == errors


def test_a_return_value_that_json_cannot_hold_fails_the_task(tasks):
    assert ran(tasks.task(returns_a_time).enqueue()).errors[0].exception_class is TypeError


def test_a_cancelled_task_has_failed(tasks):
    result = tasks.task(add).enqueue(1)
    get_job(ref=result.id).cancel()

    result.refresh()

    assert (result.status, result.errors[0].exception_class.__name__) == ("FAILED", "Cancelled")
    assert result.finished_at


def test_arguments_make_a_round_trip_through_json(tasks):
    result = ran(tasks.task(echo).enqueue({1: (2, b"three")}))

    assert result.return_value == result.args[0] == {"1": [2, "three"]}


def test_an_argument_that_json_cannot_hold_is_a_type_error(tasks):
    with pytest.raises(TypeError, match="datetime"):
        tasks.task(echo).enqueue(timezone.now())


def test_a_higher_priority_runs_first(tasks):
    task = tasks.task(priority=5)(echo)
    for priority in (-100, None, 100, 0):
        task.using(priority=priority).enqueue(priority)

    assert [run.output for run in drain()] == ["100", "", "0", "-100"]


def test_a_deferred_task_waits(tasks):
    later = timezone.now() + timedelta(hours=1)

    tasks.task(add).using(run_after=later).enqueue(1)

    assert (start_runs(), queued()[0].run_at) == ([], later)


def test_a_fetched_result_has_the_task_as_it_was_queued(tasks):
    later = timezone.now() + timedelta(hours=1)
    task = tasks.task(add).using(priority=7, queue_name="mail", run_after=later)

    assert tasks.default_task_backend.get_result(task.enqueue(1).id).task == task
    assert queued()[0].queue == "mail"


@pytest.mark.parametrize(
    "changes",
    [{"priority": 101}, {"queue_name": "other"}, {"run_after": datetime(2030, 1, 1)}],  # noqa: DTZ001
)
def test_an_invalid_task_raises_its_own_packages_error(tasks, changes):
    with pytest.raises(tasks.exceptions.TaskException) as raised:
        tasks.task(add).using(**changes)

    assert raised.typename.startswith("InvalidTask")


def test_a_task_must_be_at_module_level(tasks):
    with pytest.raises(tasks.exceptions.TaskException, match="module level"):
        tasks.task(lambda: None)


def test_a_context_has_the_attempt_and_the_running_result(tasks):
    result = ran(tasks.task(takes_context=True)(describes).enqueue("hi"))

    assert result.return_value == ["hi", 1, result.id, "RUNNING", ["hi"]]


def test_everything_has_an_async_form(tasks):
    task = tasks.task(add_later)
    result = async_to_sync(task.aenqueue)(2, 3)
    drain()

    async_to_sync(result.arefresh)()

    assert result.return_value == async_to_sync(task.aget_result)(result.id).return_value == 5


@pytest.mark.parametrize("result_id", ["nothing", "", "\0", 1])
def test_an_unknown_id_does_not_exist(tasks, result_id):
    with pytest.raises(tasks.exceptions.TaskResultDoesNotExist):
        tasks.task(add).get_result(result_id)


def test_another_tasks_id_is_a_mismatch(tasks):
    with pytest.raises(tasks.exceptions.TaskResultMismatch):
        tasks.task(add).get_result(tasks.task(echo).enqueue(1).id)


def test_ids_share_no_prefix(tasks):
    ids = [tasks.task(add).enqueue(1).id for _ in range(3)]

    assert all(re.fullmatch("[0-9a-f]{32}", each) for each in ids)
    assert len({each[:8] for each in ids}) == 3


def test_a_rollback_takes_the_task_with_it(tasks):
    with transaction.atomic():
        tasks.task(add).enqueue(1)
        transaction.set_rollback(True)

    assert not QueueEntry.objects.exists()


@pytest.fixture
def heard():
    """Every package's signals."""
    found = []

    def receiver(sender, signal, task_result, **_):
        found.append((*signals[signal], sender, task_result.status, len(task_result.errors)))

    signals = {
        getattr(import_module(f"{package}.signals"), f"task_{name}"): (package, name)
        for package in PACKAGES
        for name in ("enqueued", "started", "finished")
    }
    for signal in signals:
        signal.connect(receiver)
    yield found
    for signal in signals:
        signal.disconnect(receiver)


@pytest.mark.parametrize(
    ("function", "args", "end"),
    [
        (add, [1], ("SUCCESSFUL", 0)),
        (add_later, [1, 2], ("SUCCESSFUL", 0)),
        (declines, [], ("FAILED", 1)),
    ],
)
def test_only_its_own_packages_signals_are_sent(tasks, heard, function, args, end):
    ran(tasks.task(function).enqueue(*args))

    assert heard == [
        (tasks.__name__, "enqueued", Backend, "READY", 0),
        (tasks.__name__, "started", Backend, "RUNNING", 0),
        (tasks.__name__, "finished", Backend, *end),
    ]


def test_a_retried_task_finishes_once_with_every_error(declare, heard):
    result = ran(declare(declines, max_retries=2).enqueue())

    assert [name for _, name, *_ in heard] == ["enqueued", *["started"] * 3, "finished"]
    assert (result.attempts, len(result.errors), heard[-1][-1]) == (3, 3, 3)


def test_one_process_serves_every_package_at_once(db):
    packages = list(map(import_module, PACKAGES))
    results = [
        it.task(function).enqueue(1) for it, function in zip(packages, (add, echo), strict=False)
    ]
    drain()

    fetched = [packages[0].default_task_backend.get_result(result.id) for result in results]

    assert [type(result) for result in fetched] == [it.TaskResult for it in packages]
    assert {result.status for result in fetched} == {"SUCCESSFUL"}
