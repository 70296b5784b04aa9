"""Repairing flows in bulk through each interface, from the request until the operation ends."""

import time
from datetime import UTC, datetime

import pytest

from tests.benchmarks.measuring import operate, scaled, wait_for_end

pytestmark = pytest.mark.long
MANY = scaled(100_000, quick=10_000)
# By kind: the jobs' filter, and the options.
ACTIONS = {
    "SIGNAL": ({"step": "go"}, {"signal": "go"}),
    "CANCEL_JOBS": ({"step": "go"}, {}),
    "REPLAY": ({"train_name": "bench.three_steps"}, {"redo": "render"}),
}


def by_command(site, _, kind, where, options, count):
    flags = [f"--{name.replace('_', '-')}={it}" for name, it in (where | options).items()]
    began = time.perf_counter()
    site.must("bulk", kind.lower().replace("_", "-"), *flags, "--expect", count, "--yes")
    return time.perf_counter() - began


def by_graphql(site, key, kind, where, options, count):
    def arguments(values):
        return " ".join(f'{name.replace("_n", "N")}: "{it}"' for name, it in values.items())

    jobs = f"jobs: {{{arguments(where)}}}"
    return operate(site, key, kind, jobs, count, arguments(options))["seconds"]


def by_console(site, key, kind, where, options, count):
    server = site.serve("--no-jobs")
    console = site.console()
    console.get(f"{server.url}/admin/runs/job/")
    asked = datetime.now(UTC)
    chosen = {"action": kind.lower(), "select_across": 1}
    page = console.post(f"{server.url}/admin/runs/job/", chosen, params=where)
    if options:
        page = console.post(page.url, options)
    plan = page.url.partition("/change/")[0]
    console.post(f"{plan}/confirm/")
    finished = wait_for_end(server, key, plan.rpartition("/")[2], count)
    server.kill()
    return (finished - asked).total_seconds()


@pytest.mark.parametrize("count", [MANY // 10, MANY])
def test_repairing_flows(new_site, report, count):
    base = new_site()
    base.env["TRAX_TRAINS"] = "tests.benchmarks.programs.trains"
    base.program("flows", "stage_repairs", count)
    key = base.key()

    for kind, (where, options) in ACTIONS.items():
        took = []
        for interface in (by_console, by_command, by_graphql):
            site = new_site(copy_of=base)
            site.env["TRAX_TRAINS"] = base.env["TRAX_TRAINS"]
            took.append(f"{interface(site, key, kind, where, options, count):.1f} s")
        report(f"{kind} of {count:,} flows: console, command, GraphQL", ", ".join(took))
    calls = base.program("flows", "one_at_a_time", 200)
    report(
        f"One job among {count:,} flows, in Python: read, signal, cancel",
        ", ".join(f"{each:.1f} ms" for each in calls.values()),
    )
