"""Reading one player's lines as lines of their form: a label, then an order or some dice."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from starfray.battle.seats import Seat
from starfray.by_post.forum_dice import typed_rolls
from starfray.by_post.headings import AMENDING
from starfray.by_post.rehearsal import Outlook, Topic
from starfray.by_post.vocabulary import respelled, vocabulary_of
from starfray.dice import parse
from starfray.engine.reference import RollKind
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.state import ship_of
from starfray.errors import IllegalError, StarfrayError
from starfray.hosting.views import ShipView
from starfray.orders import words as w
from starfray.orders.reading import OrderReader, path_in, place_in
from starfray.orders.words import Words, gist_of, words_of
from starfray.storage.correspondence import ForumRoll, Given, Reading

_IDLE = frozenset(gist_of(words_of("ooc orders action")))
_AMENDING, _STANDING, _DICE = (
    frozenset(gist_of(x)) for x in (AMENDING, ("standing", "always"), ("dice", "roll"))
)
_SEPARATOR = re.compile(r":| [-–—=|]+>? |→")
_BETWEEN_LINES = re.compile(r"(?<=[;|/.,!]) (?=[^:;|/.,!]{1,40}:)")
_SHOT = (RollKind.DAMAGE, RollKind.ATTACK)
_LONGEST_LABEL = 200
_MOST_APART = 8
"""With more people than this on one topic, an order isn't tried against each of them."""


class Label(Struct, frozen=True):
    """What a line says before its order."""

    topics: Sequence[Topic] = ()
    stations: Collection[str] = ()
    standing: bool = False
    dice: bool = False
    amended: bool = False


