from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from operations.actors import Actor
from trax.accounts.changes import Snapshot, record, saved_users


class Command(createsuperuser.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with saved_users() as saved:
            super().handle(*args, **options)
        for user in saved:
            record(Actor.command_line(), "trax createsuperuser", user, Snapshot())
