"""Runs trax/settings.py afresh, with an environment and a .env of the test's own."""

import os
import runpy
import sys
from unittest.mock import patch

import pytest
from django.core.exceptions import ImproperlyConfigured


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delitem(sys.modules, "trax.settings")  # or runpy warns that it has been imported

    def settings(dotenv=None, **environment):
        if dotenv is not None:
            (tmp_path / ".env").write_bytes(dotenv.encode(errors="surrogateescape"))
        with patch.dict(os.environ, environment, clear=True):
            return runpy.run_module("trax.settings")

    return settings


@pytest.fixture(params=["environment", ".env"])
def given(request, start):
    if request.param == ".env":
        return lambda name, value, **more: start(f"{name}={value}\n", **more)
    return lambda name, value, **more: start(**{name: value}, **more)


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("SECRET_KEY", "$abc(9#x$HOME", "$abc(9#x$HOME"),
        ("SECRET_KEY", "$abc123", "$abc123"),
        ("ALLOWED_HOSTS", "a, .b ,[::1],*,", ["a", ".b", "[::1]", "*"]),
        ("ALLOWED_HOSTS", "", ["localhost", "127.0.0.1", "[::1]"]),
        ("TRAX_TRAINS", "jobs, more.jobs", ["jobs", "more.jobs"]),
        ("DEBUG", "True ", True),
        ("DEBUG", "off", False),
        ("DEBUG", "", False),
        ("TRAX_NODE", "$node ", "$node"),
        ("TRAX_EXECUTOR", " celery", "celery"),
        ("TRAX_BROKER_URL", "redis://:$pw@broker/0", "redis://:$pw@broker/0"),
        ("TRAX_RETRY_DELAY", "0.5 ", 0.5),
        ("TRAX_ITEMS_PER_MINUTE", "1_000", 1_000),
        ("TRAX_KEEP_DAYS", "7", 7),
        ("TRAX_KEEP_AUDIT_DAYS", "90", 90),
    ],
)
def test_a_value_is_parsed(given, name, value, expected):
    assert given(name, value)[name] == expected


@pytest.mark.parametrize("password", ["$ecret", "pa$$word", "a$HOME", "a#b"])
def test_a_database_password_is_taken_literally(given, password):
    database = given("DATABASE_URL", f"postgres://trax:{password}@db/jobs")["DATABASES"]["default"]

    assert (database["PASSWORD"], database["HOST"], database["NAME"]) == (password, "db", "jobs")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DEBUG", "ture"),
        ("TRAX_BEHIND_PROXY", "enabled"),
        ("TRAX_LOG_LEVEL", "loud"),
        ("TRAX_HOST_TIMEOUT", "45s"),
        ("TRAX_ITEMS_PER_MINUTE", "300,000"),
        ("ALLOWED_HOSTS", "a b"),
        ("ALLOWED_HOSTS", "https://a"),
        ("ALLOWED_HOSTS", "a:8000"),
        ("ALLOWED_HOSTS", "*.example.com"),
        ("SECRET_KEY", "${KEY}"),
        ("SECRET_KEY", "$UNSET_KEY"),
        ("SECRET_KEY", "$other"),
        ("TRAX_HOME", "$HOME/trax"),
        ("TRAX_HOME", "~no-such-user/trax"),
        ("TRAX_HOME", __file__),
        ("DATABASE_URL", "$PRIMARY"),
        ("DATABASE_URL", "db/trax"),
        ("DATABASE_URL", "postgress://db/trax"),
    ],
    ids=lambda text: text[-20:],
)
def test_an_invalid_value_is_refused_by_name(given, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must"):
        given(name, value, other="set")


def test_the_refusal_of_a_database_url_keeps_its_password_secret(given):
    with pytest.raises(ImproperlyConfigured, match="percent-encoded") as refused:
        given("DATABASE_URL", "postgres://trax:hunter/2@db/trax")

    assert "hunter" not in str(refused.value)


@pytest.mark.parametrize(
    "dotenv",
    [
        "TRAX_BEHIND_PROXY=true # tls",
        'TRAX_BEHIND_PROXY="true" # tls',
        "# tls\n\n  export TRAX_BEHIND_PROXY = 'true'\r\n",
        "\ufeffTRAX_BEHIND_PROXY=true",
        "TRAX_BEHIND_PROXY=false\nTRAX_BEHIND_PROXY=true",
    ],
)
def test_dotenv_takes_comments_quotes_and_spaces(start, dotenv):
    assert start(dotenv)["SECURE_SSL_REDIRECT"]


@pytest.mark.parametrize("name", ["TRAX_BEHIND_PROXY", "TRAX_HOME", "TRAX_NODE"])
def test_a_comment_that_was_left_in_the_environment_is_refused(start, name):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must not have a # comment"):
        start(**{name: "true # tls"})


@pytest.mark.parametrize("line", ["DEBUG true", "DEBUG:true", 'SECRET_KEY="open', "A=\0"])
def test_a_broken_line_of_dotenv_is_refused_by_number(start, line):
    with pytest.raises(ImproperlyConfigured, match=r"^Line 3 of .*\.env"):
        start(f"A=1\n\n{line}\n")


def test_a_dotenv_that_is_not_utf_8_is_refused(start):
    with pytest.raises(ImproperlyConfigured, match="cannot be read"):
        start("A=\udcff")


def test_a_folder_called_dotenv_is_ignored(start, tmp_path):
    (tmp_path / ".env").mkdir()

    assert start()["DEBUG"] is False


def test_the_environment_wins_over_dotenv(start):
    assert start("TRAX_NODE=file", TRAX_NODE="environment")["TRAX_NODE"] == "environment"


@pytest.mark.parametrize(("value", "level"), [("", "INFO"), ("error", "ERROR"), ("off", None)])
def test_the_run_log_level_is_that_of_the_run_handler(given, value, level):
    config = given("TRAX_RUN_LOG_LEVEL", value)["LOGGING"]

    assert config["handlers"].get("run", {}).get("level") == level
    assert ("run" in config["root"]["handlers"]) == bool(level)
