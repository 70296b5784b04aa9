import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from manifests.models import Manifest
from runs.models import QueueEntry
from tests.support.batches import HttpBatches, job
from tests.support.factories import ManifestFactory, UserFactory
from tests.support.interfaces import Api
from tests.support.processes import until

pytestmark = pytest.mark.django_db(transaction=True)


def in_thread(pool, call, *arguments):
    def run():
        try:
            return call(*arguments)
        finally:
            connection.close()

    return pool.submit(run)


def client():
    return HttpBatches(Api(UserFactory(role="Operators")))


@pytest.mark.parametrize(("write", "model"), [("queue", QueueEntry), ("create", Manifest)])
@pytest.mark.parametrize("order", [1, -1], ids=["same order", "opposite order"])
def test_concurrent_batches_create_one_row_per_ref(write, model, order):
    items = [job(f"r{n}") for n in range(200)]
    barrier = threading.Barrier(2)

    def send(interface, batch):
        barrier.wait()
        return {r["ref"]: (r["status"], r["id"]) for r in getattr(interface, write)(batch).results}

    with ThreadPoolExecutor() as pool:
        futures = [
            in_thread(pool, send, interface, batch)
            for interface, batch in [(client(), items), (client(), items[::order])]
        ]
    one, other = (future.result() for future in futures)

    assert model.objects.count() == 200
    for ref, pk in model.objects.values_list("external_id", "pk"):
        assert {one[ref], other[ref]} == {(201, pk), (200, pk)}


def test_a_parent_deleted_during_a_batch_fails_only_its_child():
    parent, interface = ManifestFactory(external_id="parent"), client()
    interface.create([job("warm")])  # so that the key's first use is not what waits

    def is_waiting():
        if connection.vendor == "sqlite":  # where no batch can begin until this commits
            return True
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_locks WHERE NOT granted"
                " AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.fetchone()

    with ThreadPoolExecutor() as pool, transaction.atomic():
        parent.delete()
        sent = in_thread(
            pool, interface.create, [job("a"), job("b", depends_on="parent"), job("c")]
        )
        until(is_waiting)

    assert sent.result().statuses == [201, 422, 201]
    assert set(Manifest.objects.values_list("external_id", flat=True)) == {"warm", "a", "c"}
