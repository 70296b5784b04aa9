"""Tells a random token of letters from a word, or from a name in the code such as `NoSuchKey`."""

import re
from itertools import pairwise

# Each letter, and the letters that commonly follow it in English and in code. About half of the
# pairs in a random token are missing here, and hardly any of those in a word.
_FOLLOWERS = (
    "a:bcdfgiklmnprstuvwxy b:abceijlorstuy c:acdehiklmorstuy d:abcdefgilmnoprstuvy"
    " e:abcdefghiklmnopqrstuvwxy f:adefilorstuy g:aeghilmnorstu h:aeilmortuy i:abcdefgklmnoprstvxz"
    " j:eou k:aeilnsw l:acdefiklnopstuvy m:abdeilmopstuy n:acdefghiklmnoprstuvy"
    " o:abcdefgiklmnoprstuvwxy p:adefhiloprstuy q:lu r:abcdefgiklmnoprstuvwy"
    " s:acdefghiklmnopqrstuwy t:abcdefhilmnoprstuwyz u:abcdefgilmnoprst v:aeio w:aehinors x:aceipt"
    " y:eilmnopst z:aeio"
)
_COMMON = frozenset(each[0] + letter for each in _FOLLOWERS.split() for letter in each[2:])
_PIECE = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SHORTEST = 6


def looks_random(letters: str, *, is_expected: bool = False) -> bool:
    """Return whether letters look like a random token. An expected token needs less evidence."""
    if len(letters) < _SHORTEST:
        return False
    pieces = _PIECE.findall(letters)
    rare = sum(a + b not in _COMMON for piece in pieces for a, b in pairwise(piece.lower()))
    # A name in camel case is made of words, and a random token changes case every letter or two.
    scraps = sum(len(piece) <= 2 for piece in pieces)
    if is_expected:
        return rare + scraps >= 1
    return rare + scraps >= max(3, len(letters) / 5)
