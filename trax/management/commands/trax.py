import argparse
import gc
import io
import logging
import sys
from importlib import import_module
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import (
    DEFAULT_DB_ALIAS,
    InterfaceError,
    InternalError,
    OperationalError,
    ProgrammingError,
)

from trax.checks import SERVER_CHECKS
from trax.cli import SUBCOMMANDS
from trax.cli.database import require_schema
from trax.cli.terminal import Terminal
from trax.core import clock
from trax.core.db.driver import sqlstate
from trax.core.db.watchdog import Watch, long_wait
from trax.core.errors import Refused
from trax.core.processes import IS_POSIX, exit_after
from trax.core.text import printable

_EXIT_SECONDS = 3


class Command(BaseCommand):
    help = "Run background jobs, and act on any number of them at once."
    _is_service = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.set_defaults(sets_up_database=False, is_service=False)
        subcommands = parser.add_subparsers(metavar="SUBCOMMAND", required=True)
        for module in SUBCOMMANDS.values():
            import_module(f"trax.cli.{module}").add_to(subcommands)

    def run_from_argv(self, argv: list[str]) -> None:
        # Without these, every full garbage collection would scan all of Django's objects, and the
        # young-generation collections would scan each batch's rows many times.
        gc.freeze()
        gc.set_threshold(20_000)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # so that no locale can break an export
        clock.follow_database()
        try:
            super().run_from_argv(argv)
        except SystemExit as ending:
            self._exit_soon(ending.code if isinstance(ending.code, int) else 1)
            raise
        self._exit_soon(0)

    def _exit_soon(self, code: int) -> None:
        # Python waits at exit for some threads, and a job that hung may have left one.
        if self._is_service:
            exit_after(_EXIT_SECONDS, code)

    def handle(self, *_: str, **options: Any) -> None:
        given = argparse.Namespace(**options)
        terminal = Terminal(self.stdout, self.stderr, as_json=options.get("json", False))
        if given.is_service and not IS_POSIX:
            raise CommandError(
                "This command starts a node, and nodes do not run on Windows. Run it on Linux, such"
                " as in WSL or a container, with the same database. Windows can still queue jobs"
                " and serve the console with `manage.py runserver`."
            )
        self._is_service = given.is_service
        quiet = not given.is_service and given.verbosity < 2
        try:
            logging.disable(logging.INFO if quiet else logging.NOTSET)
            with Watch(long_wait()):
                if given.is_service:
                    self.check(tags=[SERVER_CHECKS], databases=[DEFAULT_DB_ALIAS])
                if not given.sets_up_database:
                    require_schema()
                    clock.refresh()
                given.run(given, terminal)
        except (Refused, PermissionDenied) as error:
            raise CommandError(printable(str(error))) from None
        # PostgreSQL raises the last two if it is read-only, or if the role may only read.
        except (InterfaceError, OperationalError, InternalError, ProgrammingError) as error:
            # The server's own errors go on to quote the whole statement.
            reason = str(error).partition("\n")[0] if sqlstate(error) else error
            raise CommandError(f"The database cannot be used: {reason}") from None
        except KeyboardInterrupt:
            raise CommandError("Interrupted.") from None
        finally:
            logging.disable(logging.NOTSET)
