"""`trax bulk KIND`: plans from a filter. The actions on an existing operation are in `controls`."""

from argparse import ArgumentParser, Namespace
from datetime import datetime
from enum import Enum
from functools import partial
from typing import Any

from operations.actors import Actor
from operations.bulk import plans
from operations.bulk.kinds import Kind, filter_kinds
from operations.bulk.selection import Options
from operations.errors import Refused, renamed
from operations.filters import FilterField
from operations.models import BulkOperation
from trax.cli import controls
from trax.cli.operating import add_plan_options, plan_and_run
from trax.cli.parsing import Subcommands, family, subcommand
from trax.cli.terminal import Terminal

_METAVARS: dict[type, str] = {int: "ID", str: "TEXT", datetime: "TIME"}


def add_to(subcommands: Subcommands) -> None:
    actions = family(
        subcommands, "bulk", "Act on every row that a filter matches, and control such operations."
    )
    for kind in filter_kinds():
        about = f"{kind.verb} the {kind.listing.model._meta.verbose_name_plural} that match."
        parser = subcommand(actions, kind.name.lower(), partial(_start, kind), about)
        actions.choices[kind.name] = parser  # as the API spells it
        for field in kind.listing.fields.values():
            _add_filter_option(parser, field)
        parser.add_argument(
            "--all", action="store_true", help="Act on every row. Needed if there is no filter."
        )
        parser.add_argument("--note", help="Why. An acknowledgement needs one.")
        parser.add_argument(
            "--ask-afresh", action="store_true", help="Make the new runs decide again."
        )
        parser.add_argument(
            "--canary",
            type=int,
            metavar="N",
            help="Try N first, and go on only if their jobs complete.",
        )
        add_plan_options(parser)
    controls.add_to(actions)


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _add_filter_option(parser: ArgumentParser, field: FilterField) -> None:
    shape: dict[str, Any] = {"metavar": _METAVARS.get(field.type)}
    if field.type is bool:
        shape = {"metavar": "true|false", "nargs": "?", "const": "true"}
    elif field.type is list:
        shape = {"metavar": "ID,ID", "nargs": "+"}
    elif issubclass(field.type, Enum):
        shape = {"metavar": "|".join(member.name.lower() for member in field.type)}
    parser.add_argument(_option(field.name), help=field.description, **shape)


def _start(kind: Kind, given: Namespace, terminal: Terminal) -> None:
    values = {name: getattr(given, name) for name in kind.listing.fields}
    if values["ids"] is not None:
        values["ids"] = " ".join(values["ids"]).replace(",", " ").split()
    if all(value is None for value in values.values()) and not given.all:
        given.usage_error("give a filter option, or --all to act on every row")

    def plan(actor: Actor) -> BulkOperation:
        with renamed({name: _option(name) for name in values}):
            conditions = kind.listing.filter.for_action(values)
        if not (conditions.conditions() or given.all):
            raise Refused("This filter leaves out nothing. Give --all to act on every row.")
        options = Options(given.ask_afresh, given.note, given.per_second, given.canary)
        return plans.plan(kind, actor, conditions, options, expected=given.expect)

    plan_and_run(f"trax bulk {kind.name.lower()}", given, terminal, plan)
