"""Matching names as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable
from itertools import count

from starfray.errors import InputError

# A hyphen is a minus sign, and counts, where it starts a number: in `-1` and `to:-1`, but not in `YT-1300`.
_SEPARATORS = re.compile(r"(?:[\s_\u2010-\u2015]|(?<=[^:=,])-|-(?![0-9]))+")
_MOST_LISTED = 12


def fold(name: str) -> str:
    """The form in which names are compared: letter case, spaces and hyphens don't count."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", name).casefold())


def slug(name: str) -> str:
    """A name as it is easiest to type: `TIE Fighter` becomes `tie-fighter`."""
    return _SEPARATORS.sub("-", name.strip().casefold())


def find(name: str, choices: Iterable[str]) -> str | None:
    """The choice that `name` spells, if there is one."""
    wanted = fold(name)
    return next((choice for choice in choices if fold(choice) == wanted), None)


def free_name(name: str, taken: Collection[str]) -> str:
    """The name, with a number after it if it is taken."""
    names = (name if number == 1 else f"{name[:74]} ({number})" for number in count(1))
    return next(each for each in names if find(each, taken) is None)


def quoted(text: object) -> str:
    """A user's value for an error message: short, and with control characters spelled out."""
    shown = str(text)
    shown = shown if len(shown) <= 60 else shown[:57] + "..."
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown) + '"'


def unknown(what: str, name: str, choices: Iterable[str]) -> str:
    """The message for a word that isn't among `choices`, with the nearest that is."""
    folded = {fold(choice): choice for choice in choices}
    message = f"unknown {what} {quoted(name)}."
    if not folded:
        return f"{message} There are none to choose from."
    typed = fold(name[:100])
    close = difflib.get_close_matches(typed, folded, n=1, cutoff=0.6) or [
        choice for choice in folded if typed and choice.startswith(typed)
    ]
    if close:
        return f'{message} Did you mean "{folded[close[0]]}"?'
    if len(folded) <= _MOST_LISTED:
        return f"{message} Choose from: {', '.join(folded.values())}."
    nearest = difflib.get_close_matches(typed, folded, n=3, cutoff=0)
    return f"{message} The nearest are: {', '.join(folded[each] for each in nearest)}."


def require(what: str, name: str, choices: Iterable[str], error: type[Exception] = InputError) -> str:
    """The choice that `name` spells. Raises `error`, with the nearest, if there is none."""
    known = list(choices)
    if (found := find(name, known)) is None:
        raise error(unknown(what, name, known))
    return found


def listed(names: Iterable[str], most: int | None = None) -> str:
    """Names as a sentence lists them: `A, B and C`. Beyond the first `most`, they are only counted."""
    shown = list(names)
    if most is not None and len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    *others, last = shown or [""]
    return f"{', '.join(others)} and {last}" if others else last


def capitalised(text: str) -> str:
    """With a capital first, and the rest as it is: `ion cannon Mk II` becomes `Ion cannon Mk II`."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    """`1 round`, `2 rounds`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
