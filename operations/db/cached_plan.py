"""Runs statements through PostgreSQL's PREPARE, for those that take longer to plan than to run."""

import re
import time
from typing import Any

from django.db import connection

from operations.db.driver import returns_every_result
from operations.db.sessions import is_behind_pooler
from operations.db.sql import background_transaction
from operations.db.statements import Statements

_PARAMETER = re.compile(r"%\((\w+)\)s")
# A plan that was made for a small table is slow once it has grown, and PostgreSQL would keep it
# until the next ANALYZE.
_PLAN_SECONDS = 0.25
# A plan that is made without the values has an inflated cost, which could start the JIT compiler.
_SETTINGS = "SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL jit = off"


class CachedPlans:
    """For one thread. Behind a pooler, where no session lasts, statements are sent as they are."""

    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._driver: object = None  # the connection that `_calls` belong to
        self._calls: dict[str, str] = {}
        self._can_prepare = False
        self._planned_at = 0.0

    def run(self, *names: str, **parameters: Any) -> list[Any]:
        """Run the statements in one transaction, and with psycopg 3 in one round trip.

        Returns the first statement's rows.
        """
        with connection.cursor() as cursor:
            if self._driver is not cursor.db.connection:
                self._can_prepare = not is_behind_pooler()
                self._driver, self._calls = cursor.db.connection, {}
            if len(names) > 1 and not returns_every_result(cursor.db.connection):
                with background_transaction():
                    first, *_ = [self.run(name, **parameters) for name in names]
                return first
            for name in names:
                if name not in self._calls:
                    self._calls[name] = self._call_of(name)
            text = "; ".join(self._calls[name] for name in names)
            if self._can_prepare and time.monotonic() - self._planned_at > _PLAN_SECONDS:
                text, self._planned_at = f"DISCARD PLANS; {text}", time.monotonic()
            try:
                cursor.execute(cursor.db.ops.compose_sql(text, parameters))
            except Exception:
                self._driver = None  # a pool may have reset the session
                raise
            while cursor.description is None:
                if not (returns_every_result(cursor.db.connection) and cursor.nextset()):
                    return []
            return list(cursor.fetchall())

    def _call_of(self, name: str) -> str:
        """The SQL that runs a statement. It is prepared first, if the session can keep it."""
        text = self._statements.text(name)
        if not self._can_prepare:
            return text
        parameters = list(dict.fromkeys(_PARAMETER.findall(text)))
        with connection.cursor() as cursor:
            cursor.execute("SELECT FROM pg_prepared_statements WHERE name = %s", [f"trax_{name}"])
            if not cursor.rowcount:
                numbered = _PARAMETER.sub(lambda found: f"${parameters.index(found[1]) + 1}", text)
                cursor.execute(f"PREPARE trax_{name} AS {numbered}")
        values = ", ".join(f"%({each})s" for each in parameters)
        return f"{_SETTINGS}; EXECUTE trax_{name}({values})"
