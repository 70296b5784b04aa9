"""Masks the secrets that earlier versions stored in clear, and keeps each value beside its mask.

Each batch commits, and a row that is masked already stays as it is, so this can be run again.
"""

import json
from collections.abc import Iterator
from typing import Any

from django.db import migrations, transaction
from django.db.models import Q

from trax.core.inputs.guessing import with_guesses_masked
from trax.core.inputs.results import stored_result
from trax.core.inputs.serialization import Dump
from trax.core.inputs.stored import Input

IDS_PER_BATCH = 5_000
# Whatever the guess takes for a secret has one of these, so the database can rule out most rows.
HINTS = (
    "secret|pass|cred|auth|token|bearer|cookie|csrf|cv[cv]|dsn|jwt|mnemonic|otp|pin|pw|ssn|key"
    "|session|conn|code|number|@|eyj|[sr]k[_-]|gh[opsu]_|xox"
)


def mask_results(apps: Any, schema_editor: Any) -> None:
    runs = apps.get_model("runs", "Run").objects.using(schema_editor.connection.alias)
    suspects = runs.filter(Q(output__iregex=HINTS) | ~Q(entry__secrets=""), output_secrets=None)
    for batch in _batches(suspects.exclude(output="")):
        rows = batch.values_list("pk", "output", "entry__input", "entry__secrets")
        for pk, text, given, secrets in rows.iterator(100):
            stored = stored_result(Dump(json.loads(text), [], {}), text, Input(given, secrets))
            if stored.text != text:
                runs.filter(pk=pk).update(output=stored.text, output_secrets=stored.secrets)


def mask_arguments(apps: Any, schema_editor: Any) -> None:
    """Mask the arguments that tasks were enqueued with.

    The undo of an edit compares and restores the text of a waiting entry's input, so an edited entry
    that still waits stays as it is. So does one whose key would become a secret. A manifest's job
    stays too, since nothing that is stored tells whether it is a task's.
    """
    alias = schema_editor.connection.alias
    entries = apps.get_model("runs", "QueueEntry").objects.using(alias)
    edits = (
        apps.get_model("operations", "Batch").objects.using(alias).filter(operation__kind="EDIT")
    )
    stored_changes = edits.values_list("changes", flat=True).iterator(10)
    edited = {pk for changes in stored_changes for pk, _ in json.loads(changes)}
    tasks = entries.filter(captured__contains='"trax.tasks"', manifest=None, input__iregex=HINTS)
    for batch in _batches(tasks):
        rows = batch.values_list("pk", "status", "input", "secrets", "key")
        for pk, status, text, secrets, key in rows.iterator(100):
            if status == "QUEUED" and pk in edited:
                continue
            stored = with_guesses_masked(Input(text, secrets))
            if stored.text != text and not (key and stored.is_revealed_by(key)):
                entries.filter(pk=pk).update(input=stored.text, secrets=stored.secrets)


def mask_options(apps: Any, schema_editor: Any) -> None:
    operations = apps.get_model("operations", "BulkOperation").objects
    operations = operations.using(schema_editor.connection.alias)
    having = operations.filter(options__has_key="action_options")
    for pk in list(having.values_list("pk", flat=True)):
        options = operations.values_list("options", flat=True).get(pk=pk)
        earlier = Input(options["action_options"], options.get("action_options_secrets", ""))
        if (stored := with_guesses_masked(earlier)) != earlier:
            options |= {"action_options": stored.text, "action_options_secrets": stored.secrets}
            operations.filter(pk=pk).update(options=options)


def _batches(rows: Any) -> Iterator[Any]:
    """Yield the rows by ranges of ids, each inside a transaction, so that no statement is long."""
    ids = rows.model.objects.using(rows.db).order_by("pk").values_list("pk", flat=True)
    start = ids.first()
    while start is not None:
        with transaction.atomic(using=rows.db):
            yield rows.filter(pk__gte=start, pk__lt=start + IDS_PER_BATCH)
        start = ids.filter(pk__gte=start + IDS_PER_BATCH).first()


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("runs", "0012_output_secrets"), ("operations", "0010_effects")]
    # The arguments come first, so that a result that repeats one of them is masked too.
    operations = [
        migrations.RunPython(mask_arguments),
        migrations.RunPython(mask_results),
        migrations.RunPython(mask_options),
    ]
