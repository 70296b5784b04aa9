"""Trains that harm the process that runs them. Only real processes load these, never the tests.

The environment turns on faults of the whole process.
"""

import asyncio
import ctypes
import faulthandler
import logging
import multiprocessing
import os
import re
import resource
import signal
import subprocess
import threading
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import time_machine
from django.contrib.auth.models import Group
from django.utils import timezone

from tests.support.trains import Job, note, succeeds, waits
from trax.engine import isolation, worker
from trax.trains import dead_lettered, train

isolation.KILL_AFTER_SECONDS = 1
if os.environ.get("NO_GRACE"):
    worker.GRACE_SECONDS = 0
if os.environ.get("FAST_CLOCK"):
    time_machine.travel(timezone.now() + timedelta(minutes=10)).start()
if os.environ.get("HUNG_RECEIVER"):
    dead_lettered.connect(lambda **_: threading.Event().wait(), weak=False)


def hold_the_gil():
    re.match("(a*)*b", "a" * 100)


def note_process(job, pid=None):
    note(Job(n=pid or os.getpid(), folder=job.folder), "pids")


def segfault():
    faulthandler.disable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    ctypes.string_at(0)


FAULTS = {
    "exits": lambda: os._exit(3),
    "segfaults": segfault,
    "is_killed": lambda: os.kill(os.getpid(), signal.SIGKILL),  # as the kernel does for memory
    "hangs": lambda: threading.Event().wait(),
    "holds_the_gil": hold_the_gil,
}


def define(name, fault, **options):
    @train(name=name, **options)
    def misbehaves(run, job: Job):
        with run.junction("the fault"):
            note_process(job)
            fault()


for name, fault in FAULTS.items():
    define(f"isolated.{name}", fault, isolate=True)
    define(f"isolated.{name}_briefly", fault, isolate=True, timeout=0.5)
    define(f"threaded.{name}", fault, timeout=0.5)

train(name="isolated.waits", isolate=True)(waits.definition.function)


@train(name="isolated.uses_everything", isolate=True)
def uses_everything(run, job: Job):
    note_process(job)
    with run.junction("first"):
        answer = run.decide("attempt", lambda: run.attempt)
        run.enqueue(succeeds, Job(n=job.n), ref=f"child-{job.n}")
        Group.objects.get_or_create(name=run.idempotency_key)
    with run.junction("second"):
        if run.attempt == 1:
            raise ValueError("Once.")
    return {"answer": answer}


@train(name="isolated.starts_a_program", isolate=True)
def starts_a_program(run, job: Job):
    note_process(job)
    note_process(job, subprocess.Popen(["sleep", "120"]).pid)
    if job.n:
        os._exit(job.n)
    hold_the_gil()


@train(name="isolated.chatters", isolate=True, timeout=0.5)
def chatters(run, job: Job):
    while True:
        with suppress(BaseException):  # which tells it to stop
            run.progress(1)


@train(name="isolated.limits_its_memory", isolate=True)
def limits_its_memory(run, job: Job):
    if job.n:
        resource.setrlimit(resource.RLIMIT_AS, (job.n, job.n))
        bytes(job.n)
    return resource.getrlimit(resource.RLIMIT_AS)[0]


@train(name="threaded.exits_once_told")
def exits_once_told(run, job: Job):
    while not Path(job.folder, "exit").exists():
        time.sleep(0.02)
    os._exit(3)


@train(name="threaded.blocks_its_loop", timeout=0.5)
async def blocks_its_loop(run, job: Job):
    await asyncio.sleep(0)
    threading.Event().wait()


@train(name="threaded.terminates_a_process")
def terminates_a_process(run, job: Job):
    process = multiprocessing.get_context("fork").Process(target=time.sleep, args=[120])
    process.start()
    process.terminate()
    process.join()
    return process.exitcode


@train(name="isolated.chooses_its_cause", isolate=True)
def chooses_its_cause(run, job: Job):
    error = ValueError("No answer.")
    error.trax_cause = "gateway"
    raise error


@train(name="isolated.holds_a_status", isolate=True)
def holds_a_status(run, job: Job):
    error = ValueError("No answer.")
    error.status_code = 503
    raise error


@train(name="test.logs")
def logs(run, job: Job):
    logging.getLogger("shop").info("At work.")


@train(name="isolated.logs_and_crashes", isolate=True, max_retries=0)
def logs_and_crashes(run, job: Job):
    logging.getLogger("shop").warning("Last words.")
    if not (pid := os.fork()):
        logging.getLogger("shop").warning("From a fork.")
        os._exit(0)
    os.waitpid(pid, 0)
    os._exit(3)
