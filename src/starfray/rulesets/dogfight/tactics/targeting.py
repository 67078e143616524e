"""What a pilot or gunner does with their turn."""

from starfray.dice import mean
from starfray.engine import all_at_station, at_station, is_prize, roughly, total
from starfray.rulesets.dogfight.models.choices import Action, Fire, LineUp, Turn
from starfray.rulesets.dogfight.models.designs import Field
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightState, Stat, Weapon
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.bearings import bearing, distance, watched
from starfray.rulesets.dogfight.rules.gunnery import Shot, added_to, can_line_up, dice_of, to_hit, weapons_of
from starfray.rulesets.dogfight.rules.lining_up import chance_to_line_up, fields_to_line_up, line_up_on
from starfray.rulesets.dogfight.rules.systems import (
    GUNNER,
    PASSENGER,
    PILOT,
    at_the_controls,
    can_jump,
    is_modified,
    may_leave_station,
)
from starfray.rulesets.dogfight.tactics.flying import wants_to_flee

PRIZE = 4
_POOR_CHANCE = 0.3


def worth(state: DogfightState, ship: DogfightShip, target: DogfightShip, damage: float) -> float:
    """The share of what is left of the target that one hit takes, judged by eye."""
    if target.design.on_foot:
        share = 1 / max(1, sum(person.able for person in target.crew))
    else:
        through = max(damage / 10, damage - target.design.shields / 3)
        share = min(1.0, through / max(1, roughly(target.hull, target.design.hull)))
    return share * PRIZE if state.objectives and is_prize(state, ship.side, target) else share


def is_wasteful(weapon: Weapon, target: DogfightShip, chance: float) -> bool:
    """A torpedo is better kept than thrown at a long chance or a small mark."""
    return weapon.ammunition is not None and (
        chance < _POOR_CHANCE or mean(weapon.design.damage) > 2 * target.design.hull
    )


class Guns:
    """The weapons that one person has ready, and how well they shoot."""

    def __init__(self, state: DogfightState, ship: DogfightShip, person: Crew, out_of_turn: bool) -> None:
        self._state, self._ship, self._person = state, ship, person
        weapons = weapons_of(state, ship, person, out_of_turn=out_of_turn)
        self._ready = [index for index, fault in weapons.items() if not fault]
        self._bonus: int | None = None
        self._varies = is_modified(state, ship)
        """Only homebrew and rulings give one shot of theirs a bonus that another lacks."""

    def best_shot(
        self, enemies: list[DogfightShip], lined_up: Field | None = None, penalty: int = 0
    ) -> tuple[Fire | None, float]:
        """The shot, and its worth. With `lined_up`, as if the enemies lay in that field."""
        state, ship = self._state, self._ship
        best, most = None, 0.0
        for enemy in enemies if self._ready else ():
            field, chance = lined_up or bearing(state, ship, enemy), None
            for index in self._ready:
                weapon = ship.weapons[index]
                if field in weapon.fields and distance(state, ship, enemy) <= weapon.design.reach:
                    damage = mean(weapon.design.damage)
                    if self._bonus is None or self._varies:
                        shot = Shot(ship, self._person, weapon.design, enemy)
                        self._bonus, chance = total(to_hit(state, shot)), None
                        if self._varies:
                            damage = mean(dice_of(state, shot)) + total(added_to(state, shot, Stat.DAMAGE))
                    if chance is None:
                        chance = checks.evasion(state, enemy, ship).chance(state, self._bonus + penalty)
                    value = chance * worth(state, ship, enemy, damage)
                    if is_wasteful(weapon, enemy, chance):
                        value /= 4
                    if value > most:
                        best, most = Fire(index, enemy.id), value
        return best, most


def best_action(
    state: DogfightState, ship: DogfightShip, person: Crew, *, out_of_turn: bool, ordered: bool
) -> Turn:
    running = at_the_controls(ship) is person and wants_to_flee(state, ship)
    if running:
        if can_jump(ship) and (ship.jump_progress < state.settings.jump_checks or not ship.fleeing):
            return Action.JUMP
        if state.on_track and not ship.fleeing and not ordered:
            return Action.FLEE
    enemies, guns = watched(state, ship), Guns(state, ship, person, out_of_turn)
    shot, _ = guns.best_shot(enemies)
    if not out_of_turn and _is_needed_below(state, ship, person, has_a_shot=shot is not None):
        return Action.HOLD
    if shot is None and not running and can_line_up(state, ship, person):
        return _best_line_up(state, ship, person, guns, enemies, out_of_turn) or Action.HOLD
    return shot or Action.HOLD


def _best_line_up(
    state: DogfightState,
    ship: DogfightShip,
    pilot: Crew,
    own: Guns,
    enemies: list[DogfightShip],
    called: bool,
) -> LineUp | None:
    """For a pilot with no shot: the turn that gains the ship's guns the most, once they have paid for it."""
    penalty = state.settings.line_up_modifier
    hands, cost = [(own, 0.0)], 0.0
    for gunner in all_at_station(ship, GUNNER):
        guns = Guns(state, ship, gunner, out_of_turn=called)
        _, hampered = guns.best_shot(enemies, penalty=penalty)
        hands.append((guns, hampered))
        cost += guns.best_shot(enemies)[1] - hampered
    best, most = None, cost
    for enemy in enemies:
        for field in fields_to_line_up(state, ship, enemy):
            gain = sum(max(0, guns.best_shot([enemy], field, penalty)[1] - anyway) for guns, anyway in hands)
            if gain and (gain := gain * chance_to_line_up(state, ship, pilot, enemy)) > most:
                best, most = line_up_on(enemy, field), gain
    return best


def _is_needed_below(state: DogfightState, ship: DogfightShip, person: Crew, *, has_a_shot: bool) -> bool:
    """Only the last at a station downs tools, and only if there is no passenger to do the work."""
    offline = ship.offline
    dire = (
        offline.guidance
        or (offline.hyperdrive and wants_to_flee(state, ship))
        or (ship.large_fires and not state.on_track)
    )
    nagging = not has_a_shot and (ship.small_fires or (offline.shields and not state.on_track))
    choking = state.on_track and ship.large_fires and ship.design.rebreathers and not person.rebreather
    if choking:
        return True
    unflown = not ship.design.on_foot and person.station != PILOT and at_station(ship, PILOT) is None
    if not (dire or nagging or unflown) or at_station(ship, PASSENGER) or not may_leave_station(ship, person):
        return False
    return person is all_at_station(ship, person.station)[-1]
