"""Matching what a player writes to the labels of a question's options."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from html import unescape

from starfray.engine.questions import Option
from starfray.engine.state import NOBODY

Words = tuple[str, ...]

CAPTAIN: Words = ("captain",)
NOTHING: Words = ("nothing",)
NEAREST, WEAKEST = "nearest", "weakest"
FILLERS = frozenset(
    {
        "a",
        "an",
        "the",
        "at",
        "to",
        "on",
        "with",
        "my",
        "our",
        "i",
        "we",
        "ll",
        "will",
        "and",
        "of",
        "for",
        "it",
        "please",
    }
)
BESIDE_A_RANK = frozenset({"enemy", "ship", "one", "whoever", "whichever", "whatever", "is"})
"""As in "whichever one is nearest"."""
SHOOTING = frozenset({"fire", "shoot", "attack", "target"})

_MOST_COMPARED = 50
_LONGEST_WORD = 30
_LONGEST_COMPARED = 60
_NEGATIONS = frozenset({"hold", "stop", "no", "don"})
_UNSEEN = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff\ufe0f\\]")
_POSSESSIVE = re.compile(r"['’]s\b")
_WORD = re.compile(r"(?<![^\W_])-\d+|\d+|[^\W\d_]+|[,;]|[\u2600-\u27bf\U0001f000-\U0001faff]")
_ACCENTS = re.compile(r"[\u0300-\u036f]")


def with_commas(text: str) -> Words:
    """Letter case, accents, quotation marks and whatever escaping a post has added all drop out."""
    text = unicodedata.normalize("NFKD", _UNSEEN.sub("", unescape(text))).casefold().replace("−", "-")
    return tuple(_WORD.findall(_POSSESSIVE.sub("", _ACCENTS.sub("", text)).replace(";", ",")))


@lru_cache(maxsize=16_384)
def words_of(text: str) -> Words:
    return tuple(word for word in with_commas(text) if word != ",")


def labels_of(option: Option) -> tuple[str, ...]:
    """Every name by which an order may ask for it."""
    return (option.label, *option.also)


def place_of(part: Words, whole: Words) -> int | None:
    """Where `part` first stands in `whole`."""
    if not part or part[0] not in whole:
        return None
    return next((i for i in range(len(whole)) if whole[i : i + len(part)] == part), None)


def without(part: Words, whole: Words) -> Words:
    start = place_of(part, whole)
    return whole if start is None else whole[:start] + whole[start + len(part) :]


def longest_within(whole: Words, parts: Iterable[Words]) -> Words:
    """So that "Tyrant Wing 1" isn't taken for "Tyrant". Empty if none is there."""
    return max((part for part in parts if place_of(part, whole) is not None), key=len, default=())


def fitting(wanted: Words, options: Sequence[Option], ships: Collection[Words]) -> list[Option]:
    """The options that the words describe best. Words may be left out of a label, but none may be added."""
    labelled = [(option, words_of(label)) for option in options for label in labels_of(option)]
    if exact := [option for option, label in labelled if label == wanted]:
        return exact
    if ship := longest_within(wanted, ships):
        mentioning = [pair for pair in labelled if place_of(ship, pair[1]) is not None]
        labelled = [pair for pair in mentioning if longest_within(pair[1], ships) == ship]
    gist = _gist(wanted)
    # "Fire" must never be taken for "Hold fire", nor "shield rolls" for "Stop making shield rolls".
    unsaid = _NEGATIONS - set(gist) - (set() if SHOOTING.intersection(gist) else {"hold"})
    gists = [(option, _gist(label)) for option, label in labelled if unsaid.isdisjoint(label[:1])]
    found = _best(gist, gists) if gist or ship else []
    if not found and SHOOTING.intersection(gist):
        aimed = [pair for pair in gists if pair[0].target != NOBODY]
        found = _best(tuple(word for word in gist if word not in SHOOTING), aimed)
    return found


def _gist(words: Words) -> Words:
    return tuple(word for word in words if word not in FILLERS)


def _in_order(gist: Words, label: Words) -> bool:
    rest = iter(label)
    return all(word in rest for word in gist)


_TESTS: tuple[Callable[[Words, Words], bool], ...] = (
    lambda gist, label: gist == label,
    _in_order,
    lambda gist, label: set(gist) <= set(label),
)


def _best(gist: Words, labelled: list[tuple[Option, Words]]) -> list[Option]:
    for fits in _TESTS:
        if found := [(option, set(label)) for option, label in labelled if fits(gist, label)]:
            # A refinement of a plainer choice, such as a called shot, has to be asked for.
            plain = sorted((label for _, label in found), key=len)[:_MOST_COMPARED]
            kept = (option for option, label in found if not any(each < label for each in plain))
            return list({id(option): option for option in kept}.values())
    return []


@lru_cache(maxsize=16_384)
def respelled(word: str, known: frozenset[str]) -> str:
    """The one known word that this is a slip or an abbreviation for, or else the word itself."""
    if word in known or not 3 <= len(word) <= _LONGEST_WORD or not word.isalpha():
        return word
    if len(longer := [each for each in known if each.startswith(word)]) == 1:
        return longer[0]
    swapped = {word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1)}
    if len(turned := swapped.intersection(known)) == 1:
        return turned.pop()
    alike = sorted(each for each in known if each[0] == word[0] or each[-2:] == word[-2:])
    close = difflib.get_close_matches(word, alike, n=2, cutoff=0.76)
    scores = {difflib.SequenceMatcher(None, each, word).ratio() for each in close}
    return close[0] if len(scores) == len(close) > 0 else word


def in_common(words: Words, label: str) -> int:
    """How many of the words that matter the label has too."""
    return len(set(_gist(words)).intersection(words_of(label)))


def nearest_labels(words: Words, labels: Iterable[str], most: int = 3) -> list[str]:
    """Those that share the most words, and among them the most alike in spelling."""
    text = " ".join(words)[:_LONGEST_COMPARED]

    def likeness(label: str) -> float:
        return difflib.SequenceMatcher(None, " ".join(words_of(label)), text).ratio()

    shared = {label: in_common(words, label) for label in labels}
    likely = sorted(shared, key=shared.__getitem__, reverse=True)[:_MOST_COMPARED]
    return sorted(likely, key=lambda label: (shared[label], likeness(label)), reverse=True)[:most]
