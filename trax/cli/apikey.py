from argparse import Namespace

from django.contrib.auth import get_user_model

from operations.actors import Actor
from operations.audit import audited
from trax import conf
from trax.api_keys import create_api_key, revoke_api_key
from trax.cli.parsing import Subcommands, family, subcommand
from trax.cli.terminal import Terminal
from trax.core.errors import Refusal, Refused
from trax.models import ApiKey


def add_to(subcommands: Subcommands) -> None:
    actions = family(subcommands, "apikey", "Create, list and revoke API keys.")
    parser = subcommand(actions, "create", create)
    parser.add_argument("name", help="The name that the audit log will show.")
    parser.add_argument(
        "--user", required=True, metavar="USERNAME", help="The user that it acts as."
    )
    subcommand(actions, "list", list_keys)
    subcommand(actions, "revoke", revoke).add_argument("name", help="The key's name.")


def create(given: Namespace, terminal: Terminal) -> None:
    """Make a key, and print it. It cannot be shown again."""
    model = get_user_model()
    with audited(Actor.command_line(), "trax apikey create", target=given.name) as record:
        user = model._default_manager.filter(**{model.USERNAME_FIELD: given.user}).first()
        if user is None:
            message = f"There is no user {given.user}. Try `{conf.program()} createsuperuser`."
            raise Refused(message, Refusal.NOT_FOUND)
        api_key = create_api_key(given.name, user)
        record.details = {"key": given.name, "user": user.get_username()}
    terminal.say(api_key)


def list_keys(_: Namespace, terminal: Terminal) -> None:
    """List the keys by name."""
    api_keys = ApiKey.objects.select_related("user").order_by("name")
    rows = [
        (
            k.name,
            k.user and k.user.get_username(),
            k.created_at,
            k.last_used_at,
            k.revoked_at,
            k.state,
        )
        for k in api_keys
    ]
    terminal.table(("name", "user", "created", "last used", "revoked", "state"), rows)
    if not rows:
        terminal.remark("There are no keys.")


def revoke(given: Namespace, terminal: Terminal) -> None:
    """Stop a key from working, and with it the operations that it started."""
    with audited(Actor.command_line(), "trax apikey revoke", target=given.name) as record:
        revoke_api_key(given.name)
        record.details = {"key": given.name}
    terminal.say(f"Revoked {given.name}.")
