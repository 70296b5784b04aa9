"""The shop, with two more databases. Only the tests in several_databases/ use these settings."""

from shop.settings import *  # noqa: F403
from shop.settings import DATABASES, database

for alias in ("orders", "billing"):
    DATABASES[alias] = database | {"TEST": {"NAME": f"{database['TEST']['NAME']}_{alias}"}}


class KeepsOtherDatabasesEmpty:
    def allow_migrate(self, db, app_label, **hints):
        return db == "default"


DATABASE_ROUTERS = [KeepsOtherDatabasesEmpty()]
