"""A player's prose as words that are wanted, refused or only mentioned, for a proposal to weigh."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto

from msgspec import Struct

from starfray.by_post.vocabulary import Vocabulary, respelled
from starfray.hosting.views import ShipView
from starfray.orders import words as w
from starfray.orders.words import Words, stem, words_of

_BREAK = re.compile(
    r"""[,;.!()\[\]:—–"“”*]| - |(?=\b(?:and|but|then|so|while|because|if|unless|or|else|otherwise)\b)""",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"(?:can|could|what|how|do|does|did|is|are|would|who|why|where|which)\b[^?]*\?", re.I)
_CHATTING = re.compile(
    r"\b(?:thank\w*|sorry|was|were|missed|would(?! like| rather| never| not)|last (?:round|turn|time)"
    r"|(?:nice|good|great) \w+)\b"
)
_REFUSING = frozenset(
    words_of("not no never don dont won save saves saving without forget ignore leave than except avoid")
)
_SUPPOSING = frozenset(words_of("if unless because until"))
_OF_OTHERS = frozenset(words_of("they them"))
_NUMERALS = {
    word: str(n) for n, word in enumerate(words_of("one two three four five six seven eight nine"), 1)
}
_RANKS = {
    **dict.fromkeys(words_of("nearest closest nearer"), w.NEAREST),
    w.WEAKEST: w.WEAKEST,
}
_PLAINER = (
    (r"\b(?:most|worst|more|the) (?:damaged|wounded|hurt|beat.up)\b", w.WEAKEST),
    (r"\b(?:is|s) closer\b", w.NEAREST),
    (r"\binstead of\b|\bany\w+ but\b|\bhold (?:off(?: on)?|back)\b", "not"),
    (r"\b(?:number|no\.) ?(?=[0-9])|\bnumber (?=two|one|three|four)|#", " "),
    (r"\b(the|that|this|which\w*|other|\w+est|\w+ed) one\b", r"\1"),
    (r"\bgiv\w+ up on\b|\babandon\w*", "not"),
    (r"\bgoes\b", "go"),
    (
        r"\b(?:head|fl[yi]|mov|bank|div|turn|steer)\w* (?:straight |right )?(?:for|at|toward|after)s?\b",
        "go after",
    ),
    (r"\b(?:damaged|wounded|hurt) (?:the )?(?:worst|most)\b", w.WEAKEST),
    (r"\bthey both\b", ""),
)
_ORDINALS = {"lead": 1, "leader": 1, "first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}


class Mood(Enum):
    WANTED = auto()
    REFUSED = auto()
    MENTIONED = auto()
    """In a condition, a question, or news of an enemy."""


class Said(Struct, frozen=True):
    """A word, or a ship however it was named."""

    stem: str
    ship: str
    """Its name, or `nearest` or `weakest`."""
    mood: Mood
    clause: int
    slip: bool = False


class ClauseReader:
    def __init__(
        self,
        ships: Sequence[ShipView],
        names: Collection[str],
        known: Collection[str],
        vocabulary: Vocabulary,
    ) -> None:
        """An order can name `ships`. `names` is every ship's, and `known` the choices' other words."""
        families = Counter(found[1] for ship in ships if (found := re.fullmatch(r"(.+) [0-9]+", ship.name)))
        self._family = max(families, key=families.__getitem__, default="").lower()
        self._names = set(map(words_of, names))
        designs = Counter(ship.design for ship in ships)
        self._ships = {words_of(ship.design): ship.name for ship in ships if designs[ship.design] == 1}
        self._ships |= {words_of(ship.name): ship.name for ship in ships}
        self._known, self._vocabulary = set(map(stem, known)), vocabulary
        self._spellings = frozenset(
            {*known, *w.SHOOTING, *_RANKS, *(x for name in self._ships for x in name)}
        )
        self._named = {stem(word): word for name in self._ships for word in name}

    def read(self, text: str) -> list[Said]:
        text = text.lower()
        for pattern, plainer in _PLAINER:
            text = re.sub(pattern, plainer, text)
        text = self._with_numbers_as_ships(text) if self._family else text
        clauses = [
            piece for each in _BREAK.split(text) for piece in re.split(r"(?<=\?)", each) if words_of(piece)
        ]
        return [
            said for number, clause in enumerate(clauses) for said in self._clause(clause.strip(), number)
        ]

    def _with_numbers_as_ships(self, text: str) -> str:
        """`the second one`, `T2` and `at 2` as `tie fighter 2`."""

        def nth(found: re.Match[str]) -> str:
            own_name = words_of(f"{found[1]} {found[3] or ''}") in self._names
            other = own_name or found[3] in ("time", "round", "turn", "shot", "place")
            return found[0] if other else f"{self._family} {_ORDINALS[found[1]]}"

        def numbered(found: re.Match[str]) -> str:
            return f"{found[1] or ''}{self._family} {_NUMERALS.get(found[2], found[2])}"

        text = re.sub(rf"\bthe ({'|'.join(_ORDINALS)})\b( one\b)?(?= ?(\w+)?)", nth, text)
        before = rf"(?:\b{re.escape(self._family[0])}(?=[0-9])|(^\W*|, |\b(?:at|on|after|to|meant|target) ))"
        return re.sub(
            rf"{before}([1-9]|two|three|four)\b(?![,.:]?[0-9]| ?[-+]| (?:squ|hex|su|dam|dmg))", numbered, text
        )

    def _clause(self, text: str, number: int) -> Iterator[Said]:
        written = words_of(text)
        words = tuple(map(self._spelled, written))
        mood = (
            Mood.MENTIONED
            if _QUESTION.match(text) or _CHATTING.search(text) or words[0] in _OF_OTHERS
            else Mood.WANTED
        )
        index = 0
        while index < len(words):
            word = words[index]
            length, ship = self._ship_at(words[index : index + 8])
            if ship:
                after = words[index + length : index + length + 1]
                subject = all(each in w.FILLERS or each in ("that", "but", "so") for each in words[:index])
                acts = any(x.endswith(("s", "ed")) and stem(x) not in self._known - w.SHOOTING for x in after)
                mood = (
                    Mood.MENTIONED if subject and acts and not {"at", "on", "to"} & {*words[:index]} else mood
                )
                yield Said("", ship, mood, number)
            elif phrase := self._vocabulary.phrase(words[index : index + 2]):
                length = 2
                yield Said(phrase, "", mood, number)
            elif word in _SUPPOSING:
                mood = Mood.MENTIONED
            elif word in ("i", "we") and mood is Mood.MENTIONED and index > 2:
                mood = Mood.WANTED
            elif word in _REFUSING and mood is not Mood.MENTIONED:
                yield Said("no", "", Mood.WANTED, number)
                mood = Mood.REFUSED
            elif word not in w.FILLERS:
                yield Said(stem(_NUMERALS.get(word, word)), "", mood, number, word != written[index])
            index += length or 1

    def _spelled(self, word: str) -> str:
        if (
            stem(word) in self._known
            or word in w.FILLERS
            or word in _REFUSING
            or self._vocabulary.knows(word)
        ):
            return word
        return self._named.get(stem(word)) or respelled(word, self._spellings)

    def _ship_at(self, words: Words) -> tuple[int, str]:
        if words[0] in _RANKS:
            return 1, _RANKS[words[0]]
        length, names = w.ships_at(
            (words[0], *(_NUMERALS.get(each, each) for each in words[1:])), self._ships
        )
        if len({self._ships[name] for name in names}) == 1 and (
            length > 1 or not (stem(words[0]) in self._known or words[0] in _NUMERALS)
        ):
            return length, self._ships[names[0]]
        return 0, ""
