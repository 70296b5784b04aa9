"""The settings that this app reads, with their defaults."""

import socket

from django.conf import settings


def node_name() -> str:
    return getattr(settings, "TRAX_NODE", "") or socket.gethostname()


def items_per_minute() -> int:
    return getattr(settings, "TRAX_ITEMS_PER_MINUTE", 300_000)
