"""What the project in `trains.py` had gained by format 2. 0.2.0 and the current code both load it.

Importing it registers its trains, so tests get it from the `project` fixture.
"""

import logging
from dataclasses import dataclass

from django.contrib.auth.models import Group
from django_tasks import task
from pydantic import BaseModel, SecretStr

from tests.upgrade import trains
from trax.bulk import ItemFailed, bulk_action
from trax.trains import schedule, train

DIRECTORY_PASSWORD = "password-of-the-directory"

logger = logging.getLogger("upgrade")
logger.setLevel(logging.INFO)


@dataclass
class Carrier:
    """The scenario sets `error` to choose how the next attempt ends."""

    error: BaseException | None = None

    def call(self):
        if self.error:
            raise self.error


carrier = Carrier()


class CarrierError(Exception):
    trax_cause = "carrier"


class Parcel(BaseModel):
    name: str
    weight: int = 1
    token: SecretStr


def parcel(name):
    return Parcel(name=name, token=SecretStr(f"token-of-{name}"))


@train(name="upgrade.ship", max_retries=1)
def ship(run, given: Parcel):
    with run.junction("choose"):
        channel = run.decide("channel", lambda: trains.gateway.channel)
    run.progress(1, of=2)
    logger.info("Shipping %s.", given.name)
    with run.junction("send"):
        carrier.call()
    run.progress(2, of=2)
    return {
        "weight": given.weight,
        "channel": channel,
        "attempt": run.attempt,
        "receipt": run.idempotency_key,
        "signed": given.token.get_secret_value() == f"token-of-{given.name}",
    }


@train(name="upgrade.split", max_retries=1)
def split(run):
    ids = [run.enqueue(ship, parcel(ref), ref=ref) for ref in ("part-1", "part-2", "part-3")]
    carrier.call()
    return ids


@train(name="upgrade.post", key=lambda entry: entry[0])
def post(run, entry: str):
    """The key of "a1" is "a"."""
    return entry


@train(name="upgrade.index", key=lambda page: page[0], debounce=600)
def index(run, page: str):
    carrier.call()
    return page


@train(name="upgrade.poll", rate="1/h")
def poll(run):
    """Its second job waits for an hour."""


@train(name="upgrade.resize", queue="images", limit=1)
def resize(run):
    """One of its jobs is running, so the others wait."""


@train(name="upgrade.upload", max_retries=0)
def upload(run):
    carrier.call()


@train(name="upgrade.issue_pass")
def issue_pass(run):
    return {"holder": "ada", "pass": SecretStr("the-issued-pass")}


@task
def add(a, b=1):
    carrier.call()
    return a + b


@task(max_retries=1, takes_context=True)
def count_attempts(context, label):
    carrier.call()
    return context.attempt


@task
def sign_in(user, password):
    carrier.call()
    return {"user": user, "greeting": f"Signed in with {password}."}


@task(queue_name="mail")
def refresh(user):
    return {"user": user, "access_token": f"access-token-of-{user}"}


class Rename(BaseModel):
    suffix: str
    password: str


@bulk_action(
    Group, permission="auth.change_group", options=Rename, changes=["name"], filter_fields=["name"]
)
def rename(group, options):
    if options.password != DIRECTORY_PASSWORD:
        raise ItemFailed("The directory refused the password.")
    group.name += options.suffix
    group.save()


schedule(
    "declared-task",
    sign_in,
    {"user": "cron", "password": "password-of-cron"},
    run_at=trains.FAR_OFF,
)
