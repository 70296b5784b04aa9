"""What a task gains by being a train."""

from functools import wraps
from importlib import import_module

import pytest
from django.core.exceptions import ImproperlyConfigured

from manifests.models import Manifest, Train
from runs.models import Job, QueueEntry, Run
from tests.support.interfaces import command
from tests.support.task_frameworks import TAKING_OPTIONS, tasks_setting
from trax import testing
from trax.jobs import schedule_sync
from trax.trains import RetryLater, current_run, get_job, schedule, train


def receipt(order_id: int, notify=True):
    return [order_id, notify]


def anything(a, b=2, /, c=3, *rest, d=4, **more):
    return [a, b, c, rest, d, more]


def with_tenant(function):
    @wraps(function)
    def wrapper(*args, tenant, **kwargs):
        return function(tenant, *args, **kwargs)

    return wrapper


@with_tenant
def decorated(tenant_name, number):
    return [tenant_name, number]


def postpones_once(context):
    if context.attempt == 1:
        raise RetryLater(seconds=20)
    current_run().progress(1, of=1)


def test_a_task_is_a_train_named_by_its_path_with_its_arguments_by_name(tasks):
    job = get_job(ref=tasks.task(receipt).enqueue(7, notify=False).id)

    assert (job.train, job.input) == (f"{__name__}.receipt", {"order_id": 7, "notify": False})
    assert Train.objects.get(name=job.train).module == __name__


@pytest.mark.parametrize(
    ("function", "args", "kwargs"),
    [
        (receipt, ["7"], {}),
        (receipt, [], {"order_id": "7"}),
        (receipt, [7, False], {}),
        (anything, [1], {"c": 5}),
        (anything, [1, 2, 3, 4, 5], {"d": 6, "e": 7}),
        (decorated, [1], {"tenant": "acme"}),
    ],
)
def test_arguments_come_back_as_given(tasks, function, args, kwargs):
    task = tasks.task(function)
    result_id = task.enqueue(*args, **kwargs).id
    testing.drain()

    result = task.get_result(result_id)

    assert (result.args, result.kwargs) == (args, kwargs)
    assert result.return_value == [
        list(it) if isinstance(it, tuple) else it for it in function(*args, **kwargs)
    ]


@pytest.mark.parametrize(
    ("args", "kwargs"), [([], {}), ([1, 2, 3], {}), ([1], {"order_id": 1}), ([1], {"other": 1})]
)
def test_arguments_that_do_not_fit_are_refused_at_once(tasks, args, kwargs):
    with pytest.raises(TypeError, match="task"):
        tasks.task(receipt).enqueue(*args, **kwargs)


def test_an_input_that_lost_a_positional_argument_still_calls_correctly(tasks):
    tasks.task(anything).enqueue(1, 20, 30)
    Job.objects.update(input='{"a": 1, "c": 30}')

    assert testing.drain()[0].output == "[1, 2, 30, [], 4, {}]"


def test_testing_runs_a_task_with_an_input_by_name(tasks):
    assert testing.run(tasks.task(anything), {"a": 1, "rest": [9]}) == [1, 2, 3, [9], 4, {}]


def test_testing_lists_a_tasks_jobs(tasks):
    tasks.task(anything).enqueue(1)
    (task := tasks.task(receipt)).enqueue(7)

    assert [job.input for job in testing.queued(task)] == [{"order_id": 7}]


def test_a_task_can_be_scheduled(tasks):
    schedule("nightly", tasks.task(receipt), {"order_id": 7}, interval_seconds=60)
    schedule_sync.sync()
    Manifest.objects.filter(external_id="nightly").update(next_run_at="2020-01-01T00:00Z")

    assert [run.output for run in testing.drain() if "receipt" in run.train_name] == ["[7, true]"]


@pytest.mark.parametrize(("asked", "runs"), [({}, 2), ({"hold_on_dead_letter": True}, 1)])
def test_a_dead_letter_holds_a_tasks_schedule_only_if_asked(tasks, asked, runs):
    schedule("often", tasks.task(always_fails), interval_seconds=60, **asked)
    schedule_sync.sync()

    for _ in range(2):
        Manifest.objects.filter(external_id="often").update(next_run_at="2020-01-01T00:00Z")
        testing.drain()

    assert Manifest.objects.get(external_id="often").runs.count() == runs


