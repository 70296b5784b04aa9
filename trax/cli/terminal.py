"""Output for a person or a script. Users' text is never read as markup or as control codes."""

import json
import sys
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from django.core.management.base import OutputWrapper
from django.core.serializers.json import DjangoJSONEncoder
from rich.console import Console
from rich.table import Table
from rich.text import Text

from operations.spreadsheets import BYTE_ORDER_MARK
from trax.core.text import printable, storable

_WIDEST_CELL = 100
_PIPE_WIDTH = 500


class Terminal:
    def __init__(self, stdout: OutputWrapper, stderr: OutputWrapper, *, as_json: bool) -> None:
        self.as_json = as_json
        self._stdout = stdout
        self.aside = _console(stderr)
        # With --json, standard output carries only the JSON.
        self._main = self.aside if as_json else _console(stdout)

    @property
    def is_interactive(self) -> bool:
        return sys.stdin is not None and sys.stdin.isatty()

    def say(self, line: str = "", style: str = "") -> None:
        self._main.print(Text(printable(line), style), soft_wrap=True)

    def remark(self, line: str) -> None:
        self.aside.print(Text(printable(line)), soft_wrap=True)

    def table(
        self, header: Sequence[str], rows: Iterable[Sequence[object]], title: str = ""
    ) -> None:
        cells = [[Text(_shown(value)) for value in row] for row in rows]
        if not cells:
            return
        table = Table(box=None, header_style="dim", padding=(0, 0, 0, 2))
        for name in header:
            # An id that was cut short could not be pasted into the next command.
            table.add_column(name, no_wrap=name in {"id", "cause"}, overflow="fold")
        for row in cells:
            table.add_row(*row)
        self.say()
        if title:
            self.say(title, "bold")
        self._main.print(table)

    def json(self, value: Any) -> None:
        self._stdout.write(json.dumps(value, cls=DjangoJSONEncoder))

    def file(self, lines: Iterable[str], *, marked: bool = False) -> None:
        on_screen = self._stdout.isatty()
        if marked and not on_screen:
            self._stdout.write(BYTE_ORDER_MARK, ending="")
        for line in lines:
            self._stdout.write(printable(line.removesuffix("\n")) if on_screen else line)

    def confirm(self, question: str) -> bool:
        try:
            self.aside.print(Text(f"{printable(question)} [y/N] ", "bold"), end="")
            return sys.stdin.readline().strip().lower() in {"y", "yes"}
        except KeyboardInterrupt:
            self.aside.print()
            return False


def _console(stream: Any) -> Console:
    return Console(
        file=stream._out, highlight=False, width=None if stream.isatty() else _PIPE_WIDTH
    )


def _shown(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime():
            return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case list():
            return _shown(", ".join(value))
    return printable(storable(str(value), _WIDEST_CELL))
