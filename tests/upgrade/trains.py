"""The project whose database is upgraded. The release and the current code both load it.

Importing it registers its trains, so tests get it from the `project` fixture.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import UUID, uuid4

from django.contrib.auth.models import Group
from pydantic import BaseModel, Field, SecretStr

from trax.bulk import bulk_action
from trax.trains import TransientError, schedule, train

FAR_OFF = datetime(2090, 1, 1, 9, tzinfo=UTC)


@dataclass
class Gateway:
    """While a dump is made it is down, and prefers email. So "email" shows a replayed decision."""

    is_down: bool = False
    channel: str = "post"


gateway = Gateway()


class Charge(BaseModel):
    customer: str
    token: SecretStr


class Report(BaseModel):
    name: str
    pages: int = 1
    request: UUID = Field(default_factory=uuid4)  # differs each time that a ref is sent


def charge_for(customer):
    return Charge(customer=customer, token=SecretStr(f"token-of-{customer}"))


@train(name="upgrade.charge", max_retries=0)
def charge(run, given: Charge):
    with run.junction("choose"):
        channel = run.decide("channel", lambda: gateway.channel)
    with run.junction("pay"):
        if gateway.is_down:
            raise TransientError("The gateway is down.")
    return {"token": given.token.get_secret_value(), "channel": channel, "attempt": run.attempt}


@train(name="upgrade.charge_with_retries", max_retries=2)
def charge_with_retries(run, given: Charge):
    return charge(run, given)


@train(name="upgrade.report")
def report(run, given: Report):
    return {"name": given.name, "pages": given.pages}


@train(name="upgrade.tag")
def tag(run, ids: set[int]):
    return sorted(ids)


@train(name="upgrade.greet")
def greet(run, name: str):
    return f"Hello, {name}."


@train(name="upgrade.fan_out")
def fan_out(run):
    run.enqueue(greet, "child", ref="child")


@train(name="upgrade.archive")
def archive(run):
    """Paused."""


@train(name="upgrade.payroll")
def payroll(run):
    """Restricted to the group Payroll."""


bulk_action(Group, permission="auth.change_group", train=greet, input=lambda group: group.name)

schedule("declared-cron", greet, "cron", cron="0 2 1 1 *", timezone="Europe/Paris", group="nightly")
schedule("declared-interval", tag, {9, 2, 100}, interval_seconds=86_400, priority=5)
schedule("declared-once", greet, "once", run_at=FAR_OFF)
schedule("declared-on-demand", charge, charge_for("declared"), timeout_seconds=60)
schedule("declared-dependent", greet, "dependent", depends_on="declared-on-demand")
schedule("declared-disabled", greet, "disabled", interval_seconds=86_400)
schedule("declared-enabled", greet, "enabled", interval_seconds=86_400)


def enqueue_from_python(ref):
    """The same call before the upgrade and after it."""
    job, given, options = {
        "python-secret": (charge, charge_for("python"), {}),
        "python-set": (tag, {9, 2, 100}, {}),  # which does not iterate in sorted order
        "python-defaults": (report, Report(name="sales"), {}),
        "python-later": (greet, "later", {"run_at": FAR_OFF, "priority": 7}),
        "python-no-input": (archive, None, {}),
    }[ref]
    return job.enqueue(given, ref=ref, **options)
