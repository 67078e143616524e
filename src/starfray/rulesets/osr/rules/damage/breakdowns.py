"""Breaking a ship's systems, for critical hits and called shots."""

from msgspec import Struct

from starfray.dice import mean
from starfray.engine import Option, Pick, Roll, all_at_station, hurt, ship_of
from starfray.geometry.grids import Arc
from starfray.rulesets.osr.models.choices import OneOf
from starfray.rulesets.osr.models.designs import OFFICER, Station
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Breakdown, Crew, OsrShip, OsrState, OsrTable, Trouble
from starfray.rulesets.osr.rules.damage.hull import is_crippled
from starfray.rulesets.osr.rules.systems import label, working_guns


class Blow(Struct):
    """The hit that a result comes from."""

    by: Crew | None
    ship: OsrShip
    arc: Arc
    damage: int
    routine: bool = False

    def cripples(self, state: OsrState) -> bool:
        return is_crippled(state.settings, self.ship.hit_points, self.ship.design.hp)

    def roll(self, table: OsrTable, dice: str, rule: str) -> Roll:
        return table.roll(dice, rule, self.by, routine=self.routine)


def unrepaired(ship: OsrShip, trouble: Trouble) -> list[Breakdown]:
    """Jury-rigged ones too: a second hit finds a patched system just as damaged."""
    return [each for each in ship.breakdowns if each.trouble is trouble and not each.repaired]


def break_down(
    table: OsrTable, ship: OsrShip, rule: str, breakdown: Breakdown, roll: Roll | None = None
) -> None:
    ship.breakdowns.append(breakdown)
    table.tell(rule, "{ship}: {what}.", roll, ship=ship, what=label(ship, breakdown))


def break_by(table: OsrTable, blow: Blow, rule: str, trouble: Trouble, dice: str) -> None:
    roll = blow.roll(table, dice, rule)
    arc = blow.arc if trouble is Trouble.ARMOR_STRIPPED else None
    break_down(table, blow.ship, rule, Breakdown(trouble, max(0, roll.total), arc), roll)


def worsen(table: OsrTable, ship: OsrShip, rule: str, first: Trouble, second: Trouble) -> None:
    """A system that one hit damages and a second destroys."""
    wreck(table, ship, rule, second if unrepaired(ship, first) or unrepaired(ship, second) else first, first)


def wreck(table: OsrTable, ship: OsrShip, rule: str, trouble: Trouble, lesser: Trouble | None = None) -> None:
    """A result that a ship can have only once. It takes the place of a `lesser` one."""
    if unrepaired(ship, trouble):
        nothing_there(table, ship, rule)
    elif lesser and (damaged := unrepaired(ship, lesser)):
        damaged[0].trouble, damaged[0].rigged_for = trouble, 0
        table.tell(rule, "{ship}: {what}.", ship=ship, what=label(ship, damaged[0]))
    else:
        break_down(table, ship, rule, Breakdown(trouble))


def drop_shield_arc(table: OsrTable, blow: Blow, rule: str) -> None:
    ship = blow.ship
    for each in unrepaired(ship, Trouble.SHIELD_ARC_DOWN):
        if each.arc is blow.arc:
            each.rigged_for = 0
            table.tell(rule, "{ship}: {what}.", ship=ship, what=label(ship, each))
            return
    break_down(table, ship, rule, Breakdown(Trouble.SHIELD_ARC_DOWN, arc=blow.arc))


def damage_hyperdrive(table: OsrTable, blow: Blow, rule: str) -> None:
    if blow.ship.design.hyperdrive:
        break_by(table, blow, rule, Trouble.HYPERDRIVE_DAMAGED, table.state.settings.hyperdrive_damaged)
    else:
        nothing_there(table, blow.ship, rule)


def knock_out_hyperdrive(table: OsrTable, ship: OsrShip, rule: str) -> None:
    if ship.design.hyperdrive and not unrepaired(ship, Trouble.HYPERDRIVE_OUT):
        wreck(table, ship, rule, Trouble.HYPERDRIVE_OUT)
    elif ship.design.backup:
        wreck(table, ship, rule, Trouble.BACKUP_OUT)
    else:
        nothing_there(table, ship, rule)


