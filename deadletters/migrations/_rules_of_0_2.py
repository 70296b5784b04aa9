"""How 0.2.0 computed a cause. Never change this: 0005 compares its results with stored causes."""

import re

from trax.core.values import fingerprint

BLANK = "#"
_CONTEXT = 40  # how many characters beside a value are read to tell what it is

_QUOTED = re.compile(
    r"""(?<![\w\\])[bu]?(?:'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)"|`([^`]*+)`"""
    r"|“([^“”]*+)”|\u2018([^\u2018\u2019]*+)\u2019)",
    re.DOTALL,
)
_NAME = re.compile(r"[A-Za-z_][\w.]*")
_BEFORE_A_NAME = re.compile(
    r"\b(?:attribute|argument|column|constraint|field|module named|relation|table):? $", re.I
)
_BEFORE_AN_ERROR = re.compile(
    r"""(?:\b|_)(?:error|errors|(?:error|decline|status)_?code|(?<!_)code|type|reason|status"""
    r"""|message|detail)["']? ?[:=] ?\[?$""",
    re.I,
)
_BEFORE_A_KEY = re.compile(r"[{,]\s*$")

# A row's values, as PostgreSQL and Pydantic print them.
_ROW_VALUES = re.compile(
    r"(?<=\)=\()[^\n]*?(?=\) (?:already|is|conflicts) |$)|(?<=Failing row contains )[^\n]*"
    r"|(?<=input_value=)[^\n]*",
    re.MULTILINE,
)
_TOKEN = re.compile(r"""[^\s'"`<>()\[\]{},;]+""")
_LOCATION = re.compile(
    r"@|://|(?:^|[=:])[.~]{0,2}[/\\].|[/\\][^/\\]*+[/\\]|[/\\][^/\\.]*+\.[A-Za-z]"
    r"|\.(?:csv|docx?|gif|gz|jpe?g|json|mp[34]|pdf|png|txt|xlsx?|xml|zip)$"
)
_WORD = re.compile(r"-?\w+(?:(?:[-+]|(?<=\d)[.,:](?=\d))\w+)*")
# A digit, a long hexadecimal word, or a prefix with a token such as cus_NffrFeUf.
_ID_LIKE = re.compile(r"\d|^[a-f]{8,}$|_(?=[a-zA-Z]*[a-z][A-Z])[a-zA-Z]{8,}$")
_HTTP_STATUS = re.compile(r"[1-5]\d\d")
_BEFORE_A_STATUS = re.compile(
    r"(?:\bhttp(?:/[\d.]+|_?error)?|status|\berror|\bresponse|\bresponded(?: with)?|\breturned)"
    r"""["']?[ :=(]{1,3}$""",
    re.I,
)
_AFTER_A_STATUS = re.compile(
    r"[ :]{1,2}(?:(?:Client|Server) Error|Bad (?:Request|Gateway)|Unauthorized|Payment Required"
    r"|Forbidden|Not Found|Conflict|Unprocessable|Too Many|Internal Server|Service Unavailable"
    r"|Gateway Time|(?:\S+ )?for url|from )"
)
_BEFORE_A_CODE = re.compile(
    r"""(?:\berrno|\bexit status|(?:^|["'(]|(?:error|exit|status|with)[ _]?)code)"""
    r"""["']?[ :=]{1,3}$""",
    re.I,
)
_LIST = re.compile(r"#(?:, ?#)+")


def pattern_of(message: str, *, quotes_names: bool = False) -> str:
    """Blank ids, numbers, addresses, paths and quoted values. Keep statuses, codes and names.

    With `quotes_names`, a quoted word is taken for a name in the code, as a `KeyError`'s is.
    """
    text = _ROW_VALUES.sub(BLANK, message)
    text = _QUOTED.sub(lambda found: _quoted(found, quotes_names=quotes_names), text)
    text = _TOKEN.sub(_unless_location, text)
    return _LIST.sub(BLANK, _WORD.sub(_unless_id, text))


def _quoted(found: re.Match[str], *, quotes_names: bool) -> str:
    value, before, after = found[found.lastindex or 0], _before(found), _after(found)
    is_key = after.startswith(":") and _BEFORE_A_KEY.search(before)
    is_name = _NAME.fullmatch(value) and (quotes_names or _BEFORE_A_NAME.search(before))
    if is_key or is_name:
        return f'"{value}"'
    # httpx quotes a status with its phrase, and an API's body is often quoted whole.
    is_status = _HTTP_STATUS.match(value) and _AFTER_A_STATUS.match(value, 3)
    if is_status or value.startswith('{"') or _BEFORE_AN_ERROR.search(before):
        return f'"{_QUOTED.sub(lambda inner: _quoted(inner, quotes_names=False), value)}"'
    return BLANK


def _unless_location(found: re.Match[str]) -> str:
    token = found[0].rstrip(".:!?")
    return BLANK + found[0][len(token) :] if _LOCATION.search(token) else found[0]


def _unless_id(found: re.Match[str]) -> str:
    word = found[0]
    if word.isdecimal() and len(word) <= 5 and _BEFORE_A_CODE.search(_before(found)):
        return word
    if _HTTP_STATUS.fullmatch(word):
        before, after = _before(found), _after(found)
        # “Order 404 Not Found” is about an order.
        opens = not before.rstrip()[-1:].isalpha() or before.lower().endswith("got ")
        if _BEFORE_A_STATUS.search(before) or (opens and _AFTER_A_STATUS.match(after)):
            return word
    return BLANK if _ID_LIKE.search(word) else word


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - _CONTEXT) : found.start()]


def _after(found: re.Match[str]) -> str:
    return found.string[found.end() : found.end() + _CONTEXT]


# What these quote is a name in the code, and not a user's value.
_QUOTE_NAMES = frozenset(
    {"AttributeError", "ImportError", "KeyError", "ModuleNotFoundError", "NameError", "TypeError"}
)
# Unrelated bugs raise these with the same words, so the function tells them apart. Other failures,
# such as a timeout, are the same wherever they strike.
_BUGS = frozenset(
    {"AssertionError", "AttributeError", "IndexError", "TypeError", "ZeroDivisionError"}
)
_FRAME = re.compile(r'^  File "([^"\n]*)", line \d+, in (\S+)$', re.MULTILINE)


def cause_of(train_name: str, exception: str, junction: str, message: str, trace: str = "") -> str:
    pattern = pattern_of(message, quotes_names=exception in _QUOTE_NAMES)
    place = _raised_in(trace) if exception in _BUGS else ""
    return fingerprint(train_name, exception, pattern_of(junction), pattern, place)[:12]


def _raised_in(trace: str) -> str:
    """The last frame's file and function. Its folder and line would change with a deploy."""
    if not (frames := _FRAME.findall(trace)):
        return ""
    path, function = frames[-1]
    file = path.replace("\\", "/").rpartition("/")[2]
    return f"{file}:{function}"
