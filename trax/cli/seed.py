from argparse import Namespace

from operations.actors import Actor
from operations.audit import audited
from trax.cli.parsing import Subcommands, subcommand, whole_number
from trax.cli.terminal import Terminal
from trax.demo import history


def add_to(subcommands: Subcommands) -> None:
    parser = subcommand(subcommands, "seed", seed)
    for name in ("manifests", "runs", "dead-letters"):
        parser.add_argument(
            f"--{name}", type=whole_number(0), default=0, metavar="N", help="How many to make."
        )


def seed(given: Namespace, terminal: Terminal) -> None:
    """Fill an empty database with synthetic history, for load tests."""
    counts = {"manifests": given.manifests, "runs": given.runs, "dead_letters": given.dead_letters}
    with audited(Actor.command_line(), "trax seed", atomic=False) as record:
        history.seed(**counts)
        record.details = counts
    made = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())
    terminal.say(f"Seeded {made}.")
