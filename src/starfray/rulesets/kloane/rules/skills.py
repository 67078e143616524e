"""Levels, skill rolls and saving throws."""

from enum import StrEnum

from starfray.engine import (
    D20,
    NOBODY,
    Modifier,
    Modifiers,
    Option,
    Roll,
    able_crew,
    as_value,
    d20_chance,
    modifiers_to,
    ship_of,
    total,
)
from starfray.rulesets.kloane.models.choices import Action
from starfray.rulesets.kloane.models.designs import Quality, Station
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.settings import KloaneSettings
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, KloaneTable, Stat


class Attribute(StrEnum):
    PHY = "PHY"
    PRE = "PRE"


def crew_level(settings: KloaneSettings, ship_class: int, quality: Quality) -> int:
    above_class: int = getattr(settings.quality_levels, quality)
    return max(1, ship_class + above_class)


def hit_points_at(settings: KloaneSettings, level: int) -> int:
    return settings.base_hit_points + settings.hit_points_per_level * level


def level_of(state: KloaneState, ship: KloaneShip, person: Crew | None) -> int:
    return (person and person.level) or crew_level(state.settings, ship.design.ship_class, ship.quality)


def skill_target(state: KloaneState, ship: KloaneShip, person: Crew | None, skill: Stat) -> list[Modifier]:
    """The roll that a person needs; with nobody, that of a hand as good as the ship's crew."""
    if person and skill in person.targets:
        return [(skill.title(), person.targets[skill], Rule.SKILL)]
    return [
        (skill.title(), state.settings.skill_target, Rule.SKILL),
        ("level", -level_of(state, ship, person), Rule.CREW_QUALITY),
    ]


def use_skill(
    table: KloaneTable, rule: str, ship: KloaneShip, person: Crew | None, skill: Stat, extra: Modifiers = ()
) -> Roll:
    state = table.state
    modifiers = (
        [*modifiers_to(state, ship, skill, person), *extra] if ship.effects or state.homebrew else extra
    )
    return table.roll(D20, rule, person or ship, modifiers, skill_target(state, ship, person, skill))


def skill_option(
    state: KloaneState,
    person: Crew,
    skill: Stat,
    action: Action,
    label: str,
    detail: str = "",
    *,
    unavailable: str = "",
    target: int = NOBODY,
    rare: bool = False,
) -> Option:
    """An option that `use_skill` will roll for, with its odds."""
    id = as_value(action)
    if unavailable:
        return Option(id, label, unavailable=unavailable, target=target, rare=rare)
    ship = state.ships[ship_of(person.post)]
    modifiers, against = modifiers_to(state, ship, skill, person), skill_target(state, ship, person, skill)
    chance = d20_chance(total(modifiers), total(against))
    return Option(id, label, detail, "", chance, modifiers, against, target, rare)


def best_mechanic(state: KloaneState, ship: KloaneShip) -> Crew | None:
    """Between equals, the engineer."""

    def rank(person: Crew) -> tuple[int, bool]:
        return total(skill_target(state, ship, person, Stat.MECHANICS)), person.station != Station.ENGINEER

    return min(able_crew(ship), key=rank, default=None)


def saving_throw(
    state: KloaneState, ship: KloaneShip, person: Crew | None, attribute: Attribute
) -> tuple[list[Modifier], list[Modifier]]:
    """What is added to the d20, and what it must meet."""
    own = (person.phy if attribute is Attribute.PHY else person.pre) if person else 0
    modifiers = [(attribute.value, own, Rule.SAVE), *modifiers_to(state, ship, Stat.SAVE, person)]
    against = [
        ("save", state.settings.save_target, Rule.SAVE),
        ("level", -level_of(state, ship, person), Rule.CREW_QUALITY),
    ]
    return modifiers, against


def save(table: KloaneTable, person: Crew, attribute: Attribute) -> Roll:
    ship = table.state.ships[ship_of(person.post)]
    return table.roll(D20, Rule.SAVE, person, *saving_throw(table.state, ship, person, attribute))
