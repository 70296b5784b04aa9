"""What a project sees of its tasks. As a program, it prints the outcomes, and those expected."""

import json
import os
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from multiprocessing import get_context
from uuid import UUID, uuid4

import django
from celery import chain, chord, group, signals
from celery.result import GroupResult

from tests.support.store import events
from tests.support.store import tasks as t
from tests.support.store.app import app

TIMEOUT = int(os.environ.get("STORE_TIMEOUT", "100"))
_expected, _scenarios = {}, {}


def gives(expected):
    def keep(function):
        _expected[function.__name__], _scenarios[function.__name__] = expected, function

    return keep


def got(result):
    """Its value, or the name of its exception."""
    # Or a parent's failure would race the result's own.
    alone = {} if isinstance(result, GroupResult) else {"follow_parents": False}
    try:
        return result.get(timeout=TIMEOUT, interval=0.05, **alone)
    except Exception as error:
        return type(error).__name__


def until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)


def noted(topic, count):
    until(lambda: len(events.noted(topic)) >= count)
    return events.noted(topic)


@gives([3, "SUCCESS", "PENDING"])
def a_result(topic):
    result = t.add.delay(1, y=2)
    return [got(result), app.AsyncResult(result.id).state, app.AsyncResult(topic).state]


@gives(["ValueError", "FAILURE", True])
def a_failure(topic):
    result = t.fail.delay()
    return [got(result), result.state, 'raise ValueError("no")' in result.traceback]


@gives([[1, [2]], {"args": 3, "b": None}])
def any_arguments(topic):
    return got(t.echo.delay(1, (2,), args=3, b=None))


@gives(
    [
        "UUID('00000000-0000-0000-0000-000000000007')",
        "Decimal('1.50')",
        "[{'on': datetime.date(2027, 1, 2)}]",
        "datetime.datetime(2027, 1, 2, 0, 0, tzinfo=datetime.timezone.utc)",
        "b'\\xff'",
        "inf",
        "'\\x00é'",
    ]
)
def typed_arguments(topic):
    moment, nested = datetime(2027, 1, 2, tzinfo=UTC), [{"on": date(2027, 1, 2)}]
    values = UUID(int=7), Decimal("1.50"), nested, moment, b"\xff", float("inf"), "\0é"
    return got(t.kinds.delay(*values))


@gives("Decimal('1.50')")
def a_typed_result(topic):
    return repr(got(t.echo.delay(Decimal("1.50"))))


@gives([["{1}"], ["1"]])
def pickle_and_compression(topic):
    pickled = t.kinds.apply_async([{1}], serializer="pickle")
    return [got(pickled), got(t.kinds.apply_async([1], compression="gzip"))]


@gives([5, "TypeError"])
def send_task(topic):
    return [got(app.send_task("store.add", args)) for args in ([2, 3], [2, 3, 4])]


@gives([True, True, 0, {"tenant": "a"}, False])
def the_request(topic):
    names = "id", "root_id", "retries", "headers", "called_directly"
    result = t.request_of.apply_async(names, headers={"tenant": "a"})
    task_id, root_id, *rest = got(result)
    return [task_id == result.id, root_id == result.id, *rest]


@gives([1, 1])
def an_id_that_is_used_again(topic):
    for count in (1, 2):
        t.note.apply_async([topic, 1], task_id=topic)
        noted(topic, count)
    return events.noted(topic)


@gives(["mail:urgent", "other"])
def routes(topic):
    return [got(t.routed.delay()), got(t.routed.apply_async(queue="other"))]


@gives([True, True])
def countdown_and_eta(topic):
    began, outcomes = time.monotonic(), []
    eta = datetime.now(UTC) + timedelta(seconds=2)
    for seconds, options in ((1, {"countdown": 1}), (2, {"eta": eta})):
        got(t.add.apply_async([1, 1], **options))
        outcomes.append(time.monotonic() - began >= seconds)
    return outcomes


@gives(["TaskRevokedError", "REVOKED", ["revoked"]])
def expires(topic):
    result = t.signalled.apply_async([topic, ""], countdown=2, expires=1)
    return [got(result), result.state, noted(topic, 1)]


@gives(["done", [0, 1, 2]])
def retry(topic):
    return [got(t.retries.delay(topic, 2)), events.noted(topic)]


@gives(["KeyError", [0, 1, 2, 3], "MaxRetriesExceededError"])
def the_cap_on_retries(topic):
    outcome = got(t.retries.delay(topic, 99))
    return [outcome, events.noted(topic), got(t.retries_with_no_error.delay())]


