"""Middleware for tests, and a Sentry transport that sends nothing."""

from contextlib import contextmanager, suppress
from contextvars import ContextVar

from pydantic import BaseModel, SecretStr
from sentry_sdk.transport import Transport

SENTRY, OTEL = "trax.contrib.sentry.Middleware", "trax.contrib.opentelemetry.Middleware"
# Joined, since Sentry sends the source around each frame.
SECRET = "".join(["hunter", "2/Qx7+", "Zk9" * 20, "tail", "end"])

tenant = ContextVar("tenant", default=None)
calls = []


class Login(BaseModel):
    token: SecretStr


def paths(*names):
    return [name if "." in name else f"{__name__}.{name}" for name in names]


def shows_secret(text):
    return SECRET[:7] in text or SECRET[-7:] in text


@contextmanager
def as_tenant(name):
    token = tenant.set(name)
    try:
        yield
    finally:
        tenant.reset(token)


class Tenant:
    def capture(self):
        return {"tenant": tenant.get()}

    def around(self, run, captured):
        return as_tenant(captured.get("tenant"))


class Outer:
    @contextmanager
    def around_junction(self, run, name):
        calls.append(f"{type(self).__name__} enters {name}")
        yield
        calls.append(f"{type(self).__name__} leaves {name}")

    def around(self, run, captured):
        return self.around_junction(run, "job")

    def unseen_failure(self, failure, captured):
        calls.append(f"{type(self).__name__} missed {failure.exception}")


class Inner(Outer):
    pass


class Swallows:
    def around(self, run, _):
        return suppress(BaseException)

    around_junction = around


class Broken:
    def around(self, run, captured):
        raise LookupError("No such tenant.")

    def unseen_failure(self, failure, captured):
        raise RuntimeError


class Undecorated:
    def around(self, run, captured):
        yield


class Empty:
    pass


class Envelopes(Transport):
    def __init__(self):
        super().__init__()
        self.envelopes = []

    def capture_envelope(self, envelope):
        self.envelopes.append(envelope)

    @property
    def events(self):
        return [event for each in self.envelopes if (event := each.get_event())]

    def batched(self, kind):
        items = [item for each in self.envelopes for item in each.items if item.type == kind]
        return [one for item in items for one in item.payload.json["items"]]

    @property
    def text(self):
        return "".join(each.serialize().decode() for each in self.envelopes)
