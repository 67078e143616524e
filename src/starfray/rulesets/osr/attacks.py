"""The attack phase: each person at a weapon picks a shot and takes it."""

from msgspec.structs import replace

from starfray.engine.questions import Option, Pick
from starfray.engine.state import ACTIVE, NOBODY, Step
from starfray.rulesets.osr import interception
from starfray.rulesets.osr.firing import HOLD, fire, parts_of, shot_id, shot_option
from starfray.rulesets.osr.gunnery import MOST_CALLED, Shot, aim, call_fault, distance_between, weapon_fault
from starfray.rulesets.osr.maneuver import sides_in_order
from starfray.rulesets.osr.rule_ids import Rule
from starfray.rulesets.osr.state import Crew, OsrShip, OsrState, OsrTable, Part
from starfray.rulesets.osr.systems import OFFICER
from starfray.rulesets.osr.tactics.personal import has_better_to_do
from starfray.rulesets.osr.tactics.targeting import best_shot
from starfray.rulesets.osr.volleys import direct_guns

_MOST_UNAVAILABLE_TARGETS = 8


def plan_attacks(state: OsrState) -> list[Step]:
    steps = []
    for side in sides_in_order(state):
        for ship in state.ships:
            if ship.side != side or ship.status is not ACTIVE or ship.defensive or ship.clamped_to != NOBODY:
                continue
            for person in ship.crew:
                for weapon in ship.weapons:
                    if weapon.station == person.station and not person.busy:
                        steps.append(Step("attack", ship.id, person.id))
                        break
    return steps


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
    """An option's id is the weapon and target, as `0:2`; `0:2:engines` calls it; `0:m1` is at a missile."""

    out_of_turn: bool

    rule = Rule.ATTACK

    def prompt(self, state: OsrState) -> str:
        return "Choose your shot"

    def options(self, state: OsrState) -> list[Option]:
        ship = state.ships[self.ship]
        gunner = ship.crew[self.crew]
        enemies = sorted(state.enemies(ship), key=lambda enemy: distance_between(state, ship, enemy))
        options, called = [], []
        for index, fault in weapons_of(state, ship, gunner, out_of_turn=self.out_of_turn).items():
            design = ship.weapons[index].design
            if fault:
                options.append(Option(str(index), design.name, unavailable=fault))
                continue
            for nearness, enemy in enumerate(enemies):
                shot = aim(state, ship, gunner, index, enemy)
                option = shot_option(state, shot)
                if not option.unavailable or nearness < _MOST_UNAVAILABLE_TARGETS:
                    options.append(option)
                if not option.unavailable and nearness < MOST_CALLED and not call_fault(ship, design, enemy):
                    called += [shot_option(state, replace(shot, part=part)) for part in parts_of(enemy)]
            options += interception.options(state, ship, gunner, index)
        return [*options, Option(HOLD, "Hold fire"), *called]

    def suggest(self, state: OsrState) -> str:
        ship = state.ships[self.ship]
        gunner = ship.crew[self.crew]
        weapons = weapons_of(state, ship, gunner, out_of_turn=self.out_of_turn)
        ready = [index for index, fault in weapons.items() if not fault]
        if (gunner.powers or ship.intruders) and has_better_to_do(state, ship, gunner):
            return HOLD
        if shot := best_shot(state, ship, gunner, ready):
            return shot_id(shot)
        for index in ready if state.missiles else ():
            for missile, _ in interception.in_sights(state, ship, index):
                return f"{index}:m{missile.id}"
        return HOLD

    def forced(self, state: OsrState) -> bool:
        # With no map, a shot that doesn't bear is still shown, so that range and arc can be put right.
        return not state.mapless and super().forced(state)


def attack(table: OsrTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    gunner = ship.crew[step.crew]
    if gunner.hit_points <= 0:
        return
    if gunner.station == OFFICER:
        direct_guns(table, step)
        return
    choice = table.ask(ChooseShot(ship.id, gunner.id, step.called > 0))
    if choice == HOLD:
        return
    weapon, target, *_ = choice.split(":")
    if not step.called:
        gunner.busy = True
    if target[0] == "m":
        interception.shoot_down(table, ship, gunner, int(weapon), int(target[1:]))
        return
    fire(table, shot_chosen(state, ship, gunner, choice))


def shot_chosen(state: OsrState, ship: OsrShip, gunner: Crew, choice: str) -> Shot:
    weapon, target, *part = choice.split(":")
    shot = aim(state, ship, gunner, int(weapon), state.ships[int(target)])
    if part:
        shot.part = Part(part[0])
    return shot
