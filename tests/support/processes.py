"""Real `trax` processes, on the test's database."""

import json
import os
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from django.db import connection

from tests.support.postgres import free_port

ROOT = Path(__file__).parents[2]
TRAX = str(Path(sys.executable).with_name("trax"))
# It only keeps a failure from hanging, so it is many times what a slow, busy machine needs.
TIMEOUT = 300


def until(condition, timeout=TIMEOUT, every=0.05):
    """Wait for a truthy answer, and return it."""
    deadline = time.monotonic() + timeout
    while not (answer := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(every)
    return answer


def database_url():
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{config['NAME']}"
    login = f"{quote(config['USER'])}:{quote(config['PASSWORD'])}"
    place = f"{quote(config['HOST'], safe='')}:{config['PORT'] or 5432}"
    return f"postgres://{login}@{place}/{config['NAME']}"


class Process:
    """A child in a session of its own, with its output in a file."""

    def __init__(self, command, env, cwd, log):
        self.log = log
        with log.open("w") as output:
            self.popen = subprocess.Popen(
                command,
                env=env,
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text()

    def signal(self, signum):
        self.popen.send_signal(signum)

    def signal_all(self, signum):
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, signum)

    def kill(self):
        if self.popen.returncode is None:
            self.signal_all(signal.SIGKILL)
        self.popen.wait()

    def wait(self, timeout=TIMEOUT):
        return self.popen.wait(timeout)


class Trax:
    """Starts commands, and kills whatever is left when the test ends. Keywords are environment."""

    timeout = TIMEOUT

    def __init__(self, folder, url):
        self.folder = folder
        self.started = []
        self.env = {
            **{name: value for name, value in os.environ.items() if not name.startswith("TRAX_")},
            "DJANGO_SETTINGS_MODULE": "trax.settings",
            "PYTHONPATH": str(ROOT),
            "DATABASE_URL": url,
            "TRAX_HOME": str(folder / "home"),
            "TRAX_TRAINS": "tests.support.trains",
            "SECRET_KEY": os.environ["SECRET_KEY"],
        }

    def run(self, *arguments, **env):
        return subprocess.run(
            [TRAX, *map(str, arguments)],
            env=self._env(env),
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=self.timeout,
        )

    def start(self, *arguments, program=TRAX, **env):
        log = self.folder / f"process-{len(self.started)}.log"
        self.started.append(
            Process([program, *map(str, arguments)], self._env(env), self.folder, log)
        )
        return self.started[-1]

    def serve(self, *arguments, command="serve", wait=True, **env):
        """Returns once it answers. The process has a `url`."""
        bind = f"127.0.0.1:{free_port()}"
        server = self.start(command, "--bind", bind, *arguments, **env)
        server.url = f"http://{bind}"
        if wait:
            wait_until_serving(server)
        return server

    def close(self):
        for process in self.started:
            process.kill()
        for process in self.started[-6:]:
            print(process.output[-5_000:])  # which pytest shows if the test failed

    def _env(self, more):
        return self.env | {name: str(value) for name, value in more.items()}


def wait_until_serving(server):
    def answers():
        assert server.popen.poll() is None, server.output
        with suppress(OSError):
            return http(f"{server.url}/healthz")[0] == 200

    until(answers)


def http(url, body=None, key=None, method=None):
    """The status and the JSON of a real request."""
    headers = {"Content-Type": "application/json"} | ({"X-Api-Key": key} if key else {})
    data = None if body is None else json.dumps(body).encode()
    try:
        response = urllib.request.urlopen(
            urllib.request.Request(url, data, headers, method=method), timeout=TIMEOUT
        )
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, json.load(response)
