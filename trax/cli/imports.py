import gc
from argparse import Namespace
from functools import partial
from pathlib import Path

from operations.actors import Actor
from operations.imports.readers.options import Reading, ReadOptions, option_named
from operations.models import BulkOperation
from trax.cli.arguments import flag
from trax.cli.operating import add_plan_options, plan_and_run
from trax.cli.parsing import Subcommands, family, subcommand
from trax.cli.terminal import Terminal
from trax.core.errors import Refused
from trax.imports.targets import plan_import


def add_to(subcommands: Subcommands) -> None:
    targets = family(subcommands, "import", "Load a file as a bulk operation.")
    for target, about in {
        "queue": "Queue a job for each row.",
        "manifests": "Create or update a manifest for each row.",
    }.items():
        parser = subcommand(targets, target, partial(_import, target), about, disable_missing=None)
        parser.add_argument("file", type=Path, help="CSV, TSV, XLSX or JSON Lines.")
        for name, field in ReadOptions.model_fields.items():
            parser.add_argument(flag(name), help=field.description)
        add_plan_options(parser)
        if target == "manifests":
            parser.add_argument(
                "--disable-missing",
                metavar="GROUP",
                help="Also disable this group's manifests that the file lacks.",
            )


def _flags_for(message: str) -> list[str]:
    """Say which flag sets each option that a message names by its label."""
    named = (name for name in ReadOptions.model_fields if option_named(name) in message)
    return [f"Give {option_named(name)} as {flag(name)}." for name in named]


def _import(target: str, given: Namespace, terminal: Terminal) -> None:
    def plan(actor: Actor) -> BulkOperation:
        try:
            file = given.file.open("rb")
        except OSError as error:
            raise Refused(f"{given.file} cannot be read: {error.strerror}.") from None
        with file:
            if not file.seekable():
                raise Refused(f"{given.file} is a pipe. Save it to a file, since it is read twice.")
            options = {"per_second": given.per_second}
            try:
                operation = plan_import(
                    target,
                    file,
                    given.file.name,
                    actor,
                    options,
                    disable_missing=given.disable_missing,
                    read_options=ReadOptions.among(vars(given)),
                )
            except Refused as refused:
                refused.args = (" ".join([str(refused), *_flags_for(str(refused))]),)
                raise
        flags = _flags_for(" ".join(reason for _, reason in operation.problems))
        terminal.say(" ".join([str(Reading.model_validate(operation.reading)), *flags]))
        return operation

    # Otherwise the collector walks all the loaded code every few batches: a tenth of the time.
    gc.freeze()
    try:
        plan_and_run(f"trax import {target}", given, terminal, plan)
    finally:
        gc.unfreeze()
