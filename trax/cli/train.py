from argparse import Namespace
from typing import Any

from manifests.trains.limits import update_train
from operations.actors import Actor
from operations.audit import audited
from trax.cli.parsing import Subcommands, family, subcommand, whole_number
from trax.cli.terminal import Terminal


def add_to(subcommands: Subcommands) -> None:
    actions = family(subcommands, "train", "Pause, resume or limit a train.")
    for run in (pause, resume, limit):
        parser = subcommand(actions, run.__name__, run)
        parser.add_argument("name", help="The train's name.")
    parser.add_argument(
        "most", metavar="N", type=_limit, help="A number, or `none` to lift the limit."
    )


def pause(given: Namespace, terminal: Terminal) -> None:
    """Hold a train's queued and future jobs."""
    _update("pause", given.name, terminal, is_paused=True)


def resume(given: Namespace, terminal: Terminal) -> None:
    """Let a paused train's jobs run."""
    _update("resume", given.name, terminal, is_paused=False)


def limit(given: Namespace, terminal: Terminal) -> None:
    """Cap how many of a train's jobs run at once, across nodes."""
    _update("limit", given.name, terminal, max_active_jobs=given.most)


def _limit(text: str) -> int | None:
    return None if text.lower() == "none" else whole_number(0)(text)


def _update(action: str, name: str, terminal: Terminal, **changes: Any) -> None:
    actor = Actor.command_line()
    with audited(actor, f"trax train {action}") as record:
        train, _ = update_train(name, actor, **changes)
        record.details = {"id": train.pk}
    terminal.say(train.in_words)
