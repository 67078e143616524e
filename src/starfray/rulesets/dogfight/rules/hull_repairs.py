"""After the battle: patching the hull, and an overhaul in port."""

from starfray.engine import Call, able_crew, step
from starfray.rulesets.dogfight.models.designs import ALL_WORKING, Skill
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightTable, Stat
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.arithmetic import check_dice


def hull_repairs(ship: DogfightShip) -> list[Call]:
    found, holed = [], ship.hull < ship.design.hull
    if holed and (crew := able_crew(ship)):
        mechanic = max(crew, key=lambda person: person.mechanical)
        found.append(Call("patch-hull", f"Patch the hull ({mechanic.name})", PatchHull(ship, mechanic)))
    if holed or ship.offline != ALL_WORKING:
        found.append(Call("overhaul", "Overhaul the ship in port", Overhaul(ship)))
    return found


@step("patch-hull")
def PatchHull(table: DogfightTable, ship: DogfightShip, mechanic: Crew) -> None:
    state, settings = table.state, table.state.settings
    bonus = checks.modifiers(state, ship, mechanic, Skill.MECHANICAL, Stat.WORK)
    against = [("repair", settings.repair_difficulty, Rule.REPAIR)]
    roll = table.roll(check_dice(settings), Rule.HULL_REPAIR, mechanic, bonus, against)
    line = "{ship} gets a patch to hold." if roll.succeeded else "{ship} can't get a patch to hold."
    table.tell(Rule.HULL_REPAIR, line, roll, ship=mechanic)
    if roll.succeeded:
        patch = table.roll(settings.hull_patch, Rule.HULL_REPAIR, mechanic)
        ship.hull = min(ship.design.hull, ship.hull + max(0, patch.total))
        line = "{ship}'s hull is mended[, to {hull}]."
        table.tell(Rule.HULL_REPAIR, line, patch, ship=ship, hull=ship.hull)


@step("overhaul")
def Overhaul(table: DogfightTable, ship: DogfightShip) -> None:
    ship.hull, ship.offline, ship.small_fires, ship.large_fires = ship.design.hull, ALL_WORKING, [], 0
    table.tell(Rule.HULL_REPAIR, "{ship} leaves the yard as good as new.", ship=ship)
