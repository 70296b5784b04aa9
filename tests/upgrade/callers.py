"""What the project's callers hold and send, before the upgrade and after it."""

from django.test import Client

from tests.support.interfaces import Api

FAR_OFF = "2090-01-01T09:00:00Z"

PYTHON_REFS = ["python-secret", "python-set", "python-defaults", "python-later", "python-no-input"]


def greeting(ref, **fields):
    return {"ref": ref, "train": "upgrade.greet", "input": ref, **fields}


def charging(ref, **fields):
    given = {"customer": ref, "token": f"token-of-{ref}"}
    return {"ref": ref, "train": "upgrade.charge", "input": given, **fields}


JOBS = [
    charging("batch-secret"),
    {"ref": "batch-set", "train": "upgrade.tag", "input": [9, 2, 100]},
    {"ref": "batch-defaults", "train": "upgrade.report", "input": {"name": "stock"}},
    greeting("batch-later", run_at=FAR_OFF, priority=7),
    {"ref": "batch-restricted", "train": "upgrade.payroll"},
]
MANIFESTS = [
    greeting("api-cron", cron="30 6 1 1 *", timezone="Asia/Tokyo", group="nightly"),
    greeting("api-interval", interval_seconds=86_400, priority=3),
    greeting("api-once", run_at=FAR_OFF),
    charging("api-on-demand", max_retries=1, timeout_seconds=60, hold_on_dead_letter=False),
    greeting("api-dependent", depends_on="api-on-demand"),
]


class Caller(Api):
    """With the key that the release gave to the user of this name."""

    def __init__(self, name):
        self.http = Client(headers={"Authorization": f"Bearer trax_test-key-of-{name}"})
