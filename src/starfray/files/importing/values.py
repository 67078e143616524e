"""One typed value, such as `1,200`, `3D10 x 2` or `pilot, 2 gunners`, as data for a field."""

import re
import unicodedata
from contextlib import suppress
from typing import Any

from msgspec import DecodeError, inspect, json

from starfray.dice import parse
from starfray.engine.stat_blocks import AMOUNT, NOTHING, Given, Reading, amount, unmarked
from starfray.errors import InputError
from starfray.files.documents import parse_value
from starfray.files.importing.vocabulary import Slot, choices, unwrapped
from starfray.text import find, fold, quoted

DICE = re.compile(
    r"(?<![\w(])(?:\([0-9d +-]{3,30}\)(?= ?[x×*] ?[0-9])"
    r"|(?:[0-9]{1,4}[x×*](?=[0-9]))?[0-9]{0,4}d(?:[0-9]{1,5}|%)(?:[kd][hl]?[0-9]{0,3})?"
    r"|[0-9]{1,4} d [0-9]{1,5})"
    r"(?: ?[x×*] ?[0-9]{1,4}|(?:\+?-|\+| [+-] )[0-9]{1,6}(?:d[0-9]{1,5})?(?! ?(?:to )?hit|[0-9]))*+(?!\w)",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"(?:[x×] ?)?(?P<sign>[+-]?) ?"
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[,.'’ ])[0-9]{3}(?:(?P=mark)[0-9]{3}){0,4}(?![0-9])|[0-9]{1,18})"
    r"(?:[.,](?P<fraction>[0-9]{1,20}))?(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
_REPEATED = re.compile(rf"({AMOUNT}) (?:[x×] )?(.+)|(.+?) ?[x×(] ?([0-9]{{1,6}})\)?", re.IGNORECASE)
_BLANK = re.compile(r"|-+|n/?a|\?+|usual|default|unlimited|∞|null", re.IGNORECASE)
_YES = re.compile(r"y|x|✓|✔|1|[x×] ?[0-9.]+", re.IGNORECASE)
_SIGNS = str.maketrans(dict.fromkeys("−–—‑‐", "-") | dict.fromkeys("\u200b\ufeff\u00ad"))


def given(label: str, text: str, where: str, *, prose: bool = False) -> Given:
    """A value in double quotes is taken as it stands, with JSON's escapes. Prose keeps its line breaks."""
    text = text.strip()
    if text.startswith('"') and text.endswith('"'):
        with suppress(DecodeError, UnicodeError):
            return Given(label, json.decode(text, type=str), where, literal=True)
    text = unicodedata.normalize("NFC", text)
    return Given(label, text if prose else " ".join(text.split()), where)


def plain_signs(text: str) -> str:
    return text.translate(_SIGNS)


def value_of(slot: Slot, source: Given, reading: Reading) -> Any:
    """Data for `files.reading.read`, which checks it, or None if it isn't given. Remarks go to `reading`."""
    text = source.text
    if slot.is_text:
        absent = not source.literal and slot.key != "name" and _BLANK.fullmatch(plain_signs(text))
        return None if absent else text
    if isinstance(slot.kind, inspect.IntType):
        reading.given[slot.key] = source
        reading.first_figure(slot.key)
        text = reading.given[slot.key].text
    text = unmarked(text).rstrip(" .,;")
    text = slot.words.get(fold(text), text)
    if _BLANK.fullmatch(text):
        return None
    if slot.dice:
        with suppress(InputError):
            return parse(text).text
        found = DICE.match(text)
        if found and not re.match(r" ?(?:[/+*×-]|x ?[0-9]|[.,][0-9])", text[found.end() :]):
            reading.skip(source, re.sub(r"^ (damage|dmg)\b", "", text[found.end() :]))
            return found[0]
        return re.sub(r"^([0-9]+)[.,]0+$", r"\1", text)
    return _read(slot.kind, text, slot, source, reading)


def _read(kind: inspect.Type, text: str, slot: Slot, source: Given, reading: Reading) -> Any:
    match kind:
        case inspect.IntType():
            return _whole_number(text, slot, source, reading)
        case inspect.BoolType():
            word, _, rest = text.partition(" ")
            reading.skip(source, rest)
            word = word.rstrip(",")
            no = NOTHING.fullmatch(word) or word in ("n", "N", "0")
            return "no" if no else "yes" if _YES.fullmatch(word) else word
        case inspect.EnumType() | inspect.LiteralType():
            return _choice(choices(kind), text, slot, source, reading)
        case inspect.StrType():
            return text
    if text.startswith(("[", "{")):
        try:
            return parse_value(source.text)
        except InputError:
            raise source.fault(f"{quoted(text)} isn't a list or table as TOML writes them.") from None
    if isinstance(kind, inspect.TupleType):
        return re.split(r" ?[,;/] ?| ", text.strip("()"))
    if isinstance(kind, inspect.CollectionType):
        return _several(unwrapped(kind.item_type)[0], text, slot, source, reading)
    return text


def _several(item: inspect.Type, text: str, slot: Slot, source: Given, reading: Reading) -> list[Any]:
    if NOTHING.fullmatch(text):
        return []
    values: list[Any] = []
    for piece in filter(None, map(str.strip, re.split(r"[,;/&]| and | \+ ", text))):
        times = 1
        if choices(item) and (repeated := _REPEATED.fullmatch(piece)):
            times, piece = amount(repeated[1] or repeated[4]), repeated[2] or repeated[3]
        if len(values) + times > 1_000:
            raise source.fault(f"{times:,} is more than a list can hold.")
        values += [_read(item, piece, slot, source, reading)] * times
    return values


def choice_in(options: list[str], text: str, slot: Slot) -> str | None:
    text = slot.words.get(fold(text), text)
    return find(text, options) or find(text.removesuffix("s"), options)


def _choice(options: list[str], text: str, slot: Slot, source: Given, reading: Reading) -> str:
    word = re.split(r"[(,;]", text, maxsplit=1)[0]
    first, *others = word.split() or [""]
    if not any(choice_in(options, each, slot) for each in (word, *others)):
        word = first
    if found := choice_in(options, word, slot):
        reading.skip(source, text[len(word) :])
    return found or text


def _whole_number(text: str, slot: Slot, source: Given, reading: Reading) -> int | str:
    if NOTHING.fullmatch(text):
        return 0
    if re.fullmatch(AMOUNT, text, re.IGNORECASE | re.ASCII):
        return amount(text)
    if re.fullmatch(r"-?[0-9](\.[0-9]{1,15})?E\+0[0-9]", text) and float(text).is_integer():
        return int(float(text))
    found = _NUMBER.fullmatch(text)
    if found is None:
        return text
    rest = found["rest"]
    if not _is_unit(rest.strip(" ()").lower(), slot):
        # `3D+1`, `150K`, `1-2`, `1-` and `4 + 2` aren't a number with a remark after it.
        if re.match(r"[\w%]|-$|[.,:/'][0-9]| ?[-+*x×] ?[0-9]| (to |or |d ?)?[0-9]", rest):
            return text
        reading.skip(source, rest)
    number = int(re.sub(r"\D", "", found["whole"]))
    fraction = (found["fraction"] or "").rstrip("0")
    # A fraction is never rounded to 0, which often means "none".
    number = max(1, number + (fraction >= "5")) if fraction else number
    number = -number if found["sign"] == "-" else number
    if fraction or found["mark"] == ".":
        verb = "rounded to" if fraction else "read as"
        reading.notes.append(f"{slot.title} {quoted(text)} was {verb} {number:,}.")
    return number


def _is_unit(word: str, slot: Slot) -> bool:
    if word in ("", "point", "points", "pts", "hp", "x", "×"):
        return True
    stem = re.sub(r"^m(et(er|re)s?)?( long)?$", "metre", word).removesuffix("s")
    return (
        len(stem) > 1
        and re.search(rf"\b{re.escape(stem)}(e?s)?\b", f"{slot.title} {slot.help}".lower()) is not None
    )
