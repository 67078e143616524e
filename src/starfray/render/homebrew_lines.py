"""Homebrew as sheets and the reference list it."""

from collections.abc import Iterator

from msgspec import Struct

from starfray.engine.homebrew.actions import uses_left
from starfray.engine.homebrew.catalogue import KEYS, Thing, is_general, named_in
from starfray.engine.homebrew.models import Action, Homebrew, Trait
from starfray.engine.homebrew.results import Cause
from starfray.engine.homebrew.summaries import summary
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.state import AnyShip, AnyState, Person, Usage


class HomebrewLine(Struct, frozen=True):
    name: str
    kind: str
    """action, trait or table."""
    summary: str
    description: str = ""
    everyone: bool = False
    holder: str = ""
    """On a sheet, the person whose own it is."""
    uses_left: int | None = None


def reference_lines(rules: AnyRuleSet, homebrew: Homebrew | None, *, secrets: bool) -> list[HomebrewLine]:
    """Without `secrets`, only what every ship has and that names no ship or side."""
    things = (each for key in KEYS.values() if homebrew for each in getattr(homebrew, key).values())
    return [
        _line(rules, each)
        for each in things
        if secrets or (getattr(each, "everyone", False) and is_general(rules, each))
    ]


def sheet_lines(rules: AnyRuleSet, state: AnyState, ship: AnyShip) -> list[HomebrewLine]:
    """What it, its weapons and its people have. What every ship has is listed once a use of it is spent."""
    lines = []
    for thing, person in _held(state, ship):
        if isinstance(thing, Action):
            left = uses_left(thing, Cause(thing.name, ship, person))
        else:
            left = thing.uses and thing.uses - ship.used.get(f"trait:{thing.name}", Usage()).times
        if not thing.everyone or (left != thing.uses and is_general(rules, thing)):
            lines.append(_line(rules, thing, person.name if person else "", left))
    return lines


def _held(state: AnyState, ship: AnyShip) -> Iterator[tuple[Action | Trait, Person | None]]:
    if not state.homebrew:
        return
    given = (name for name, last in ship.given.items() if last >= state.round)
    traits = {*ship.traits, *given, *(name for kind, name in named_in(ship.design) if KEYS[kind] == "traits")}
    for key, own in (("actions", ship.actions), ("traits", traits)):
        for name, thing in getattr(state.homebrew, key).items():
            if thing.everyone or name in own:
                yield thing, None
            yield from ((thing, person) for person in ship.crew if name in getattr(person, key))


def _line(rules: AnyRuleSet, thing: Thing, holder: str = "", left: int | None = None) -> HomebrewLine:
    if isinstance(thing, Action | Trait):
        kind = "action" if isinstance(thing, Action) else "trait"
        return HomebrewLine(
            thing.name, kind, summary(rules, thing), thing.description, thing.everyone, holder, left
        )
    return HomebrewLine(thing.name, "table", summary(rules, thing))
