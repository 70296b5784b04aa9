"""The `trax` console script: short for `manage.py trax`, and for Django's other commands."""

import os
import sys
from contextlib import suppress

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from trax.cli import SUBCOMMANDS

_NEED_TABLES = {"changepassword", "createsuperuser", "dumpdata", "loaddata", "shell"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trax.settings")
    if os.environ["DJANGO_SETTINGS_MODULE"] != "trax.settings":
        # Find a host project in the working directory, as `manage.py` would.
        sys.path.append("")
    arguments = sys.argv[1:] or ["--help"]
    try:
        django.setup()
        if arguments[0] in {*SUBCOMMANDS, "-h", "--help"}:
            load_command_class("trax", "trax").run_from_argv(["", "trax", *arguments])
            return
        if arguments[0] in _NEED_TABLES:
            from trax.cli.database import migrate_embedded

            migrate_embedded()
        execute_from_command_line(["trax", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"Trax is misconfigured: {error}")
    except BrokenPipeError:  # as in `trax export audit | head`
        with suppress(BrokenPipeError):
            sys.stdout.close()
