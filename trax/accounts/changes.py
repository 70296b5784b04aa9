"""Writes the audit entries for users and groups. They say that a password was set, and no more."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Self

from django.contrib.auth.models import Group, User
from django.db.models.signals import post_save

from operations import involved_trains
from operations.actors import Actor
from operations.audit import audited, record_turned_away

Account = User | Group

_FLAGS = {"active": "is_active", "staff": "is_staff", "superuser": "is_superuser"}
_PERSONAL = ("first_name", "last_name", "email")  # only their names are recorded


@dataclass(frozen=True)
class Snapshot:
    """An account at one moment. The default is one that does not exist yet."""

    name: str = ""
    flags: dict[str, bool] = field(default_factory=dict)
    members_of: dict[str, set[str]] = field(default_factory=dict)
    private: dict[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, account: Account) -> Self:
        if isinstance(account, Group):
            return cls(account.name, members_of={"permissions": _names(account.permissions)})
        groups = set(account.groups.values_list("name", flat=True))
        return cls(
            account.get_username(),
            {label: getattr(account, name) for label, name in _FLAGS.items()},
            {"groups": groups, "permissions": _names(account.user_permissions)},
            {name: getattr(account, name) for name in _PERSONAL}
            | {"password": account.password if account.has_usable_password() else ""},
        )

    def changes_from(self, old: "Snapshot") -> Iterator[tuple[str, Any]]:
        if old.name and old.name != self.name:
            yield "renamed_from", old.name
        for label, value in self.flags.items():
            if value != old.flags.get(label, False):
                yield label, value
        for label, names in self.members_of.items():
            before = old.members_of.get(label, set())
            for verb, differing in (("added", names - before), ("removed", before - names)):
                if differing:
                    yield f"{label}_{verb}", sorted(differing)
        for name, text in self.private.items():
            if text != old.private.get(name, ""):
                yield name, "set" if text else "removed"


def record(actor: Actor, name: str, account: Account, before: Snapshot | None = None) -> None:
    """Write an entry that names the account, with how it differs from `before` if that is given."""
    now = Snapshot.of(account)
    with audited(actor, name) as entry:
        involved_trains.note([])
        entry.details = {str(account._meta.model_name): now.name}
        entry.details.update(now.changes_from(before) if before else ())


@contextmanager
def saved_users() -> Iterator[list[User]]:
    """Collect the users that the block saves, which Django's commands do not return."""
    saved: list[User] = []

    def collect(instance: User, **_: Any) -> None:
        saved.append(instance)

    post_save.connect(collect, sender=User)
    try:
        yield saved
    finally:
        post_save.disconnect(collect, sender=User)


def record_new_password(actor: Actor, name: str, user: User) -> None:
    with audited(actor, name) as entry:
        involved_trains.note([])
        entry.details = {"user": user.get_username(), "password": "set"}


def record_lockout(username: str | None, ip_address: str | None, **_: Any) -> None:
    """A name that no user has is left out: there is no end to those, and one may be a password."""
    is_known = User.objects.filter(username=username).exists()
    target = f"user {username}" if is_known else "an unknown user"
    record_turned_away("anonymous", "console lockout", target, address=ip_address or "unknown")


def _names(permissions: Any) -> set[str]:
    return set(map(".".join, permissions.values_list("content_type__app_label", "codename")))
