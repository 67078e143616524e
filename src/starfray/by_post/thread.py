"""A pasted thread as plain lines, each knowing whether it stood in a quote."""

import re
from collections.abc import Iterator

from msgspec import Struct

from starfray.engine.questions import one_line
from starfray.errors import InputError

MAX_CHARACTERS = 250_000
MAX_LINES = 10_000
TOO_LONG = (
    f"That is too long: a paste is at most {MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines."
    " Paste only the replies since the last post."
)

_LONGEST_LINE = 2000
_QUOTE = re.compile(r"(\[/?quote\b[^\[\]]{0,200}\])", re.IGNORECASE)
_TAGS = "b|i|u|s|code|pre|tt|color|size|font|list|li|spoiler|ooc|url|center|indent|dice|roll|\\*"
_TAG = re.compile(rf"\[/?(?:{_TAGS})(?:[= ][^\[\]]{{0,200}})?\]|```(?:text)?|\*\*|__", re.IGNORECASE)
_BULLET = re.compile(r"(?:[-*+•]|#{1,6}|[0-9]{1,2}[.)]) ")
_LONGEST_HINT = 8
"""In lines, once a mail program has wrapped it."""


class Line(Struct, frozen=True):
    number: int
    text: str
    """Empty for a break between posts: the edge of a quote, or a signature."""
    quoted: bool


def lines_of(paste: str) -> Iterator[Line]:
    """Without markup, blank lines, signatures, or the hints in a form."""
    if len(paste) > MAX_CHARACTERS or len(rows := paste.splitlines()) > MAX_LINES:
        raise InputError(TOO_LONG)
    depth = hint = 0
    signature = False
    for number, row in enumerate(rows, start=1):
        row = one_line(row[:_LONGEST_LINE].replace("：", ":"))
        bare = row.lstrip("> ")
        signature = bare == "--" or (signature and bool(bare) and "order" not in bare.lower())
        for index, part in enumerate(_QUOTE.split(bare)):
            if index % 2 or signature:
                depth = max(0, depth + (index % 2) * (-1 if part.startswith("[/") else 1))
                yield Line(number, "", False)
                continue
            text = _TAG.sub("", part).strip()
            text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
            if text.startswith("(or ") or (hint and ":" not in text):
                hint = 0 if text.endswith(")") else (hint or _LONGEST_HINT) - 1
            elif text:
                hint = 0
                yield Line(number, text, depth > 0 or bare != row)
