"""Regroups the dead letters that await. Each batch commits, so a second try does only the rest."""

from typing import Any

from django.db import migrations, transaction

# The live rules and not a copy, since the aim is to match the dead letters that come next.
from deadletters.grouping import regroup
from operations.db.sql import AnyOf

BATCH_SIZE = 1_000


def regroup_awaiting(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    letters = apps.get_model("deadletters", "DeadLetter").objects.using(alias)
    awaiting = letters.filter(status="AWAITING_INTERVENTION").order_by("pk")
    after = 0
    # `regroup` skips the rows that are done. Looking for those here, in a column that has no
    # statistics yet, could make PostgreSQL scan the whole table for each batch.
    while ids := list(awaiting.filter(pk__gt=after).values_list("pk", flat=True)[:BATCH_SIZE]):
        with transaction.atomic(using=alias):
            regroup(letters.filter(AnyOf("pk", ids)))
        after = ids[-1]


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("deadletters", "0002_cause_rules")]
    operations = [migrations.RunPython(regroup_awaiting, migrations.RunPython.noop)]
