import pytest
from shop.celery_app import app

from manifests.trains.registry import definitions
from trax.jobs.schedule_sync import declarations


@pytest.fixture(autouse=True)
def _forget_what_the_test_declared(db):
    registries = definitions, declarations, app.tasks, app.conf.changes
    before = [dict(registry) for registry in registries]
    yield
    for registry, entries in zip(registries, before, strict=True):
        for name in set(registry) - set(entries):
            del registry[name]
        registry.update(entries)


@pytest.fixture
def task():
    """Declares a task under its function's bare name."""

    def declare(function=None, **options):
        if function is None:
            return lambda function: declare(function, **options)
        return app.task(name=function.__name__, shared=False, lazy=False, **options)(function)

    return declare
