from typing import Any

from django.contrib.auth.management.commands import changepassword

from operations.actors import Actor
from trax.accounts.changes import record_new_password, saved_users


class Command(changepassword.Command):
    def handle(self, *args: Any, **options: Any) -> str | None:
        with saved_users() as saved:
            message = super().handle(*args, **options)
        for user in saved:
            record_new_password(Actor.command_line(), "trax changepassword", user)
        return message
