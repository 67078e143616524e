"""One shot from any kind of weapon: how it is offered, and taking it."""

from starfray.engine import Cue, Option
from starfray.rulesets.osr.models.choices import Fire
from starfray.rulesets.osr.models.designs import ION, MISSILE, POINT_DEFENSE, TRACTOR
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import OsrShip, OsrState, OsrTable, Part
from starfray.rulesets.osr.rules.attacks import missiles, tractors
from starfray.rulesets.osr.rules.attacks.gunnery import (
    Shot,
    armor_class,
    damage_text,
    hit_chance,
    most_at_one_target,
    part_name,
    tally_key,
    target_fault,
    to_hit,
)
from starfray.rulesets.osr.rules.attacks.hits import land_hit, roll_to_hit
from starfray.rulesets.osr.rules.range_and_arcs import aiming_fault, arcs_holding
from starfray.rulesets.osr.rules.systems import expend

_CITED = {POINT_DEFENSE: Rule.POINT_DEFENSE, TRACTOR: Rule.TRACTOR}


def parts_of(target: OsrShip) -> list[Part]:
    return [part for part in Part if part is not Part.WEAPON or target.weapons]


def shot_fault(state: OsrState, shot: Shot) -> str:
    ship, target = shot.ship, shot.target
    design, arcs = ship.weapons[shot.weapon].design, arcs_holding(state, ship, target)
    return aiming_fault(state, design, shot.distance, arcs) or target_fault(state, ship, shot.weapon, target)


def shot_option(state: OsrState, shot: Shot) -> Option:
    target, weapon = shot.target, shot.ship.weapons[shot.weapon]
    mark = f"the {part_name(shot.part, target)} of {target.name}" if shot.part else target.name
    id = Fire(shot.weapon, target.id, shot.part).id
    label, kind = f"{weapon.design.name} at {mark}", weapon.design.kind
    if fault := shot_fault(state, shot):
        return Option(id, label, unavailable=fault, target=target.id)
    modifiers, against = to_hit(state, shot), armor_class(state, target, shot.struck, shot.ship)
    dice = damage_text(state, shot.ship, shot.gunner, shot.weapon, target)
    effect = "holds it" if kind is TRACTOR else dice + " ion" * (kind is ION)
    detail = f"{effect}, range {shot.distance}" + ", each pass" * (kind is MISSILE)
    if weapon.ammunition:
        detail += f"; {weapon.ammunition} left"
    chance = hit_chance(state, modifiers, against)
    return Option(id, label, detail, "", chance, modifiers, against, target.id, rare=bool(shot.part))


def fire(table: OsrTable, shot: Shot) -> None:
    ship = shot.ship
    design = ship.weapons[shot.weapon].design
    expend(table, ship, shot.weapon)
    if ship.capital:
        _count_against_limit(table, shot)
    if design.kind is MISSILE:
        missiles.launch(table, shot)
        return
    rule = _CITED.get(design.kind, Rule.ATTACK)
    roll = roll_to_hit(table, shot, rule)
    if table.listening:
        mark = "the {part} of {target}" if shot.part else "{target}"
        line = "{who} fires the {weapon} at " + mark + (", and hits." if roll.succeeded else ", and misses.")
        who = shot.gunner if shot.gunner.named and not shot.routine else ship
        part, cue = shot.part and part_name(shot.part, shot.target), Cue.HIT if roll.succeeded else Cue.MISS
        table.tell(rule, line, roll, who=who, weapon=design.name, part=part, cue=cue)
    if roll.succeeded and design.kind is TRACTOR:
        tractors.lock_on(table, shot)
    elif roll.succeeded:
        land_hit(table, shot, roll)


def _count_against_limit(table: OsrTable, shot: Shot) -> None:
    state, ship, target = table.state, shot.ship, shot.target
    design, key = ship.weapons[shot.weapon].design, tally_key(state, ship, shot.weapon, target)
    most = most_at_one_target(state, ship, design, target)
    if most < design.count and not table.step.called:
        if not ship.trained:
            line = "Only some of the heavy guns of {ship} can track anything as small as {target}."
            table.tell(Rule.CAPITAL_FIRE, line, ship=ship, target=target)
        ship.trained[key] = ship.trained.get(key, 0) + 1
