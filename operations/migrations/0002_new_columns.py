"""Rewrites no large table: old rows get their username when their user is deleted."""

from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def username() -> Any:
    return models.TextField(blank=True, editable=False, null=True)


class Migration(migrations.Migration):
    dependencies = [
        ("operations", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameModel("Failure", "BulkFailure"),
        migrations.AddField("bulkoperation", "username", username()),
        migrations.AddField("bulkoperation", "options", models.JSONField(blank=True, default=dict)),
        migrations.AddField("bulkoperation", "stalls", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField(
            "bulkoperation",
            "source",
            models.CharField(
                choices=[
                    ("FILTER", "Filter"),
                    ("UNDO", "Undo"),
                    ("IMPORT", "Import"),
                    ("CUSTOM", "Custom"),
                ],
                default="FILTER",
                max_length=6,
            ),
        ),
        migrations.AddField("quotausage", "username", username()),
        migrations.AlterField(
            "quotausage",
            "user",
            models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField("auditentry", "username", username()),
    ]
