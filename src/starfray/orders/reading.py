"""Reading a typed order. Every word must go to name a choice, or the order is refused."""

import re
from collections.abc import Collection, Sequence
from itertools import chain

from starfray.engine.questions import MAX_WORDS, Option
from starfray.engine.state import NOBODY, Status
from starfray.errors import IllegalError
from starfray.geometry.paths import abbreviate, spell_out
from starfray.hosting.views import ShipView
from starfray.orders import words as w
from starfray.orders.courses import enemies_of
from starfray.orders.words import Words, words_of
from starfray.storage.correspondence import Choice, Order
from starfray.text import quoted

CAPTAINS_CHOICE = "captain's choice"
PICK_OF = "the captain's pick of "
MOST_CHOICES = 12

_ELSE, _THEN = frozenset({"else", "otherwise"}), "then"
_CAPTAIN = {w.CAPTAIN, *map(words_of, (CAPTAINS_CHOICE, "captains choice", "auto", "any", "default"))}
_NOTHING = {w.NOTHING, ("none",), ("no",), ("pass",)}
_LEGS = {"forward": "f", "ahead": "f", "straight": "f", "back": "b", "left": "l", "right": "r"}
_UNFINISHED = {*_ELSE, _THEN, *words_of("a an the at to with and of for")}
_NUMBER = re.compile(r"-?[0-9]{1,6}")
_COMPASS = re.compile(r"(north|south)?(east|west)?|[ns]?[ew]?")
# What may change an order's sense and is no word: any odd sign, an aside, or a second sentence.
_SIGN = re.compile(
    r"""[^\w\s.,;:!'"‘’“”)\]*#`&\\−–—\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff-]|[.!](?=\W*\s\W*\w)"""
)
# Conditions that only say what a fallback means anyway.
_IF_IT_CAN = re.compile(
    r"\bif (?:(?:it|he|she|is) )*(?:possible|i can|(in range))(?=(?: ,)? (?:else|otherwise)|$)"
)
_IF_IT_CANT = re.compile(
    r"(?<=, )(?:if not|failing that|if (?:(?:it|he|she|is) )+(dead|destroyed))(?: ,)?(?: then)?"
)
_MOST_SHOWN = 3


def path_in(words: Words) -> str | None:
    """`f3 r1`, or `forward 3, right 1`. In words it needs a number, since "ahead" isn't one square."""
    letters = [_LEGS.get(word, word) for word in words if word not in ("move", "turn", "go", "and", _THEN)]
    if not letters or (_LEGS.keys() & words and not any(map(str.isdecimal, words))):
        return None
    try:
        return spell_out(" ".join(letters)) if not re.search(r"\d \d", " ".join(letters)) else None
    except IllegalError:
        return None


def place_in(words: Words) -> tuple[int, int, str] | None:
    """`to 4,12 facing north-east`."""
    x, y, *rest = [*(word for word in words if word not in ("move", "go", "to", "facing", "face")), "", ""]
    facing = "".join(rest)
    if _NUMBER.fullmatch(x) and _NUMBER.fullmatch(y) and _COMPASS.fullmatch(facing):
        return int(x), int(y), facing
    return None


def number_in(words: Words) -> int | None:
    return int(words[0]) if len(words) == 1 and _NUMBER.fullmatch(words[0]) else None


def meaning(order: Order) -> str:
    """The order in the choices' own words."""
    choices = ", then ".join(", else ".join(choice.shown for choice in step) for step in order.steps)
    return f"{choices}: {quoted(order.explained)}" if order.explained not in ("", order.text) else choices


