import logging
import secrets
import shlex
import shutil
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from django.contrib.auth import get_user_model
from django.core.management import call_command

from deadletters.causes import commonest
from deadletters.models import DeadLetter
from trax.api_keys import create_api_key
from trax.cli import database
from trax.cli.parsing import Subcommands, add_bind, subcommand
from trax.cli.terminal import Terminal
from trax.engine.node import JobNode
from trax.logs import RunHandler
from trax.models import ApiKey

_THREADS, _SHUTDOWN_SECONDS = 16, 2


def add_to(subcommands: Subcommands) -> None:
    add_bind(subcommand(subcommands, "demo", demo, sets_up_database=True, is_service=True))


def demo(given: Namespace, terminal: Terminal) -> None:
    """Stage an incident with real trains, and serve it."""
    from trax.cli.server import Server

    # Importing this registers the demo's trains.
    from trax.demo import incident

    incident.refuse_other_data()
    if not database.migrate_embedded():
        call_command("migrate", verbosity=0, interactive=False)
    terminal.remark(f"Staging an incident in {database.describe()}…")
    # The demo's jobs fail on purpose, so keep them out of the log.
    logging.getLogger("trax.runs").setLevel(logging.CRITICAL)
    # The demo's trains log to their runs' pages, and not to the terminal.
    of_trains = logging.getLogger("trax.demo")
    of_trains.handlers = [each for each in logging.root.handlers if isinstance(each, RunHandler)]
    of_trains.propagate = not of_trains.handlers
    incident.stage()
    _welcome(terminal, given.bind, incident.USERNAME)
    Server(given.bind, partial(JobNode, _THREADS), _SHUTDOWN_SECONDS).run()


def _welcome(terminal: Terminal, bind: str, username: str) -> None:
    password = secrets.token_urlsafe(12)
    user, _ = get_user_model()._default_manager.update_or_create(
        username=username, defaults={"is_staff": True, "is_superuser": True}
    )
    user.set_password(password)
    user.save()
    api_key = create_api_key(f"demo-{ApiKey.objects.count() + 1}", user)

    terminal.say()
    terminal.say(f"Console:   http://{bind}/admin/", "bold")
    terminal.say(f"Username:  {username}")
    terminal.say(f"Password:  {password}")
    terminal.say(f"API key:   {api_key}")
    terminal.say()
    terminal.say("In another terminal, in this folder, try:", "bold")
    trax = _command()
    terminal.say(f"  {trax} status")
    for cause in commonest(DeadLetter.objects.all(), 2):
        chosen = f"--cause {cause.cause} --status awaiting_intervention"
        terminal.say(f"  {trax} bulk requeue {chosen} --canary 10  # {cause.train_name}")
    query = '{"query": "{ operations { health { status description } } }"}'
    terminal.say(f"  curl http://{bind}/graphql -H 'X-Api-Key: {api_key}' --json '{query}'")
    terminal.say()


def _command() -> str:
    script = Path(sys.executable).with_name("trax")
    if shutil.which("trax") == str(script):
        return "trax"
    return shlex.quote(
        str(script.relative_to(Path.cwd()) if script.is_relative_to(Path.cwd()) else script)
    )
