from tests.benchmarks.measuring import in_turns, program, report_against, report_scaling, scaled

CALLS, JOBS = scaled(3_000, quick=1_000), scaled(100_000, quick=50_000)


def test_one_enqueue(new_site, report):
    took = in_turns(
        own=lambda: program(new_site(), "own", "enqueue_each", CALLS),
        peer=lambda: program(new_site(), "peers", "procrastinate_defer", CALLS),
    )

    rates = (CALLS / side["seconds"] for side in took.values())
    report_against(report, "One enqueue, with a typed input", *rates, "Procrastinate's defer", 1)


def test_enqueue_many(new_site, report):
    took = in_turns(
        few=lambda: program(new_site(), "own", "enqueue_many", JOBS // 10),
        own=lambda: program(new_site(), "own", "enqueue_many", JOBS),
    )

    own = took["own"]
    for work, seconds, goal in [
        ("validation aside", own["validated"], 3),
        ("validation included", own["seconds"], None),
    ]:
        ratio = seconds / own["copy"]
        report(
            f"enqueue_many of {JOBS:,}, {work}, against COPY",
            f"{seconds:.2f} s against {own['copy']:.2f} s: {ratio:.1f}x",
            f"at most {goal}x" if goal else "",
            ratio <= goal if goal else None,
        )
    report_scaling(report, "enqueue_many", took["few"], own, more_mib=None)
