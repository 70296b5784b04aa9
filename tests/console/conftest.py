import pytest

from tests.console.support import Console
from tests.support.factories import UserFactory


@pytest.fixture
def operator(db):
    return Console(UserFactory(role="Operators"))


@pytest.fixture
def viewer(db):
    return Console(UserFactory(role="Viewers"))


@pytest.fixture
def administrator(db):
    return Console(UserFactory(is_superuser=True))