@gives(["RETRY", "KeyError('again')"])
def a_retry_that_waits(topic):
    result = t.retries.delay(topic, 1, countdown=600)
    until(lambda: result.state == "RETRY")
    return [result.state, repr(result.result)]


@gives([3, 2, 1])
def a_retry_with_other_arguments(topic):
    return got(t.counts_down.delay(3))


@gives(["OSError", "KeyError", ["os", "os", "os", "key"]])
def autoretry_for(topic):
    outcomes = [got(t.autoretries.delay(topic, kind)) for kind in ("os", "key")]
    return [*outcomes, events.noted(topic)]


@gives(
    [
        *("before_start", "__call__ 0", "on_retry", "before_start", "__call__ 1"),
        *("on_success, stored as SUCCESS", "after_return SUCCESS"),
        *("before_start", "__call__ 0", "on_failure ValueError('no')", "after_return FAILURE"),
    ]
)
def a_base_classes_hooks(topic):
    t.hooked.delay(topic, "retry")
    noted(topic, 7)
    t.hooked.delay(topic, "fail")
    return noted(topic, 11)


@gives(["prerun", "retry", "prerun", "success", "prerun", "failure"])
def task_signals(topic):
    t.signalled.delay(topic, "retry")
    noted(topic, 4)
    t.signalled.delay(topic, "fail")
    return noted(topic, 6)


@gives({"stamp": "on"})
def a_header_from_a_publishing_signal(topic):
    def stamp(headers, **_):
        if headers["id"] == topic:
            headers["stamp"] = "on"

    signals.before_task_publish.connect(stamp, weak=False)
    return got(t.request_of.apply_async(["headers"], task_id=topic))[0]


@gives([3, 3])
def link(topic):
    t.add.apply_async([1, 2], link=[t.note_result.s(topic), t.note_result.s(topic)])
    return noted(topic, 2)


@gives([["store.fail", "ValueError"], "ValueError('no')"])
def link_error(topic):
    t.fail.apply_async(link_error=[t.errback.s(topic), t.errback_by_id.s(topic)])
    return noted(topic, 2)


@gives([10, 6, 3])
def a_chain(topic):
    result = chain(t.add.s(1, 2), t.add.s(3), t.add.s(4))()
    return [got(result), got(result.parent), got(result.parent.parent)]


@gives(["ValueError", [["store.fail", "ValueError"]]])
def a_failure_in_a_chain(topic):
    steps = t.add.s(1, 2) | t.fail.s() | t.note_result.s(topic)
    return [got(steps.on_error(t.errback.s(topic))()), noted(topic, 1)]


@gives([[0, 2, 4], 3, [0, 2, 4]])
def a_group(topic):
    result = group(t.add.s(n, n) for n in range(3))()
    result.save()
    return [got(result), result.completed_count(), got(app.GroupResult.restore(result.id))]


@gives(["ValueError", 2])
def a_failure_in_a_group(topic):
    result = group(t.fail.s(), t.add.s(1, 1))()
    return [got(result), got(result[1])]


@gives([list(range(20)), []])
def a_chord(topic):
    return [got(chord([t.echo.s(n) for n in range(size)])(t.echo.s())) for size in (20, 0)]


@gives(["ChordError", [["store.note_result", "ChordError"]]])
def a_failure_in_a_chord(topic):
    body = t.note_result.s(topic).on_error(t.errback.s(topic))
    return [got(chord([t.add.s(1, 1), t.fail.s()])(body)), noted(topic, 1)]


@gives("ValueError")
def a_failure_in_a_chords_body(topic):
    return got(chord([t.add.s(1, 1)])(t.fail.s()))


@gives("ChordError")
def a_failure_in_a_chain_in_a_chord(topic):
    return got(chord([t.add.s(1, 1), t.fail.s() | t.add.s(1)])(t.total.s()))


@gives([26, 27])
def a_nested_canvas(topic):
    inner = chord([t.add.s(1), t.add.s(2)], t.total.s())
    header = group(t.add.s(10) | t.add.s(1), inner, t.echo.s())
    return got((t.add.s(1, 1) | header | t.total.s() | group(t.add.s(4), t.add.s(5)))())


@gives([1, [2, 3]])
def a_group_within_a_chords_header(topic):
    inner = chord([t.echo.s(0)], group(t.echo.si(2), t.echo.si(3)))
    return got(chord([t.echo.s(1), inner])(t.echo.s()))


@gives([7, 2])
def a_chord_member_that_keeps_no_result(topic):
    return got(chord([t.keeps_no_result.s(topic), t.echo.s(2)])(t.echo.s()))


