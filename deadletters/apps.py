from importlib import import_module

from django.apps import AppConfig


class DeadLettersConfig(AppConfig):
    name = "deadletters"
    verbose_name = "Trax dead letters"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import_module("deadletters.kinds")
