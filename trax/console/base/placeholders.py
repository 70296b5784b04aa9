"""The admin lists and routes only models, so a page with no table of its own needs a stand-in."""

from django.apps.registry import Apps
from django.db.models import Model


def placeholder(app_label: str, name: str) -> type[Model]:
    # In a registry of its own it gets no table, migration or permission.
    options = {"apps": Apps(), "app_label": app_label, "verbose_name_plural": name.lower()}
    return type(name, (Model,), {"__module__": __name__, "Meta": type("Meta", (), options)})
