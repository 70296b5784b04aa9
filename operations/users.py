"""Keeps a user's name on their rows when the user is deleted."""

from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.db.models.signals import pre_delete

from operations.models import AuditEntry, BulkOperation, QuotaUsage


def keep_names_of_deleted_users() -> None:
    # A proxy model sends the signal as itself. To listen to every sender would stop Django from
    # deleting any model's rows without loading them first.
    users = get_user_model()._meta.concrete_model
    for model in apps.get_models():
        if model._meta.concrete_model is users:
            pre_delete.connect(_keep_name, sender=model)


def _keep_name(instance: Any, using: str, **_: Any) -> None:
    """A row may have no name yet, or one from before the user was renamed."""
    for model in (BulkOperation, QuotaUsage, AuditEntry):  # in the order of locks
        rows = model._base_manager.using(using).filter(user=instance.pk)
        # Clearing the user here saves Django from writing each row a second time.
        rows.update(user=None, username=instance.get_username())
