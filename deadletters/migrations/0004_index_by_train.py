from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deadletters", "0003_regroup"),
        ("manifests", "0004_guarded_trains"),
        ("runs", "0008_indexes_by_train"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="deadletter",
            index=models.Index(
                condition=models.Q(("status", "AWAITING_INTERVENTION")),
                fields=["train_name"],
                name="trax_letter_train",
            ),
        ),
    ]
