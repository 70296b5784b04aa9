import sys
from argparse import Namespace

from operations.actors import Actor
from operations.audit import audited
from runs.signalling import ANSWERS, Signal, read_payload, signal_job
from trax.cli.parsing import Subcommands, subcommand, whole_number
from trax.cli.terminal import Terminal
from trax.core.values import ID_RANGE


def add_to(subcommands: Subcommands) -> None:
    parser = subcommand(subcommands, "signal", signal)
    parser.add_argument(
        "id", metavar="ID", type=whole_number(1, ID_RANGE[-1]), help="The job's id."
    )
    parser.add_argument("name", metavar="NAME", help="The name that it gives to run.wait_for.")
    parser.add_argument(
        "payload",
        metavar="JSON",
        nargs="?",
        help="What the wait returns, or - to read it from standard input.",
    )
    parser.add_argument("--ref", help="Your own name for this signal. A repeat is dropped.")


def signal(given: Namespace, terminal: Terminal) -> None:
    """Send one job a signal, which may come before its wait."""
    text = sys.stdin.read() if given.payload == "-" else given.payload
    actor = Actor.command_line()
    with audited(actor, "trax signal") as record:
        record.details = {"id": given.id}
        values = {"name": given.name, "payload": read_payload(text), "ref": given.ref}
        is_new = signal_job(given.id, Signal.parse(values), actor)
    terminal.say(ANSWERS[is_new])
