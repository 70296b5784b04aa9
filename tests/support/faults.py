"""Real faults, staged in the database or between two of its statements."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.db import connection, connections


def alter_schema(*statements):
    if connection.vendor == "postgresql":  # which alters no table while its checks are pending
        connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


@contextmanager
def column_missing(table, column):
    alter_schema(f"ALTER TABLE {table} RENAME COLUMN {column} TO mislaid")
    try:
        yield
    finally:
        alter_schema(f"ALTER TABLE {table} RENAME COLUMN mislaid TO {column}")


@contextmanager
def just_before(statement, interruption):
    """Calls `interruption` once, before this thread's first SQL that starts with `statement`."""
    pending = [interruption]

    def watch(execute, sql, *rest):
        if pending and sql.startswith(statement):
            pending.pop()()
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        yield
    assert not pending, f"No statement started with {statement}."


def at_once(*calls):
    """The result of each call, made on a thread and a connection of its own."""
    line = threading.Barrier(len(calls))

    def make(call):
        line.wait()
        try:
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(make, calls))
