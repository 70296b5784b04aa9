"""The same work on other systems, each with the fastest settings that its docs give."""

import asyncio
import os
import threading
from pathlib import Path
from tempfile import NamedTemporaryFile

import django
from django.core.management import call_command
from django.db import connection, transaction

from tests.benchmarks.programs.timing import calls, main, timed
from tests.support.processes import TIMEOUT, until

URL = os.environ["DATABASE_URL"]


def set_up_django():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.benchmarks.programs.peer_settings"
    django.setup()
    if "procrastinate_jobs" not in connection.introspection.table_names():
        call_command("migrate", verbosity=0)
    sql("TRUNCATE procrastinate_jobs, django_tasks_database_dbtaskresult CASCADE")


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
        calls.append(None)

    async def work():
        async with app.open_async():
            await app.run_worker_async(concurrency=at_once, wait=False)

    with timed(count):
        asyncio.run(work())
    assert len(calls) == count
    assert sql("SELECT count(*) FROM procrastinate_jobs WHERE status = 'succeeded'") == count


def procrastinate_defer(count):
    """Through Django's connection, so that it joins the caller's transaction as Trax does."""
    set_up_django()
    from procrastinate.contrib.django import app

    @app.task(name="send")
    def send(customer_id, currency):
        pass

    send.defer(customer_id=0, currency="EUR")
    with timed(count):
        for n in range(count):
            send.defer(customer_id=n, currency="EUR")
    assert sql("SELECT count(*) FROM procrastinate_jobs") == count + 1


def celery_jobs(count, at_once, pool):
    """Timed once the worker has run its first jobs, so that every child has started."""
    from tests.benchmarks.programs.services import celery_worker, redis_server

    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    warm_up = 25 * at_once
    with redis_server() as url, NamedTemporaryFile() as tally:
        os.environ.update(PEER_BROKER_URL=url, PEER_TALLY=tally.name)
        from tests.benchmarks.programs import peer_celery

        def called():
            return os.fstat(tally.fileno()).st_size

        for _ in range(warm_up + count):
            peer_celery.nothing.delay()
        with celery_worker(peer_celery.__name__, at_once, "-P", pool, "--prefetch-multiplier", 16):
            until(lambda: called() >= warm_up, every=0.005)
            with timed(warm_up + count - called()):
                until(lambda: called() >= warm_up + count, every=0.01)
        assert called() == warm_up + count


def django_tasks_jobs(count):
    """Its worker runs one task at a time, and has no setting for more."""
    set_up_django()
    from django_tasks_db.models import DBTaskResult

    from tests.benchmarks.programs.tasks import nothing

    with transaction.atomic():
        for _ in range(count):
            nothing.enqueue()
    sql("VACUUM ANALYZE")
    with timed(count):
        call_command("db_worker", "--batch", "--no-startup-delay", "--no-reload", verbosity=0)
    assert DBTaskResult.objects.successful().count() == len(calls) == count


def pgqueuer_jobs(count, batch_size):
    """It has no cap on the jobs in progress, since it refuses one below twice its batch."""
    import asyncpg
    import uvloop
    from pgqueuer import AsyncpgDriver, Queries, QueueManager
    from pgqueuer.types import QueueExecutionMode

    async def work():
        database = await asyncpg.connect(URL)
        queries = Queries(AsyncpgDriver(database))
        if await queries.has_table("pgqueuer"):
            await queries.uninstall()
        await queries.install()
        await queries.enqueue(["nothing"] * count, [None] * count, [0] * count)
        await database.execute("VACUUM ANALYZE")
        manager = QueueManager(queries)

        @manager.entrypoint("nothing")
        async def nothing(job):
            calls.append(None)

        with timed(count):
            await manager.run(batch_size=batch_size, mode=QueueExecutionMode.drain)
        succeeded = "SELECT count(*) FROM pgqueuer_log WHERE status = 'successful'"
        assert await database.fetchval(succeeded) == len(calls) == count

    uvloop.run(work())


def dbos_workflows(count, at_once, limited_by):
    """Workflows of three steps. They are queued first, and timed from the first one's start.

    A "queue" with a limit refills its slots only when it polls, so it polls every millisecond.
    With a "pool" of threads as the limit, one poll takes every workflow, and polling costs nothing.
    """
    import psycopg
    from dbos import DBOS

    has_started, by_pool = threading.Event(), limited_by == "pool"

    @DBOS.step()
    def step():
        return 1

    @DBOS.workflow()
    def three_steps():
        has_started.set()
        for _ in range(3):
            step()
        calls.append(None)

    def launch(queues):
        config = {"name": "bench", "system_database_url": URL, "log_level": "WARNING"}
        DBOS(config=config | ({"max_executor_threads": at_once} if by_pool else {}))
        DBOS.listen_queues(queues)
        DBOS.launch()

    with psycopg.connect(URL, autocommit=True) as database:

        def rows(source):
            return database.execute(f"SELECT count(*) FROM dbos.{source}").fetchone()[0]

        database.execute("DROP SCHEMA IF EXISTS dbos CASCADE")
        launch([])
        limit = {} if by_pool else {"worker_concurrency": at_once, "polling_interval_sec": 0.001}
        DBOS.register_queue("jobs", **limit)
        for _ in range(count):
            DBOS.enqueue_workflow("jobs", three_steps)
        DBOS.destroy()
        database.execute("VACUUM ANALYZE")
        launch(["jobs"])
        assert has_started.wait(TIMEOUT)
        with timed(count):
            until(lambda: len(calls) >= count, every=0.01)
            until(lambda: rows("workflow_status WHERE status = 'SUCCESS'") == count, every=0.002)
        DBOS.destroy()
        assert rows("operation_outputs") == 3 * len(calls) == 3 * count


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
    main(
        *(procrastinate_jobs, procrastinate_defer, procrastinate_admin, pgqueuer_jobs),
        *(celery_jobs, django_tasks_jobs, dbos_workflows, import_export, set_up_django),
    )
