"""Runs several named statements in one transaction and, where it can, in one round trip."""

import re
import time
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections

from trax.core.db.driver import returns_every_result, rows_of
from trax.core.db.sessions import is_behind_pooler
from trax.core.db.sql import background_transaction
from trax.core.db.statements import Statements

Call = tuple[str, Mapping[str, Any]]  # a statement's name, and its parameters

_PARAMETER = re.compile(r"%\((\w+)\)s")
# A plan that was made for a small table is slow once it has grown, and PostgreSQL would keep it
# until the next ANALYZE.
_PLAN_SECONDS = 1.0
# A queue's statistics are seldom true, so the planner is told to use indexes whatever they say. A
# plan that is made without the values has an inflated cost, which could start the JIT compiler.
_PLANNER_SETTINGS = (
    "SELECT set_config('plan_cache_mode', 'force_generic_plan', true),"
    " set_config('jit', 'off', true), set_config('enable_seqscan', 'off', true),"
    " set_config('enable_bitmapscan', 'off', true)"
)


class RoundTrips:
    """For one thread. Each statement has a fresh snapshot, and sees the writes of those before it.

    With `prepare`, PostgreSQL keeps the statements' plans, which take longer to make than to run.
    That is for a connection that Trax has to itself, and is not possible behind a pooler.
    """

    def __init__(self, statements: Statements, *, prepare: bool = False) -> None:
        self._statements, self._wants_prepare = statements, prepare
        self._driver: object = None  # the connection that `_texts` belong to
        self._texts: dict[str, tuple[str, list[str]]] = {}  # each with its parameters, in order
        self._is_prepared = False
        self._planned_at = 0.0

    def run(self, calls: Sequence[Call], *, writes: bool = True) -> list[list[Any]]:
        """Return the rows of each call. Calls that only read need no transaction."""
        if not calls:
            return []
        with (database := connections[DEFAULT_DB_ALIAS]).cursor() as cursor:
            if database.vendor == "postgresql" and returns_every_result(database.connection):
                return self._send(cursor, calls)
            with background_transaction(savepoint=False) if writes else nullcontext():
                if database.vendor == "postgresql":
                    return [self._send(cursor, [call])[0] for call in calls]
                return [self._statements.run(name, **parameters) for name, parameters in calls]

    def run_groups(self, groups: Sequence[Sequence[Call]]) -> list[list[list[Any]]]:
        """Run the calls of all the groups together, and return their rows by group."""
        results = iter(self.run([call for group in groups for call in group]))
        return [[next(results) for _ in group] for group in groups]

    def _send(self, cursor: Any, calls: Sequence[Call]) -> list[list[Any]]:
        database = cursor.db
        if self._driver is not database.connection:
            self._is_prepared = self._wants_prepare and not is_behind_pooler()
            self._driver, self._texts = database.connection, {}
        texts, values = self._opening(), list[Any]()
        skipped = len(texts)
        for name, parameters in calls:
            if name not in self._texts:
                self._texts[name] = self._call_of(name, self._statements.text(name, "postgresql"))
            text, names = self._texts[name]
            texts.append(text)
            values += [parameters[each] for each in names]
        try:
            if database.features.uses_server_side_binding:  # which takes one statement at a time
                cursor.execute(database.ops.compose_sql("; ".join(texts), values))
            else:
                cursor.execute("; ".join(texts), values)
        except Exception:
            self._driver = None  # a pool may have reset the session
            raise
        raw, results = cursor.cursor, []
        for position in range(len(texts)) if returns_every_result(self._driver) else [skipped]:
            if position >= skipped:
                results.append(rows_of(raw))
            if position < len(texts) - 1:
                raw.nextset()
        return results

    def _opening(self) -> list[str]:
        if not self._is_prepared:
            return []
        if "settings" not in self._texts:
            self._texts["settings"] = self._call_of("settings", _PLANNER_SETTINGS)
        opening = [self._texts["settings"][0]]
        if time.monotonic() - self._planned_at > _PLAN_SECONDS:
            self._planned_at = time.monotonic()
            opening.append("DISCARD PLANS")
        return opening

    def _call_of(self, name: str, text: str) -> tuple[str, list[str]]:
        """The SQL that runs a statement, which is prepared first if the session can keep it."""
        if not self._is_prepared:
            return _PARAMETER.sub("%s", text), _PARAMETER.findall(text)
        names = list(dict.fromkeys(_PARAMETER.findall(text)))
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_prepared_statements WHERE name = %s", [f"trax_{name}"])
            if not cursor.rowcount:
                numbered = _PARAMETER.sub(lambda found: f"${names.index(found[1]) + 1}", text)
                cursor.execute(f"PREPARE trax_{name} AS {numbered}")
        values = f"({', '.join(['%s'] * len(names))})" if names else ""
        return f"EXECUTE trax_{name}{values}", names
