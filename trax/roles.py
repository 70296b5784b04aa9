"""The groups Viewers and Operators."""

from typing import Any

from django.apps import apps as installed
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import DEFAULT_DB_ALIAS

from trax.conf import APPS


def create_roles(using: str, apps: Any = installed, plan: Any = None, **_: Any) -> None:
    """Create the groups Viewers and Operators after the first migration.

    A group that exists is left alone: it may be the host project's own, or have been edited.
    """
    try:
        apps.get_model("auth", "Group")
        apps.get_model("contenttypes", "ContentType")
    except LookupError:  # only some apps have been migrated
        return
    # Only on the first migration, so that a deleted group stays deleted. `flush` sends no plan.
    is_first = plan is None or any(step.app_label == "trax" and step.initial for step, _ in plan)
    if using != DEFAULT_DB_ALIAS or not is_first:
        return
    for label in APPS:  # post_migrate may not have created these apps' permissions yet.
        create_permissions(installed.get_app_config(label), verbosity=0)
    every = Permission.objects.filter(content_type__app_label__in=APPS)
    for name, permissions in {
        "Viewers": every.filter(codename__startswith="view_"),
        "Operators": every,
    }.items():
        group, created = Group.objects.get_or_create(name=name)
        if created:
            group.permissions.set(permissions)
