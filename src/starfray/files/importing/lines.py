"""Pasted text as labelled values and loose lines, wherever its lines break and whatever markup it has."""

import re
from collections.abc import Iterator

from msgspec import Struct, inspect

from starfray.engine.stat_blocks import NOTHING
from starfray.errors import InputError
from starfray.files.importing.results import MAX_LINES
from starfray.files.importing.values import DICE, choice_in, plain_signs
from starfray.files.importing.vocabulary import Vocabulary, choices, label_key

_LABEL_LENGTH = 48
_LONGEST_VALUE = 10_000
_QUOTED = r'"(?:[^"\\]|\\.){0,9000}+"'
_MARKUP = re.compile(
    rf"((?<=: ){_QUOTED}$)|\*\*|__|'''|\[/?(?:[biu*]|size|color|list|quote|code|center)(?:=[^\]]{{1,20}})?\]"
    r"|</?(?:[biup]|br|strong|em) ?/?>|[\u200b\ufeff\u00ad]",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^\s*+(?:[>#•⦁·▪]++\s*+|[-*+–]\s++(?![0-9]+ ?[a-z ]*[,)]))*+")
_SHIELDED = re.compile(rf"(?<=: ){_QUOTED}$|\([^()]{{0,200}}+\)")
_SEPARATOR = re.compile(r"[:=\t]|(?<=[^\W\d])(?:[-–—](?![^\W\d])| [-–—](?= |$)| {2,}+(?![-–—] |[:=]))")
_WORD_START = re.compile(r"(?<![^\s;,/|.])[^\W\d]")
_BREAK = re.compile(r"[;|]")


class Token(Struct):
    label: str
    """Empty for a loose line."""
    text: str
    line: int
    apart: bool = False
    """It follows an empty line or a rule."""
    doubtful: bool = False
    """A dash joins the label to a number that could be negative."""
    misspelt: str = ""
    """The label as typed, if it was a slip for `label`."""


def tokens(text: str, words: Vocabulary, source: str) -> list[Token]:
    if text.count("\n") > MAX_LINES or text.count(":") > 2 * MAX_LINES:
        raise InputError(f"{source}: the limit is {MAX_LINES:,} lines. Split the file.")
    found: list[Token] = []
    before: list[Token] = []
    for number, raw in enumerate(text.split("\n"), start=1):
        line = _cleaned(raw)
        if not re.search(r"\w", line):
            before = []
            continue
        if before:
            line = _rejoined(before[-1], line, words)
        here = list(_split(line, number, words))
        if len(found) + len(here) > 2 * MAX_LINES:
            raise InputError(f"{source}: the limit is {MAX_LINES:,} lines. Split the file.")
        here[0].apart = not before
        for token in here:
            if meant := words.meant(token.label):
                token.misspelt, token.label = token.label, meant
        if not here[0].label and (wrapped := _continued(before, here, words)):
            wrapped.text = f"{wrapped.text} {here.pop(0).text}".strip()
        found += here
        before = here or before
    return found


def _cleaned(line: str) -> str:
    line = _BULLET.sub("", _MARKUP.sub(lambda found: found[1] or "", line.rstrip()))
    if line.startswith("|"):
        line = line.replace("|", "\t")
    return line.strip().strip("=").strip()


def _rejoined(last: Token, line: str, words: Vocabulary) -> str:
    """Mends a label that a line break has split, as in `...; Hull` and `Points: 140`."""
    start, colon, _ = line[:_LABEL_LENGTH].partition(":")
    tail = last.text[-_LABEL_LENGTH:].split(" ")
    for size in range(min(3, len(tail) - 1), 0, -1) if colon and last.label else ():
        moved = " ".join(tail[-size:])
        # Where the line starts with a whole label, only a semicolon shows that more of it went before.
        sure = tail[-size - 1].endswith(";") or label_key(start) not in words.known
        if sure and label_key(moved + start) in words.known:
            last.text = last.text.removesuffix(moved)
            return f"{moved} {line}"
    return line


def _continued(before: list[Token], here: list[Token], words: Vocabulary) -> Token | None:
    """The value on the line before that this line's first words belong to, in either column."""
    text = here[0].text
    before = [token for token in before[-4:] if len(token.text) < _LONGEST_VALUE]
    if text.count(")") > text.count("("):
        for token in before:
            if token.text.count("(") > token.text.count(")"):
                return token
    if not before or not before[-1].label or label_key(before[-1].label) not in words.known:
        return None
    last, label = before[-1], label_key(before[-1].label)
    if not last.text:
        return None if label in words.heads and len(here) == 1 else last
    if last.text.endswith('"') or (label in words.heads and DICE.search(last.text) and DICE.search(text)):
        return None
    unfinished = last.text.endswith((",", "/")) or last.text.count("(") > last.text.count(")")
    runs_on = (
        (text[0].islower() or text[0] in "+-–−")
        and (len(before) > 1 or len(last.text) > 40)
        and not last.text.endswith(";")
    )
    remark = text.startswith("(") and label != "name" and words.ship.labels.get(label) != "name"
    prose = any(slot.prose for slot in words.slots_called(label)) and not last.text.endswith((".", "!", "?"))
    goes_on = unfinished or runs_on or remark or text.endswith(";") or (prose and len(last.text) > 50)
    return last if goes_on else None


def _split(line: str, number: int, words: Vocabulary) -> Iterator[Token]:
    masked = _SHIELDED.sub(lambda found: "\0" * len(found[0]), line)
    token, start = Token("", "", number), 0
    for count, separator in enumerate(_SEPARATOR.finditer(masked)):
        if count > 2 * MAX_LINES:
            break
        begins = _label_start(masked, start, separator, bool(token.label), words)
        if begins is None:
            continue
        token.text = line[start:begins].strip()
        if token.label or re.search(r"\w", token.text):
            yield token
        label, start = line[begins : separator.start()].strip(), separator.end()
        slots = list(words.slots_called(label_key(label)))
        doubtful = separator[0] in "-–—" and line[start : start + 1].isdigit()
        doubtful &= any(isinstance(slot.kind, inspect.IntType) and (slot.kind.ge or 0) < 0 for slot in slots)
        token = Token(label, "", number, doubtful=doubtful)
        if any(slot.prose for slot in slots):
            break
    token.text = line[start:].strip()
    yield from (None if token.label else _bare(line, number, words)) or [token]


def _label_start(
    line: str, floor: int, separator: re.Match[str], inside: bool, words: Vocabulary
) -> int | None:
    """Where the label before a separator begins. Inside a value, it is the longest that the game knows."""
    end = separator.start()
    low = max(floor, end - _LABEL_LENGTH)
    breaks = [found.end() for found in _BREAK.finditer(line, low, end)]
    if breaks or (not inside and low == 0):
        begins = breaks[-1] if breaks else 0
        label = line[begins:end].strip()
        if label_key(label) in words.known or (separator[0] != ":" and words.meant(label)):
            return begins
        # An unknown label counts whole, lest `Sensor range` be taken for `Range`.
        if separator[0] == ":" and label[:1].isalpha() and not re.search(r"[,\0]", label):
            return begins
        if not inside and line[end : end + 2] == "- " and re.fullmatch(r"[A-Za-z ]+", label):
            return begins
    if separator[0].isspace() and not (inside and separator[0] == "\t"):
        return None
    for word in _WORD_START.finditer(line, low, end):
        if label_key(line[word.start() : end]) in words.known:
            clear = separator[0] in ":=" or (
                inside and line[floor : word.start()].strip() and word[0].isupper()
            )
            return word.start() if clear else None
    return None


def _bare(line: str, number: int, words: Vocabulary) -> list[Token]:
    """`AC 22, Size Tiny`: labels with nothing but a space after them."""
    found: list[Token] = []
    for piece in re.split(r"[,;] (?![^()]{0,100}\))", line) if len(line) < 500 else ():
        if pair := bare_pair(piece, words):
            found.append(Token(*pair, number))
        elif found:
            found[-1].text += f", {piece}"
        else:
            break
    return found


def bare_pair(text: str, words: Vocabulary) -> tuple[str, str] | None:
    parts = text.strip().split(" ")
    for size in range(min(4, len(parts) - 1), 0, -1):
        label, value = " ".join(parts[:size]), " ".join(parts[size:])
        key = label_key((size > 1 and words.meant(label)) or label)
        if key in words.unused and size > 1:
            return label, value
        if key in words.known and key not in words.heads and words.ship.labels.get(key) != "name":
            first = plain_signs(parts[size]).rstrip(",")
            numeric = re.match(r"[+-]?x?[0-9]", first) and not re.match(r"\S+ [A-Z][a-z]{2}", value)
            listed = any(
                choice_in(choices(slot.kind), each, slot)
                for slot in words.slots_called(key)
                for each in (first, value)
            )
            if numeric or listed or NOTHING.fullmatch(value) or value.lower() == "yes":
                return label, value
    return None
