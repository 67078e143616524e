"""The attack phase: each person at a weapon picks a shot and takes it."""

from starfray.engine.events import Cue
from starfray.engine.questions import Option, Pick
from starfray.engine.state import Step
from starfray.rulesets.osr import missiles
from starfray.rulesets.osr.gunnery import (
    MISSILE,
    Shot,
    aim,
    aiming_fault,
    arcs_holding,
    armor_class,
    distance_between,
    hit_chance,
    to_hit,
    weapon_fault,
)
from starfray.rulesets.osr.hits import land_hit, roll_to_hit
from starfray.rulesets.osr.maneuver import sides_in_order
from starfray.rulesets.osr.rule_ids import Rule
from starfray.rulesets.osr.state import Crew, OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.systems import damage_dice
from starfray.rulesets.osr.tactics.targeting import best_shot

HOLD = "hold"
_MOST_UNAVAILABLE_TARGETS = 8


def plan_attacks(state: OsrState) -> list[Step]:
    ships = state.in_fight()
    return [
        Step("attack", ship.id, person.id)
        for side in sides_in_order(state)
        for ship in ships
        if ship.side == side and not ship.defensive
        for person in ship.crew
        if not person.busy and any(weapon.station == person.station for weapon in ship.weapons)
    ]


def weapons_of(state: OsrState, ship: OsrShip, gunner: Crew, *, out_of_turn: bool) -> dict[int, str]:
    """The weapons at a person's station, each with the reason that it can't fire, if any.

    Of several alike that are ready, only the first is listed.
    """
    weapons: dict[int, str] = {}
    ready = []
    for index, weapon in enumerate(ship.weapons):
        if weapon.station == gunner.station:
            fault = weapon_fault(state, ship, index, out_of_turn=out_of_turn)
            if fault or weapon.design not in ready:
                weapons[index] = fault
            if not fault:
                ready.append(weapon.design)
    return weapons


class ChooseShot(Pick[OsrState], frozen=True):
    """An option's id is the weapon and the target, as `0:2`."""

    out_of_turn: bool

    rule = Rule.ATTACK

    def prompt(self, state: OsrState) -> str:
        return "Choose your shot"

    def options(self, state: OsrState) -> list[Option]:
        ship = state.ships[self.ship]
        gunner = ship.crew[self.crew]
        enemies = sorted(state.enemies(ship), key=lambda enemy: distance_between(state, ship, enemy))
        options = []
        for index, fault in weapons_of(state, ship, gunner, out_of_turn=self.out_of_turn).items():
            if fault:
                options.append(Option(str(index), ship.weapons[index].design.name, unavailable=fault))
                continue
            shots = (_option(state, aim(state, ship, gunner, index, enemy)) for enemy in enemies)
            options += [s for n, s in enumerate(shots) if not s.unavailable or n < _MOST_UNAVAILABLE_TARGETS]
        return [*options, Option(HOLD, "Hold fire")]

    def suggest(self, state: OsrState) -> str:
        ship = state.ships[self.ship]
        gunner = ship.crew[self.crew]
        weapons = weapons_of(state, ship, gunner, out_of_turn=self.out_of_turn)
        shot = best_shot(state, ship, gunner, [index for index, fault in weapons.items() if not fault])
        return f"{shot.weapon}:{shot.target.id}" if shot else HOLD

    def forced(self, state: OsrState) -> bool:
        # With no map, a shot that doesn't bear is still shown, so that range and arc can be put right.
        return not state.mapless and super().forced(state)


def _option(state: OsrState, shot: Shot) -> Option:
    ship, target = shot.ship, shot.target
    weapon = ship.weapons[shot.weapon]
    id, label = f"{shot.weapon}:{target.id}", f"{weapon.design.name} at {target.name}"
    if fault := aiming_fault(state, weapon.design, shot.distance, arcs_holding(state, ship, target)):
        return Option(id, label, unavailable=fault, target=target.id)
    modifiers, against = to_hit(state, shot), armor_class(state, target, shot.struck)
    detail = f"{damage_dice(ship, shot.weapon)}, range {shot.distance}"
    if weapon.design.kind is MISSILE:
        detail += f", each pass; {weapon.ammunition} left" if weapon.ammunition else ", each pass"
    return Option(id, label, detail, "", hit_chance(state, modifiers, against), modifiers, against, target.id)


def attack(table: OsrTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    gunner = ship.crew[step.crew]
    if not gunner.able:
        return
    choice = table.ask(ChooseShot(ship.id, gunner.id, bool(step.called)))
    if choice == HOLD:
        return
    index, target = map(int, choice.split(":"))
    shot = aim(state, ship, gunner, index, state.ships[target])
    weapon = ship.weapons[index]
    ship.hidden = False
    if not step.called:
        weapon.fired_in = state.round
    if weapon.ammunition:
        weapon.ammunition -= 1
    if weapon.design.kind is MISSILE:
        missiles.launch(table, shot)
    else:
        fire(table, shot)


def fire(table: OsrTable, shot: Shot) -> None:
    roll = roll_to_hit(table, shot, Rule.ATTACK)
    table.tell(
        Rule.ATTACK,
        "{who} fires the {weapon} at {target}, and hits."
        if roll.succeeded
        else "{who} fires the {weapon} at {target}, and misses.",
        roll,
        who=shot.gunner if shot.gunner.named else shot.ship,
        weapon=shot.ship.weapons[shot.weapon].design.name,
        cue=Cue.HIT if roll.succeeded else Cue.MISS,
    )
    if roll.succeeded:
        land_hit(table, shot, roll)
