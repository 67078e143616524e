"""The damage that results add to a hit, for odds and captains."""

from collections.abc import Sequence
from itertools import groupby

from starfray.engine import Harm, Moment, total
from starfray.engine.homebrew.results import Cause, subjects
from starfray.engine.homebrew.traits import harms_due
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornState, rules_of
from starfray.rulesets.starborn.models.tables import Spell
from starfray.rulesets.starborn.rules.ship_stats import armor_value

ARMOR = "armor"
Rider = tuple[float, tuple[tuple[str, int], ...]]
"""The chance that it happens, and each lot of its dice with the AV that they meet."""


def armor_against(
    state: StarbornState, ship: StarbornShip, source: StarbornShip, ignores: Sequence[str]
) -> int:
    return 0 if ARMOR in ignores else total(armor_value(state, ship, source))


def riders_on(
    state: StarbornState,
    ship: StarbornShip,
    person: Crew,
    target: StarbornShip,
    spell: Spell | None = None,
    traits: Sequence[str] = (),
    *,
    critical: bool = False,
) -> tuple[Rider, ...]:
    """What a spell's results, and the traits that a hit sets off, deal to the target."""
    moments = (Moment.HIT, Moment.CRITICAL) if critical else (Moment.HIT,)
    harms = [
        (1.0, Harm(each.damage, "", ship, each.ignores))
        for each in (spell.results if spell else ())
        if each.damage and target in subjects(rules_of(state), state, each, Cause("", ship, person, target))
    ]
    harms += harms_due(state, moments, ship, target, person, traits)
    return tuple(
        (
            chance,
            tuple((harm.dice, armor_against(state, target, harm.source, harm.ignores)) for _, harm in lot),
        )
        for (chance, _), lot in groupby(harms, lambda each: (each[0], each[1].cause))
    )