class FormReader:
    """It is certain, or it raises an error that says why not."""

    def __init__(self, seat: Seat, outlook: Outlook, ships: Sequence[ShipView], rules: AnyRuleSet) -> None:
        self.seat, self.topics, self.ships, self.vocabulary = (
            seat.id,
            outlook.topics,
            ships,
            vocabulary_of(rules),
        )
        self._rolls, self._reference = outlook.rolls, rules.reference
        names = {ship.id: ship.name for ship in ships}
        self._own = set(gist_of(words_of(seat.name)))
        self._people = {
            topic.station: set(
                gist_of(words_of(f"{topic.who} {seat.name} {names.get(ship_of(topic.station), '')}"))
            )
            for topic in self.topics
        }
        self._titles = {gist_of(name): topic.key for topic in self.topics for name in topic.names}
        self._titles |= {gist_of(words_of(topic.title)): topic.key for topic in self.topics}
        self._rules = {gist_of(words_of(x)): e for e in rules.reference.values() for x in (e.id, e.title)}
        self._readers: dict[tuple[str, ...], OrderReader] = {}

    def read(self, text: str, speakers: Collection[str] = (), *, trusted: bool = False) -> Reading:
        """`speakers` is the stations that it is for, if it names none. The referee's words are `trusted`."""
        readings = [self._part(part, speakers, trusted) for part in self.parts(text)]
        orders = tuple(given for each in readings for given in each.orders)
        if len({(given.key, given.standing) for given in orders}) < len(orders):
            raise IllegalError("It gives two orders for one thing.")
        dice = tuple(roll for each in readings for roll in each.dice)
        return Reading(self.seat, orders, dice, typed=bool(dice))

    def parts(self, text: str) -> list[str]:
        """`Move: F3; Attack: nearest` is two lines in one."""
        parts: list[str] = []
        for piece in _BETWEEN_LINES.split(text):
            if parts and self.label(piece)[0] == Label():
                parts[-1] += f" {piece}"
            else:
                parts.append(piece)
        return [*(part.rstrip(";|/, ") for part in parts[:-1]), parts[-1]]

    def label(self, text: str, *, loosely: bool = False) -> tuple[Label, str]:
        """With what follows it. `loosely`, it may be misspelt."""
        label, start = Label(), 0
        for separator in _SEPARATOR.finditer(text[:_LONGEST_LABEL]):
            words = words_of(text[start : separator.start()])
            if loosely:
                known = {word for topic in self.topics for name in topic.names for word in name}
                words = tuple(respelled(word, frozenset({"standing", "dice", *known})) for word in words)
            # "Dice: attack: 15" and "Attack: fire: no" have only one label each.
            if label.dice or (longer := self._with(label, gist_of(words))) is None:
                if label.dice or label.topics:
                    break
                continue
            label, start = longer, separator.end()
        return label, text[start:].strip()

    def _with(self, label: Label, gist: Words) -> Label | None:
        if gist and gist not in self._titles and (people := self.stations(gist)):
            return replace(label, stations=people)
        name = () if label.topics else w.longest_within(gist, self._titles)
        rest = set(w.without(name, gist))
        others = rest - _IDLE - _AMENDING - _STANDING - _DICE
        stations = self.stations(others) if others else label.stations
        if not gist or (not stations and others - self._own) or (name and rest & _DICE):
            return None
        topics = [topic for topic in self.topics if topic.key == self._titles[name]] if name else label.topics
        standing, amended = label.standing or bool(rest & _STANDING), label.amended or bool(rest & _AMENDING)
        return Label(topics, stations, standing, bool(rest & _DICE), amended)

    def stations(self, gist: Collection[str]) -> list[str]:
        """Those of the player's people whom these stems name."""
        return [station for station, name in self._people.items() if gist and name.issuperset(gist)]

    def people_in(self, text: str) -> set[str]:
        """Those whom the text names one by one."""
        named = (self.stations((word,)) for word in gist_of(words_of(text)) if not word.isdecimal())
        return {stations[0] for stations in named if len(stations) == 1 < len(self._people)}

    def _part(self, text: str, speakers: Collection[str], trusted: bool) -> Reading:
        label, rest = self.label(text)
        if label.dice:
            rolls = typed_rolls(rest, self.purpose) if rest else ()
            if not trusted and any(self.one_by_one(roll)[1:] for roll in rolls if roll.dice):
                raise IllegalError("It may be several rolls in one.")
            return Reading(dice=rolls)
        if label.standing and not label.topics and words_of(rest) in (("none",), ("cancel",), ("clear",)):
            return Reading(orders=(Given("", None, standing=True),))
        if not rest and (label.topics or label.standing):
            return Reading()
        stations = label.stations or speakers
        theirs = [topic for topic in label.topics or self.topics if not stations or topic.station in stations]
        if label.topics and not theirs and label.stations:
            raise IllegalError(f"They have no {label.topics[0].title} line this round.")
        if label.topics:
            return Reading(orders=self.give(theirs or label.topics, rest, label.standing))
        title, _, words = rest.partition(":")
        rule = self._rules.get(gist_of(words_of(title)))
        with suppress(IllegalError):
            return Reading(orders=self._unlabelled(theirs, rest, label, trusted))
        if rule and (trusted or self._is_plain(words)):
            reader = OrderReader("", (), self.ships, -1)
            return Reading(orders=(Given(rule.id, reader.read(rule.title, words.strip()), label.standing),))
        raise IllegalError("It isn't a line of their form.")

    def _is_plain(self, text: str) -> bool:
        """For a question that wasn't foreseen there are no choices to check the words against."""
        words = words_of(text)
        return 0 < len(words) <= 4 and words[0].isalpha() and not {"if", "unless", "maybe"} & set(words)

    def _unlabelled(
        self, topics: Sequence[Topic], text: str, label: Label, trusted: bool
    ) -> tuple[Given, ...]:
        """It must be phrased as an order, and fit just one line."""
        words = words_of(text)
        said = [word for word in words if word not in w.FILLERS]
        names = [words_of(ship.name) for ship in self.ships]
        ship = w.ships_at(words, names)[0]
        telling = words[:1] in (("the",), ("a",), ("it",)) or 0 < ship < len(words) or re.search('["“]', text)
        bare = not (trusted or label.stations or label.standing)
        if (
            bare
            and any(len(w.ships_at(words[i:], names)[1]) > 1 for i in range(len(words)))
            and not any(len(w.ships_at(words[i:], names)[1]) == 1 for i in range(len(words)))
        ):
            raise IllegalError("It doesn't say which ship.")
        if not any(map(str.isalpha, said)) or (telling and not trusted) or (bare and (ship or len(said) < 2)):
            raise IllegalError("It isn't phrased as an order.")
        fitting = []
        for key in dict.fromkeys(topic.key for topic in topics if topic.kind not in ("say", "amount")):
            alike = [topic for topic in topics if topic.key == key]
            verbs = {word for topic in alike for each in topic.options for word in words_of(each)}
            verbs |= w.SHOOTING if alike[0].attack else set()
            if (
                not bare
                or said[0] in verbs
                or f"{said[0]}s" in verbs
                or said[0][:-1] in verbs - w.SHOOTING
                or (alike[0].kind == "plot" and ("F" in (path_in(words) or "") or place_in(words)))
            ):
                with suppress(IllegalError):
                    fitting.append((alike, self.give(alike, text, label.standing)))
        if w.SHOOTING.intersection(words):
            fitting = [each for each in fitting if each[0][0].attack] or fitting
        fitting = [each for each in fitting if any(topic.usual for topic in each[0])] or fitting
        if len(fitting) != 1:
            raise IllegalError("It doesn't fit just one line of their form.")
        return fitting[0][1]

    def give(self, topics: Sequence[Topic], text: str, standing: bool = False) -> tuple[Given, ...]:
        """An order for each of these people, on one topic, who has such a choice."""
        first = topics[0]
        order = self._reader(topics).read(first.title, text)
        able = list(self._each(topics, text, standing)) if len(topics) <= _MOST_APART else []
        everyone = sum(topic.key == first.key for topic in self.topics)
        if len(able) == everyone or (not able and len(topics) == everyone):
            return (Given(first.key, order, standing),)
        return tuple(able or self._each(topics, text, standing))

    def _each(self, topics: Sequence[Topic], text: str, standing: bool) -> Iterator[Given]:
        for topic in topics:
            with suppress(IllegalError):
                order = self._reader([topic]).read(f"{topic.title} ({topic.who})", text)
                yield Given(f"{topic.key}@{topic.station}", order, standing)

    def _reader(self, topics: Sequence[Topic]) -> OrderReader:
        first = topics[0]
        if (key := (first.key, *(topic.station for topic in topics))) not in self._readers:
            options = list(
                {label: each for topic in topics for label, each in topic.options.items()}.values()
            )
            self._readers[key] = OrderReader(
                first.kind,
                options,
                self.ships,
                ship_of(first.station),
                shots=first.attack,
                explained=self.vocabulary.explained,
            )
        return self._readers[key]

    def purpose(self, label: Words, sides: tuple[int, ...]) -> ForumRoll:
        people = self.people_in(" ".join(label))
        named = [(t.station, t.who) for t in self.topics if people == {t.station}]
        return ForumRoll(self._roll_named(label, sides), "", (), *(named[0] if named else ()))

    def could_be_anyones(self, roll: ForumRoll) -> bool:
        """It names none of the player's people, and more than one of them could use it."""
        shot = roll.purpose in _SHOT
        people = {topic.who for topic in self.topics if not shot or topic.attack}
        return not roll.who and (shot or not roll.purpose) and len(people) > 1

    def one_by_one(self, roll: ForumRoll) -> list[ForumRoll]:
        """`2d20 (5, 16)` as two rolls, where the player has a use for just one such die."""
        sides, throws = parse(roll.dice).sides if roll.dice else (), set().union(*self._rolls.values())
        apart = sides not in throws and roll.purpose != RollKind.DAMAGE and len(roll.numbers) == len(sides)
        if not (apart and set(sides) == {20} and (20,) in throws):
            return [roll]
        return [replace(roll, dice="1d20", numbers=(face,)) for face in roll.numbers]

    def _roll_named(self, label: Words, sides: tuple[int, ...]) -> str:
        """The rule or kind of roll that a roll's label names."""
        gist = tuple({"dmg": "damag", "atk": "attack"}.get(x, x) for x in gist_of(label))
        for kind in _SHOT:
            if w.stem(kind) in gist:
                return str(kind)
        rules = [name for name in self._rules if name != ("check",) and name[0] not in w.SHOOTING]
        if name := w.longest_within(gist, rules):
            return self._rules[name].id
        short = [word for word in label if word != "check"]
        # One of their own rolls, cut short: `init`, `Force check`. But `to hit` is no critical hit.
        meant = [
            name
            for name in map(words_of, self._rolls)
            if short and all(len(x) > 2 and any(word.startswith(x) for word in name) for x in short)
        ]
        if len(meant) == 1 and not all(self.vocabulary.likeness(word, "shoot") for word in gist):
            return self._rules[gist_of(meant[0])].id if meant[0][0] not in _SHOT else meant[0][0]
        weapons = {
            x for t in self.topics if t.attack for each in t.options for x in gist_of(words_of(each)[:2])
        }
        weapons -= (
            w.REFUSALS
            | set(gist_of(words_of(" ".join(self.vocabulary.explained))))
            | {x for ship in self.ships for x in gist_of(words_of(ship.name))}
        )
        if any(word in weapons or self.vocabulary.likeness(word, "shoot") for word in gist):
            to_hit = self._rolls.get(RollKind.ATTACK)
            return str(
                RollKind.ATTACK
                if (sides in to_hit if to_hit and sides else not sides[1:])
                else RollKind.DAMAGE
            )
        return str(RollKind.CHECK) if "check" in gist else ""

    def names_a_roll(self, word: str) -> bool:
        return (w.stem(word),) in self._rules or self.vocabulary.likeness(w.stem(word), "shoot") > 0

    def describes_a_roll(self, word: str) -> bool:
        """It is part of a roll's name, whole or cut short."""
        names = words_of(" ".join(("check dmg atk total", *self._rolls)))
        return self.names_a_roll(word) or any(each.startswith(word) for each in names)

    def tried(self, text: str) -> Reading | None:
        with suppress(StarfrayError):
            return self.read(text, trusted=True)
        return None
