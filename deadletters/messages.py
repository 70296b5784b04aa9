"""Reduces an error's message to the words that say what went wrong, without what it happened to.

Where a value could be either, it is kept: two causes for one fault cost an operator a second
requeue, but one cause for two faults hides one of them.

Messages hold users' text, so every pattern here must take time linear in its length: none may scan
to the end of the text from many starting points.
"""

import re
from collections.abc import Collection
from functools import partial
from http import HTTPStatus

from deadletters.random_text import looks_random
from trax.core.inputs.serialization import MASK

BLANK = "#"
_CONTEXT = 40  # how many characters beside a value are read to tell what it is
_DEEPEST_QUOTE = 3

# The word before a value says what the value is: a subject, an answer or a name in the code.
_SUBJECT = (
    r"(?:account|batch|bucket|client|company|contact|coupon|customer|domain|employee|file|id"
    r"|invoice|item|job|key|member|name|order|owner|product|recipient|record|ref|reference|row"
    r"|session|sku|slug|tenant|token|user|username)"
)
_CODE = (
    r"(?:errno|(?:\b|http)error|\bexit(?:ed)?|http(?:/[\d.]+)?|\brc|signal|sqlstate|status"
    r"|(?:^|[^\w ] ?|(?:decline|error|exit|reason|response|result|return|status|with|ed)[ _]?)code)"
)
_ANSWER = rf"(?:{_CODE}|answers?|errors?|gave|reason|reply|response|returns|said|says|[^\We]ed)"
_SERVICE = r"(?:api|backend|gateway|proxy|server|service|upstream)"
_NAME = (
    r"(?:argument|attribute|column|constraint|field|for key|function|index|keyword|missing|named"
    r"|near|parameter|permission|property|relation|scope|setting|state|table|variable)"
)
_JOINT = r"""["']?(?: is| was| with)?[ :=(\[]{1,3}$"""
_AFTER_SUBJECT = re.compile(rf"(?:\b|_){_SUBJECT}{_JOINT}", re.I)
_AFTER_CODE = re.compile(_CODE + _JOINT, re.I)
_AFTER_ANSWER = re.compile(_ANSWER + _JOINT, re.I)
_AFTER_MESSAGE_KEY = re.compile(r"""(?:detail|message|type)["']? ?[:=] ?\[?$""", re.I)
_AFTER_NAME = re.compile(rf"\b{_NAME}:? $", re.I)

