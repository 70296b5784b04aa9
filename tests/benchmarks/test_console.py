"""How long the console's pages take over a large history."""

import statistics
import time
import urllib.request

import pytest

pytestmark = pytest.mark.long
GOAL_MS, REPEATS = 300, 9
PAGES = {
    "the overview": "",
    "causes": "deadletters/causes/",
    "dead letters": "deadletters/deadletter/",
    "dead letters of a train": "deadletters/deadletter/?train_name=crm.sync_contact",
    "runs": "runs/run/",
    "runs, far from the first page": "runs/run/?after_id=1000",
    "failed runs of a train": "runs/run/?train_state=failed&train_name=crm.sync_contact",
    "runs, searched by failure text": "runs/run/?failure_reason_contains=no+answer",
    "the queue": "runs/queueentry/",
    "manifests": "manifests/manifest/",
    "groups": "manifests/manifestgroup/",
    "trains": "manifests/train/",
    "hosts": "runs/host/",
    "operations": "operations/bulkoperation/",
    "the audit log": "operations/auditentry/",
    "quota usage": "operations/quotausage/",
}
SEARCH_GOAL_MS = 1_000
SEARCHES = {
    f"{name}, by {words}": f"{path}?input={condition}"
    for name, path in {
        "runs": "runs/run/",
        "the queue": "runs/queueentry/",
        "dead letters": "deadletters/deadletter/",
    }.items()
    for words, condition in {"one field": "customer_id=4711", "any field": "*=4711"}.items()
}
_SIGN_IN = """
from django.test import Client

user = User.objects.create_user('operator', is_staff=True)
user.groups.add(Group.objects.get(name='Operators'))
client = Client()
client.force_login(user, 'django.contrib.auth.backends.ModelBackend')
print(client.session.session_key)
"""


def milliseconds(url, session):
    request = urllib.request.Request(url, headers={"Cookie": f"sessionid={session}"})
    began = time.perf_counter()
    with urllib.request.urlopen(request, timeout=60) as response:
        response.read()
    assert response.url == url  # and not the sign-in page
    return (time.perf_counter() - began) * 1_000


def test_each_page_answers_quickly_over_a_million_runs(site, report):
    site.must("seed", "--manifests", 5_000, "--runs", 1_000_000, "--dead-letters", 300_000)
    site.sql("VACUUM ANALYZE")
    session = site.must("shell", "--command", _SIGN_IN).split()[-1]
    server = site.serve("--no-jobs")
    for pages, goal in ((PAGES, GOAL_MS), (SEARCHES, SEARCH_GOAL_MS)):
        for name, path in pages.items():
            url = f"{server.url}/admin/{path}"
            median = statistics.median(milliseconds(url, session) for _ in range(REPEATS))
            report(f"Console: {name}", f"{median:.0f} ms", f"{goal} ms", median <= goal)
