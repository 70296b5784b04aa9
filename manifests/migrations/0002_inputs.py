from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("manifests", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="manifest",
            name="fields_set",
            field=models.TextField(blank=True, db_default="", default="", editable=False),
        ),
        migrations.AddField(
            model_name="manifest",
            name="input_problem",
            field=models.TextField(blank=True, db_default="", default="", editable=False),
        ),
        migrations.AddIndex(
            model_name="manifest",
            index=models.Index(
                condition=models.Q(("input_problem", ""), _negated=True),
                fields=["id"],
                name="trax_manifest_unfit",
            ),
        ),
    ]
