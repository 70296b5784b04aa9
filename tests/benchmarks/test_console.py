"""How long the console's pages take over a large history."""

import statistics
from timeit import repeat

import pytest

pytestmark = pytest.mark.long
GOAL_MS, REPEATS = 300, 9
PAGES = {
    "the overview": "",
    "the overview's hour": "?period=hour",
    "the overview's week": "?period=week",
    "jobs": "runs/job/",
    **{
        f"jobs that are {state}": f"runs/job/?state={state}"
        for state in ("queued", "running", "waiting", "completed", "dead_lettered", "cancelled")
    },
    "jobs of a train": "runs/job/?train_name=crm.sync_contact",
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


@pytest.fixture
def timer(site, report):
    """Starts a server, and returns what times one of its pages."""

    def start():
        site.key()
        session, server = site.console(), site.serve("--no-jobs")

        def time_page(name, path, goal=GOAL_MS):
            seconds = repeat(
                lambda: session.get(f"{server.url}/admin/{path}"), number=1, repeat=REPEATS
            )
            median = statistics.median(seconds) * 1_000
            report(f"Console: {name}", f"{median:.0f} ms", f"{goal} ms", median <= goal)

        return time_page

    return start


def test_a_job_with_many_children(site, timer):
    site.program("flows", "gather", 100_000, 100)
    site.sql("VACUUM ANALYZE")
    time_page = timer()

    time_page("a job with 100,000 children", "runs/job/1/change/")
    time_page("the list of those children", "runs/job/?parent_id=1")


def test_each_page_answers_quickly_over_a_million_runs(site, timer):
    site.must("seed", "--manifests", 5_000, "--runs", 1_000_000, "--dead-letters", 300_000)
    site.sql("VACUUM ANALYZE")
    site.must("sync", TRAX_TRAINS="trax.demo.trains")  # the seeded runs are of the demo's trains
    time_page = timer()
    [(train,)] = site.sql("SELECT id FROM trax_train WHERE name = 'crm.sync_contact'")

    for pages, goal in ((PAGES, GOAL_MS), (SEARCHES, SEARCH_GOAL_MS)):
        for name, path in pages.items():
            time_page(name, path.format(train=train), goal)
    site.sql(_FIFTY_TRAINS)
    site.sql("VACUUM ANALYZE trax_run")
    time_page("fifty busy trains", PAGES["trains"])
