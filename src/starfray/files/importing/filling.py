"""Values that the referee supplies for a file's ships, in place of those that are missing or unreadable."""

from starfray.engine.stat_blocks import Given
from starfray.files.importing.values import given, plain_signs
from starfray.files.importing.vocabulary import Vocabulary, label_key
from starfray.text import fold

Fill = tuple[int | str, str, str]
"""A ship's number or name, or nothing for every ship; a label; and the value as typed."""


class Filling:
    def __init__(self, fills: list[Fill], words: Vocabulary) -> None:
        self._words = words
        self._fills = {
            (fold(ship) if isinstance(ship, str) else ship, self._key(label)): (ship, label, text)
            for ship, label, text in fills
        }
        self._ship: tuple[int | str, ...] = ()
        self.unused = list(self._fills.values())

    def turn_to(self, number: int, name: str) -> None:
        self._ship = (number, fold(name), "")

    def value(self, label: str) -> Given | None:
        for ship in self._ship if self._fills else ():
            if fill := self._fills.get((ship, self._key(label))):
                self.unused = [each for each in self.unused if each != fill]
                return given(label, plain_signs(fill[2]), "filled in")
        return None

    def _key(self, label: str) -> str:
        return self._words.ship.labels.get(label_key(label), label_key(label))
