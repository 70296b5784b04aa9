from importlib import import_module

from django.apps import AppConfig


class ManifestsConfig(AppConfig):
    name = "manifests"
    verbose_name = "Trax schedules"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import_module("manifests.kinds")
