"""Names the groups in the audit entries of 0.1.0, which stored their ids.

Each entry commits by itself, and one that has names stays as it is, so this can be run again.
"""

from typing import Any

from django.db import migrations


def name_groups(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    entries = apps.get_model("operations", "AuditEntry").objects.using(alias)
    groups = apps.get_model("auth", "Group").objects.using(alias)
    for pk, details in list(entries.filter(details__has_key="groups").values_list("pk", "details")):
        if ids := [each for each in details["groups"] if isinstance(each, int)]:
            names = dict(groups.filter(pk__in=ids).values_list("pk", "name"))
            details["groups"] = [names.get(each, f"deleted group {each}") for each in ids]
            entries.filter(pk=pk).update(details=details)


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("operations", "0010_effects"), ("auth", "0001_initial")]
    operations = [migrations.RunPython(name_groups)]
