from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "operations"
    verbose_name = "Trax operations"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from operations.users import keep_names_of_deleted_users

        keep_names_of_deleted_users()
