from argparse import ArgumentTypeError, Namespace
from datetime import datetime

from manifests.models import Manifest
from operations.db.paging import walk
from operations.models import AuditEntry
from operations.spreadsheets import audit_sheet
from operations.values import parse_moment
from trax.cli.parsing import Subcommands, family, subcommand
from trax.cli.sheets import add_output_option, write_sheet
from trax.cli.terminal import Terminal
from trax.imports.export import manifest_sheet


def add_to(subcommands: Subcommands) -> None:
    subjects = family(subcommands, "export", "Write CSV on standard output, or a CSV or XLSX file.")
    add_output_option(subcommand(subjects, "manifests", manifests))
    parser = subcommand(subjects, "audit", audit)
    add_output_option(parser)
    parser.add_argument(
        "--since", type=_since, help="A date, read as UTC, or an ISO 8601 time with an offset."
    )


def manifests(given: Namespace, terminal: Terminal) -> None:
    """Every manifest, without its secrets, as `trax import manifests` reads them."""
    everything = Manifest.objects.all()
    write_sheet(manifest_sheet(everything, everything), given, terminal, marked=True)


def audit(given: Namespace, terminal: Terminal) -> None:
    """The audit trail, oldest first."""
    entries = (
        AuditEntry.objects.filter(at__gte=given.since) if given.since else AuditEntry.objects.all()
    )
    write_sheet(audit_sheet(walk(entries)), given, terminal)


def _since(text: str) -> datetime:
    try:
        return parse_moment(f"{text}T00:00Z" if len(text) == len("2026-04-03") else text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
