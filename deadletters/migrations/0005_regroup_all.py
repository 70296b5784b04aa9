"""Gives every dead letter its cause by today's rules, unless its exception chose the cause.

Resolved dead letters are included, because an undo can reopen them. Only rows whose cause changes
are written. Each batch commits with a mark on its last row, and a second try starts after the mark.
"""

from collections import defaultdict
from typing import Any

from django.db import migrations, transaction
from django.db.models import Max

# The live rules and not a copy, since the aim is to match the dead letters that come next.
from deadletters.grouping import cause_of
from deadletters.migrations import _rules_of_0_2
from trax.core.db.sql import AnyOf

BATCH_SIZE = 1_000
DONE_UP_TO_HERE = 3  # in `cause_rules`, where 0.1.0 left null and 0.2.0 left 2
FAILURE = ("failure_exception", "failure_junction", "failure_reason", "stack_trace")


def regroup_all(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    letters = apps.get_model("deadletters", "DeadLetter").objects.using(alias)
    runs = apps.get_model("runs", "Run").objects.using(alias)
    after = letters.filter(cause_rules=DONE_UP_TO_HERE).aggregate(last=Max("pk"))["last"] or 0
    rows = letters.order_by("pk").values_list(
        "pk", "run", "train_name", "reason", "cause", "cause_rules", named=True
    )
    while batch := list(rows.filter(pk__gt=after)[:BATCH_SIZE]):
        # A join could make PostgreSQL read the runs from their start for each batch.
        of_batch = runs.filter(AnyOf("pk", [letter.run for letter in batch if letter.run]))
        failures = {pk: failure for pk, *failure in of_batch.values_list("pk", *FAILURE)}
        moved = defaultdict(list)
        for letter in batch:
            if (cause := new_cause(letter, failures.get(letter.run))) != letter.cause:
                moved[cause].append(letter.pk)
        after = batch[-1].pk
        with transaction.atomic(using=alias):
            for cause, ids in moved.items():
                letters.filter(AnyOf("pk", ids)).update(cause=cause)
            letters.filter(pk=after).update(cause_rules=DONE_UP_TO_HERE)


def new_cause(letter: Any, failure: list[str] | None) -> str:
    if not (failure and failure[0]):  # it has no run, so only its own reason is left
        name, _, text = letter.reason.partition(": ")
        failure = [name, "", text or name, ""]
    exception, junction, message, trace = failure
    stored = (letter.train_name, exception, junction, message, trace)
    cause = cause_of(*stored)
    if cause == letter.cause or letter.cause_rules is None:
        return cause
    # 0.2.0 did not store a `trax_cause`, but only that gave a cause which its rules do not give.
    return cause if letter.cause == _rules_of_0_2.cause_of(*stored) else str(letter.cause)


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("deadletters", "0004_index_by_train")]
    operations = [migrations.RunPython(regroup_all, migrations.RunPython.noop)]
