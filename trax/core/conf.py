"""The settings that this package reads, with their defaults."""

from datetime import timedelta

from django.conf import settings


def host_timeout() -> timedelta:
    return timedelta(seconds=getattr(settings, "TRAX_HOST_TIMEOUT", 45))
