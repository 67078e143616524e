"""After the battle: mending the hull, and what a ship takes with it to the next."""

from starfray.engine.crew import able_crew
from starfray.engine.ruleset import Call
from starfray.engine.state import Step
from starfray.rulesets.dogfight.models.designs import ALL_WORKING, Skill, System
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.state import DogfightShip, DogfightTable, Stat
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.arithmetic import check_dice
from starfray.rulesets.dogfight.rules.systems import set_offline


def hull_repairs(ship: DogfightShip) -> list[Call]:
    found, holed = [], ship.hull < ship.design.hull
    if holed and (crew := able_crew(ship)):
        mechanic = max(crew, key=lambda person: person.mechanical)
        step = Step("patch-hull", ship.id, mechanic.id)
        found.append(Call("patch-hull", f"Patch the hull ({mechanic.name})", step))
    if holed or ship.offline != ALL_WORKING:
        found.append(Call("overhaul", "Overhaul the ship in port", Step("overhaul", ship.id)))
    return found


def patch_hull(table: DogfightTable, step: Step) -> None:
    state, settings = table.state, table.state.settings
    ship = state.ships[step.ship]
    mechanic = ship.crew[step.crew]
    bonus = checks.modifiers(state, ship, mechanic, Skill.MECHANICAL, Stat.WORK)
    against = [("repair", settings.repair_difficulty, Rule.REPAIR)]
    roll = table.roll(check_dice(settings), Rule.HULL_REPAIR, mechanic, bonus, against)
    line = "{ship} gets a patch to hold." if roll.succeeded else "{ship} can't get a patch to hold."
    table.tell(Rule.HULL_REPAIR, line, roll, ship=mechanic)
    if roll.succeeded:
        patch = table.roll(settings.hull_patch, Rule.HULL_REPAIR, mechanic)
        ship.hull = min(ship.design.hull, ship.hull + max(0, patch.total))
        table.tell(
            Rule.HULL_REPAIR, "{ship}'s hull is mended[, to {hull}].", patch, ship=ship, hull=ship.hull
        )


def overhaul(table: DogfightTable, step: Step) -> None:
    ship = table.state.ships[step.ship]
    ship.hull, ship.offline, ship.small_fires, ship.large_fires = ship.design.hull, ALL_WORKING, [], 0
    table.tell(Rule.HULL_REPAIR, "{ship} leaves the yard as good as new.", ship=ship)


def carry_over(ship: DogfightShip, veteran: DogfightShip) -> None:
    """Fires don't last. A refit to a smaller hull never wrecks a ship that was flying."""
    if not (ship.design.on_foot or veteran.design.on_foot):
        ship.hull = max(1, ship.hull - (veteran.design.hull - veteran.hull)) if veteran.hull else 0
    for system in filter(ship.design.has, System):
        set_offline(ship, system, max(ship.offline.of(system), veteran.offline.of(system)))
    ship.medpacs = max(0, ship.medpacs - (veteran.design.medpacs - veteran.medpacs))
    unmatched = list(veteran.weapons)
    for weapon in ship.weapons:
        if old := next((each for each in unmatched if each.design.name == weapon.design.name), None):
            unmatched.remove(old)
            if weapon.ammunition is not None and old.ammunition is not None:
                weapon.ammunition = min(weapon.ammunition, old.ammunition)


def rearm(ship: DogfightShip) -> None:
    ship.medpacs = max(ship.medpacs, ship.design.medpacs)
    for weapon in ship.weapons:
        weapon.ammunition = weapon.design.ammunition
