"""How a file spells its numbers and times."""

from typing import NamedTuple


class Notation(NamedTuple):
    """It is stored with a row's `input.FIELD` cells, whose types are known only with the train."""

    decimal_comma: bool = False  # whether the file may have them, so that 1.250 may mean 1250
    timezone: str | None = None  # of times with no offset
    comma_columns: tuple[str, ...] = ()  # those in which some number has a decimal comma

    def in_column(self, name: str) -> "Notation":
        return self._replace(decimal_comma=True) if name in self.comma_columns else self


PLAIN = Notation()
