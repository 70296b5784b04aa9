"""Schedules the one-offs that undoing an import in 0.2.0 left with a future time and no next run."""

from typing import Any

from django.db import migrations
from django.db.models import F
from django.db.models.functions import Now


def revive(apps: Any, schema_editor: Any) -> None:
    manifests = apps.get_model("manifests", "Manifest").objects.using(
        schema_editor.connection.alias
    )
    manifests.filter(run_at__gt=Now(), next_run_at=None).update(next_run_at=F("run_at"))


class Migration(migrations.Migration):
    dependencies = [("manifests", "0004_guarded_trains")]
    operations = [migrations.RunPython(revive, migrations.RunPython.noop)]
