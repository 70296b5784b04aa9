"""The settings that this app reads, with their defaults."""

from datetime import timedelta
from typing import Any

from django.conf import settings

APPS = ("operations", "manifests", "runs", "deadletters")
EXECUTORS = ("threads", "celery")


def is_standalone() -> bool:
    return getattr(settings, "ROOT_URLCONF", "") == "trax.urls"


def program() -> str:
    """Return the program that runs Django's commands, for use in messages.

    In a host project that is `manage.py`, since a bare `trax` would not find its settings.
    """
    return "trax" if is_standalone() else "manage.py"


def command() -> str:
    return "trax" if is_standalone() else "manage.py trax"


def train_modules() -> list[str]:
    named = getattr(settings, "TRAX_TRAINS", [])
    modules = named.split(",") if isinstance(named, str) else named
    return [module.strip() for module in modules if module.strip()]


def executor() -> str:
    return getattr(settings, "TRAX_EXECUTOR", EXECUTORS[0])


def broker_url() -> str:
    return getattr(settings, "TRAX_BROKER_URL", "")


def celery_app() -> str:
    return getattr(settings, "TRAX_CELERY_APP", "")


def celery_tasks() -> dict[str, dict[str, Any]]:
    return getattr(settings, "TRAX_CELERY_TASKS", {})


def fires_beat_schedule() -> bool | None:
    """None leaves it to `trax.contrib.celery.beat`."""
    return getattr(settings, "TRAX_CELERY_BEAT", None)


def history_kept() -> timedelta:
    return timedelta(days=getattr(settings, "TRAX_KEEP_DAYS", 30))


def audit_kept() -> timedelta:
    return timedelta(days=getattr(settings, "TRAX_KEEP_AUDIT_DAYS", 365))


def serves_tasks() -> bool:
    """Whether Trax runs Celery's tasks, or `TASKS` names its backend or what may be a subclass."""
    backends = (each.get("BACKEND", "") for each in getattr(settings, "TASKS", {}).values())
    djangos_own = ("django.tasks.", "django_tasks")
    return bool(celery_app()) or any(not path.startswith(djangos_own) for path in backends)