@gives(33)
def add_to_chord(topic):
    return got(chord([t.grows_its_chord.s(1), t.grows_its_chord.s(2)])(t.total.s()))


@gives([2, 12, [2, 3], 5, 12, "ValueError"])
def replace(topic):
    ways = "task", "chain", "group", "chord", "again", "failure"
    return [got(result) for result in [t.replaced.delay(1, how) for how in ways]]


@gives(117)
def replace_within_a_canvas(topic):
    header = [t.replaced.s(1, "chain") | t.add.s(100), t.replaced.s(1, "chord")]
    return got(chord(header)(t.total.s()))


@gives([[3, 7], [[0, 2], [4]]])
def starmap_and_chunks(topic):
    chunks = t.add.chunks([(n, n) for n in range(3)], 2)
    return [got(t.add.starmap([(1, 2), (3, 4)]).delay()), got(chunks())]


@gives([0, 2])
def children(topic):
    got(result := t.starts_children.delay())
    return [got(child) for child in result.children]


@gives(["SKIPPED", {"why": "holiday"}, "PENDING"])
def ignore(topic):
    result, unstored = t.ignores.delay(), t.keeps_no_result.delay(topic)
    noted(topic, 1)
    until(lambda: result.state != "PENDING")
    time.sleep(0.5)
    return [result.state, result.info, app.AsyncResult(unstored.id).state]


@gives(["second time", [1]])
def reject(topic):
    t.rejects.delay(f"{topic} dropped", False)
    return [got(t.rejects.delay(topic, True)), noted(f"{topic} dropped", 1)]


@gives([{"done": 1}, "SUCCESS"])
def update_state(topic):
    result = t.reports.delay(topic)
    until(lambda: result.state == "PROGRESS")
    info = result.info
    events.note(topic, "go on")
    got(result)
    return [info, result.state]


@gives("PENDING")
def forget(topic):
    got(result := t.add.delay(1, 1))
    result.forget()
    return app.AsyncResult(result.id).state


@gives(["TaskRevokedError", []])
def revoke_a_waiting_task(topic):
    result = t.note.apply_async([topic, 1], countdown=5)
    result.revoke()
    return [got(result), events.noted(topic)]


@gives(["TaskRevokedError", []])
def revoke_the_rest_of_a_chain(topic):
    result = (t.waits.s(f"{topic} gate") | t.note_result.s(topic))()
    app.control.revoke(result.id)
    until(lambda: result.state == "REVOKED")
    events.note(f"{topic} gate", "go on")
    got(result.parent)
    time.sleep(1)
    return [got(result), events.noted(topic)]


@gives(["STARTED", "TaskRevokedError"])
def terminate(topic):
    result = t.waits.delay(topic)
    noted(f"{topic} began", 1)
    state = result.state
    result.revoke(terminate=True)
    return [state, got(result)]


@gives(["cleaned up", "SoftTimeLimitExceeded"])
def soft_time_limits(topic):
    return [got(t.cleans_up.delay()), got(t.sleeps.apply_async(soft_time_limit=0.3))]


@gives(["TimeLimitExceeded", "TimeLimitExceeded", [["store.sleeps", "TimeLimitExceeded"]]])
def hard_time_limits(topic):
    """Celery's worker may call the errback twice."""
    limited = t.sleeps.apply_async(time_limit=1, link_error=t.errback.s(topic))
    return [got(t.outstays.delay()), got(limited), noted(topic, 1)[:1]]


@gives(["WorkerLostError", "ChordError", True])
def a_crash(topic):
    in_chord = chord([t.crashes.si(), t.echo.s(1)])(t.echo.s())
    return [got(t.crashes.delay()), got(in_chord), got(t.crashes_once.delay(topic))]


@gives("RuntimeError")
def waiting_inside_a_task(topic):
    return got(t.blocks.delay())


@gives("seen")
def a_task_sees_what_worker_init_set_up(topic):
    return got(t.process.delay())[1]


def _outcome(name):
    try:
        return _scenarios[name](f"{name} {uuid4()}")
    except Exception as error:
        return f"The scenario raised {error!r}"


if __name__ == "__main__":
    django.setup()
    app.set_default()
    app.finalize()
    # Celery's backend for Redis can deadlock between threads.
    with ProcessPoolExecutor(6, get_context("fork")) as pool:
        outcomes = dict(zip(_scenarios, pool.map(_outcome, _scenarios), strict=True))
    print(json.dumps([outcomes, _expected], default=repr))
