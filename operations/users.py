"""Keeps a user's name on their rows when the user is deleted."""

from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.db.models.signals import pre_delete

from operations.models import AuditEntry, BulkOperation, QuotaUsage


def keep_names_of_deleted_users() -> None:
    # Connect to each proxy model too, since a proxy sends the signal as itself. Listening to every
    # sender would make Django load any model's rows before it deletes them.
    users = get_user_model()._meta.concrete_model
    for model in apps.get_models():
        if model._meta.concrete_model is users:
            pre_delete.connect(_keep_name, sender=model)


def _keep_name(instance: Any, using: str, **_: Any) -> None:
    """Copy the user's name onto their rows, which may have no name or an outdated one."""
    for model in (BulkOperation, QuotaUsage, AuditEntry):  # in the global lock order
        rows = model._base_manager.using(using).filter(user=instance.pk)
        # Clearing the user here saves Django from writing each row a second time.
        rows.update(user=None, username=instance.get_username())
