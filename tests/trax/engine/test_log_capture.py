import asyncio
import logging
import re
import threading
from base64 import b64encode, urlsafe_b64encode
from functools import partial
from urllib.parse import quote, quote_plus

import pytest
from pydantic import BaseModel, SecretStr

from manifests.inputs.serialization import MASK
from runs.models import LogLine, Run
from tests.support.jobs import ended
from tests.support.processes import until
from trax.engine.journal import FIRST_LINES, LAST_LINES
from trax.engine.log_capture import MAX_LINE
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


@pytest.mark.parametrize(
    ("level", "kept"), [("INFO", ["info"]), ("debug", ["debug", "info"]), ("OFF", [])]
)
def test_the_setting_chooses_the_levels(settings, level, kept):
    settings.TRAX_RUN_LOG_LEVEL = level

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


@pytest.mark.parametrize("of_a_library", [[], [logging.NullHandler()]])
def test_a_line_that_the_projects_handlers_leave_out_is_not_stored(monkeypatch, of_a_library):
    monkeypatch.setattr(logger, "handlers", of_a_library)
    own = logging.StreamHandler()
    own.setLevel(logging.WARNING)
    monkeypatch.setattr(logging.root, "handlers", [own])

    assert logged_by(lambda run: [logger.info("Card 4111."), logger.error("Late.")]) == ["Late."]


def test_a_logger_that_comes_after_the_first_job_is_heard():
    logged_by(lambda run: None)
    late = logging.getLogger("shop.imported_late")
    late.propagate = False
    train(lambda run: late.error("Here."), name="later").enqueue()

    assert messages(*drain()) == ["Here."]


def test_with_capture_off_the_projects_logging_is_not_touched(settings, monkeypatch):
    settings.TRAX_RUN_LOG_LEVEL = "OFF"
    monkeypatch.setattr(logging.root, "handlers", [])

    logged_by(lambda run: None)

    assert logging.root.handlers == []


def test_a_line_that_cannot_be_formatted_does_not_fail_the_run(monkeypatch):
    monkeypatch.setattr(logging, "raiseExceptions", False)

    assert logged_by(lambda run: [logger.info("%d", "text"), logger.info("Next.")]) == ["Next."]


def test_a_logger_that_does_not_propagate_is_heard_after_its_filters(monkeypatch):
    def redact(record):
        record.msg = "Redacted."
        return True

    own = logging.StreamHandler()
    own.addFilter(redact)
    monkeypatch.setattr(logger, "propagate", False)
    monkeypatch.setattr(logger, "handlers", [own])
    monkeypatch.setattr(logging.root, "handlers", [])

    assert logged_by(lambda run: logger.info("Card 4111.")) == ["Redacted."]


def test_a_project_with_no_handlers_still_gets_its_warnings_printed(monkeypatch, capsys):
    monkeypatch.setattr(logging.root, "handlers", [])

    logged_by(lambda run: [logger.info("Quiet."), logger.warning("Loud.")])

    assert capsys.readouterr().err == "Loud.\n"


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
