"""`trax bulk KIND`: plans from a filter. The actions on an existing operation are in `controls`."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from functools import partial

from operations.actors import Actor
from operations.bulk import plans
from operations.bulk.kinds import Kind, filter_kinds, filter_options
from operations.bulk.options import PACE, OptionField
from operations.models import BulkOperation
from trax.cli import bulk_run, controls
from trax.cli.arguments import add_field, add_filter, filter_of, flag, has_filter
from trax.cli.operating import add_plan_options, plan_and_run
from trax.cli.parsing import Subcommands, family, subcommand
from trax.cli.terminal import Terminal
from trax.core.errors import Refused, renamed


def add_to(subcommands: Subcommands) -> None:
    actions = family(
        subcommands, "bulk", "Act on every row that a filter matches, and control such operations."
    )
    for kind in filter_kinds():
        parser = subcommand(actions, kind.command, partial(_start, kind), kind.description)
        # Also accept the upper-case name that the API uses.
        actions.choices[kind.name] = parser
        add_filter(parser, kind.listing)
        parser.add_argument(
            "--all", action="store_true", help="Act on every row. Needed if there is no filter."
        )
        _add_options(parser, kind)
        add_plan_options(parser)
    bulk_run.add_to(actions)
    controls.add_to(actions)


def _add_options(parser: ArgumentParser, kind: Kind) -> None:
    """Add a kind's options. Other kinds' are added but hidden, to be refused with a clear error."""
    for name, field in _options_of(kind).items():
        if field is not PACE:  # `add_plan_options` adds the pace
            own = name in kind.option_fields
            add_field(parser, field, field.description if own else SUPPRESS)


def _options_of(kind: Kind) -> dict[str, OptionField]:
    others = {
        name: each for name, each in filter_options().items() if name not in kind.listing.fields
    }
    return others | kind.option_fields


def _start(kind: Kind, given: Namespace, terminal: Terminal) -> None:
    if not (has_filter(given, kind.listing) or given.all):
        given.usage_error("give a filter option, or --all to act on every row")

    def plan(actor: Actor) -> BulkOperation:
        conditions = filter_of(given, kind.listing)
        if not (conditions.conditions() or given.all):
            raise Refused("This filter leaves out nothing. Give --all to act on every row.")
        options = {name: getattr(given, name) for name in _options_of(kind)}
        with renamed({name: flag(name) for name in options}):
            return plans.plan(kind, actor, conditions, options, expected=given.expect)

    plan_and_run(f"trax bulk {kind.command}", given, terminal, plan)
