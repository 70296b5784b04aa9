"""Makes sure that a command finds its tables."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from trax import conf
from trax.core.errors import Refused
from trax.standalone import home


def describe() -> str:
    config = connection.settings_dict
    place = f" at {config['HOST']}:{config['PORT'] or 5432}" if config["HOST"] else ""
    return f"{connection.display_name} {config['NAME']}{place}"


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    latest = [node for node in executor.loader.graph.leaf_nodes() if _is_needed(node[0])]
    return bool(executor.migration_plan(latest))


def migrate_embedded() -> bool:
    """Migrate the database in TRAX_HOME if it is the one in use, and return whether it is."""
    embedded = getattr(settings, "TRAX_MIGRATES_ITSELF", False)
    if embedded:
        with home.exclusively(settings.TRAX_HOME):
            if is_behind():
                call_command("migrate", verbosity=0, interactive=False)
    return embedded


def require_schema() -> None:
    if not migrate_embedded() and is_behind():
        raise Refused(
            f"{describe()} has migrations to apply. Run `{conf.program()} migrate` first."
        )


def _is_needed(app: str) -> bool:
    # A host project's own pending migrations do not block Trax's commands.
    return conf.is_standalone() or app in {"trax", *conf.APPS}
