"""For a node that serves the upgraded project in a process of its own."""

from tests.support.task_frameworks import tasks_setting
from trax.settings import *  # noqa: F403

TASKS = tasks_setting()
TRAX_TRAINS = ["tests.upgrade.trains_2"]
