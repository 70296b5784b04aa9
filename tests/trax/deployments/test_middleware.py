"""Middleware in real processes, with each executor."""

import json

import pytest

from runs.middleware import capture
from tests.support.factories import EntryFactory
from tests.support.middleware import OTEL, SENTRY, as_tenant, paths
from tests.support.processes import until
from tests.support.unruly import queue


def lines(path):
    text = path.read_text() if path.exists() else ""
    return [json.loads(line) for line in text.split("\n")[:-1]]


@pytest.mark.parametrize("executor", ["threads", "celery"])
def test_each_failure_is_reported_once(trax, executor, request, script, settings, tmp_path):
    settings.TRAX_MIDDLEWARE = paths(SENTRY, OTEL, "Tenant")
    trax.env |= {
        "TRAX_TRAINS": "tests.support.observed",
        "TRAX_MIDDLEWARE": ",".join(settings.TRAX_MIDDLEWARE),
        "TRAX_EXECUTOR": executor,
        "OBSERVED": str(tmp_path),
    }
    with as_tenant("acme"):
        for name in ("observed.threaded", "observed.isolated"):
            EntryFactory(train_name=name, input="", middleware_context=capture())
    for name in ("isolated.exits", "isolated.hangs_briefly"):
        queue(name, tmp_path)

    if executor == "celery":
        trax.env["TRAX_BROKER_URL"] = request.getfixturevalue("redis_url")
        options = ["--without-mingle", "--without-gossip", "--concurrency", 2]
        trax.start("-A", "trax.celery", "worker", *options, program=script("celery"))
    trax.start("work")

    until(lambda: len(lines(tmp_path / "events")) >= 4)
    assert sorted(
        (event["tags"]["trax.train"], event["exception"]["values"][-1]["value"][:22])
        for event in lines(tmp_path / "events")
    ) == [
        ("isolated.exits", "Its process exited wit"),
        ("isolated.hangs_briefly", "It ran past its timeou"),
        ("observed.isolated", "For acme."),
        ("observed.threaded", "For acme."),
    ]
    until(lambda: "process observed.isolated" in [it["name"] for it in lines(tmp_path / "spans")])
