import asyncio
import logging
import queue
import re
import subprocess
import sys
import threading
import time
from base64 import b64encode, urlsafe_b64encode
from functools import partial
from logging.handlers import QueueHandler, QueueListener
from urllib.parse import quote, quote_plus

import pytest
from django.urls import reverse
from pydantic import BaseModel, SecretStr

from runs.models import LogLine, Run
from tests.support.jobs import ended
from tests.support.processes import until
from trax.core.inputs.serialization import MASK
from trax.engine.journal import FIRST_LINES, LAST_LINES
from trax.engine.log_capture import MAX_LINE
from trax.logs import RunHandler
from trax.testing import drain
from trax.trains import train

pytestmark = pytest.mark.django_db
logger = logging.getLogger("shop.jobs")


@pytest.fixture(autouse=True)
def _let_every_level_through():
    logger.setLevel(logging.DEBUG)
    yield
    logger.setLevel(logging.NOTSET)


def messages(run):
    return [line.message for line in run.log_lines.all()]


def logged_by(function, *input):
    train(name="it", max_retries=0)(function).enqueue(*input)
    [run] = drain()
    return messages(run)


def test_a_line_keeps_its_level_and_its_logger():
    logged_by(lambda run: logger.warning("Order %s\x00 is late.", 7))

    assert list(LogLine.objects.values_list("number", "level", "logger", "message")) == [
        (1, "WARNING", "shop.jobs", "Order 7\ufffd is late.")
    ]


def test_graphql_follows_a_log(api):
    logged_by(lambda run: [logger.info("First."), logger.error("Second.")])
    arguments = f"executionId: {Run.objects.get().pk}, afterNumber: 1"

    assert api.query(f"executionLog({arguments}) {{ number level message }}") == [
        {"number": 2, "level": "ERROR", "message": "Second."}
    ]


@pytest.mark.parametrize(("level", "kept"), [("INFO", ["info"]), ("DEBUG", ["debug", "info"])])
def test_the_handlers_level_chooses_the_lines(monkeypatch, level, kept):
    monkeypatch.setattr(logging.root, "handlers", [RunHandler(level)])

    assert logged_by(lambda run: [logger.debug("debug"), logger.info("info")]) == kept


def test_an_async_train_that_fails_keeps_its_lines():
    async def fails(run):
        logger.info("Here.")
        await asyncio.to_thread(logger.info, "There.")
        raise ValueError

    assert logged_by(fails) == ["Here.", "There."]


class Login(BaseModel):
    password: SecretStr


def test_a_secret_is_masked_before_a_line_or_its_traceback_is_cut():
    def careless(run, login: Login):
        password = login.password.get_secret_value()
        logger.info("%s%s", "." * (MAX_LINE - 8), password)
        try:
            raise ValueError(password + "." * (MAX_LINE - 8))
        except ValueError:
            logger.exception("Refused.")

    first, second = logged_by(careless, Login(password="hunter22-swordfish"))

    assert (len(first), len(second)) == (MAX_LINE, len("Refused.\n") + MAX_LINE)
    assert "hunter" not in first
    assert "fish" not in second


@pytest.mark.parametrize(
    "spell",
    [quote, quote_plus, partial(quote, safe=""), str.encode, lambda text: repr(f'"{text}"')],
)
def test_a_secret_is_masked_in_a_url_and_in_bytes(spell):
    def careless(run, login: Login):
        logger.info("%s", spell(login.password.get_secret_value()))

    [line] = logged_by(careless, Login(password="it's p@ss/clé+swordfish=="))

    assert "swordfish" not in line


@pytest.mark.parametrize("username", ["", "a", "al", "ali"])
@pytest.mark.parametrize("encode", [b64encode, urlsafe_b64encode])
def test_a_secret_is_masked_in_a_basic_authorization_header(username, encode):
    def careless(run, login: Login):
        pair = f"{username}:{login.password.get_secret_value()}"
        logger.info("Basic %s", encode(pair.encode()).decode())

    [line] = logged_by(careless, Login(password="swordfish?>>>???"))

    # What is left is the username, and a character at each end that the secret only shares.
    before, after = line.removeprefix("Basic ").split(MASK)
    assert len(before) <= len(encode(f"{username}:".encode()))
    assert len(after.rstrip("=")) <= 1


def test_a_long_traceback_keeps_both_its_ends():
    def fails(run):
        try:
            raise ValueError("x" * 3_000 + " at last")
        except ValueError:
            logger.exception("Refused.")

    [line] = logged_by(fails)

    assert re.fullmatch(r"Refused\.\nTraceback .*ValueError: x+…x+ at last", line, re.DOTALL)


def test_a_line_keeps_the_stack_that_it_asked_for():
    [line] = logged_by(lambda run: logger.info("Here.", stack_info=True))

    assert re.fullmatch(r"Here\.\nStack .*stack_info=True\)\)", line, re.DOTALL)


