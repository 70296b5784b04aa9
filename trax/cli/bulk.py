"""`trax bulk KIND`: plans from a filter. The actions on an existing operation are in `controls`."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from datetime import datetime
from enum import Enum
from functools import partial
from typing import Any

from operations.actors import Actor
from operations.bulk import plans
from operations.bulk.kinds import Kind, filter_kinds, filter_options
from operations.bulk.options import PACE, OptionField
from operations.errors import Refused, renamed
from operations.filters import FilterField
from operations.models import BulkOperation
from trax.cli import controls
from trax.cli.operating import add_plan_options, plan_and_run
from trax.cli.parsing import Subcommands, family, subcommand
from trax.cli.terminal import Terminal

_METAVARS: dict[type, str] = {int: "ID", str: "TEXT", datetime: "TIME"}
_REPEATED = {"unset": "PATH", "rename": "OLD=NEW"}


def add_to(subcommands: Subcommands) -> None:
    actions = family(
        subcommands, "bulk", "Act on every row that a filter matches, and control such operations."
    )
    for kind in filter_kinds():
        parser = subcommand(actions, kind.name.lower(), partial(_start, kind), kind.description)
        # Also accept the upper-case name that the API uses.
        actions.choices[kind.name] = parser
        for field in kind.listing.fields.values():
            _add_argument(parser, field, field.description)
        parser.add_argument(
            "--all", action="store_true", help="Act on every row. Needed if there is no filter."
        )
        _add_options(parser, kind)
        add_plan_options(parser)
    controls.add_to(actions)


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _add_options(parser: ArgumentParser, kind: Kind) -> None:
    """Add a kind's options. Other kinds' are added but hidden, to be refused with a clear error."""
    for name, field in _options_of(kind).items():
        if field is not PACE:  # `add_plan_options` adds the pace
            own = name in kind.option_fields
            _add_argument(parser, field, field.description if own else SUPPRESS)


def _options_of(kind: Kind) -> dict[str, OptionField]:
    others = {
        name: each for name, each in filter_options().items() if name not in kind.listing.fields
    }
    return others | kind.option_fields


def _add_argument(parser: ArgumentParser, field: FilterField | OptionField, help_text: str) -> None:
    shape: dict[str, Any] = {"metavar": _METAVARS.get(field.type)}
    if isinstance(field, OptionField) and field.is_flag:
        shape = {"action": "store_true"}
    elif isinstance(field, OptionField) and field.type in {int, float}:
        shape = {"metavar": "N", "type": field.type}
    elif field.type is bool:
        shape = {"metavar": "true|false", "nargs": "?", "const": "true"}
    elif field.type is tuple:
        shape = {"metavar": _REPEATED.get(field.name, "PATH=VALUE"), "action": "append"}
    elif field.type is list:
        shape = {"metavar": "ID,ID", "nargs": "+"}
    elif issubclass(field.type, Enum):
        shape = {"metavar": "|".join(member.name.lower() for member in field.type)}
    parser.add_argument(_flag(field.name), help=help_text.replace("%", "%%"), **shape)


def _start(kind: Kind, given: Namespace, terminal: Terminal) -> None:
    values = {name: getattr(given, name) for name in kind.listing.fields}
    if values["ids"] is not None:
        values["ids"] = " ".join(values["ids"]).replace(",", " ").split()
    if all(value is None for value in values.values()) and not given.all:
        given.usage_error("give a filter option, or --all to act on every row")

    def plan(actor: Actor) -> BulkOperation:
        with renamed({name: _flag(name) for name in values}):
            conditions = kind.listing.filter.for_action(values)
        if not (conditions.conditions() or given.all):
            raise Refused("This filter leaves out nothing. Give --all to act on every row.")
        options = {name: getattr(given, name) for name in _options_of(kind)}
        with renamed({name: _flag(name) for name in options}):
            return plans.plan(kind, actor, conditions, options, expected=given.expect)

    plan_and_run(f"trax bulk {kind.name.lower()}", given, terminal, plan)
