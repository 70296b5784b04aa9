from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("manifests", "0005_revive_one_offs"),
    ]

    operations = [
        migrations.AddField(
            model_name="manifest",
            name="is_dropped_from_code",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="manifest",
            index=models.Index(
                condition=models.Q(("is_declared", True)),
                fields=["id"],
                name="trax_manifest_declared",
            ),
        ),
    ]
