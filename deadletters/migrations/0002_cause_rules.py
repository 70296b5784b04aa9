from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("deadletters", "0001_initial")]
    operations = [
        # The default is only Django's, so that existing rows stay null and no table is rewritten.
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AddField(
                    "deadletter", "cause_rules", models.PositiveSmallIntegerField(null=True)
                )
            ],
            state_operations=[
                migrations.AddField(
                    "deadletter",
                    "cause_rules",
                    models.PositiveSmallIntegerField(default=2, editable=False, null=True),
                )
            ],
        )
    ]
