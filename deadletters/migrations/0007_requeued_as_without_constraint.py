"""A queue entry is about to become a row of a view, to which no constraint can refer."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (
        ("deadletters", "0006_remove_cause_rules"),
        ("runs", "0013_mask_stored_secrets"),
    )

    operations = (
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
        ),
    )
