"""Traits whose results happen at a moment. Rules report moments through `Table.happened`."""

from collections.abc import Iterator

from starfray.engine.homebrew.circumstances import traits_of, unmet
from starfray.engine.homebrew.models import Moment, Trait
from starfray.engine.homebrew.results import MID_ROUND, Cause, carry_out
from starfray.engine.reference import Common
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.state import AnyState, Step, Usage
from starfray.engine.steps import step
from starfray.engine.table import AnyTable, Happening


def traits_due(rules: AnyRuleSet, state: AnyState, happening: Happening) -> Iterator[Trait]:
    """The traits that a moment sets off. Whatever befalls a ship, it befalls everyone aboard who is able."""
    ship, moment = happening.ship, happening.moment
    shared = moment in (Moment.ROUND, Moment.BEING_HIT, Moment.DESTROYED)
    names = [name for person in ship.crew if person.able for name in person.traits] if shared else []
    for trait in traits_of(state, ship, happening.person, (*happening.weapon, *names)):
        spent = trait.uses and ship.used.get(f"trait:{trait.name}", Usage()).times >= trait.uses
        if trait.on is moment and not spent and not unmet(rules, state, trait.when, ship, happening.target):
            yield trait


def fire_traits(table: AnyTable) -> None:
    """At the end of a step. A trait fires at most once for a ship in a step, so every chain stops."""
    state, fired = table.state, set()
    while table.happenings:
        happening = table.happenings.pop(0)
        ship = happening.ship
        for trait in list(traits_due(table.rules, state, happening)):
            if (ship.id, trait.name) in fired or (happening.moment is Moment.ROUND and not ship.active):
                continue
            fired.add((ship.id, trait.name))
            if (
                trait.chance < 100
                and table.roll("1d100", Common.HOMEBREW_TABLE, ship, quiet=True).total > trait.chance
            ):
                continue
            key = f"trait:{trait.name}"
            ship.used[key] = Usage(ship.used.get(key, Usage()).times + 1, state.round)
            timed_by = "" if happening.moment is Moment.ROUND else MID_ROUND
            carry_out(
                table, trait.results, Cause(trait.name, ship, happening.person, happening.target, timed_by)
            )


def plan_round(state: AnyState) -> list[Step]:
    due = state.homebrew and any(trait.on is Moment.ROUND for trait in state.homebrew.traits.values())
    return [BeginRound()] if due else []


@step("begin-round")
def BeginRound(table: AnyTable) -> None:
    for ship in table.state.in_fight():
        table.happened(Moment.ROUND, ship)
