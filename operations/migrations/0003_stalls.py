from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("operations", "0002_keep_deleted_users"),
    ]

    operations = [
        migrations.AddField(
            model_name="bulkoperation",
            name="stalls",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
    ]
