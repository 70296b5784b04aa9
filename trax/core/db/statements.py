"""Named SQL statements, for the few paths where the ORM costs too many round trips.

An app keeps them in the files of its `sql` folder, each under a line `-- name: NAME`, or `-- name:
NAME (VENDOR)` where the databases need different text. `{NAME}` stands for the text of another, so
that a condition is written once. Semicolons separate the steps of a statement that SQLite cannot do
in one, of which one gives the rows.
"""

import re
from contextlib import nullcontext
from datetime import datetime
from importlib.resources import files
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from pydantic_core import to_json

_HEADING = re.compile(r"^-- name: (\w+)(?: \((\w+)\))?$", re.MULTILINE)
_COMMENT = re.compile(r"^\s*--.*$", re.MULTILINE)
_INCLUDED = re.compile(r"\{(\w+)\}")


class Statements:
    def __init__(self, app: str) -> None:
        self._sources: dict[tuple[str, str | None], str] = {}
        self._texts: dict[tuple[str, str], str] = {}
        self.add(app)

    def add(self, package: str) -> None:
        """Read the statements of a package, which may use those that are here already."""
        source = "\n".join(file.read_text("utf-8") for file in (files(package) / "sql").iterdir())
        _, *parts = _HEADING.split(source)
        self._sources |= {
            (name, vendor): " ".join(_COMMENT.sub("", text).split())
            for name, vendor, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        }

    def text(self, name: str, vendor: str) -> str:
        """The statement for this database. It is empty if only another database needs it."""
        if (name, vendor) not in self._texts:
            source = self._sources.get((name, vendor), self._sources.get((name, None), ""))
            included = _INCLUDED.sub(lambda found: self.text(found[1], vendor), source)
            self._texts[name, vendor] = included
        return self._texts[name, vendor]

    def run(self, name: str, /, **parameters: Any) -> list[Any]:
        """Execute one, and return its rows."""
        rows: list[Any] = []
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            steps = self.text(name, cursor.db.vendor).split(";")
            with transaction.atomic(savepoint=False) if len(steps) > 1 else nullcontext():
                for step in filter(None, steps):
                    cursor.execute(step, parameters)
                    rows += cursor.fetchall() if cursor.description else ()
        return rows


def db_time(moment: datetime | None) -> Any:
    """A time as a statement takes it, directly or inside JSON."""
    return moment and connection.ops.adapt_datetimefield_value(moment)


def as_json(value: object) -> str:
    """Many values as one parameter, which costs far less than a parameter for each."""
    return to_json(value).decode()
