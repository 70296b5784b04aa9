import pytest

from deadletters.models import DeadLetter
from operations.models import BulkOperation
from runs.models import Run, Step
from tests.support.factories import UserFactory
from tests.support.interfaces import Api
from tests.support.postgres import free_port
from tests.support.processes import http, until, wait_until_serving
from tests.support.trains import noted
from trax.client import Client

JOBS = 120


def fail_then_requeue(url, folder):
    key = Api(UserFactory(role="Operators")).key
    items = [
        {
            "ref": f"r{n}",
            "train": "test.fails_until_fixed",
            "input": {"n": n, "folder": str(folder)},
        }
        for n in range(JOBS)
    ]
    assert all(result.ok for result in Client(url, key).queue(items).values())
    until(lambda: DeadLetter.objects.count() == JOBS)
    (folder / "fixed").touch()

    arguments = f"kind: REQUEUE, filter: {{deadLetters: {{}}}}, expectedCount: {JOBS}, canary: 5"
    call = f"startBulkOperation({arguments})"
    http(f"{url}/graphql", {"query": f"mutation {{ operations {{ {call} {{ success }} }} }}"}, key)

    until(lambda: Run.objects.filter(state="COMPLETED").count() == JOBS)
    assert BulkOperation.objects.values_list("status", "changed").get() == ("FINISHED", JOBS)
    assert Step.objects.filter(state="COMPLETED").count() == JOBS
    return sorted(noted(folder, "completed"))


def test_plain_gunicorn_works_beside_a_worker(trax, script, tmp_path):
    bind = f"127.0.0.1:{free_port()}"
    web = trax.start("trax.wsgi", "--bind", bind, "--no-control-socket", program=script("gunicorn"))
    web.url = f"http://{bind}"
    trax.start("work")
    wait_until_serving(web)

    assert fail_then_requeue(web.url, tmp_path) == list(range(JOBS))


@pytest.mark.postgresql
def test_two_nodes_share_a_database_through_pgbouncer(trax, pooled_url, tmp_path):
    worker = trax.start("work", DATABASE_URL=pooled_url)
    server = trax.serve(DATABASE_URL=pooled_url)

    assert fail_then_requeue(server.url, tmp_path) == list(range(JOBS))
    assert "Traceback" not in worker.output + server.output
    assert "only polls for jobs" in worker.output