_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # a program's output may have these within its words
# What PostgreSQL and Pydantic print of a row or a statement, and a line that underlines another.
_ROW_VALUES = re.compile(
    r"(?<=\)=\()[^\n]*?(?=\) (?:already|is|conflicts) |$)|(?<=Failing row contains )[^\n]*"
    r"|(?<=input_value=)[^\n]*|^LINE \d+: [^\n]*|^ *+[~^]++$",
    re.MULTILINE,
)
# In a command that failed, the program names the fault, and the arguments name its subject.
_COMMAND = re.compile(r"""^Command '[\[(]?(?:\w+\()?['"]?([^\s'"]*+).*' (?=returned|timed|died)""")
_QUOTED = re.compile(
    r"""(?<![\w\\])[bu]?(?:'((?:[^'\\]|\\.?|'(?=\w))*+)(?:'|\Z)|"((?:[^"\\]|\\.?)*+)(?:"|\Z)"""
    r"|`([^`]*+)`|“([^“”]*+)”|\u2018([^\u2018\u2019]*+)\u2019)",
    re.DOTALL,
)
_IDENTIFIER = re.compile(r"[A-Za-z_][\w.:-]*")
_CONSTANT = re.compile(r"[A-Z]+(?:_[A-Z]+)+")
_AFTER_A_TUPLES_CODE = re.compile(r"\('?-?\d\w*'?, $")
_SENTENCE = re.compile(r" [a-z]")
_TOKEN = re.compile(r"""[^\s'"`<>()\[\]{},;]+""")
_LOCATION = re.compile(
    r"^(?!(?:application|audio|image|text|video|HTTP)/|I/O)[^/\\@]*+[/\\@]"
    r"|\.(?i:[ct]sv|docx?|eml|gif|gz|heic|html|jpe?g|jsonl?|mov|parquet|pdf|png|pptx?|svg|tar|tiff?"
    r"|txt|wav|web[mp]|mp[34]|xlsx?|xml|ya?ml|zip)$"
)
# Names in the code have dots too, so only endings that hardly any module or attribute has count.
_HOST = re.compile(
    r"(?:[a-z\d-]++\.)++(?:com|net|org|edu|gov|biz|io|co|ai|eu|uk|de|fr|es|it|nl|be|ch|se|dk|fi"
    r"|pl|cz|ru|us|ca|br|mx|au|nz|jp|cn|kr|za|example)(?::\d+)?"
)
_CALENDAR = re.compile(
    r"\b(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|(?:Nov|Dec)(?:ember)?|(?:Mon|Fri|Sun)(?:day)?|Tue(?:sday)?"
    r"|Wed(?:nesday)?|Thu(?:rsday)?|Sat(?:urday)?|[ap]\.?m|noon|midnight|UTC|GMT|[CEMP]E?[SD]T|CET)"
    r"\b\.?",
    re.I,
)
_WORD = re.compile(r"-?\w+(?:(?:[-+]|(?<=\d)[.,:](?=\d))\w+)*")
_ID_LIKE = re.compile(r"\d|^[a-f]{8,}$")
_LETTERS = re.compile(r"[A-Za-z]+")
_SHORT_CODE = re.compile(r"-?[A-Z_-]{0,4}\d[\dA-Z.]{0,5}")
_OPENING_CODE = re.compile(r"(?:[A-Z]{1,2}|ORA-)\d{3,5}[:\]]")
_PHRASES = {str(each.value): each.phrase for each in HTTPStatus if each >= 300} | {
    str(status): "Server Error" for status in (499, *range(520, 531))
}
_UNIT = re.compile(r" ?(?:%|(?:[a-z]*s|[kmg]i?b|of)\b)(?<!\bas)(?<!\b[ih]s)(?<!\b[wh]as)", re.I)
_BEFORE_A_STATUS = re.compile(rf"\b(?:a|got|with|{_SERVICE}) $", re.I)
_AFTER_A_STATUS = re.compile(r" (?:error|from|on|response|status|when|while)\b")
_EXPECTED = r"(\d+(?: [a-z]+s)?)"  # with its unit, as in `500 rows`
_AFTER_EXPECTED = re.compile(
    rf"\b(?:expected|wanted):? {_EXPECTED}[,;]? (?:but )?(?:found|got|received|was):? $", re.I
)
_BEFORE_EXPECTED = re.compile(rf"(?: [=!]=|,? \(?expected|,? wanted| instead of) {_EXPECTED}\b")
_STATUSES = frozenset(str(each.value) for each in HTTPStatus if each >= 200) | _PHRASES.keys()
_NOT_FOUND = re.compile(rf"\b(?:no such|unknown|invalid|missing) \w+{_JOINT}|found{_JOINT}", re.I)
_CAPITALISED = r"[^\W\da-z_](?:[^\WA-Z_]|'[A-Z])[\w'-]*+"
_PROPER_NAME = re.compile(rf"\b(\w++)( {_CAPITALISED}(?: {_CAPITALISED})*+)")
_NAME_IN_A_PATH = re.compile(rf"(?<=[/\\]){_CAPITALISED}(?: {_CAPITALISED})++")
_ASSIGNED = re.compile(rf"\b({_SUBJECT}(?:=| (?=\w++[.-]\w)))[\w.-]++")
# Dates, lists and counts have as many parts, and as many plurals, as their subjects need.
_BLANKS = re.compile(r"#(?:(?:[ ,.:/-]{0,3}| (?:of|at|and) )#)*+(?:( [a-z -]{1,20}?[a-z])s\b)?")


def pattern_of(message: str, *, quotes_names: bool = False, lead_ins: Collection[str] = ()) -> str:
    """Blank ids, numbers, dates, addresses, paths and quoted values. Keep codes and names.

    With `quotes_names`, a quoted word is taken for a name in the code, as a `KeyError`'s is.
    Capitalised words that follow one of the `lead_ins` are taken for the subject's name.
    """
    if not message:
        return ""
    text = _COLOUR.sub("", message)
    text = _COMMAND.sub(lambda found: f"Command {found[1].rpartition('/')[2]} ", text)
    text = _ROW_VALUES.sub(BLANK, text.replace(MASK, BLANK))
    text = _QUOTED.sub(partial(_quoted, quotes_names=quotes_names), text)
    text = _NAME_IN_A_PATH.sub(BLANK, " ".join(text.split()))
    text = _TOKEN.sub(_unless_location, text)
    text = _WORD.sub(_unless_id, _CALENDAR.sub(BLANK, text))
    text = _PROPER_NAME.sub(lambda found: _unless_name(found, lead_ins), text)
    return _BLANKS.sub(r"#\1", _ASSIGNED.sub(r"\1#", text))


