"""The broker `trax://`, as a transport of kombu's. It can only be published to."""

from queue import Empty
from typing import Any, ClassVar, NoReturn

from click import ClickException
from kombu import compression, serialization
from kombu.transport import virtual

from trax import conf
from trax.contrib.celery import SCHEME, with_models

_INSTEAD = {
    "worker": "Run `{trax} work`, which is the worker and beat.",
    "purge": "Use `{trax} bulk cancel-jobs`, which shows what it will stop and can be undone.",
    "rate_limit": "Use `{trax} train` to set a rate.",
    "broadcast": "A job runs once, on one node. Queue it for each queue that needs it.",
}
_LOOK_INSTEAD = "Use the console, `{trax} status`, `{trax} job` or `{trax} train`."


class Unsupported(ClickException, NotImplementedError):
    """The `celery` program prints a `ClickException` without a traceback."""

    def __init__(self, what: str) -> None:
        instead = _INSTEAD.get(what, _LOOK_INSTEAD).format(trax=conf.command())
        super().__init__(f"Celery's {what} does not work on the broker {SCHEME}://. {instead}")


class Channel(virtual.Channel):
    body_encoding = "utf-8"  # which leaves a body as it is

    def basic_publish(self, message: Any, exchange: str, routing_key: str, **_: Any) -> None:
        publishing, app = with_models("publishing"), with_models("project").celery_app()
        if exchange and exchange == f"{app.conf.control_exchange}.pidbox":
            command = _loaded(message)
            if command["method"] != "revoke":
                raise Unsupported(command["method"])
            given = command["arguments"]
            publishing.revoke(given["task_id"], terminate=bool(given.get("terminate")))
        elif not exchange or exchange != app.conf.event_exchange:  # nothing could hear an event
            message["properties"]["delivery_info"].update(
                exchange=exchange, routing_key=routing_key
            )
            publishing.publish(self._queue_for(app, exchange, routing_key), message)

    def _queue_for(self, app: Any, exchange: str, routing_key: str) -> str:
        if not exchange:
            return routing_key
        for queue in app.amqp.queues.values():  # a real broker has them from its workers
            queue(self).declare()
        if self.typeof(exchange).type == "fanout":
            raise Unsupported("broadcast")
        queues = sorted(self._lookup(exchange, routing_key))
        if len(queues) > 1:
            raise Unsupported("broadcast")
        if not queues:
            raise LookupError(f"No queue in task_queues has {routing_key!r} of {exchange!r}.")
        return str(queues[0])

    def basic_consume(self, queue: str, *args: Any, **options: Any) -> None:
        if not queue.endswith(".pidbox"):  # where `revoke(reply=True)` waits, and hears nothing
            raise Unsupported("worker")
        super().basic_consume(queue, *args, **options)  # type: ignore[no-untyped-call]

    def _get(self, *_: Any, **__: Any) -> NoReturn:
        raise Empty

    def queue_purge(self, *_: Any, **__: Any) -> NoReturn:
        raise Unsupported("purge")

    def _delete(self, *_: Any, **__: Any) -> None:
        """There is no queue to delete, as that of a command's replies."""


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = SCHEME
    default_connection_params: ClassVar[dict[str, Any]] = {}  # or kombu warns that it has no host


def _loaded(message: Any) -> Any:
    """Read a command that this very process has just serialized."""
    body = message["body"]
    if method := message["headers"].get("compression"):
        body = compression.decompress(body, method)
    kind = message["content-type"]
    return serialization.loads(body, kind, message["content-encoding"], accept=[kind])
