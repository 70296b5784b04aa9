"""Runs a statement through PostgreSQL's PREPARE, for one that takes longer to plan than to run."""

import re
import time
from typing import Any

from django.db import connection

from operations.db.sessions import is_behind_pooler
from operations.db.statements import Statements

_PARAMETER = re.compile(r"%\((\w+)\)s")
# A plan that was made for a small table is slow once it has grown, and PostgreSQL would keep it
# until the next ANALYZE.
_PLAN_SECONDS = 0.25
# A plan that is made without the values has an inflated cost, which could start the JIT compiler.
_SETTINGS = "SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL jit = off"


class CachedPlan:
    """For one thread. Behind a pooler, where no session lasts, the statement is sent as it is."""

    def __init__(self, statements: Statements, name: str) -> None:
        self._statements, self._name = statements, name
        self._driver: object = None  # the connection that `_call` belongs to
        self._call: str | None = None
        self._planned_at = 0.0

    def run(self, **parameters: Any) -> list[Any]:
        with connection.cursor() as cursor:
            if self._driver is not cursor.db.connection:
                self._call = None if is_behind_pooler() else self._prepare(list(parameters))
                self._driver = cursor.db.connection
            if self._call is None:
                return self._statements.run(self._name, **parameters)
            text = cursor.db.ops.compose_sql(self._call, parameters)
            if time.monotonic() - self._planned_at > _PLAN_SECONDS:
                text, self._planned_at = f"DISCARD PLANS; {text}", time.monotonic()
            try:
                cursor.execute(text)
            except Exception:
                self._driver = None  # a pool may have reset the session
                raise
            while cursor.description is None:
                cursor.nextset()
            return list(cursor.fetchall())

    def _prepare(self, parameters: list[str]) -> str:
        name, text = f"trax_{self._name}", self._statements.text(self._name)
        with connection.cursor() as cursor:
            cursor.execute("SELECT FROM pg_prepared_statements WHERE name = %s", [name])
            if not cursor.rowcount:
                numbered = _PARAMETER.sub(lambda found: f"${parameters.index(found[1]) + 1}", text)
                cursor.execute(f"PREPARE {name} AS {numbered}")
        values = ", ".join(f"%({each})s" for each in parameters)
        return f"{_SETTINGS}; EXECUTE {name}({values})"
