"""How a file spells its numbers and times."""

from typing import NamedTuple


class Notation(NamedTuple):
    """It is stored with a row's `input.FIELD` cells, whose types are known only with the train."""

    decimal_comma: bool = False
    timezone: str | None = None  # of times with no offset


PLAIN = Notation()
