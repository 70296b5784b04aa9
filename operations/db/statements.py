"""Named SQL statements, for the few paths where the ORM costs too many round trips.

An app keeps them in its `statements.sql`, each under a line `-- name: NAME`, or
`-- name: NAME (VENDOR)` where the databases need different text.
"""

import re
from datetime import datetime
from importlib.resources import files
from typing import Any

from django.db import connection
from pydantic_core import to_json

_HEADING = re.compile(r"^-- name: (\w+)(?: \((\w+)\))?$", re.MULTILINE)
_COMMENT = re.compile(r"^\s*--.*$", re.MULTILINE)


class Statements:
    def __init__(self, app: str) -> None:
        _, *parts = _HEADING.split(files(app).joinpath("statements.sql").read_text("utf-8"))
        self._texts = {
            (name, vendor): " ".join(_COMMENT.sub("", text).split())
            for name, vendor, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        }

    def text(self, name: str) -> str:
        return self._texts.get((name, connection.vendor)) or self._texts[name, None]

    def run(self, name: str, /, **parameters: Any) -> list[Any]:
        """Execute one, and return its rows."""
        with connection.cursor() as cursor:
            cursor.execute(self.text(name), parameters)
            return list(cursor.fetchall())


def db_time(moment: datetime | None) -> Any:
    """A time as a statement takes it, directly or inside JSON."""
    return moment and connection.ops.adapt_datetimefield_value(moment)


def as_json(value: object) -> str:
    """Many values as one parameter, which costs far less than a parameter for each."""
    return to_json(value).decode()
