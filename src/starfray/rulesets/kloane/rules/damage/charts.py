"""The source's three charts, and the rolls on them."""

from enum import StrEnum

from starfray.engine import Modifier, Roll, bands, effects_on, look_up, rows
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, KloaneTable, Stat

D8 = "1d8"
BLAST_DICE = "1d6"
INJURY_DICE = "2d6"


class Critical(StrEnum):
    EXPLOSION = Rule.EXPLOSION
    SYSTEM = Rule.SYSTEM_DAMAGE
    SHAKEN = Rule.SHAKEN
    DEAD_IN_THE_WATER = Rule.DEAD_IN_THE_WATER


class System(StrEnum):
    COMPUTER = Rule.COMPUTER_DESTROYED
    ENGINE = Rule.ENGINE_SHUTDOWN
    HELM = Rule.HELM_FROZEN
    JUMP_DRIVE = Rule.JUMP_DRIVE_DAMAGED
    LAUNCH_TUBES = Rule.LAUNCH_TUBES_WRECKED
    CREW = Rule.CREW_INJURY
    WEAPONS = Rule.WEAPONS_OFFLINE


CRITICAL_CHART = bands((2, Critical.EXPLOSION), (6, Critical.SYSTEM), (8, Critical.SHAKEN))
DISABLING_CHART = bands((2, Critical.EXPLOSION), (8, Critical.DEAD_IN_THE_WATER))
SYSTEM_NAMES = {
    System.COMPUTER: "computer destroyed",
    System.ENGINE: "engine shut down",
    System.HELM: "helm frozen",
    System.JUMP_DRIVE: "jump drive damaged",
    System.LAUNCH_TUBES: "launch tubes wrecked",
    System.CREW: "severe crew injury",
    System.WEAPONS: "weapons off-line",
}
"""In the order of the chart, by which stored battles number them too."""
SYSTEM_CHART = rows(*SYSTEM_NAMES)
SEVERAL_SYSTEMS = 8

_CRITICAL_LINES = {
    Critical.EXPLOSION: "A critical hit on {ship} reaches the reactor.",
    Critical.SYSTEM: "A critical hit on {ship} tears into its systems.",
    Critical.SHAKEN: "A critical hit leaves {ship} shaken, but still flying.",
}


def critical_modifiers(state: KloaneState, ship: KloaneShip) -> list[Modifier]:
    shaken = ship.damage.shaken if state.settings.shaken_stacks else min(1, ship.damage.shaken)
    return [("shaken", -shaken, Rule.SHAKEN), *effects_on(ship, Stat.CRITICAL)]


def roll_critical(table: KloaneTable, ship: KloaneShip, pilot: Crew | None = None) -> Critical:
    """For a ship, or for the fighter of one `pilot` of a wing."""
    roll = table.roll(D8, Rule.CRITICAL, pilot or ship, critical_modifiers(table.state, ship))
    result = look_up(CRITICAL_CHART, roll.total)
    line = _CRITICAL_LINES[result].replace("{ship}", "{ship}'s fighter" if pilot else "{ship}")
    table.tell(Rule.CRITICAL, line, roll, ship=pilot or ship)
    return result


def roll_disabling(table: KloaneTable, ship: KloaneShip) -> Critical:
    """The source gives this roll no modifiers, so a shaken ship is no likelier to explode on it."""
    roll = table.roll(D8, Rule.DISABLE, ship)
    result = look_up(DISABLING_CHART, roll.total)
    if result is Critical.EXPLOSION:
        table.tell(Rule.DISABLE, "The shot meant to cripple {ship} goes too deep.", roll, ship=ship)
    else:
        table.tell(Rule.DISABLE, "The shot cuts {ship}'s power.", roll, ship=ship)
    return result


def roll_systems(table: KloaneTable, ship: KloaneShip, pilot: Crew | None = None) -> list[System]:
    """The systems that one roll on the system chart strikes."""
    roll = _system_roll(table, ship, pilot, several_allowed=True)
    if roll.total < SEVERAL_SYSTEMS:
        return [_struck(table, roll)]
    table.tell(Rule.SYSTEM_DAMAGE, "The damage spreads.", roll)
    count = table.roll("1d4", Rule.SYSTEM_DAMAGE, pilot or ship)
    line = "It reaches {count} systems." if count.total > 1 else "It stops at one system."
    table.tell(Rule.SYSTEM_DAMAGE, line, count, count=count.total)
    systems = max(1, min(4, count.total))
    return [_struck(table, _system_roll(table, ship, pilot, several_allowed=False)) for _ in range(systems)]


def _system_roll(table: KloaneTable, ship: KloaneShip, pilot: Crew | None, *, several_allowed: bool) -> Roll:
    while True:
        roll = table.roll(D8, Rule.SYSTEM_DAMAGE, pilot or ship)
        if roll.total >= SEVERAL_SYSTEMS:
            if several_allowed:
                return roll
            table.tell(Rule.SYSTEM_DAMAGE, "A further 8 is rolled again.", roll)
        elif look_up(SYSTEM_CHART, roll.total) is System.LAUNCH_TUBES and not ship.design.complement:
            table.tell(Rule.SYSTEM_DAMAGE, "{ship} has no launch tubes to lose.", roll, ship=ship)
        else:
            return roll


def _struck(table: KloaneTable, roll: Roll) -> System:
    system = look_up(SYSTEM_CHART, roll.total)
    table.tell(Rule.SYSTEM_DAMAGE, "System damage: {what}.", roll, what=SYSTEM_NAMES[system])
    return system