class ChooseEmplacement(Pick[OsrState, OneOf], frozen=True):
    """Which weapon a called shot was aimed at."""

    target: int
    weapons: tuple[int, ...]

    rule = Rule.CALLED_SHOT

    def prompt(self, state: OsrState) -> str:
        return f"Which weapon of {state.ships[self.target].name} did you aim at?"

    def options(self, state: OsrState) -> list[Option]:
        mounted = state.ships[self.target].weapons
        first_alike = {mounted[index].design: index for index in reversed(self.weapons)}
        return [
            Option(OneOf(index).id, mounted[index].design.name, mounted[index].design.arc)
            for index in sorted(first_alike.values())
        ]

    def suggest(self, state: OsrState) -> OneOf:
        mounted = state.ships[self.target].weapons
        return OneOf(max(self.weapons, key=lambda index: mean(mounted[index].design.damage)))


def damage_gun(table: OsrTable, blow: Blow, rule: str) -> None:
    ship = blow.ship
    if guns := [index for index in range(len(ship.weapons)) for _ in range(working_guns(ship, index))]:
        break_down(table, ship, rule, Breakdown(Trouble.GUN_DAMAGED, weapon=_one_of(table, blow, rule, guns)))
    else:
        nothing_there(table, ship, rule)


def destroy_weapon(table: OsrTable, blow: Blow, rule: str) -> None:
    ship = blow.ship
    destroyed = {each.weapon for each in unrepaired(ship, Trouble.WEAPON_DESTROYED)}
    emplacements = [index for index in range(len(ship.weapons)) if index not in destroyed]
    if not emplacements:
        nothing_there(table, ship, rule)
        return
    index = _one_of(table, blow, rule, emplacements)
    break_down(table, ship, rule, Breakdown(Trouble.WEAPON_DESTROYED, weapon=index))
    gunners, damage = _gunners_at(ship, index), blow.damage * table.state.settings.gunners_share // 100
    for gunner in gunners:
        hurt(table, gunner, damage, rule)
    if damage and not gunners and ship.weapons[index].station is OFFICER:
        down = damage >= table.state.settings.generic_crew.hit_points
        line = "The crew of that weapon are hurt[ for {damage}]" + (" and go down." if down else ".")
        table.tell(rule, line, ship=ship, damage=damage)


def _gunners_at(ship: OsrShip, index: int) -> list[Crew]:
    """House: a pilot or gunnery officer fires a weapon from elsewhere, and so isn't among them.

    Gunners share out the weapons that they fire. If the officer directs them all, each serves one, in order.
    """
    station = ship.weapons[index].station
    alike = [each for each, weapon in enumerate(ship.weapons) if weapon.station is station]
    if station is Station.GUNNER:
        gunners = all_at_station(ship, station)
        posts = min(len(alike), len(gunners))
    elif station is OFFICER and not any(weapon.station is Station.GUNNER for weapon in ship.weapons):
        gunners, posts = [person for person in ship.crew if person.station == Station.GUNNER], len(alike)
    else:
        return []
    return gunners[alike.index(index) % posts :: posts] if gunners else []


def nothing_there(table: OsrTable, ship: OsrShip, rule: str) -> None:
    table.tell(rule, "It finds nothing more to break aboard {ship}.", ship=ship)


def _one_of(table: OsrTable, blow: Blow, rule: str, weapons: list[int]) -> int:
    if len(set(weapons)) == 1:
        return weapons[0]
    if rule == Rule.CALLED_SHOT and blow.by:
        question = ChooseEmplacement(ship_of(blow.by.post), blow.by.id, blow.ship.id, tuple(weapons))
        return table.ask(question).index
    roll = table.roll(f"1d{len(weapons)}", rule, routine=True)
    table.tell(rule, "It strikes a weapon.", roll)
    return weapons[(roll.total - 1) % len(weapons)]
