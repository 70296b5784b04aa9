import json
import time
from http.client import HTTPConnection
from itertools import count

import pytest

from tests.benchmarks.measuring import in_turns, median_of, report_against, report_scaling

pytestmark = pytest.mark.long

MUTATION = """mutation ($items: [QueueItem!]!) { operations { workQueue {
    queueTrains(items: $items) { results { index status ref id } summary { created } } } } }"""


def test_one_batch_of_100_against_100_requests(site, report):
    headers = {"Content-Type": "application/json", "X-Api-Key": site.key()}
    connection = HTTPConnection(site.serve("--no-jobs").url.removeprefix("http://"))
    numbers = count()

    def post(path, body):
        connection.request("POST", path, json.dumps(body), headers)
        return json.load(connection.getresponse())

    def v1(size):
        items = [
            {"ref": f"r{next(numbers)}", "train": "test.succeeds", "input": {"n": 1}}
            for _ in range(size)
        ]
        return post("/v1/queue/batch", {"items": items})

    def graphql(size):
        items = [
            {"ref": f"r{next(numbers)}", "train": "test.succeeds", "inputJson": '{"n": 1}'}
            for _ in range(size)
        ]
        return post("/graphql", {"query": MUTATION, "variables": {"items": items}})["data"][
            "operations"
        ]["workQueue"]["queueTrains"]

    def milliseconds(send, size):
        began = time.perf_counter()
        for _ in range(100 // size):
            assert send(size)["summary"]["created"] == size
        return (time.perf_counter() - began) * 1_000

    for name, send in (("/v1", v1), ("GraphQL", graphql)):
        times = median_of(
            lambda: {"batch": milliseconds(send, 100), "singles": milliseconds(send, 1)}, rounds=9
        )
        ratio = times["singles"] / times["batch"]
        report(
            f"100 creates through {name}: one request against 100",
            f"{times['batch']:.1f} ms against {times['singles']:.0f} ms: {ratio:.0f}x",
            "at least 20x",
            ratio >= 20,
        )


def test_import(program, tmp_path, report):
    def csv_of(rows):
        path = tmp_path / f"{rows}.csv"
        with path.open("w") as file:
            file.write("ref,train,input,priority,max_retries\n")
            file.writelines(
                f'customer-{n},test.succeeds,"{{""n"": {n}}}",{n % 32},3\n' for n in range(rows)
            )
        return path

    small, large = csv_of(100_000), csv_of(1_000_000)
    took = in_turns(
        own=program("calls", "import_file", small),
        peer=program("peers", "import_export", small),
    )
    own, million = took["own"], program("calls", "import_file", large)()

    speeds = (100_000 / side["seconds"] for side in took.values())
    report_against(report, "Import 100,000 CSV rows", *speeds, "django-import-export", 1)
    report_scaling(
        report, "Import", own, million, more_mib=150, max_mib=250
    )  # for a hash of each ref
    report(
        "Import a million rows (one run)",
        f"{million['seconds']:.0f} s, {million['mib']:.0f} MiB",
        "under 250 MiB",
        million["mib"] < 250,
    )
