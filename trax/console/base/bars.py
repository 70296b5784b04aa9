"""Lays parts of a whole end to end, for a bar that the server draws."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Segment:
    state: str
    start: str  # as SVG lengths
    size: str


def percent(part: float, whole: float) -> str:
    return f"{100 * part / whole if whole else 0:.2f}%"


def segments(counts: Mapping[str, int], whole: int) -> list[Segment]:
    laid, start = [], 0
    for state, count in counts.items():
        if count:
            laid.append(Segment(state, percent(start, whole), percent(count, whole)))
        start += count
    return laid
