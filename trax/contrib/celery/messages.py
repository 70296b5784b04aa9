"""A Celery message as a job: an input, and an envelope in the job's `middleware_context`."""

import base64
import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple, Self

from celery.utils.time import maybe_iso8601, maybe_make_aware
from django.core.exceptions import ImproperlyConfigured
from kombu import compression, serialization
from kombu.utils import json as celery_json

from manifests.models import MAX_PRIORITY
from runs import middleware
from runs.items import JobOptions
from runs.lanes import time_from
from runs.models import NewJob
from trax.contrib.celery.arguments import CeleryArguments, is_opaque, opaque_input
from trax.contrib.celery.project import celery_app
from trax.core.inputs.stored import MAX_INPUT_BYTES, Input, require_at_most
from trax.core.values import Name
from trax.engine.failures import PermanentError
from trax.engine.started import StartedRun

CONTEXT_NAME = "trax.celery"
_JSON = "application/json"
# The job's own columns say these, and an operator may change them there.
_IN_COLUMNS = ("priority", "delivery_info", "delivery_tag", "body_encoding", "expiration")


class _Options(JobOptions):
    task_id: Name


class Message(NamedTuple):
    """As it was published."""

    queue: str
    headers: dict[str, Any]
    properties: dict[str, Any]
    body: str | bytes
    content_type: str
    content_encoding: str

    @classmethod
    def of(cls, queue: str, published: Mapping[str, Any]) -> Self:
        headers, body = dict(published["headers"]), published["body"]
        if "task" not in headers:
            raise ImproperlyConfigured(
                "The broker trax:// carries only Celery's tasks, with task_protocol = 2."
            )
        if method := headers.pop("compression", None):
            body = compression.decompress(body, method)
        headers["id"] = str(headers["id"])
        encoding = published["content-type"], published["content-encoding"]
        return cls(queue, headers, published["properties"], body, *encoding)

    @property
    def task_id(self) -> str:
        return str(self.headers["id"])

    def time(self, header: str) -> datetime | None:
        moment = maybe_iso8601(self.headers.get(header))
        return moment and maybe_make_aware(moment, celery_app().timezone)  # type: ignore[no-any-return]

    def as_job(self, definition: Any) -> NewJob:
        """Raises `Invalid` for a message that a job cannot hold."""
        envelope: dict[str, Any] = {
            "headers": {name: it for name, it in self.headers.items() if it is not None},
            "properties": {k: v for k, v in self.properties.items() if k not in _IN_COLUMNS},
        }
        if (route := self.properties["delivery_info"])["exchange"]:
            envelope["route"] = [self.queue, route]
        if self.content_type == _JSON:
            args, kwargs, envelope["canvas"] = json.loads(self.body)
            stored, envelope["positional"] = definition.input_type.of_call(args, kwargs), len(args)
        else:
            raw = self.body.encode() if isinstance(self.body, str) else self.body
            envelope["opaque"] = [base64.b64encode(raw).decode(), *self[-2:]]
            stored = opaque_input(self.content_type)
        # As text, since it may hold what only Celery's JSON can.
        require_at_most(MAX_INPUT_BYTES, len(text := celery_json.dumps(envelope)))
        priority = max(-MAX_PRIORITY, min(int(self.properties["priority"] or 0), MAX_PRIORITY))
        limit = (self.headers.get("timelimit") or [None])[0]
        options = {
            "task_id": self.task_id,
            "queue": self.queue,
            "priority": priority or None,
            "run_at": self.time("eta"),
            "expires": self.time("expires"),
            "timeout": limit if limit and limit != definition.task_time_limit else None,
        }
        context = middleware.capture({CONTEXT_NAME: text})
        return _Options.parse(options).new_job(definition, stored, self.task_id, "", context)


def request_for(run: StartedRun, arguments: CeleryArguments, hostname: str) -> dict[str, Any]:
    """What the task sees as `self.request`. A job that Celery did not publish has no envelope."""
    text = middleware.read_context(run.middleware_context).get(CONTEXT_NAME)
    envelope = celery_json.loads(text) if text else {}
    headers, properties = envelope.get("headers", {}), envelope.get("properties", {})
    queue, route = envelope.get("route", (None, None))
    if queue != run.lane.queue:
        route = {"exchange": "", "routing_key": run.lane.queue}
    is_repeat = bool(run.was_lost or run.postponements)
    args, kwargs, canvas = _body(envelope, run.input, arguments)
    return {
        "id": run.ref or run.idempotency_key,
        "task": run.train_name,
        **headers,
        **(canvas or {}),
        "args": args,
        "kwargs": kwargs,
        "retries": headers.get("retries", 0) + run.retries_used,
        # Its retries inherit this, so a requeue must leave it out as the job does.
        "expires": run.expires_at and time_from(run.expires_at).isoformat(),
        "hostname": hostname,
        "is_eager": False,
        "properties": properties | {"priority": run.lane.priority},
        "reply_to": properties.get("reply_to"),
        "correlation_id": properties.get("correlation_id"),
        "delivery_info": route | {"priority": run.lane.priority, "redelivered": is_repeat},
    }


def task_id_in(context: str) -> str | None:
    text = middleware.read_context(context).get(CONTEXT_NAME)
    return json.loads(text)["headers"]["id"] if text else None


def _body(envelope: Mapping[str, Any], stored: Input, arguments: CeleryArguments) -> Any:
    if "opaque" in envelope:
        body, kind, encoding = envelope["opaque"]
        accepted = serialization.prepare_accept_content(celery_app().conf.accept_content)
        return serialization.loads(base64.b64decode(body), kind, encoding, accept=accepted)
    if is_opaque(stored):
        raise PermanentError("Its arguments were not JSON, and were not copied to this job.")
    [given] = arguments.arguments(stored)
    return *arguments.as_call(given, envelope.get("positional", 0)), envelope.get("canvas")
