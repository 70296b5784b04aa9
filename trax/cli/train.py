from argparse import Namespace
from typing import Any

from manifests.models import Train
from manifests.trains.limits import FROM_CODE, read_override, update_train
from operations.actors import Actor
from operations.audit import audited
from trax.cli import train_stats
from trax.cli.parsing import Subcommands, family, subcommand, whole_number
from trax.cli.terminal import Terminal


def add_to(subcommands: Subcommands) -> None:
    actions = family(subcommands, "train", "Pause, resume or limit a train, or show its figures.")
    train_stats.add_to(actions)
    parsers = {run: subcommand(actions, run.__name__, run) for run in (pause, resume, limit, rate)}
    for parser in parsers.values():
        parser.add_argument("name", help="The train's name.")
    words = "`none` to lift it, or `default` for the code's."
    parsers[limit].add_argument("most", metavar="N", type=_limit, help=f"A number, {words}")
    parsers[rate].add_argument(
        "rate", metavar="RATE", type=read_override, help=f"Such as 10/s, 5/m or 1/h, {words}"
    )


def pause(given: Namespace, terminal: Terminal) -> None:
    """Hold a train's queued and future jobs."""
    _update("pause", given.name, terminal, is_paused=True)


def resume(given: Namespace, terminal: Terminal) -> None:
    """Let a paused train's jobs run."""
    _update("resume", given.name, terminal, is_paused=False)


def limit(given: Namespace, terminal: Terminal) -> None:
    """Cap how many of a train's jobs run at once, across nodes."""
    train = _update("limit", given.name, terminal, max_active_jobs=given.most)
    if train.limit_is_overridden:
        terminal.remark(_overrides("limit", train.limit_in_code))


def rate(given: Namespace, terminal: Terminal) -> None:
    """Cap how often a train's jobs start, across nodes."""
    train = _update("rate", given.name, terminal, rate=given.rate)
    if train.rate_is_overridden:
        terminal.remark(_overrides("rate", train.rate_in_code))


def _limit(text: str) -> int | str | None:
    word = read_override(text)
    return word if word in {None, FROM_CODE} else whole_number(0)(text)


def _overrides(what: str, in_code: object) -> str:
    return f"This overrides the code's {what} ({in_code or 'none'}) until you set it to `default`."


def _update(action: str, name: str, terminal: Terminal, **changes: Any) -> Train:
    actor = Actor.command_line()
    with audited(actor, f"trax train {action}", target=f"train {name}") as record:
        train, _ = update_train(name, actor, **changes)
        record.details = {"id": train.pk}
    terminal.say(train.in_words)
    return train