def _quoted(found: re.Match[str], *, quotes_names: bool = False, depth: int = 0) -> str:
    value, before, after = found[found.lastindex or 0], _before(found), _after(found)
    is_unclosed = found.end(found.lastindex or 0) == found.end()
    if depth == _DEEPEST_QUOTE or (is_unclosed and not value.endswith("…")):
        return found[0]
    if _SHORT_CODE.fullmatch(value) and _opens_a_tuple(before, after):
        return value
    opens_an_item = before.rstrip()[-1:] in ("", "(", "[", "{", ",")
    is_name = _IDENTIFIER.fullmatch(value) and (
        quotes_names
        or _AFTER_NAME.search(before)
        or _CONSTANT.fullmatch(value)
        or after.startswith((" is required", " is a required", " must "))
    )
    is_key = opens_an_item and after.startswith(":")
    # A driver's tuple, an exception's `repr` and an API's body each quote a message of their own.
    is_message = (
        (opens_an_item and (_SENTENCE.search(value) or _AFTER_A_TUPLES_CODE.search(before)))
        or value.startswith('{"')
        or _AFTER_ANSWER.search(before)
        or _AFTER_MESSAGE_KEY.search(before)
    )
    if is_name or is_key or is_message:
        return f'"{_QUOTED.sub(partial(_quoted, depth=depth + 1), value)}"'
    return BLANK


def _unless_location(found: re.Match[str]) -> str:
    token = found[0].rstrip(".:!?")
    # What is still in quotes was kept as a name in the code, such as "scipy.io".
    is_host = _HOST.fullmatch(token) and not _before(found).endswith('"')
    return BLANK + found[0][len(token) :] if is_host or _LOCATION.search(token) else found[0]


def _unless_id(found: re.Match[str]) -> str:
    word = found[0]
    if _ID_LIKE.search(word):
        return word if _is_code(word, _before(found), _after(found)) else BLANK
    for letters in _LETTERS.findall(word):
        if looks_random(letters) or (
            looks_random(letters, is_expected=True) and _AFTER_SUBJECT.search(_before(found))
        ):
            return BLANK
    return word


def _is_code(word: str, before: str, after: str) -> bool:
    if not _SHORT_CODE.fullmatch(word):
        return False
    is_a_count = before.endswith(": ") and _UNIT.match(after)
    if _AFTER_CODE.search(before) and not is_a_count:
        return True
    # A number that is compared with another is of the same sort: a status, a count or an amount.
    expected = _AFTER_EXPECTED.search(before) or _BEFORE_EXPECTED.match(after)
    if expected and not (word in _PHRASES and _PHRASES[word] in after):
        return {word, expected[1]} <= _STATUSES
    return bool(
        _opens_a_tuple(before, after)
        or (before in ("", "[") and _OPENING_CODE.match(word + after))
        or (word in _PHRASES and _is_status(word, before, after))
    )


def _opens_a_tuple(before: str, after: str) -> bool:
    """Whether a value stands where a driver puts its code, as in `(1062, "Duplicate entry")`."""
    return bool(re.search(r"(?:^|: |Error)\($", before) and re.match(r", b?[\"']", after))


def _is_status(word: str, before: str, after: str) -> bool:
    """A number that HTTP uses is a status, unless it counts something or identifies something."""
    if _AFTER_SUBJECT.search(before) or _NOT_FOUND.search(before) or before.endswith(("#", "$")):
        return False
    if _PHRASES[word] in after or _AFTER_A_STATUS.match(after):
        return True
    follows_a_word = re.search(r"\w[ =(]$", before)
    is_announced = _AFTER_ANSWER.search(before) or _BEFORE_A_STATUS.search(before)
    return bool(is_announced or not follows_a_word) and not _UNIT.match(after)


def _unless_name(found: re.Match[str], lead_ins: Collection[str]) -> str:
    word = found[1]
    # In “User Not Found”, every word is capitalised.
    opens_a_sentence = word.istitle() and re.match(r" [a-z]", _after(found))
    follows_subject = re.fullmatch(_SUBJECT, word.lower() if opens_a_sentence else word)
    return f"{word} {BLANK}" if follows_subject or word in lead_ins else found[0]


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - _CONTEXT) : found.start()]


def _after(found: re.Match[str]) -> str:
    return found.string[found.end() : found.end() + _CONTEXT]
