"""Trains for tests, in this process and in children. Files let a test steer and observe them."""

import logging
import time
from datetime import date
from pathlib import Path

from pydantic import BaseModel, SecretStr

from trax.trains import train


class Job(BaseModel):
    n: int = 0
    folder: str = ""
    padding: str = ""


def note(job, event):
    with Path(job.folder, event).open("a") as file:
        file.write(f"{job.n}\n")


def noted(folder, event):
    """The `n` of each job that noted the event, in order."""
    path = Path(folder, event)
    return [int(line) for line in path.read_text().split()] if path.exists() else []


@train(name="test.succeeds")
def succeeds(run, job: Job):
    if job.folder:
        note(job, "completed")
    return {"n": job.n}


@train(name="test.fails", max_retries=0)
def fails(run, job: Job):
    with run.junction("call"):
        raise TimeoutError(f"No answer to request {job.n}.")


@train(name="test.fails_until_fixed", max_retries=0)
def fails_until_fixed(run, job: Job):
    if not Path(job.folder, "fixed").exists():
        raise ConnectionError(f"Request {job.n} was refused.")
    with run.junction("send"):
        note(job, "completed")


@train(name="test.taxes", max_retries=0)
def taxes(run, job: Job):
    """Until it is fixed, it stores a wrong rate, with which one job in four then fails."""

    def send(rate):
        if not rate and job.n % 4 == 0:
            raise ValueError(f"Order {job.n} has no rate.")
        return rate

    run.step("charge", lambda: note(job, "charged"))
    rate = run.step("tax", lambda: 20 if Path(job.folder, "fixed").exists() else 0)
    return run.step("receipt", lambda: send(rate))


@train(name="test.waits")
def waits(run, job: Job):
    """Stays in progress until the folder has a file named `go`."""
    with run.junction("wait"):
        note(job, "started")
        while not Path(job.folder, "go").exists():
            run.check_cancelled()
            time.sleep(0.02)
    note(job, "completed")


class Address(BaseModel):
    city: str = ""
    postcode: str = ""


class Account(BaseModel):
    customer_id: int
    password: SecretStr = SecretStr("")
    is_trial: bool = False
    tags: list[str] = []
    address: Address | None = None
    renews_on: date | None = None


@train(name="test.signs_in")
def signs_in(run, account: Account):
    return {"length": len(account.password.get_secret_value())}


@train(name="test.signs_all_in")
def signs_all_in(run, accounts: list[Account]):
    return [signs_in(run, account) for account in accounts]


@train(name="test.tags")
def tags(run, names: set[str]):
    return sorted(names)


@train(name="test.reports_back")
def reports_back(run, job: Job):
    """Takes its next step when the folder has a file named for it."""
    for step in (1, 2):
        run.progress(step, of=2)
        logging.getLogger("shop").info("Reached step %s.", step)
        while not Path(job.folder, f"go-{step}").exists():
            run.check_cancelled()
            time.sleep(0.02)
