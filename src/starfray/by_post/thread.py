"""A pasted thread as plain rows, each knowing whether it was quoted or struck out."""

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

_SPAN = re.compile(
    r"[\[<](/?)(?:((?:block)?quote)(?:[= :][^\[\]<>\n]{0,200})?|s|strike|strikethrough|del)[\]>]",
    re.IGNORECASE,
)
_TILDES = re.compile(r"(?<![~\\])~~(?=[^\s~])((?:(?!~~)[^\n]){1,2000}+)(?<!\s)~~(?!~)")
_TILDES_OVER_LINES = re.compile(r"^~~(?=[^\s~])([^~]{1,2000}+)(?<!\s)~~$", re.MULTILINE)
_OVERSTRUCK = re.compile(r"(?:[^\n][\u0335\u0336] ?)+")
_TITLED = re.compile(r"\[(?:spoiler|ooc|dice|roll)[= ]\"?([^\[\]\"]{1,200})\"?\]", re.IGNORECASE)
_TAGS = "b|i|u|em|strong|code|pre|tt|color|colour|size|font|list|li|spoiler|ooc|url|center|indent|dice|roll"
_TAG = re.compile(
    rf"\[/?(?:{_TAGS}|\*)(?:[= ][^\[\]]{{0,200}})?\]|</?(?:{_TAGS}|p|br)>|```(?:text)?|\*\*|__|\|\||`",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:[-*+•]|-#|#{1,6}|[0-9]{1,2}[.)]) ")


class Row(Struct, frozen=True):
    number: int
    shown: str
    """Without markup, but for `~~` round what is struck out."""
    text: str
    """Without what is struck out. Of a row that is partly quoted, the rest."""
    quoted: bool
    struck: bool
    """Some of it is."""
    doubt: str
    """What is unclear about its markup."""


def rows_of(paste: str) -> Iterator[Row]:
    """Every line but the blank ones."""
    if len(paste) > MAX_CHARACTERS or len(lines := paste.splitlines()) > MAX_LINES:
        raise InputError(TOO_LONG)
    lines = [one_line(line.replace("：", ":")) for line in lines]
    text = _TILDES_OVER_LINES.sub(r"[s]\1[/s]", _TILDES.sub(r"[s]\1[/s]", "\n".join(lines)))
    text = _OVERSTRUCK.sub(r"[s]\g<0>[/s]", text)
    paired, depth, start = _paired(text), {"quote": 0, "strike": 0}, 0
    for number, line in enumerate(text.split("\n"), start=1):
        end, doubt = start + len(line), ""
        bare = line.lstrip("> ")
        marked, at = bare != line, end - len(bare)
        within = marked or depth["quote"] > 0
        parts: list[tuple[str, bool, bool]] = []
        for tag in (*_SPAN.finditer(text, at, end), None):
            parts.append(
                (text[at : tag.start() if tag else end], marked or depth["quote"] > 0, depth["strike"] > 0)
            )
            if tag and tag.start() in paired:
                depth["quote" if tag[2] else "strike"] += -1 if tag[1] else 1
                within |= bool(tag[2])
            elif tag:
                doubt = f"Its {tag[0]} has no partner, so it isn't clear what that covers."
            at = tag.end() if tag else end
        start = end + 1
        if line:
            yield _row(
                number, [part for part in parts if without_markup(part[0])], within, doubt, lines[number - 1]
            )


def _row(number: int, parts: list[tuple[str, bool, bool]], within: bool, doubt: str, written: str) -> Row:
    """Each part is some text, whether it is quoted, and whether it is struck out."""
    own = [part for part in parts if not part[1]]
    if own and any(quoted and ":" in text for text, quoted, _ in parts):
        doubt = doubt or "Part of it is quoted."
    shown = without_markup(" ".join(f"~~{text.strip()}~~" if struck else text for text, _, struck in parts))
    text = without_markup(" ".join(text for text, _, struck in own or parts if not struck))
    struck = any(part[2] for part in own or parts)
    return Row(number, shown or written, text, within and not own, struck, doubt)


def without_markup(text: str) -> str:
    text = " ".join(_TAG.sub("", _TITLED.sub(r"\1: ", text)).split())
    return text[bullet.end() :] if (bullet := _BULLET.match(f"{text} ")) else text


def _paired(text: str) -> set[int]:
    """Where each tag that has a partner starts."""
    paired: set[int] = set()
    unclosed: dict[bool, list[int]] = {True: [], False: []}
    for tag in _SPAN.finditer(text):
        opened = unclosed[bool(tag[2])]
        if not tag[1]:
            opened.append(tag.start())
        elif opened:
            paired |= {opened.pop(), tag.start()}
    return paired
