from argparse import ArgumentTypeError, Namespace
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import QuerySet

from manifests.filters import MANIFESTS
from operations.actors import Actor
from operations.listings import Listing
from operations.models import AuditEntry
from operations.models.attribution import by_actor
from operations.spreadsheets import audit_sheet
from trax.cli.arguments import add_filter, filter_of
from trax.cli.parsing import Subcommands, family, subcommand
from trax.cli.sheets import add_output_option, write_sheet
from trax.cli.terminal import Terminal
from trax.core.values import parse_moment
from trax.imports.export import manifest_sheet
from trax.jobs.export import JOB_EXPORTS, JobExport


def add_to(subcommands: Subcommands) -> None:
    subjects = family(subcommands, "export", "Write CSV on standard output, or a CSV or XLSX file.")
    for export in JOB_EXPORTS:
        plural = export.listing.model._meta.verbose_name_plural
        about = f"The {plural} that match, oldest first, with their inputs but no secrets."
        parser = subcommand(subjects, export.name, partial(jobs, export), about)
        add_filter(parser, export.listing)
        add_output_option(parser)
    parser = subcommand(subjects, "manifests", manifests)
    add_filter(parser, MANIFESTS)
    add_output_option(parser)
    parser = subcommand(subjects, "audit", audit)
    add_output_option(parser)
    parser.add_argument(
        "--since", type=_since, help="A date, read as UTC, or an ISO 8601 time with an offset."
    )
    parser.add_argument("--actor", help="A username, a key's name, or an actor such as user:3.")


def jobs(export: JobExport, given: Namespace, terminal: Terminal) -> None:
    sheet = export.sheet(_matching(given, export.listing), Actor.command_line())
    write_sheet(sheet, given, terminal)


def manifests(given: Namespace, terminal: Terminal) -> None:
    """The manifests that match, without their secrets, as `trax import manifests` reads them."""
    sheet = manifest_sheet(_matching(given, MANIFESTS), MANIFESTS.visible(Actor.command_line()))
    write_sheet(sheet, given, terminal, marked=True)


def audit(given: Namespace, terminal: Terminal) -> None:
    """The audit trail, oldest first."""
    entries = AuditEntry.objects.all()
    if given.since:
        entries = entries.filter(at__gte=given.since)
    if given.actor is not None:
        entries = entries.filter(by_actor(given.actor))
    write_sheet(audit_sheet(entries), given, terminal)


def _matching(given: Namespace, listing: Listing) -> QuerySet[Any]:
    return listing.readable(Actor.command_line()).filter(filter_of(given, listing).matching())


def _since(text: str) -> datetime:
    try:
        return parse_moment(f"{text}T00:00Z" if len(text) == len("2026-04-03") else text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
