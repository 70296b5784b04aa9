from importlib import import_module

import pytest

from tests.support.task_frameworks import PACKAGES, tasks_setting


@pytest.fixture(autouse=True)
def _trax_is_the_backend(settings):
    for package in PACKAGES:
        import_module(f"{package}.signals")  # whose receiver follows the setting
    settings.TASKS = tasks_setting()


@pytest.fixture(params=PACKAGES)
def tasks(request, db):
    """Each package in turn."""
    return import_module(request.param)


@pytest.fixture
def declare(tasks, settings):
    """Make a task, with Trax's options given in the settings."""

    def make(function, **options):
        settings.TASKS = tasks_setting(
            TASKS={f"{function.__module__}.{function.__name__}": options}
        )
        return tasks.task(function)

    return make
