from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("operations", "0008_resumed_by"),
    ]

    operations = [
        migrations.AddField(
            model_name="auditentry",
            name="trains",
            field=models.TextField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="bulkoperation",
            name="trains",
            field=models.TextField(blank=True, editable=False, null=True),
        ),
    ]
