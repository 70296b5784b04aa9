"""Reads settings from the environment and .env, and refuses a value that it would have to guess at.

django-environ's own readers are too lenient for that: they take a value that starts with `$` as
the name of another variable, and any unknown word as false.
"""

import logging
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream
from environ import Env

T = TypeVar("T")

_FLAGS = dict.fromkeys(("true", "on", "ok", "yes", "y", "1"), True) | dict.fromkeys(
    ("false", "off", "no", "n", "0"), False
)
_HOST = re.compile(r"\*|[\w.-]+|\[[0-9A-Fa-f:.]+\]")
_VARIABLE = re.compile(r"\$\{\w+[}:]|^\$[A-Z][A-Z0-9_]*(/|$)|^\$\(\S+ .*\)$")
_COMMENT = re.compile(r"\s#\s")


def load(path: Path) -> None:
    """Add the file's variables to the environment, where trains can read them too."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            lines = list(parse_stream(file))  # load_dotenv would skip a broken line
    except (FileNotFoundError, IsADirectoryError):  # a virtualenv is often called .env
        return
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"{path} cannot be read: {error}") from None
    values = {}
    for line in lines:
        if line.key and line.value is not None and "\0" not in line.original.string:
            values[line.key] = line.value
        elif line.key or line.error:
            # This text starts with any blank lines before the entry.
            text = line.original.string
            number = line.original.line + text.removesuffix(text.lstrip()).count("\n")
            raise ImproperlyConfigured(f"Line {number} of {path} is not NAME=value.")
    for name, value in values.items():
        os.environ.setdefault(name, value)


def read(name: str, parse: Callable[[str], T], default: str = "") -> T:
    """Read and parse a variable, using the default if it is blank.

    `parse` raises ValueError with a message to follow the name, such as "must be a number".
    """
    value = os.environ.get(name, "")
    try:
        # Taken literally, `$KEY` would be a secret that anyone can guess, and `$HOME/x` a new
        # folder.
        if _VARIABLE.search(value) or (value.startswith("$") and value[1:] in os.environ):
            raise ValueError("must be the value itself, since Trax expands no $VARIABLE")
        # Docker and systemd keep a trailing comment as part of the value.
        if _COMMENT.search(value):
            raise ValueError("must not have a # comment in its value")
        return parse(value if value.strip() else default)
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} {error}.") from None


def is_set(name: str) -> bool:
    return bool(os.environ.get(name, "").strip())


def number(value: str) -> float:
    try:
        return float(value)
    except ValueError:
        raise ValueError(f"must be a number, not {value!r}") from None


def whole_number(value: str) -> int:
    try:
        return int(value)
    except ValueError:
        raise ValueError(f"must be a whole number, not {value!r}") from None


def flag(value: str) -> bool:
    if (word := value.strip().lower()) not in _FLAGS:
        raise ValueError(f"must be true or false, not {value!r}")
    return _FLAGS[word]


def log_level(value: str) -> str:
    if (level := value.strip().upper()) not in logging.getLevelNamesMapping():
        raise ValueError(f"must be DEBUG, INFO, WARNING, ERROR or CRITICAL, not {value!r}")
    return level


def log_level_or_off(value: str) -> str | None:
    return None if value.strip().upper() == "OFF" else log_level(value)


def names(value: str) -> list[str]:
    return [name.strip() for name in value.split(",") if name.strip()]


def hosts(value: str) -> list[str]:
    for host in names(value):
        if not _HOST.fullmatch(host):  # Django would never match such an entry
            raise ValueError(
                "must be hosts with commas between them and no scheme or port, such as"
                f" example.com, .example.com or [::1], not {host!r}"
            )
    return names(value)


def folder(value: str) -> Path:
    try:
        path = Path(value.strip()).expanduser().resolve()
    except RuntimeError:
        raise ValueError(f"must be a path that can be resolved, not {value!r}") from None
    if path.exists() and not path.is_dir():
        raise ValueError(f"must be a folder, and {path} is a file")
    return path


def database(value: str) -> dict[str, Any]:
    """Parse DATABASE_URL. The error messages never quote it, since it holds a password."""
    url = value.strip()
    scheme = url.partition(":")[0].lower()
    # The scheme may also be the dotted path of a database backend.
    if scheme not in Env.DB_SCHEMES and not re.match(r"\w+(\.\w+)+://", url):
        raise ValueError("must start with postgres:// or sqlite://")
    try:
        return dict(Env.db_url_config(url))
    except ValueError:
        raise ValueError(
            "must be a URL, with a number as its port and its password percent-encoded"
        ) from None
