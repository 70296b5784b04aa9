"""The settings that this app reads, with their defaults."""

from datetime import timedelta

from django.conf import settings


def retry_delay() -> timedelta:
    return timedelta(seconds=getattr(settings, "TRAX_RETRY_DELAY", 300))


def middleware_paths() -> tuple[str, ...]:
    return tuple(getattr(settings, "TRAX_MIDDLEWARE", ()))
