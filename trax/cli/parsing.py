"""Pieces of the argument parsers."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from manifests.trains.options import check_queue
from trax.core.values import check_text
from trax.engine.node import DEFAULT_PROCESSES

if TYPE_CHECKING:
    from trax.cli.terminal import Terminal

Subcommands = Any  # argparse keeps the type private


class _Once(argparse.Action):
    """Stores an option's value, and reports an error if the option is given twice."""

    def __call__(
        self, parser: Any, namespace: Any, values: Any, option_string: str | None = None
    ) -> None:
        given = vars(namespace).setdefault("given_options", set())
        if self.dest in given:
            parser.error(f"argument {option_string}: given twice")
        given.add(self.dest)
        try:
            setattr(namespace, self.dest, check_text(values))
        except ValueError:
            parser.error(f"argument {option_string or self.dest}: not valid text")


def subcommand(
    subcommands: Subcommands,
    name: str,
    run: Callable[[argparse.Namespace, "Terminal"], None],
    about: str = "",
    **defaults: Any,
) -> argparse.ArgumentParser:
    """Add a subcommand that calls `run`. Its help is `about`, or else `run`'s docstring.

    Abbreviations are off, so that a misspelt option is refused.
    """
    about = about or run.__doc__ or ""
    parser: argparse.ArgumentParser = subcommands.add_parser(
        name, help=about, description=about, allow_abbrev=False
    )
    parser.register("action", None, _Once)
    parser.set_defaults(run=run, usage_error=parser.error, **defaults)
    return parser


def family(subcommands: Subcommands, name: str, about: str) -> Subcommands:
    """A subcommand that has subcommands of its own."""
    parser = subcommands.add_parser(name, help=about, description=about)
    return parser.add_subparsers(metavar="ACTION", required=True)


def whole_number(least: int, most: int = 2**31 - 1) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most:,}")
        return int(text)

    return parse


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="Print JSON on standard output.")


def add_node_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--threads", type=whole_number(1, 1_000), default=8, help="How many trains run at once (8)."
    )
    parser.add_argument(
        "--processes",
        type=whole_number(1, 1_000),
        default=DEFAULT_PROCESSES,
        help=f"How many isolated jobs run at once, each in a child process ({DEFAULT_PROCESSES}).",
    )
    parser.add_argument(
        "--queues", type=_queue_names, default=(), metavar="A,B", help="Run only these queues."
    )
    parser.add_argument(
        "--shutdown-timeout",
        type=whole_number(0),
        default=30,
        metavar="SECONDS",
        help="How long runs get to finish after SIGTERM (30, or 2 with --reload).",
    )
    parser.add_argument(
        "--reload", action="store_true", help="Restart when code changes. For development."
    )


def _queue_names(text: str) -> list[str]:
    try:
        return [check_queue(name.strip()) for name in text.split(",")]
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_bind(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bind",
        default="127.0.0.1:8000",
        metavar="HOST:PORT",
        help="Where to listen (127.0.0.1:8000).",
    )