def test_without_the_handler_nothing_is_stored_and_the_page_says_how(monkeypatch, admin_client):
    def page():
        return admin_client.get(
            reverse("admin:runs_run_change", args=[Run.objects.get().pk])
        ).content.decode()

    factory = logging.getLogRecordFactory()
    with monkeypatch.context() as patch:
        patch.setattr(logging.root, "handlers", [])
        patch.setattr("trax.conf.is_standalone", lambda: False)

        assert logged_by(lambda run: logger.error("Card 4111.")) == []
        assert (logging.root.handlers, logger.handlers) == ([], [])
        assert logging.getLogRecordFactory() is factory
        assert '{"class": "trax.logs.RunHandler"}' in page()
    assert "RunHandler" not in page()


def test_the_handler_can_be_imported_before_django_is_set_up():
    program = "import sys, trax.logs; sys.exit('django' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


class Redacting(logging.Formatter):
    def format(self, record):
        return super().format(record).replace("4111", "XXXX")


def test_the_handlers_filters_and_formatter_apply(monkeypatch):
    handler = RunHandler()
    handler.setFormatter(Redacting("%(levelname)s %(message)s"))
    handler.addFilter(lambda record: "private" not in record.msg)
    monkeypatch.setattr(logging.root, "handlers", [handler])

    def charges(run):
        logger.info("This is private.")
        logger.error("Card %s.", 4111, exc_info=ValueError("4111"))

    assert logged_by(charges) == ["ERROR Card XXXX.\nValueError: XXXX"]


@pytest.fixture(params=[queue.Queue, queue.SimpleQueue])
def behind_a_queue(request, monkeypatch):
    """The project redacts in a `QueueHandler`, and its listener is slower than its jobs."""
    handler, front = RunHandler(), QueueHandler(request.param())
    handler.addFilter(lambda record: time.sleep(0.005) or True)
    front.setFormatter(Redacting())
    front.addFilter(lambda record: "private" not in record.msg)
    listener = QueueListener(front.queue, handler)
    factory = logging.getLogRecordFactory()
    monkeypatch.setattr(logger, "handlers", [front])
    monkeypatch.setattr(logger, "propagate", False)
    monkeypatch.setattr("trax.logs._handlers", {handler})
    listener.start()
    yield
    listener.stop()
    logging.setLogRecordFactory(factory)


def test_behind_a_queue_each_line_reaches_its_own_run_redacted(behind_a_queue, nodes):
    @train
    def plain(run, login: Login):
        logger.info("%s: 4111", run.id)
        logger.info("%s", login.password.get_secret_value())
        logger.info("This is private.")

    @train
    async def awaits(run, login: Login):
        logger.info("%s: 4111", run.id)
        await asyncio.sleep(0.01)
        logger.info("%s", login.password.get_secret_value())

    for each in (plain, awaits):
        each.enqueue_many([Login(password="swordfish")] * 4)
    nodes.start(threads=4)
    logger.info("Outside any job.")

    runs = ended(8)
    assert list(map(messages, runs)) == [[f"{run.pk}: XXXX", MASK] for run in runs]


def test_a_listener_that_never_started_does_not_hold_a_run_for_ever(monkeypatch, behind_a_queue):
    monkeypatch.setattr(logger, "handlers", [QueueHandler(queue.Queue())])
    monkeypatch.setattr("trax.logs.MAX_WAIT_SECONDS", 0.01)

    assert logged_by(lambda run: logger.info("Stuck.")) == []


def test_a_line_that_cannot_be_formatted_does_not_fail_the_run(monkeypatch):
    monkeypatch.setattr(logging, "raiseExceptions", False)

    assert logged_by(lambda run: [logger.info("%d", "text"), logger.info("Next.")]) == ["Next."]


def test_a_long_log_is_stored_while_it_runs_and_keeps_both_its_ends(nodes):
    go_on = threading.Event()

    @train
    def talks(run):
        for number in range(1, 1_301):
            logger.info("%s", number)
            if number == 600:
                go_on.wait(20)

    talks.enqueue()
    nodes.start()
    until(LogLine.objects.filter(number=600).exists)
    go_on.set()

    kept = [*range(1, FIRST_LINES + 1), *range(1_301 - LAST_LINES, 1_301)]
    assert messages(*ended(1)) == list(map(str, kept))


def test_a_worker_stores_a_line_as_it_was_logged(nodes):
    text = "100% \\u0000 '\"$1 %(lines)s é\n"
    train(lambda run: logger.error("%s\x00", text)).enqueue()
    nodes.start()

    [line] = ended(1)[0].log_lines.all()

    assert (line.number, line.level, line.logger) == (1, "ERROR", "shop.jobs")
    assert line.message == text + "\ufffd"


def test_each_run_has_only_its_own_lines(nodes):
    @train
    def talks(run, is_loud: bool):
        if is_loud:
            logger.info("%s", run.id)

    talks.enqueue_many([True, False] * 10)
    nodes.start(threads=4)
    logger.info("Outside any job.")

    runs = ended(20)
    expected = [[str(run.pk)] if run.entry.input == "true" else [] for run in runs]
    assert list(map(messages, runs)) == expected
