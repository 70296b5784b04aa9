from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("runs", "0010_mark_edited_entries")]
    operations = [
        migrations.AddField(
            "run", "output_secrets", models.TextField(blank=True, editable=False, null=True)
        ),
    ]
