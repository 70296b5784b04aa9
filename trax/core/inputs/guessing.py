"""Guesses which values are secrets where no type says so: in arguments, results and options."""

import re
from functools import lru_cache
from typing import Any

from trax.core.inputs.json_data import Path, put, steps_of
from trax.core.inputs.serialization import MASK, Dump
from trax.core.inputs.stored import Input

_BETWEEN_WORDS = re.compile(r"[\W_\d]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
# A bare "key" is usually that of a file, a cache or a row, so it needs one of these before it.
_KINDS_OF_KEY = (
    "access|account|admin|api|app|application|aws|client|consumer|crypto|decryption|deploy"
    "|encryption|fernet|gpg|hmac|licen[cs]e|live|master|openai|pgp|priv|private|rsa|server|service"
    "|session|shared|signing|ssh|ssl|stripe|subscription|tls|webhook"
)
_SECRET_NAME = re.compile(
    r"secret(?!ar)|passw(or)?d|pass ?(phrase|code)|credential|authori[sz]ation|tokens?\b"
    r"|\b(auth|bearer|cookies?|creds|csrf|cv[cv]|dsn|jwts?|mnemonic|[ht]?otp|pins?|pwd?|ssn)\b"
    rf"|\b({_KINDS_OF_KEY}) ?keys?\b|apikey|\b[a-z]?session ?ids?\b|\bconn(ection)? ?str(ing)?\b"
    r"|\b(backup|mfa|pin|recovery|reset|security|verification) ?codes?\b|\b(card|cc) ?number\b"
    r"|\b(db|ftp|smtp|user) pass$"
)
# Such a name says something about a secret, or counts a language model's tokens.
_ABOUT_A_SECRET = re.compile(
    r"\b(at|count|details|expiry|in|length|limit|method|name|provider|status|ttl|type|used)$"
    r"|\b(key|pin|token|credential) ids?$"
    r"|\b(cached|completion|input|max|min|n|num|output|prompt|total)( new)? tokens$"
)
# A URL with a password, a private key, a JSON web token, or a key with its issuer's prefix.
_SECRET_TEXT = re.compile(
    r"[a-z][a-z0-9+]{1,30}+://[^\s/:@]{0,200}:[^\s/@]{1,200}@|-----BEGIN [A-Z ]{0,20}PRIVATE KEY"
    r"|(Bearer )?eyJ[\w-]{10,2000}\.eyJ|[sr]k_(live|test)_\w{4}|(sk-|gh[opsu]_|xox[abp]-)[\w-]{20}"
)


def with_guessed_secrets(dump: Dump) -> Dump:
    """Mask the values that look secret too. This changes `dump.masked` in place."""
    masked = dump.masked
    guessed: list[tuple[Path, Any]] = []
    if isinstance(masked, dict | list):
        _add_guesses(masked, (), guessed)
    elif isinstance(masked, str) and _SECRET_TEXT.match(masked):
        guessed.append(((), masked))
    if dump.secrets:
        guessed = [(path, value) for path, value in guessed if not _is_masked(value)]
    for path, _ in guessed:
        masked = put(masked, path, MASK)
    return dump._replace(masked=masked, guessed=guessed) if guessed else dump


def with_guesses_masked(stored: Input) -> Input:
    """The same, for a value that is in its stored form already."""
    known: list[tuple[Path, Any]] = [*stored.secret_values().items()]
    dump = with_guessed_secrets(Dump(stored.masked(), known, {}))
    return stored.with_more_secrets(dump._replace(secrets=[])) if dump.guessed else stored


@lru_cache(maxsize=4_096)
def names_a_secret(name: str) -> bool:
    words = _BETWEEN_WORDS.sub(" ", name).lower().strip()
    return bool(_SECRET_NAME.search(words)) and not _ABOUT_A_SECRET.search(words)


def _add_guesses(data: Any, path: Path, found: list[tuple[Path, Any]]) -> None:
    """This runs over every result, so it makes no call and no path for a plain value."""
    is_object = type(data) is dict
    step: Any
    for step, part in data.items() if is_object else enumerate(data):
        if is_object and names_a_secret(step) and _can_be_secret(step, part):
            found.append(((*path, step), part))
        elif (kind := type(part)) is str:
            if _SECRET_TEXT.match(part):
                found.append(((*path, step), part))
        elif kind is dict or kind is list:
            _add_guesses(part, (*path, step), found)


def _is_masked(data: Any) -> bool:
    steps = steps_of(data)
    return all(_is_masked(data[step]) for step in steps) if steps else data == MASK


def _can_be_secret(name: str, value: Any) -> bool:
    is_count = isinstance(value, int | float) and "tokens" in name.lower()
    return not (value is None or isinstance(value, bool) or is_count)
