import pytest

from tests.support.factories import UserFactory
from tests.trax.console.support import Console


@pytest.fixture
def operator(db):
    return Console(UserFactory(role="Operators"))


@pytest.fixture
def viewer(db):
    return Console(UserFactory(role="Viewers"))


@pytest.fixture
def administrator(db):
    return Console(UserFactory(is_superuser=True))
