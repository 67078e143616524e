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

_SENTENCE = re.compile(r"""(?<=[.!?])[)\]*]*\s""")
_CLAUSE = re.compile(
    r"[,;:—–()\[\]*/|]| - |(?=\b(?:and|but|then|so|while|with|because|since|if|unless|or|else|otherwise)\b)"
)
_ASKING = frozenset(
    words_of("can could what how do does did is are would should who why where which when any")
)
_CHATTING = re.compile(
    r"^\W*(?:they|you)\b(?! both)|\b(?:thank\w*|sorry|was|were|missed|ha[sd] (?:n?ever|been|already)"
    r"|would(?! like| rather| never| not)|last (?:round|turn|time|week)|(?:nice|good|great) \w+"
    r"|knew|used to|remember\w*|recall\w*|thinks? (?:of|about))\b"
)
_PLAINER = (
    (r"\b(?:swap|replac|switch)\w* ((?:\w+ ){1,4}?)(?:for|with) ", r"not \1, "),
    (
        r"\b(?:most|worst|more|the) (?:damaged|wounded|hurt)\b|\b(?:damaged|hurt) (?:the )?(?:worst|most)",
        w.WEAKEST,
    ),
    (r"\b(?:off|away from|nowhere near) (?=the (?:trigger|gun|firing))", "not "),
    (r"\b(?:keep|hold)\w* ((?:\w+ ){1,3}?)(?:for later|in reserve)", r"not \1"),
    (r"\b(?:closest|nearer)\b|(?<![0-9] )\b(?:is|s) closer\b", w.NEAREST),
    (r"n['’]t\b|\b(?:dont|wont|instead of|too \w+ (?:to|for)|any\w+ but|hold (?:off|back))\b", " not"),
    (r"\bkeep\w* (?:\w+ ){0,2}off\b", " not"),
)
_HEADING_FOR = re.compile(
    r"\b(?:(?:go|head|fl[yi]|mov|bank|div|turn|steer|run|roll|com|sail|charg)\w* "
    r"(?:straight |right |out |in )?(?:for|at|toward|after)s?|after|towards?|in behind) (?=(.{0,60}))"
)
_REFUSING = frozenset(
    words_of("not no never nothing neither nor nobody without than except")
    + words_of("save saves saving forget ignore leave leaves avoid abandon abandons")
)
_SUPPOSING = frozenset(words_of("if unless because since whether between when once"))
_DOERS = frozenset(words_of("i we he she"))
_NUMERALS = {
    word: str(n) for n, word in enumerate(words_of("one two three four five six seven eight nine"), 1)
}
_ORDINALS = {"lead": 1, "leader": 1, "first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
_POINTING = frozenset(words_of("at on onto after number target"))
_COUNTED = frozenset(words_of("time round turn shot place edit range"))
_LEADING = frozenset(words_of("the that and but so also"))
_SPOKEN, _SLIP = 0.7, 0.8


class Mood(Enum):
    WANTED = auto()
    REFUSED = auto()
    MENTIONED = auto()
    """In a condition, a question, or talk of someone else."""


class Said(Struct, frozen=True):
    """A word, or a ship however it was named."""

    stems: Words
    """Its own, and that of any phrase which it is part of."""
    ship: str
    """Its name, or `nearest` or `weakest`."""
    mood: Mood
    sentence: int = 0
    clause: int = 0
    weight: float = 1
    """Less for a slip, and for what a character only says aloud."""
    spoken: bool = False


class ClauseReader:
    def __init__(
        self,
        ships: Sequence[ShipView],
        names: Collection[str],
        known: Collection[str],
        others: Collection[str],
        vocabulary: Vocabulary,
    ) -> None:
        """An order can name `ships`, and `names` is every ship's.

        `known` is the choices' other words, and `others` the words that name other players.
        """
        families = Counter(found[1] for ship in ships if (found := re.fullmatch(r"(.+) [0-9]+", ship.name)))
        self._family = words_of(max(families, key=families.__getitem__, default=""))
        self._names = set(map(words_of, names))
        designs = Counter(ship.design for ship in ships)
        self._ships = {words_of(ship.design): ship.name for ship in ships if designs[ship.design] == 1}
        self._ships |= {words_of(ship.name): ship.name for ship in ships}
        initials = {("".join(x[0] for x in name),): ship for name, ship in self._ships.items() if name[1:]}
        self._ships |= {
            x: ship for x, ship in initials.items() if x[0].isalpha() and not {*x[0]} & {*"aeiouy"}
        }
        self._known, self._others, self._vocabulary = set(map(stem, known)), others, vocabulary
        self._named = {stem(word): word for name in self._ships for word in name}
        self._spellings = frozenset(
            {*known, *vocabulary.long_words, w.NEAREST, w.WEAKEST, *w.SHOOTING, *self._named.values()}
        )

    def read(self, text: str) -> list[Said]:
        text = text.lower()
        for pattern, plainer in _PLAINER:
            text = re.sub(pattern, plainer, text)
        text = _HEADING_FOR.sub(self._as_a_chase, text)
        said: list[Said] = []
        pieces = re.split('["“”]', text)
        sentences = [(i % 2, each) for i, piece in enumerate(pieces) for each in _SENTENCE.split(piece)]
        for number, (spoken, sentence) in enumerate(sentences):
            aside = False
            for index, clause in enumerate(filter(words_of, _CLAUSE.split(sentence))):
                words = words_of(clause)
                aside |= "?" in sentence and words[words[0] in _LEADING and len(words) > 1] in _ASKING
                # What follows another player's name alone is said to them.
                aside |= (
                    words[0] in self._others
                    and (index == 0 or len(words) == 1)
                    and bool(len(words) == 1 or {"you", "please"} & {*words})
                )
                mood = Mood.MENTIONED if aside or _CHATTING.search(clause) else Mood.WANTED
                said += [
                    Said(
                        stems,
                        ship,
                        its,
                        number,
                        number * 100 + index,
                        weight * (_SPOKEN if spoken else 1),
                        bool(spoken),
                    )
                    for stems, ship, its, weight in self._clause(words, mood)
                ]
        return said

    def _as_a_chase(self, found: re.Match[str]) -> str:
        """Any verb of motion is a chase, if a ship is where it leads."""
        words = tuple(map(self._spelled, words_of(found[1])[:4]))
        ship = any(self._ship_at(words, i)[1] for i in range(len(words))[:2])
        return "go after " if ship or re.match(r"(?:him|them)\b|her(?! \w)", found[1]) else found[0]

    def _clause(self, written: Words, mood: Mood) -> Iterator[tuple[Words, str, Mood, float]]:
        words, index = tuple(map(self._spelled, written)), 0
        while index < len(words):
            word = words[index]
            length, ship = self._ship_at(words, index)
            pairs = (words[index : index + 2], words[max(index - 1, 0) : index + 1])
            phrases = tuple(filter(None, map(self._vocabulary.phrase, pairs)))
            if ship:
                after = words[index + length : index + length + 1]
                subject = all(each in _LEADING for each in words[:index])
                acts = any(x.endswith(("s", "ed")) and stem(x) not in self._known - w.SHOOTING for x in after)
                mood = Mood.MENTIONED if subject and acts else mood
                yield (), ship, mood, 1
            elif word in _SUPPOSING or (
                word in self._others and words[index - 1] not in ("help", "for", "to")
            ):
                mood = Mood.MENTIONED
            elif word in _DOERS and mood is Mood.MENTIONED and index > 1 and words[0] in _SUPPOSING:
                mood = Mood.WANTED
            elif word in _REFUSING and mood is not Mood.MENTIONED:
                yield ("no", *phrases), "", Mood.WANTED, 1
                mood = Mood.REFUSED
            elif word not in w.FILLERS:
                yield (
                    (stem(_NUMERALS.get(word, word)), *phrases),
                    "",
                    mood,
                    1 if word == written[index] else _SLIP,
                )
            index += length or 1

    def _spelled(self, word: str) -> str:
        plain = stem(word) in self._known or self._vocabulary.knows(word)
        if plain or any(word in each for each in (w.FILLERS, _REFUSING, _SUPPOSING, self._others)):
            return word
        if self._vocabulary.in_a_phrase(word):
            return word
        return self._named.get(stem(word)) or respelled(word, self._spellings)

    def _ship_at(self, words: Words, index: int) -> tuple[int, str]:
        """How many words name a ship there, and which."""
        word, rest = words[index], tuple(_NUMERALS.get(each, each) for each in words[index + 1 : index + 8])
        if word in (w.NEAREST, w.WEAKEST):
            return 1, word
        length, names = w.ships_at((word, *rest), self._ships)
        plain = length == 1 and (stem(word) in self._known or word in _NUMERALS)
        if len({self._ships[name] for name in names}) == 1 and not plain:
            return length, self._ships[names[0]]
        ship = self._ships.get((*self._family, self._number_at(words, index)), "")
        return int(bool(ship)), ship

    def _number_at(self, words: Words, index: int) -> str:
        """The 2 of `at 2`, `T2` or `the second one`. A number that counts something is no ship."""
        before, word, after = ("", *words, "")[index : index + 3]
        if word in _ORDINALS:
            other = (word, after) in self._names or after in _COUNTED
            return str(_ORDINALS[word]) if before == "the" and not other else ""
        pointed = before in _POINTING or (len(before) == 1 and before == "".join(self._family)[:1])
        alone = after in ("", *w.FILLERS) and after != "of" and not (before.isdecimal() or before in _COUNTED)
        if word in _NUMERALS:
            # After a word that is nothing to do with the choices, it is a count: `we only carry four`.
            alone &= word != "one" and (
                self._vocabulary.knows(before) or before in (*w.FILLERS, *_REFUSING) or not (before or after)
            )
            return _NUMERALS[word] if (pointed and words[index - 2] not in _NUMERALS) or alone else ""
        return word if pointed or alone else ""
