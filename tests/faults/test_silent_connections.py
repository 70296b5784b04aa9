"""A connection stays open and carries nothing, as after a firewall has forgotten it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from runs.models import Host, Run
from tests.faults.nodes import HOST_TIMEOUT, health, outcomes
from tests.support.processes import until
from tests.support.trains import noted
from tests.support.unruly import queue

pytestmark = [pytest.mark.postgresql, pytest.mark.slow]


@pytest.fixture(autouse=True)
def _short_timeout(trax, settings):
    settings.TRAX_HOST_TIMEOUT = HOST_TIMEOUT
    trax.env["TRAX_HOST_TIMEOUT"] = str(HOST_TIMEOUT)


def silence_until_replaced(proxy, names, *, while_connecting=False):
    """Returns once the owner of each connection has given it up, and has made one that works."""
    until(lambda: all(map(proxy.links, names)))
    for name in names:
        if while_connecting:
            proxy.silence_new(name, 1)
            proxy.cut(name)
        else:
            proxy.silence(name)

    def waiting():
        given_up = {link.name for link in proxy.silenced if not link.is_open}
        return [name for name in names if name not in given_up or not proxy.links(name)]

    try:
        until(lambda: not waiting())
    finally:
        print("Still waiting on a silent connection:", waiting())


@pytest.mark.parametrize("while_connecting", [False, True], ids=["open", "connecting"])
def test_each_thread_of_a_node_replaces_a_silent_connection(
    trax, proxy, tmp_path, while_connecting
):
    queue("test.waits", tmp_path)
    node = trax.start("work")
    until(lambda: noted(tmp_path, "started"))

    # The heartbeat has a turn of its own, since recovery makes no query while beats fail.
    others = ["dispatcher of isolated jobs", "listener", "scheduler", "recovery", "bulk runner"]
    for threads in (["dispatcher", "loader", *others], ["heartbeat"]):
        names = [f"alpha/{thread}" for thread in threads]
        silence_until_replaced(proxy, names, while_connecting=while_connecting)

    (tmp_path / "go").touch()
    queue("case.isolated", tmp_path)
    assert outcomes("test.waits", 1) == outcomes("case.isolated", 1) == ["COMPLETED"]
    now = timezone.now()
    until(Host.objects.filter(heartbeat_at__gt=now + timedelta(seconds=1)).exists)
    assert until(lambda: health().startswith("Healthy"))
    assert node.popen.poll() is None
    assert "The dispatcher will try the database again" in node.output
    assert "hit an error" not in node.output


def test_a_node_whose_dispatcher_cannot_reconnect_is_named_and_exits(trax, proxy, tmp_path):
    queue("test.waits", tmp_path, max_retries=1)
    stalled = trax.start("work")
    until(lambda: noted(tmp_path, "started"))

    proxy.silence_new("alpha/dispatcher")
    proxy.silence("alpha/dispatcher")
    trax.start("work", TRAX_NODE="beta")

    assert until(lambda: "alpha" in (said := health()) and said).startswith("Degraded")
    assert stalled.wait() == 1
    assert "This host is stalled" in stalled.output.splitlines()[-1]
    until(lambda: len(noted(tmp_path, "started")) == 2)
    (tmp_path / "go").touch()
    assert outcomes("test.waits", 2) == ["FAILED HostLost", "COMPLETED"]
    assert Run.objects.get(train_name="test.waits", state="COMPLETED").host_name == "beta"


@pytest.mark.parametrize("train", ["case.queries", "case.decides"])
def test_a_train_completes_though_its_connection_falls_silent_after_its_last_query(
    trax, proxy, tmp_path, train
):
    queue(train, tmp_path)
    trax.start("work", "--threads", 1)
    until(lambda: noted(tmp_path, "started"))

    assert proxy.silence("alpha/train")
    (tmp_path / "go").touch()

    assert outcomes(train, 1) == ["COMPLETED"]


def test_the_next_job_does_not_get_a_connection_that_fell_silent_while_idle(trax, proxy, tmp_path):
    (tmp_path / "go").touch()
    queue("case.queries", tmp_path)
    trax.start("work", "--threads", 1)
    outcomes("case.queries", 1)

    proxy.silence("alpha/train")
    # A session that answered less than a second ago is used with no test.
    queue("case.queries", tmp_path, run_at=timezone.now() + timedelta(seconds=1.5))

    assert outcomes("case.queries", 2) == ["COMPLETED"] * 2


def test_a_celery_worker_and_its_node_replace_silent_connections(
    trax, proxy, start_celery, tmp_path
):
    queue("test.waits", tmp_path)
    trax.start("work")
    start_celery(TRAX_NODE="fleet")
    until(lambda: noted(tmp_path, "started"))

    silence_until_replaced(proxy, ["alpha/dispatcher", "fleet/MainThread", "fleet/heartbeat"])

    (tmp_path / "go").touch()
    queue("test.waits", tmp_path)
    assert outcomes("test.waits", 2) == ["COMPLETED"] * 2
