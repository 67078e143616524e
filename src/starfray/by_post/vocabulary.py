"""How near a player's word is to a choice's: the same but for its ending, a synonym, or a slip."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

from starfray.engine.ruleset import AnyRuleSet
from starfray.orders.words import Words, stem, words_of

_FAINT = 0.3
_SYNONYM = 0.8


class Vocabulary:
    """The everyday words of `words.toml`, with those of the game's own file of that name."""

    def __init__(self, packages: tuple[str, ...]) -> None:
        paths = [files(package) / "words.toml" for package in packages]
        sources = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths if path.is_file()]
        self.explained = [label for source in sources for label in source.get("explained", ())]
        """The labels of choices that go on to ask for the player's own words."""
        self._common = {stem(word) for source in sources for word in source.get("common", "").split()}
        self._groups: dict[str, set[int]] = {}
        groups = [group for source in sources for group in source.get("synonyms", ())]
        self.long_words = {
            word for group in groups for word in group.split() if len(word) > 6 and word.isalpha()
        }
        """Those that can still be told when they are misspelt."""
        for number, group in enumerate(groups):
            for entry in group.split():
                self._groups.setdefault(" ".join(map(stem, words_of(entry))), set()).add(number)
        self._phrased = {word for entry in self._groups for word in entry.split()}

    def in_a_phrase(self, word: str) -> bool:
        return stem(word) in self._phrased

    def phrase(self, words: Words) -> str:
        """The entry for two words together, such as `open up`, if there is one."""
        joined = " ".join(map(stem, words))
        return joined if len(words) == 2 and joined in self._groups else ""

    def knows(self, word: str) -> bool:
        return stem(word) in self._groups or stem(word) in self._common

    def is_an_action(self, said: str) -> bool:
        """A stem that is about what a ship might do, whether or not a choice has it."""
        return said in self._groups and said not in self._common

    def likeness(self, said: str, written: str) -> float:
        """From 0 to 1: how much a stem that was said speaks for one in a label."""
        if said == written:
            return _FAINT if said in self._common or said.isdecimal() else 1
        if said not in self._groups or self._groups[said].isdisjoint(self._groups.get(written, ())):
            return 0
        return _FAINT * _SYNONYM if said in self._common else _SYNONYM

    def weight(self, written: str) -> float:
        return self.likeness(written, written)


def vocabulary_of(rules: AnyRuleSet) -> Vocabulary:
    """A variant of a game has that game's words too."""
    homes = (each.__module__.rpartition(".")[0] for each in type(rules).__mro__)
    return _vocabulary((__package__, *dict.fromkeys(filter(None, homes))))


_vocabulary = cache(Vocabulary)


@lru_cache(maxsize=16_384)
def respelled(word: str, known: frozenset[str]) -> str:
    """The known word that this is most likely a slip or short for, or else the word itself."""
    if word in known or len(word) < 3 or not word.isalpha():
        return word
    alike = sorted(each for each in known if each[0] == word[0] and len(each) >= 3)
    if len(word) < 5:
        near = [
            each for each in alike if len(each) > 4 or sorted(each) == sorted(word) or each.startswith(word)
        ]
    else:
        near = [each for each in alike if len(each) > 3]
    if len(word) == 5:
        # A letter more or another letter makes a short word into a real one: `bring` is no slip for `brig`.
        letters = sorted(word.replace("z", "s"))
        near = [each for each in near if len(each) > 5 or sorted(each) == letters or word.endswith("s")]
    for said in (word, word if word.endswith("ss") else word.removesuffix("s")):
        if found := process.extractOne(
            said, near, scorer=OSA.distance, score_cutoff=1 if len(word) < 8 else 2
        ):
            return found[0]
    start = stem(word) if len(stem(word)) > 3 else word
    return next((each for each in alike if each.startswith(start)), word)
