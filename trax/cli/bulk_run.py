"""`trax bulk run`: starts a host project's own action."""

from argparse import Namespace

from operations.actors import Actor
from operations.bulk import plans
from operations.bulk.options import CANARY, Options
from operations.models import BulkOperation
from trax.bulk import where
from trax.cli.arguments import add_field
from trax.cli.operating import add_plan_options, plan_and_run
from trax.cli.parsing import Subcommands, subcommand
from trax.cli.terminal import Terminal
from trax.core.errors import Refused
from trax.custom_kinds import custom_kind, custom_kinds


def add_to(actions: Subcommands) -> None:
    parser = subcommand(actions, "run", run)
    known = ", ".join(sorted(custom_kinds())) or "none"
    parser.add_argument(
        "path", metavar="ACTION", help=f"APP.MODEL.NAME. Registered: {known}.".replace("%", "%%")
    )
    parser.add_argument(
        "--where",
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="A lookup as in Django's filter(), such as email__endswith=.org. Repeatable.",
    )
    parser.add_argument(
        "--all", action="store_true", help="Act on every row. Needed if there is no filter."
    )
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="One of the action's options. Repeatable.",
    )
    add_field(parser, Options.declared()["note"])
    add_field(parser, CANARY)
    add_plan_options(parser)


def run(given: Namespace, terminal: Terminal) -> None:
    """Run one of your project's own actions on the rows that match."""
    if not (given.where or given.all):
        given.usage_error("give --where, or --all to act on every row")

    def plan(actor: Actor) -> BulkOperation:
        kind = custom_kind(given.path)
        options = {
            **kind.options_from_text(_by_name(given.option)),
            **{name: getattr(given, name) for name in ("note", "canary", "per_second")},
        }
        return plans.plan_rows(
            kind,
            actor,
            where.filtered(kind.listing.visible(actor), given.where),
            options,
            expected=given.expect,
            description=where.in_words(given.where),
        )

    plan_and_run("trax bulk run", given, terminal, plan)


def _by_name(assignments: list[str]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for assignment in assignments:
        name, has_value, text = assignment.partition("=")
        if not has_value:
            raise Refused("Write --option as NAME=VALUE.")
        if name in texts:
            raise Refused(f"The option “{name}” is given twice.")
        texts[name] = text
    return texts
