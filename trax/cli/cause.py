from argparse import Namespace
from dataclasses import asdict

from deadletters.causes import commonest_messages
from deadletters.models import DeadLetter
from trax.cli.parsing import Subcommands, add_json, subcommand, whole_number
from trax.cli.terminal import Terminal
from trax.core.errors import Refusal, Refused
from trax.core.text import storable


def add_to(subcommands: Subcommands) -> None:
    parser = subcommand(subcommands, "cause", cause)
    parser.add_argument("hash", help="The cause, as `trax status` shows it.")
    parser.add_argument("--limit", type=whole_number(1), default=20, help="How many to show (20).")
    add_json(parser)


def cause(given: Namespace, terminal: Terminal) -> None:
    """Show the commonest distinct messages of a cause's awaiting dead letters."""
    letters = DeadLetter.objects.filter(cause=storable(given.hash.strip(), 100))
    messages = commonest_messages(letters, given.limit)
    if not messages:
        raise Refused(f"No dead letter awaits with the cause {given.hash!r}.", Refusal.NOT_FOUND)
    if terminal.as_json:
        terminal.json({"messages": list(map(asdict, messages))})
    else:
        for each in messages:  # not a table, which would cut off the part that differs
            terminal.say(f"{each.count:>9,}  {each.reason}")
