from datetime import timedelta

import pytest

from tests.support.factories import UserFactory
from tests.trax.console.support import Console
from trax.trains import train


@pytest.fixture
def operator(db):
    return Console(UserFactory(role="Operators"))


@pytest.fixture
def viewer(db):
    return Console(UserFactory(role="Viewers"))


@pytest.fixture
def administrator(db):
    return Console(UserFactory(is_superuser=True))


@pytest.fixture
def broken():
    """The parcels and the steps that fail."""
    return set()


@pytest.fixture
def order(broken):
    def work(name, result):
        if name in broken:
            raise ValueError(f"No {name}.")
        return result

    @train(name="label", max_retries=0)
    def label(run, parcel: int):
        return work(parcel, f"label-{parcel}")

    @train(name="order", max_retries=0)
    def order(run, number: int):
        run.step("charge", lambda: {"id": "ch-1", "access_token": "hidden-token"})
        run.gather("labels", [(label, parcel) for parcel in range(3)])
        run.wait_for("approval", timeout=timedelta(days=3) if number else None)
        return run.step("receipt", lambda: work("receipt", "sent"))

    return order
