"""Works out a Celery task's options, from the task and from `TRAX_CELERY_TASKS`."""

from typing import Any

from celery import Celery, Task
from celery.utils.time import rate
from django.core.exceptions import ImproperlyConfigured

from manifests.models import MAX_PRIORITY
from manifests.trains.options import YEAR
from trax import conf
from trax.core.errors import Invalid
from trax.tasks.options import TaskOptions

_IN_THREADS = ("thread", "solo", "gevent", "eventlet")
_CELERYS_OWN = {
    "queue": "Use Celery's task_routes.",
    "debounce": "Each call has an id and a result of its own, so calls cannot be merged.",
    **dict.fromkeys(
        ("max_retries", "retry_delay", "max_retry_delay", "retry_on"),
        "Celery retries its tasks itself: use autoretry_for.",
    ),
}


class CeleryOptions(TaskOptions):
    acks_late: bool = False
    reject_on_worker_lost: bool = False

    @property
    def is_safe_to_repeat(self) -> bool:
        return self.acks_late

    @property
    def restarts_after(self) -> tuple[str, ...]:
        if not self.acks_late:
            return ()
        return ("HostLost", "Crashed") if self.reject_on_worker_lost else ("HostLost",)

    @property
    def stops_when_asked(self) -> bool:
        return False  # a time limit is hard, and so is `terminate=True`


def options_of(app: Celery, name: str, task: Task | None) -> CeleryOptions:
    """`task` is None for one whose code this process lacks."""
    pool = getattr(app.conf.worker_pool, "__module__", str(app.conf.worker_pool))
    given: dict[str, Any] = {"isolate": not any(it in pool for it in _IN_THREADS), "timeout": YEAR}
    if task:
        given |= {
            "queue": _queue_of(app, task),
            "priority": max(-MAX_PRIORITY, min(task.priority or 0, MAX_PRIORITY)),
            "timeout": task.time_limit or app.conf.task_time_limit or YEAR,
            "rate": None if app.conf.worker_disable_rate_limits else _rate(task.rate_limit),
            "expires": task.expires if isinstance(task.expires, int | float) else None,
            "acks_late": bool(task.acks_late),
            "reject_on_worker_lost": bool(task.reject_on_worker_lost),
        }
    return parse(name, given)


def parse(name: str, given: dict[str, Any]) -> CeleryOptions:
    own = conf.celery_tasks().get(name, {})
    try:
        if refused := {option: why for option, why in _CELERYS_OWN.items() if option in own}:
            raise Invalid(refused)
        return CeleryOptions.parse(given | own)
    except Invalid as error:
        raise ImproperlyConfigured(
            f"The Celery task {name} has an invalid option. {error}"
        ) from None


def _queue_of(app: Celery, task: Task) -> str:
    """Where its manifests' jobs go. A router that needs the arguments cannot say."""
    try:
        options = {"queue": queue} if (queue := getattr(task, "queue", None)) else {}
        return str(app.amqp.router.route(options, task.name, (), {}, task)["queue"].name)
    except Exception:
        return str(app.conf.task_default_queue)


def _rate(limit: object) -> str | None:
    """Celery takes fractions, such as `0.5/s`, which are whole in a longer unit."""
    if not (per_second := rate(limit)):
        return None
    for unit, seconds in (("s", 1), ("m", 60), ("h", 3_600)):
        count = round(per_second * seconds, 6)
        if count == int(count) or count > 100 or unit == "h":
            return f"{min(max(1, int(count)), 999_999)}/{unit}"
    return None
