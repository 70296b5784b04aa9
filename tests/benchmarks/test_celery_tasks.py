"""The same Celery tasks on Trax, and on Celery with Redis."""

import pytest

from tests.benchmarks.measuring import in_turns, report_against, scaled

TASKS = scaled(6_000, quick=2_000)


@pytest.mark.parametrize(("pool", "slots"), [("prefork", 4), ("prefork", 8), ("threads", 8)])
def test_against_celery_with_redis(program, report, pool, slots):
    took = in_turns(
        **{side: program("celery_tasks", side, pool, TASKS, slots) for side in ("trax", "redis")}
    )

    own, peer = took.values()
    work = f"Celery tasks, {pool} pool of {slots}"
    report_against(report, work, own["rate"], peer["rate"], "Celery with Redis", 1.5)
    report_against(report, "delay()", own["delay"], peer["delay"], "Redis")
    report(
        f"A chord of 1,000, {pool} pool of {slots}",
        f"{own['chord']:.2f} s against {peer['chord']:.2f} s",
        "no slower",
        own["chord"] <= peer["chord"],
    )
