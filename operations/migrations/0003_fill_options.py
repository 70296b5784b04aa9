"""Apart from the schema changes, which PostgreSQL refuses in a transaction that changed rows."""

from typing import Any

from django.db import migrations
from django.db.models.functions import JSONObject


def fill(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("operations", "BulkOperation")
    operations = model.objects.using(schema_editor.connection.alias)
    for source in ("UNDO", "IMPORT", "CUSTOM"):
        operations.filter(kind__startswith=f"{source}:").update(source=source)
    for afresh in (True, False):
        queueing = operations.filter(kind__in=("REQUEUE", "TRIGGER"), ask_afresh=afresh)
        queueing.update(options={"ask_afresh": afresh})
    operations.filter(kind="ACKNOWLEDGE").exclude(note="").update(options=JSONObject(note="note"))


class Migration(migrations.Migration):
    dependencies = [("operations", "0002_new_columns")]
    operations = [migrations.RunPython(fill)]
