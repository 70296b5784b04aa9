"""Gives each failed run the path of its exception's class, which was only in its traceback.

Each batch commits, and a run that has a path is skipped, so this can be run again.
"""

import re
from typing import Any

from django.db import migrations, transaction

RUNS_PER_BATCH = 500
COMPARED = 200  # characters of a message, since a long one is cut


def path_in_trace(name: str, message: str, trace: str) -> str:
    """A traceback prints the exception's module before its name, unless it is built in.

    A cause, or a traceback that the message quotes, may name a class of the same name. So this
    prefers a line that goes on as the message begins. An exception group's lines have a margin.
    """
    pattern = rf"^(?:  \| )?((?:[\w<>]+\.)*{re.escape(name)})(?:: (.*))?$"
    lines: list[tuple[str, str]] = re.findall(pattern, trace, re.MULTILINE)
    opening = message.partition("\n")[0][:COMPARED]
    own = [line for line in lines if line[1][:COMPARED] == opening] or lines
    return own[-1][0] if own else ""


def store_paths(apps: Any, schema_editor: Any) -> None:
    runs = apps.get_model("runs", "Run").objects.using(schema_editor.connection.alias)
    failed = runs.filter(state="FAILED", failure_exception_path=None).order_by("pk")
    failures = failed.values_list("pk", "failure_exception", "failure_reason", "stack_trace")
    last_id = 0
    while batch := list(failures.filter(pk__gt=last_id)[:RUNS_PER_BATCH]):
        ids_by_path: dict[str, list[int]] = {}
        for pk, *failure in batch:
            if "." in (path := path_in_trace(*failure)):  # a built-in class is found by its name
                ids_by_path.setdefault(path, []).append(pk)
        with transaction.atomic(using=runs.db):
            for path, ids in ids_by_path.items():
                runs.filter(pk__in=ids).update(failure_exception_path=path)
        last_id = batch[-1][0]


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("runs", "0017_entry_view")]
    operations = [migrations.RunPython(store_paths)]
