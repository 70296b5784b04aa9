"""For processes that serve `tests.support.tasks`, which nothing here imports."""

from trax.settings import *  # noqa: F403

TASKS = {
    "default": {
        "BACKEND": "trax.tasks.Backend",
        "OPTIONS": {"TASKS": {"tests.support.tasks.isolated_pid": {"isolate": True}}},
    },
    "inline": {"BACKEND": "django_tasks.backends.immediate.ImmediateBackend"},
}
