"""Real faults, staged in the database or between two of its statements."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from django.db import connection, connections, transaction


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


@contextmanager
def uncommitted(call):
    """Makes the call in a transaction on another connection, which commits when the block ends."""
    transaction_of_its_own = ExitStack()
    with ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(transaction_of_its_own.enter_context, transaction.atomic()).result()
            yield thread.submit(call).result()
        finally:
            committed = thread.submit(transaction_of_its_own.close)
            thread.submit(connections.close_all)
        committed.result()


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
