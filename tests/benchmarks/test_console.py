"""How long the console's pages take over a large history."""

import statistics
import time
import urllib.request

import pytest

pytestmark = pytest.mark.long
GOAL_MS, REPEATS = 300, 9
PAGES = {
    "the overview": "",
    "the overview's hour": "?period=hour",
    "the overview's week": "?period=week",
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
    "a train's hour": "manifests/train/{train}/change/?period=hour",
    "a train's day": "manifests/train/{train}/change/",
    "a train's week": "manifests/train/{train}/change/?period=week",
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
_FIFTY_TRAINS = """
    INSERT INTO trax_train SELECT (json_populate_record(
        train, json_build_object('id', 1000 + n, 'name', 'a.train_' || n))).*
    FROM trax_train train, generate_series(0, 49) n WHERE name = 'crm.sync_contact';
    UPDATE trax_run SET train_name = 'a.train_' || id % 50 WHERE ended_at > now() - interval '1 day'
"""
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
    site.must("sync", TRAX_TRAINS="trax.demo.trains")  # the seeded runs are of the demo's trains
    session = site.must("shell", "--command", _SIGN_IN).split()[-1]
    server = site.serve("--no-jobs")
    [(train,)] = site.sql("SELECT id FROM trax_train WHERE name = 'crm.sync_contact'")

    def time_page(name, path, goal):
        url = f"{server.url}/admin/{path.format(train=train)}"
        median = statistics.median(milliseconds(url, session) for _ in range(REPEATS))
        report(f"Console: {name}", f"{median:.0f} ms", f"{goal} ms", median <= goal)

    for pages, goal in ((PAGES, GOAL_MS), (SEARCHES, SEARCH_GOAL_MS)):
        for name, path in pages.items():
            time_page(name, path, goal)
    site.sql(_FIFTY_TRAINS)
    site.sql("VACUUM ANALYZE trax_run")
    time_page("fifty busy trains", PAGES["trains"], GOAL_MS)
