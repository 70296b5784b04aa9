"""TRAX_HOME: the owner-only folder with the SQLite file and the generated secret key."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks

SQLITE_OPTIONS = {
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-32000",
}


def private_file(home: Path, name: str) -> Path:
    """Return a file's path, creating it owner-only, since an existing folder may be readable."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = home / name
    if not path.exists():
        path.touch(mode=0o600)
    return path


@contextmanager
def exclusively(home: Path) -> Iterator[None]:
    """Hold a file lock, so that two commands started together do not both run the set-up."""
    with private_file(home, "lock").open() as lock:
        locks.lock(lock, locks.LOCK_EX)
        yield


def secret_key(home: Path) -> str:
    path = private_file(home, "secret_key")
    if not path.read_text():
        with exclusively(home):
            if not path.read_text():
                path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
