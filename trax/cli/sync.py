from argparse import Namespace

from django.db.models import Q

from manifests.models import Manifest
from manifests.trains.sync import check_manifest_inputs
from operations.actors import Actor
from operations.audit import audited
from operations.batches.items import Effect
from trax.cli.parsing import Subcommands, subcommand
from trax.cli.terminal import Terminal
from trax.core.db.paging import walk
from trax.jobs import schedule_sync


def add_to(subcommands: Subcommands) -> None:
    parser = subcommand(subcommands, "sync", sync)
    parser.add_argument(
        "--prune", action="store_true", help="Disable manifests whose call is gone."
    )


def sync(given: Namespace, terminal: Terminal) -> None:
    """Apply the schedule() calls, as a node does when it starts, and check every input."""
    actor = Actor.command_line()
    with audited(actor, "trax sync") as record:
        effects = schedule_sync.sync()
        disabled = schedule_sync.disable_undeclared(actor) if given.prune else []
        record.details = {
            "created": effects[Effect.CREATED],
            "updated": effects[Effect.UPDATED],
            "unchanged": effects[Effect.EXISTING],
            "disabled": len(disabled),
        }
    terminal.say(", ".join(f"{count:,} {name}" for name, count in record.details.items()) + ".")
    for ref in disabled:
        terminal.say(f"Disabled {ref}.")
    for line in schedule_sync.disabled_declarations():
        terminal.remark(line)
    check_manifest_inputs(Q())
    for manifest in walk(Manifest.objects.unfit().only("external_id", "input_problem")):
        terminal.remark(
            f"The input of {manifest} no longer fits its train. {manifest.input_problem}"
        )
