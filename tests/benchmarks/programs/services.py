"""The processes that both sides of the Celery benchmark need."""

import subprocess
import sys
from contextlib import contextmanager, suppress

from redis import ConnectionError, Redis

from tests.support.postgres import free_port
from tests.support.processes import TRAX, until

CELERY_OPTIONS = ("--without-mingle", "--without-gossip", "--without-heartbeat", "-l", "WARNING")


@contextmanager
def _running(*command):
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def redis_server():
    """Yields the URL of a Redis that saves nothing to disk."""
    port = free_port()
    url = f"redis://127.0.0.1:{port}"

    def answers():
        with suppress(ConnectionError):
            return Redis.from_url(url).ping()

    with _running("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""):
        until(answers)
        yield url


def celery_worker(app, slots, *options):
    command = ("-m", "celery", "-A", app, "worker", "-c", slots, *CELERY_OPTIONS, *options)
    return _running(sys.executable, *command)


def trax_worker(slots):
    return _running(TRAX, "work", "--processes", slots, "--threads", slots)
