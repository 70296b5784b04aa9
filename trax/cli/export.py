from argparse import ArgumentTypeError, Namespace
from datetime import datetime

from manifests.models import Manifest
from operations.db.paging import walk
from operations.models import AuditEntry
from operations.spreadsheets import audit_lines
from operations.values import parse_moment
from trax.cli.parsing import Subcommands, family, subcommand
from trax.cli.terminal import Terminal
from trax.imports.export import manifest_lines


def add_to(subcommands: Subcommands) -> None:
    subjects = family(subcommands, "export", "Write CSV on standard output.")
    subcommand(subjects, "manifests", manifests)
    parser = subcommand(subjects, "audit", audit)
    parser.add_argument(
        "--since", type=_since, help="A date, read as UTC, or an ISO 8601 time with an offset."
    )


def manifests(_: Namespace, terminal: Terminal) -> None:
    """Every manifest, without its secrets, as `trax import manifests` reads them."""
    terminal.file(manifest_lines(Manifest.objects.all()))


def audit(given: Namespace, terminal: Terminal) -> None:
    """The audit trail, oldest first."""
    entries = (
        AuditEntry.objects.filter(at__gte=given.since) if given.since else AuditEntry.objects.all()
    )
    terminal.file(audit_lines(walk(entries)))


def _since(text: str) -> datetime:
    try:
        return parse_moment(f"{text}T00:00Z" if len(text) == len("2026-04-03") else text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
