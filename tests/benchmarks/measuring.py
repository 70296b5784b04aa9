"""Measurements that several benchmarks take."""

import os
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from tests.benchmarks.programs.timing import peak_mib
from tests.support.processes import http

IS_QUICK = bool(os.environ.get("BENCH_QUICK"))
ROUNDS = int(os.environ.get("BENCH_ROUNDS", 1 if IS_QUICK else 3))
MAX_MIB = 150


def scaled(full, *, quick):
    return quick if IS_QUICK else full


def show(line):
    """Prints past the capture of pytest, which `make bench` runs with `--capture=sys`."""
    print(line, file=sys.__stdout__, flush=True)


def _turn(side, measure):
    figures = measure()
    show(f"    {side}: " + ", ".join(f"{name} {value:,.2f}" for name, value in figures.items()))
    return figures


def median_of(measure, rounds=ROUNDS):
    """`measure` returns a dict of figures. Each is the median over the rounds."""
    return in_turns(rounds, only=measure)["only"]


def in_turns(rounds=ROUNDS, **measures):
    """The same for several. They take turns, so that a machine whose speed drifts favours none."""
    turns = [{side: _turn(side, each) for side, each in measures.items()} for _ in range(rounds)]
    return {
        side: {name: median(turn[side][name] for turn in turns) for name in turns[0][side]}
        for side in measures
    }


def graphql(server, key, document, **variables):
    _, answer = http(f"{server.url}/graphql", {"query": document, "variables": variables}, key)
    assert "errors" not in answer, answer
    return answer["data"]["operations"]


def start(server, key, kind, where, count, options=""):
    request = f"kind: {kind}, filter: {{{where}}}, expectedCount: {count}, {options}"
    call = f"startBulkOperation({request})"
    started = graphql(
        server, key, f"mutation {{ operations {{ {call} {{ message operation {{ id }} }} }} }}"
    )["startBulkOperation"]
    assert started["operation"], started
    return started["operation"]["id"]


def wait_for_end(server, key, operation_id, count):
    """When it finished, by the server's own record."""
    call = f'bulkOperation(id: "{operation_id}") {{ status changed finishedAt }}'
    document = f"{{ operations {{ {call} }} }}"
    while (operation := graphql(server, key, document)["bulkOperation"])["status"] == "RUNNING":
        time.sleep(0.5)
    assert (operation["status"], operation["changed"]) == ("FINISHED", count)
    return datetime.fromisoformat(operation["finishedAt"])


def operate(site, key, kind, where, count, options=""):
    """From the request to FINISHED, on a server that has already answered once."""
    server = site.serve("--no-jobs")
    graphql(server, key, "{ operations { adminTrainNames } }")
    asked = datetime.now(UTC)
    finished = wait_for_end(server, key, start(server, key, kind, where, count, options), count)
    figures = {"seconds": (finished - asked).total_seconds(), "mib": worker_mib(server)}
    server.kill()
    return figures


def worker_mib(server):
    pid = server.popen.pid
    [worker] = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return peak_mib(worker)


def report_scaling(report, work, small, large, more_mib=20, max_mib=MAX_MIB):
    ratio = large["seconds"] / small["seconds"]
    growth = large["mib"] - small["mib"]
    report(
        f"{work}: ten times the rows",
        f"{ratio:.1f}x the time, {small['mib']:.0f} to {large['mib']:.0f} MiB",
        f"at most 12x, under {max_mib} MiB" + (f", {more_mib} MiB more" if more_mib else ""),
        ratio <= 12 and large["mib"] < max_mib and growth <= (more_mib or max_mib),
    )


def report_against(report, work, own, peer, name, goal=None):
    measured = f"{own:,.0f}/s against {peer:,.0f}/s: {own / peer:.2f}x"
    report(
        f"{work}, against {name}",
        measured,
        f"at least {goal}x" if goal else "",
        own / peer >= goal if goal else None,
    )
