from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models.signals import post_migrate


class RunsConfig(AppConfig):
    name = "runs"
    verbose_name = "Trax jobs"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import_module("runs.kinds")
        post_migrate.connect(_create_sql_objects, sender=self)


def _create_sql_objects(using: str, **_: Any) -> None:
    """Create what is not a table. A project may make its test database without migrations."""
    if using != DEFAULT_DB_ALIAS:
        return
    if functions := import_module("runs.models.job").statements.text(
        "create_functions", connection.vendor
    ):
        with connection.cursor() as cursor:
            cursor.execute(functions)
    if MigrationLoader.migrations_module("runs")[0] is None:
        tables = connection.introspection.table_names(include_views=True)
        if "trax_job" in tables and "trax_queue_entry" not in tables:
            with connection.schema_editor() as editor:
                import_module("runs.migrations.0017_entry_view").create_view(None, editor)
