"""What is added to each kind of check. Previews, rolls and captains all use these."""

from msgspec import Struct

from starfray.engine import Modifier, able_crew, effects_on, total
from starfray.rulesets.dogfight.models.designs import Skill
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightState, Stat
from starfray.rulesets.dogfight.rules.arithmetic import chance_to_beat, chance_to_meet
from starfray.rulesets.dogfight.rules.systems import at_the_controls, is_large, shields_work

SKILL_NAMES = {
    Skill.PILOT: "Pilot",
    Skill.MECHANICAL: "Mechanical Tech",
    Skill.ELECTRONIC: "Electronic Tech",
    Skill.FIRST_AID: "First Aid",
    Skill.SHOOTING: "Shooting",
    Skill.DODGE: "Dodge",
}


def modifiers(
    state: DogfightState, ship: DogfightShip, person: Crew, skill: Skill, stat: str
) -> list[Modifier]:
    found: list[Modifier] = [(SKILL_NAMES[skill], getattr(person, skill), Rule.CHECK)]
    if ship.large_fires and not person.rebreather:
        found.append(("smoke", state.settings.smoke, Rule.LARGE_FIRE))
    if ship.offline.guidance and skill is Skill.PILOT:
        found.append(("guidance hit", state.settings.guidance_modifier, Rule.GUIDANCE_HIT))
    if ship.offline.reactor:
        found.append(("no air or gravity", state.settings.without_life_support, Rule.REACTOR_OFFLINE))
    if ship.effects:
        found += effects_on(ship, Stat.CHECKS, crew=person.id)
        if stat != Stat.CHECKS:
            found += effects_on(ship, stat, crew=person.id)
    return found


def flying(state: DogfightState, ship: DogfightShip, pilot: Crew, stat: str = Stat.FLYING) -> list[Modifier]:
    """A Pilot check in which the ship's handling counts."""
    return [*modifiers(state, ship, pilot, Skill.PILOT, stat), ("handling", ship.design.handling, Rule.CHECK)]


class Check(Struct, frozen=True):
    """A check against a fixed difficulty."""

    rule: str
    modifiers: list[Modifier]
    against: list[Modifier]

    def chance(self, state: DogfightState) -> float:
        return chance_to_meet(state.settings, total(self.modifiers), total(self.against))


class Opposition(Struct, frozen=True):
    """What a check is up against: someone's roll with these modifiers, or else their sum as a difficulty."""

    roller: Crew | None
    modifiers: list[Modifier]

    def chance(self, state: DogfightState, bonus: int) -> float:
        chance = chance_to_beat if self.roller else chance_to_meet
        return chance(state.settings, bonus, total(self.modifiers))

    def preview(self, state: DogfightState, rule: str) -> list[Modifier]:
        if self.roller:
            return [("to beat an average roll", state.settings.check_die // 2 + 1, rule), *self.modifiers]
        return self.modifiers


def evasion(state: DogfightState, target: DogfightShip, victim: Crew | None = None) -> Opposition:
    """What an attack must beat. Of people on foot, the first standing is shot at unless one is picked."""
    if target.design.on_foot and (people := [victim] if victim else able_crew(target)):
        return Opposition(people[0], modifiers(state, target, people[0], Skill.DODGE, Stat.DODGE))
    if is_large(state, target):
        return Opposition(None, [("large target", state.settings.easy_target, Rule.LARGE_TARGET)])
    return _outflying(state, target, Stat.DODGE)


def shielding(state: DogfightState, target: DogfightShip) -> Opposition:
    """The shield roll after a hit. With no roller, none is made."""
    pilot = at_the_controls(target)
    if pilot is None or not shields_work(target) or not target.uses_shields:
        return Opposition(None, [])
    return Opposition(pilot, modifiers(state, target, pilot, Skill.PILOT, Stat.SHIELDS))


def shaking_off(state: DogfightState, target: DogfightShip) -> Opposition:
    """What lining up must beat. The source has even a large ship's pilot oppose it."""
    return _outflying(state, target, Stat.FLYING)


def _outflying(state: DogfightState, target: DogfightShip, stat: str) -> Opposition:
    if pilot := at_the_controls(target):
        return Opposition(pilot, flying(state, target, pilot, stat))
    if target.offline.reactor:
        return Opposition(None, [("drifting", state.settings.easy_target, Rule.REACTOR_OFFLINE)])
    return Opposition(None, [("no pilot", state.settings.easy_target, Rule.DODGE)])
