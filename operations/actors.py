"""Who is acting, and what they may do."""

import getpass
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q

from trax.core.processes import IS_POSIX


@dataclass(frozen=True)
class Actor:
    label: str
    user: Any = None  # none on the command line, which holds the database's own credentials

    def __str__(self) -> str:
        return f"{self.user.get_username()} ({self.label})" if self.user else self.label

    @classmethod
    def signed_in(cls, user: Any) -> Self:
        return cls(f"user:{user.pk}", user)

    @classmethod
    def command_line(cls) -> Self:
        try:
            login = getpass.getuser()
        except (ImportError, KeyError, OSError):  # a container's user often has no name
            login = str(os.getuid()) if IS_POSIX else "unknown"
        return cls(f"cli:{login}")

    @classmethod
    def stored(cls, label: str) -> Self:
        """The actor behind a label, with the rights that they have now."""
        scheme, _, name = label.partition(":")
        if scheme == "cli":
            return cls(label)
        user = user_finders[scheme](name)
        if user is None or not user.is_active:
            raise PermissionDenied(f"{label} can no longer sign in.")
        return cls(label, user)

    @property
    def username(self) -> str | None:
        return None if self.user is None else str(self.user.get_username())

    @property
    def is_administrator(self) -> bool:
        return self.user is None or bool(getattr(self.user, "is_superuser", False))

    @property
    def sender(self) -> str:
        """Who gives a secret: the user, through any of their keys.

        It is empty for the command line, as for code, since both can read the database anyway.
        """
        return "" if self.user is None else f"user:{self.user.pk}"

    @property
    def own(self) -> Q:
        """Matches the operations and audit entries of this actor, through any of their keys."""
        return Q(actor=self.label) if self.user is None else Q(user=self.user)

    def can(self, *permissions: str) -> bool:
        return self.user is None or all(map(self.user.has_perm, permissions))

    def require(self, *permissions: str) -> None:
        for needed in permissions:
            if not self.can(needed):
                raise PermissionDenied(f"This needs the permission {needed}.")

    def require_superuser(self) -> None:
        if not self.is_administrator:
            raise PermissionDenied("Only a superuser may do this.")


def permission(verb: str, model: type[Model]) -> str:
    return f"{model._meta.app_label}.{verb}_{model._meta.model_name}"


def _staff_user(pk: str) -> Any:
    user = get_user_model()._default_manager.filter(pk=pk).first()
    return user if getattr(user, "is_staff", False) else None


# For each scheme of label, how to find the user that it acts as.
user_finders: dict[str, Callable[[str], Any]] = {"user": _staff_user}
