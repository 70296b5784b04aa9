"""The same work on other systems, each with the fastest settings that its docs give."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection

from tests.benchmarks.programs.timing import main, timed
from tests.support.processes import until

URL = os.environ["DATABASE_URL"]


def set_up_django():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.benchmarks.programs.peer_settings"
    django.setup()
    call_command("migrate", verbosity=0)


def sql(statement, *parameters):
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchone()[0] if cursor.description else None


def add_procrastinate_jobs(count, status):
    sql(
        "INSERT INTO procrastinate_jobs (queue_name, task_name, args, status)"
        " SELECT 'default', 'nothing', '{}', %s FROM generate_series(1, %s)",
        status,
        count,
    )
    sql("VACUUM ANALYZE")


def procrastinate_admin(action, count):
    set_up_django()
    from django.contrib import admin
    from procrastinate.contrib.django.models import ProcrastinateJob

    before, after = {"cancel": ("todo", "cancelled"), "retry": ("failed", "todo")}[action]
    add_procrastinate_jobs(count, before)
    with timed():
        getattr(admin.site.get_model_admin(ProcrastinateJob), action)(
            None, ProcrastinateJob.objects.all()
        )
    assert ProcrastinateJob.objects.filter(status=after).count() == count


def procrastinate_jobs(count, at_once):
    import procrastinate

    set_up_django()
    add_procrastinate_jobs(count, "todo")
    app = procrastinate.App(
        connector=procrastinate.PsycopgConnector(
            conninfo=URL, min_size=8, max_size=max(8, at_once // 4)
        )
    )

    @app.task(name="nothing")
    async def nothing():
        pass

    async def work():
        async with app.open_async():
            await app.run_worker_async(concurrency=at_once, wait=False)

    with timed():
        asyncio.run(work())
    assert sql("SELECT count(*) FROM procrastinate_jobs WHERE status = 'succeeded'") == count


def procrastinate_defer(count):
    """Through Django's connection, so that it joins the caller's transaction as Trax does."""
    set_up_django()
    from procrastinate.contrib.django import app

    @app.task(name="send")
    def send(customer_id, currency):
        pass

    send.defer(customer_id=0, currency="EUR")
    with timed():
        for n in range(count):
            send.defer(customer_id=n, currency="EUR")


def celery_jobs(count, at_once, pool, broker_url):
    """From when the worker takes its first message until it has taken its last."""
    os.environ["PEER_BROKER_URL"] = broker_url
    del os.environ["DJANGO_SETTINGS_MODULE"]
    from redis import Redis

    from tests.benchmarks.programs.peer_celery import nothing

    broker = Redis.from_url(broker_url)
    broker.flushall()
    for _ in range(count):
        nothing.delay()
    options = f"-c {at_once} -P {pool} --prefetch-multiplier 16 --without-mingle --without-gossip"
    command = f"-m celery -A tests.benchmarks.programs.peer_celery worker {options}"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, *command.split()], **quiet) as worker:
        try:
            until(lambda: broker.llen("peer") < count, every=0.01)
            with timed():
                until(lambda: not broker.llen("peer"), timeout=600, every=0.02)
        finally:
            worker.terminate()


def django_tasks_jobs(count):
    """Its worker runs one task at a time, and has no setting for more."""
    set_up_django()
    from django_tasks_db.models import DBTaskResult

    from tests.benchmarks.programs.peer_tasks import nothing

    for _ in range(count):
        nothing.enqueue()
    sql("VACUUM ANALYZE")
    with timed():
        call_command("db_worker", "--batch", "--no-startup-delay", "--no-reload", verbosity=0)
    assert DBTaskResult.objects.successful().count() == count


def pgqueuer_jobs(count, batch_size):
    import asyncpg
    import uvloop
    from pgqueuer import AsyncpgDriver, Queries, QueueManager
    from pgqueuer.types import QueueExecutionMode

    async def work():
        database = await asyncpg.connect(URL)
        queries = Queries(AsyncpgDriver(database))
        await queries.install()
        await queries.enqueue(["nothing"] * count, [None] * count, [0] * count)
        await database.execute("VACUUM ANALYZE")
        manager, ran = QueueManager(queries), []

        @manager.entrypoint("nothing")
        async def nothing(job):
            ran.append(job.id)

        with timed():
            await manager.run(batch_size=batch_size, mode=QueueExecutionMode.drain)
        assert len(ran) == count

    uvloop.run(work())


def import_export(path):
    """Into Trax's own table, so that both pay for the same indexes."""
    set_up_django()
    import tablib
    from import_export import fields, instance_loaders, resources

    from manifests.models import Manifest, ManifestGroup

    group = ManifestGroup.objects.create(name="default")

    class ManifestResource(resources.ModelResource):
        external_id = fields.Field("external_id", "ref")
        train_name = fields.Field("train_name", "train")

        class Meta:
            model = Manifest
            fields = ("external_id", "train_name", "input", "priority", "max_retries")
            import_id_fields = ("external_id",)
            use_bulk = skip_diff = True
            instance_loader_class = instance_loaders.CachedInstanceLoader
            batch_size = 1_000

        def init_instance(self, row=None):
            return Manifest(group_id=group.pk)

    with timed():
        dataset = tablib.Dataset().load(Path(path).read_text(), "csv")
        ManifestResource().import_data(dataset, raise_errors=True)
    assert Manifest.objects.count() == len(dataset)


if __name__ == "__main__":
    main(globals())
