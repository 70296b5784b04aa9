"""The renaming of the entries' table took this field along. Its column does not change."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (
        ("deadletters", "0007_requeued_as_without_constraint"),
        ("runs", "0017_entry_view"),
    )

    operations = (
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "deadletter",
                    "requeued_as",
                    models.ForeignKey(
                        "runs.queueentry",
                        models.DO_NOTHING,
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        related_name="dead_letters",
                    ),
                )
            ]
        ),
    )
