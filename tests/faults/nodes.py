"""What the tests of single faults share."""

from urllib.parse import urlsplit

from runs.models import Run
from tests.support.interfaces import command
from tests.support.processes import database_url, until

HOST_TIMEOUT = 6
ENVIRONMENT = {
    "DJANGO_SETTINGS_MODULE": "tests.faults.settings",
    "TRAX_TRAINS": "tests.faults.case_trains",
    "TRAX_RETRY_DELAY": "0",
    "TRAX_NODE": "alpha",
}


def url_for(*, login=None, port=None):
    """The test's database, with another login or through another port."""
    url = urlsplit(database_url())
    own_login, _, place = url.netloc.rpartition("@")
    place = f"127.0.0.1:{port}" if port else place
    return url._replace(netloc=f"{login or own_login}@{place}").geturl()


def outcomes(train, count):
    """The state and exception of each of a train's runs, once that many have ended."""
    runs = Run.objects.filter(train_name=train).order_by("pk")
    until(lambda: runs.exclude(ended_at=None).count() >= count, every=0.2)
    return [
        f"{state} {why}".strip() for state, why in runs.values_list("state", "failure_exception")
    ]


def health():
    """The first paragraph of `trax status`, on one line."""
    return " ".join(command("status").out.partition(" queued, ")[0].split())