class OrderReader:
    """Reads orders for one kind of question, put to the crew of `ship`."""

    def __init__(
        self,
        kind: str,
        options: Sequence[Option],
        ships: Sequence[ShipView],
        ship: int,
        *,
        shots: bool = False,
        explained: Collection[str] = (),
    ) -> None:
        """`shots` can't be had out of range. A player's own words may follow an `explained` label."""
        self._kind, self._options, self._shots, self._explained = kind, options, shots, explained
        self._ships = {words_of(each.name): each for each in ships if words_of(each.name)}
        self._enemies = [words_of(each.name) for each in enemies_of(ships, ship)]
        labels = [label for option in options for label in w.labels_of(option)]
        self._labels = set(map(words_of, labels))
        self._plain = {*chain(*(w.without(w.longest_within(x, self._ships), x) for x in self._labels))}
        names = [*labels, *(each.name for each in ships)]
        self._signs = set(_SIGN.findall(" ".join(names)))
        joined = [each for each in map(w.with_commas, names) if not {*_ELSE, _THEN, ","}.isdisjoint(each)]
        self._unsplit = {*joined, *(tuple(word for word in each if word != ",") for each in joined)}

    def read(self, title: str, text: str) -> Order:
        """Raises IllegalError, saying why, unless all of it is understood."""
        if len(text) > MAX_WORDS:
            raise IllegalError(f"An order is at most {MAX_WORDS} characters.")
        words = words_of(text)
        if self._kind == "say" and words not in _CAPTAIN:
            return Order(title, text, ((Choice(words, quoted(text)),),), explained=text)
        head, _, own_words = text.partition(":")
        if own_words.strip() and any(words_of(head) == words_of(label) for label in self._explained):
            return Order(title, text, self.read(title, head).steps, explained=own_words.strip())
        if odd := next((sign for sign in _SIGN.findall(text) if sign not in self._signs), ""):
            more = odd in "([.!"
            raise IllegalError(
                "It says more than an order." if more else f"It isn't clear what {odd} means here."
            )
        if words and words[-1] in _UNFINISHED and words not in self._labels:
            raise IllegalError("It seems to break off.")
        steps = [[words]] if self._kind == "plot" and path_in(words) else self._split(self._plainly(text))
        if not 0 < sum(map(len, steps)) <= MOST_CHOICES:
            raise IllegalError(f"Give from 1 to {MOST_CHOICES} choices on a line.")
        return Order(title, text, tuple(tuple(map(self._choice, step)) for step in steps))

    def _plainly(self, text: str) -> Words:
        """`A if in range, else B` and `A, if he's dead then B` as `A, else B`."""
        said = " ".join(w.with_commas(text))

        def aimed(condition: re.Match[str]) -> bool:
            before = tuple(said[: condition.start()].split())
            return any(w.ships_at(before[i:], self._ships)[0] for i in range(len(before)))

        said = _IF_IT_CANT.sub(lambda found: "else" if not found[1] or aimed(found) else found[0], said)
        return tuple(
            _IF_IT_CAN.sub(lambda found: "" if self._shots or not found[1] else found[0], said).split()
        )

    def _split(self, words: Words) -> list[list[Words]]:
        """By step, the first choice and its fallbacks."""
        kept = {
            index
            for phrase in self._unsplit
            for start in range(len(words))
            if words[start : start + len(phrase)] == phrase
            for index in range(start, start + len(phrase))
        }
        breaks = {*_ELSE, _THEN, *([","] if self._kind == "several" else [])}
        if words and words[0] in breaks and 0 not in kept:
            raise IllegalError("It seems to go on from something else.")
        steps: list[list[Words]] = []
        choice: list[str] = []
        fallback = False
        for index, word in enumerate((*words, _THEN)):
            if index in kept or word not in breaks:
                idle = word == "," or (index not in kept and words[index : index + 2] == ("or", "else"))
                choice += [] if idle else [word]
                continue
            if choice:
                steps += [] if fallback and steps else [[]]
                steps[-1].append(tuple(choice))
                choice, fallback = [], False
            fallback |= word in _ELSE
        return steps

    def _choice(self, said: Words) -> Choice:
        if said in _CAPTAIN and said not in self._labels:
            return Choice(w.CAPTAIN, CAPTAINS_CHOICE)
        if self._kind == "plot" and (path := path_in(said)) is not None:
            return Choice(said, abbreviate(path) or "stay put")
        if self._kind == "plot" and (place := place_in(said)):
            return Choice(said, f"to {place[0]},{place[1]}" + (f" facing {place[2]}" if place[2] else ""))
        if self._kind == "amount" and (number := number_in(said)) is not None:
            return Choice(said, str(number))
        words = self._in_full(said)
        if not self._kind:
            return Choice(words, quoted(" ".join(said)))
        if said in self._labels or not all(map(str.isdecimal, w.gist_of(words))):
            if found := [
                each for each in w.fitting(words, self._options, self._ships) if _meant(words, each)
            ]:
                return Choice(words, _either(found))
            for rank in {w.NEAREST, w.WEAKEST}.intersection(words):
                rest = tuple(word for word in words if word != rank and word not in w.BESIDE_A_RANK)
                if any(w.fitting((*rest, *enemy), self._options, self._ships) for enemy in self._enemies):
                    return Choice(words, " ".join(words))
        if self._kind == "several" and said in _NOTHING:
            return Choice(w.NOTHING, "nothing")
        ship = self._ships.get(w.longest_within(words, self._ships))
        if ship and ship.status is not Status.ACTIVE:
            raise IllegalError(f"{ship.name} is {ship.status}.")
        raise IllegalError(f"{quoted(' '.join(said))} isn't among the choices.")

    def _in_full(self, words: Words) -> Words:
        """With ships' whole names, so that the 2 of `TIE 2` can't be taken for a part of anything else."""
        full: list[str] = []
        while words:
            length, names = w.ships_at(words, self._ships)
            if len(names) == 1 and words[0] not in self._plain:
                full, words = [*full, *names[0]], words[length:]
            else:
                full, words = [*full, w.NEAREST if words[0] == "closest" else words[0]], words[1:]
        return tuple(full)


def _meant(words: Words, option: Option) -> bool:
    """What follows a label's comma only qualifies it, so "guns free" doesn't order "Run, guns free"."""
    head, comma, _ = option.label.partition(",")
    return not comma or option.target != NOBODY or w.in_common(words, head) > 0


def _either(options: list[Option]) -> str:
    if len(options) == 1:
        return options[0].label
    labels = [option.label for option in options[:_MOST_SHOWN]] + ["…"] * (len(options) > _MOST_SHOWN)
    return PICK_OF + " | ".join(labels)
