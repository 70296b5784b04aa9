"""Steps, waits and joins. `programs/flows.py` has the shapes, and can run one alone."""

from tests.benchmarks.measuring import in_turns, report_against, scaled
from tests.support.processes import until

JOBS, PEER_JOBS = scaled(10_000, quick=3_000), scaled(2_000, quick=500)
OTHER_JOBS, MANY_JOBS = scaled(20_000, quick=10_000), scaled(100_000, quick=30_000)
DBOS_LIMITS = {"pool": "a pool of 8 threads", "queue": "a queue polled every millisecond"}


def test_steps_against_dbos(program, report):
    took = in_turns(
        pool=program("peers", "dbos_workflows", PEER_JOBS, 8, "pool"),
        steps=program("flows", "steps", JOBS, 8),
        queue=program("peers", "dbos_workflows", PEER_JOBS, 8, "queue"),
        atomic=program("flows", "atomic_steps", JOBS // 2, 8),
    )

    rates = {side: figures["rate"] for side, figures in took.items()}
    limit = max(DBOS_LIMITS, key=rates.get)
    peer = f"DBOS ({DBOS_LIMITS[limit]}, its quicker set-up)"
    report_against(report, "Three steps, 8 at once", rates["steps"], rates[limit], peer, 3)
    report_against(report, "Three atomic steps", rates["atomic"], rates["steps"], "plain steps")


def test_a_large_gather(program, report):
    took = in_turns(
        gather=program("flows", "gather", MANY_JOBS, 8),
        plain=program("flows", "plain", MANY_JOBS, 8),
        few=program("flows", "gather", MANY_JOBS // 10, 8),
    )

    gather, plain, few = took.values()
    ratio = gather["seconds"] / plain["seconds"]
    report(
        f"A gather of {MANY_JOBS:,}, against as many plain jobs, with their queueing",
        f"{gather['seconds']:.1f} s against {plain['seconds']:.1f} s: {ratio:.2f}x the time",
        "at most 1.5x",
        ratio <= 1.5,
    )
    report(
        f"Peak memory of a gather of {MANY_JOBS // 10:,}, and of {MANY_JOBS:,}",
        f"{few['mib']:.0f} and {gather['mib']:.0f} MiB (plain jobs: {plain['mib']:.0f} MiB)",
    )


def test_beside_waiting_jobs(program, report):
    took = in_turns(
        beside=program("flows", "beside_waiting", OTHER_JOBS, 8, MANY_JOBS),
        alone=program("own", "noop", OTHER_JOBS, 8),
    )

    work = f"No-op jobs beside {MANY_JOBS:,} that wait for a time, a signal or a child"
    report_against(report, work, took["beside"]["rate"], took["alone"]["rate"], "none", 0.9)


def test_from_a_signal_to_going_on(site, report):
    site.env["TRAX_TRAINS"] = "tests.benchmarks.programs.trains"
    site.start("work")
    until(lambda: site.sql("SELECT 1 FROM trax_host"))

    delays = site.program("calls", "signal_delays", 30)

    report(
        "From a signal's commit to the job going on, on an idle node in another process",
        f"{delays['median']:.1f} ms, at most {delays['longest']:.1f} ms",
        "25 ms",
        delays["median"] <= 25,
    )
