import pytest

from manifests.definitions import definitions
from tests.support.jobs import Nodes
from trax.declared import declarations


@pytest.fixture(autouse=True)
def _forget_what_the_test_declared():
    """So that a test can call `@train` and `schedule()` in its own body."""
    before = dict(definitions), dict(declarations)
    yield
    for registry, entries in zip((definitions, declarations), before, strict=True):
        registry.clear()
        registry.update(entries)


@pytest.fixture
def nodes(transactional_db, settings):
    """Nodes whose threads run in this process, and so know the test's own trains."""
    settings.TRAX_RETRY_DELAY = 0
    started = Nodes()
    yield started
    started.close()
