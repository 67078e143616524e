"""Answering an open question from a player's orders."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from starfray.by_post.understanding import (
    CAPTAINS_CHOICE,
    PICK_OF,
    number_in,
    path_in,
    place_in,
    ship_names,
)
from starfray.engine.battle import Battle
from starfray.engine.forms import Form
from starfray.engine.questions import AnyQuestion, Option, Value
from starfray.engine.state import NOBODY
from starfray.errors import IllegalError
from starfray.orders import courses
from starfray.orders import words as w
from starfray.orders.words import Words, words_of
from starfray.storage.correspondence import Choice, Order

BY_CAPTAIN = "the " + CAPTAINS_CHOICE
_MOST_OFFERED = 4


class Outcome(Struct, frozen=True):
    value: Value | None
    """None if the order gave no answer."""
    failures: list[str]
    """Why each wish that was passed over couldn't be had."""
    source: str = "their fallback"
    """What the answer is, if there were failures."""


class Crew:
    """Carries out orders on one question, from what its side knows."""

    def __init__(self, battle: Battle, question: AnyQuestion, form: Form) -> None:
        self._rules, self._question, self._form = battle.rules, question, form
        self._seen = battle.known_to(battle.state.ships[form.ship].side)
        self._ships = ship_names(self._seen)
        self._options = [*form.options, *courses.pursuits(self._seen, form)]

    def follow(self, order: Order, time: int) -> Outcome:
        """`time` counts how often this question has been put already in this round."""
        if not order.steps:
            return Outcome(None, [])
        if self._form.kind == "say":
            return Outcome(order.explained or None, [])
        if self._form.kind != "several":
            # A step that doesn't fit may have been for a question that wasn't put, so later ones are tried.
            first, *later = map(self._first_of, order.steps[min(time, len(order.steps) - 1) :])
            fits = next((each for each in later if first.value is None and each.value is not None), None)
            return Outcome(fits.value, first.failures, "their next step") if fits else first
        outcomes = [self._first_of(step) for step in order.steps]
        failures = [failure for outcome in outcomes for failure in outcome.failures]
        lists = [outcome.value for outcome in outcomes if isinstance(outcome.value, list)]
        chosen = list(dict.fromkeys(id for ids in lists for id in ids))
        if len(chosen) > self._form.most:
            failures.append(f"only {self._form.most} could be chosen")
        return Outcome(chosen[: self._form.most] if lists else None, failures, outcomes[-1].source)

    def describe(self, value: Value) -> str:
        label = next((option.label for option in self._form.options if option.id == value), None)
        return label or self._question.describe(self._seen, value)

    def _first_of(self, wishes: Sequence[Choice]) -> Outcome:
        failures: list[str] = []
        wanted = list(takewhile(lambda wish: wish.words != w.CAPTAIN, wishes))
        for wish in dict.fromkeys(wanted):
            try:
                return Outcome(self._question.check(self._seen, self._value(wish.words)), failures)
            except IllegalError as error:
                why = str(error).rstrip(".")
                failures.append(f"{wish.shown.removeprefix(PICK_OF)} ({why[:1].lower()}{why[1:]})")
        if wanted and (option := self._but_for_a_number(wanted[0].words)):
            return Outcome(self._answer(option), failures, "the nearest thing")
        if len(wanted) < len(wishes):
            return Outcome(self._form.suggested, failures, BY_CAPTAIN)
        return Outcome(None, failures)

    def _value(self, words: Words) -> Value:
        kind = self._form.kind
        if kind == "plot" and (path := path_in(words)):
            return path
        if kind == "plot" and (place := place_in(words)):
            return courses.path_to(self._rules.scene(self._seen), self._form, *place)
        if kind == "amount" and (number := number_in(words)) is not None:
            return number
        if kind == "several" and words == w.NOTHING:
            return []
        barred: list[Option] = []
        for meant in self._meanings(words):
            found = w.fitting(meant, self._options, self._ships)
            if available := [option for option in found if not option.unavailable]:
                return self._answer(self._captains_pick(available))
            barred += found
        raise IllegalError(barred[0].unavailable if barred else self._why_not(words))

    def _meanings(self, words: Words) -> Iterator[Words]:
        """The words themselves, then with each enemy in turn in place of `nearest` or `weakest`."""
        yield words
        if {w.NEAREST, w.WEAKEST}.isdisjoint(words):
            return
        seen, ship = self._seen, self._form.ship
        scene = self._rules.scene(seen)
        enemies = sorted(
            seen.enemies(seen.ships[ship]), key=lambda e: courses.distance(scene, ship, e.id) or 0
        )
        if w.WEAKEST in words:
            hulls = {enemy.id: self._rules.sheet(seen, enemy).gauges[0] for enemy in enemies}
            enemies.sort(key=lambda enemy: hulls[enemy.id].value / max(1, hulls[enemy.id].most))
        rest = tuple(word for word in words if word not in {w.NEAREST, w.WEAKEST, *w.BESIDE_A_RANK})
        yield from ((*rest, *words_of(enemy.name)) for enemy in enemies)

    def _captains_pick(self, options: list[Option]) -> Option:
        """The one most like what the captain would have done, so that naming a target wastes no torpedo."""
        suggested = self._form.suggested
        advised = [
            o
            for o in self._options
            if o.id == suggested or (isinstance(suggested, list) and o.id in suggested)
        ]
        like = {word for option in advised for word in words_of(option.label)}
        return min(
            options, key=lambda o: (o not in advised, o.rare, -len(like.intersection(words_of(o.label))))
        )

    def _answer(self, option: Option) -> Value:
        if self._form.kind == "plot" and option.id.startswith(courses.PURSUIT):
            target = int(option.id.removeprefix(courses.PURSUIT))
            return courses.path_after(self._rules.scene(self._seen), self._form, target)
        if self._form.kind == "amount":
            return int(option.id)
        return [option.id] if self._form.kind == "several" else option.id

    def _but_for_a_number(self, words: Words) -> Option | None:
        """The only option that differs in a quantity alone, such as a dash that a boost has made longer."""
        bare = tuple(word for word in words if not word.isdigit())
        found = [o for o in self._options if bare == tuple(x for x in words_of(o.label) if not x.isdigit())]
        if len(found) != 1 or found[0].unavailable or w.longest_within(words_of(found[0].label), self._ships):
            return None
        return found[0]

    def _why_not(self, words: Words) -> str:
        named = w.longest_within(words, self._ships)
        for ship in self._seen.ships:
            if named and words_of(ship.name) == named and not ship.active:
                return f"it was {ship.status}"
        for option in self._options:
            if option.unavailable and set(words_of(option.label)) - w.FILLERS - w.SHOOTING <= set(words):
                return option.unavailable
        said = set(w.without(named, words)) - w.FILLERS
        for option in self._options:
            # A weapon that can't fire at all is listed once, without its targets.
            if option.unavailable and option.target == NOBODY and said.intersection(words_of(option.label)):
                return option.unavailable
        return self._out_of_reach(named) or f"the choices by then were {self._offered(words)}"

    def _out_of_reach(self, named: Words) -> str:
        """Why a ship is missing from a list of targets, as far as the picture shows."""
        aimed_at = {option.target for option in self._options} - {NOBODY}
        ship = next((each for each in self._seen.in_fight() if named and words_of(each.name) == named), None)
        if ship is None or not aimed_at or ship.id in aimed_at:
            return ""
        apart = courses.distance(self._rules.scene(self._seen), self._form.ship, ship.id)
        return "it wasn't among the targets" + ("" if apart is None else f", being at range {apart}")

    def _offered(self, words: Words) -> str:
        """Those that share words with the order come first."""
        open_ones = [option for option in self._form.options if not option.unavailable]
        open_ones.sort(key=lambda o: (-w.in_common(words, o.label), o.rare))
        labels = [option.label for option in open_ones[:_MOST_OFFERED]]
        return " | ".join(labels + ["…"] * (len(open_ones) > _MOST_OFFERED)) or "none"
