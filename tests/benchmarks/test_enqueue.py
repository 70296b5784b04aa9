from tests.benchmarks.measuring import in_turns, report_against, report_scaling, scaled

CALLS, JOBS = scaled(3_000, quick=1_000), scaled(100_000, quick=50_000)


def test_one_enqueue(program, report):
    took = in_turns(
        train=program("calls", "enqueue_train", CALLS),
        Procrastinate=program("peers", "procrastinate_defer", CALLS),
        task=program("calls", "enqueue_task", CALLS),
    )

    for side, words in (("train", "a train with a typed input"), ("task", "a Django task")):
        rates = took[side]["rate"], took["Procrastinate"]["rate"]
        report_against(report, f"One enqueue of {words}", *rates, "Procrastinate's defer", 1)


def test_enqueue_many(program, report):
    took = in_turns(
        few=program("calls", "enqueue_many", JOBS // 10),
        own=program("calls", "enqueue_many", JOBS),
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