def always_fails():
    raise ConnectionError


def test_a_task_that_a_run_queues_is_its_child(tasks):
    task = tasks.task(receipt)

    @train
    def parent(run):
        run.enqueue(task.using(priority=9), {"order_id": 1})
        task.enqueue(2)

    parent.enqueue()
    first, *children = testing.drain()

    assert [(it.parent_id, it.entry.priority) for it in children] == [(first.pk, 9), (first.pk, 0)]


def test_a_task_may_postpone_itself_and_use_its_run(tasks):
    result = tasks.task(takes_context=True)(postpones_once).enqueue()
    testing.drain()
    result.refresh()

    assert (result.status, result.errors, result.attempts) == ("SUCCESSFUL", [], 2)
    assert get_job(ref=result.id).progress == (1, 1)


def test_a_key_is_given_the_arguments_with_their_defaults(declare):
    declare(receipt, key=lambda given: f"{given['order_id']} {given['notify']}").enqueue(7)

    assert QueueEntry.objects.get().key == "7 True"


def test_a_debounced_call_returns_the_surviving_jobs_id(declare):
    task = declare(receipt, key=lambda given: given["order_id"], debounce=60)

    first, second = task.enqueue(7), task.enqueue(order_id=7, notify=False)

    assert first.id == second.id
    assert task.get_result(first.id).kwargs == {"order_id": 7, "notify": False}


@pytest.mark.parametrize("package", TAKING_OPTIONS)
def test_options_by_path_win_over_the_decorator_and_that_over_those_for_all(db, settings, package):
    by_path = {f"{__name__}.receipt": {"limit": 3, "priority": 8}}
    settings.TASKS = tasks_setting(max_retries=1, rate="1/s", limit=1, TASKS=by_path)

    import_module(package).task(rate="2/s", limit=2)(receipt).using(queue_name="mail").enqueue(7)

    stored, entry = Train.objects.get(name=f"{__name__}.receipt"), QueueEntry.objects.get()
    assert (entry.max_retries, stored.rate, stored.max_active_jobs) == (1, "2/s", 3)
    assert entry.priority == 8


@pytest.mark.parametrize("option", [{"name": "x"}, {"queue": "mail"}, {"rate": "often"}])
def test_a_bad_option_names_the_task_and_itself(declare, option):
    with pytest.raises(
        ImproperlyConfigured, match=f"receipt has an invalid option. {next(iter(option))}"
    ):
        declare(receipt, **option)


@pytest.mark.parametrize(
    "options", [{"retries": 1}, {"TASKS": []}, {"TASKS": {"a.b": {"limit": 0}}}]
)
def test_the_check_reports_bad_settings(tasks, settings, options):
    settings.TASKS = tasks_setting(**options)

    assert [error.id for error in tasks.default_task_backend.check()] == ["trax.E020"]


def test_a_requeued_dead_letter_completes_the_same_result(tasks, api):
    result = tasks.task(receipt).enqueue(7)
    Job.objects.update(input="{}")
    testing.drain()
    Job.objects.update(input='{"order_id": 7}')
    letter = Run.objects.get().dead_letter

    api.mutate(f"deadLetters {{ requeueDeadLetter(id: {letter.pk}) {{ success }} }}")
    testing.drain()
    result.refresh()

    assert (result.status, result.return_value, len(result.errors)) == ("SUCCESSFUL", [7, True], 1)


def test_a_task_takes_an_email_with_a_large_attachment(tasks):
    message = {"to": "ada@shop.test", "attachment": "QUJD" * 500_000}
    result = tasks.task(receipt).enqueue(7, notify=message)
    testing.drain()

    result.refresh()
    assert result.return_value == [7, message]


def notes_its_key():
    return current_run().step("note", lambda: current_run().idempotency_key)


def test_a_results_id_still_finds_it_after_a_replay_gives_it_a_new_key(tasks):
    task = tasks.task(notes_its_key)
    result_id = task.enqueue().id
    testing.drain()
    first_key = task.get_result(result_id).return_value

    command("bulk", "replay", "--external-id", result_id, "--redo", "note", "--yes")
    testing.drain()

    result = task.get_result(result_id)
    assert (result.id, result.status, result.attempts) == (result_id, "SUCCESSFUL", 2)
    assert result.return_value != first_key
