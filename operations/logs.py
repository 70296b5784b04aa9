"""The name under which projects list Trax's formatter in their `LOGGING`."""

from trax.core.logs import Formatter

__all__ = ["Formatter"]
