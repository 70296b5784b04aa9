"""Reads a chain of exceptions from a traceback's text, which has less than the exceptions held."""

import re

from deadletters.chains import Link, place_of

_BETWEEN = re.compile(
    r"^(?:[ |]*+(?:The above exception was the direct cause of|During handling of the above) .*"
    r"| ++\+[-+].*)$",
    re.MULTILINE,
)
_MARGIN = re.compile(r"^ ++[|+] ?", re.MULTILINE)  # of an exception group and its members
_FRAME = re.compile(r'^  File "([^"\n]*)", line \d+, in (\S+)$', re.MULTILINE)
_EXCEPTION = re.compile(r"^([\w.<>]++)(?:: |$)", re.MULTILINE)


def chain_in(trace: str, exception: str, message: str) -> list[Link]:
    """The exception with this name and message, then those that its traceback shows behind it."""
    links, own = list[Link](), None
    for section in _BETWEEN.split(trace):
        text = _MARGIN.sub("", section)
        if not (found := _EXCEPTION.search(text)):
            continue
        name = found[1].rpartition(".")[2]
        frames = _FRAME.findall(text, endpos=found.start())
        place = place_of(*frames[-1]) if frames else ""
        # The one that ended the run is printed last, but before its members, which are indented.
        if name == exception and not section.lstrip("\n").startswith("    "):
            own = len(links)
        links.append(Link(name, text[found.end() :].strip("\n") or name, place))
    place = "" if own is None else links.pop(own).place
    return [Link(exception, message, place), *links]
