"""The rolls on the source's three charts."""

from starfray.engine import Modifier, Roll, chances, die_for, look_up, modifiers_to
from starfray.rulesets.kloane.models.charts import SYSTEM_NAMES, Critical, System
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, KloaneTable, Stat

_CRITICAL_LINES = {
    Critical.EXPLOSION: "A critical hit on {ship} reaches the reactor.",
    Critical.SYSTEM: "A critical hit on {ship} tears into its systems.",
    Critical.SHAKEN: "A critical hit leaves {ship} shaken, but still flying.",
    Critical.DEAD_IN_THE_WATER: "A critical hit on {ship} cuts its power.",
}
_DISABLING_LINES = {
    Critical.EXPLOSION: "The shot meant to cripple {ship} goes too deep.",
    Critical.SYSTEM: "The shot meant to cripple {ship} tears into its systems.",
    Critical.SHAKEN: "The shot meant to cripple {ship} only shakes it.",
    Critical.DEAD_IN_THE_WATER: "The shot cuts {ship}'s power.",
}


def critical_modifiers(state: KloaneState, ship: KloaneShip, pilot: Crew | None = None) -> list[Modifier]:
    settings = state.settings
    shaken = ship.damage.shaken if settings.shaken_stacks else min(1, ship.damage.shaken)
    return [
        ("shaken", shaken * settings.shaken_penalty, Rule.SHAKEN),
        *modifiers_to(state, ship, Stat.CRITICAL, pilot),
    ]


def roll_critical(table: KloaneTable, ship: KloaneShip, pilot: Crew | None = None) -> Critical:
    """For a ship, or for the fighter of one `pilot` of a wing."""
    chart, modifiers = table.state.settings.critical_chart, critical_modifiers(table.state, ship, pilot)
    roll = table.roll(die_for(chart), Rule.CRITICAL, pilot or ship, modifiers)
    result = look_up(chart, roll.total)
    line = _CRITICAL_LINES[result].replace("{ship}", "{ship}'s fighter" if pilot else "{ship}")
    table.tell(Rule.CRITICAL, line, roll, ship=pilot or ship)
    return result


def roll_disabling(table: KloaneTable, ship: KloaneShip) -> Critical:
    """The source gives this roll no modifiers, so a shaken ship is no likelier to explode on it."""
    chart = table.state.settings.disabling_chart
    roll = table.roll(die_for(chart), Rule.DISABLE, ship)
    result = look_up(chart, roll.total)
    table.tell(Rule.DISABLE, _DISABLING_LINES[result], roll, ship=ship)
    return result


def rolled_again(ship: KloaneShip, system: System, *, further: bool) -> bool:
    """`further` is for one of the rolls that `System.SEVERAL` calls for."""
    return (further and system is System.SEVERAL) or (system is System.LAUNCH_TUBES and not ship.hangar)


def roll_systems(table: KloaneTable, ship: KloaneShip, pilot: Crew | None = None) -> list[System]:
    """The systems that one roll on the system chart strikes."""
    if (found := _roll_system(table, ship, pilot, further=False)) != [System.SEVERAL]:
        return found
    most = table.state.settings.most_systems
    count = table.roll(f"1d{most}", Rule.SYSTEM_DAMAGE, pilot or ship)
    line = "It reaches {count} systems." if count.total > 1 else "It stops at one system."
    table.tell(Rule.SYSTEM_DAMAGE, line, count, count=count.total)
    rolls = range(max(1, min(most, count.total)))
    return [system for _ in rolls for system in _roll_system(table, ship, pilot, further=True)]


def _roll_system(table: KloaneTable, ship: KloaneShip, pilot: Crew | None, *, further: bool) -> list[System]:
    """One result, or none if a referee's own chart has no row that would stand."""
    chart = table.state.settings.system_chart
    die = die_for(chart)
    if all(rolled_again(ship, look_up(chart, face), further=further) for face, _ in chances(die)):
        table.tell(Rule.SYSTEM_DAMAGE, "The chart has no system for {ship} to lose.", ship=ship)
        return []
    while True:
        roll = table.roll(die, Rule.SYSTEM_DAMAGE, pilot or ship)
        system = look_up(chart, roll.total)
        stands = not rolled_again(ship, system, further=further)
        _tell_system(table, ship, system, roll, stands=stands)
        if stands:
            return [system]


def _tell_system(table: KloaneTable, ship: KloaneShip, system: System, roll: Roll, *, stands: bool) -> None:
    if system is System.SEVERAL and stands:
        table.tell(Rule.SYSTEM_DAMAGE, "The damage spreads.", roll)
    elif system is System.SEVERAL:
        table.tell(Rule.SYSTEM_DAMAGE, "A further {face} is rolled again.", roll, face=roll.total)
    elif stands:
        table.tell(Rule.SYSTEM_DAMAGE, "System damage: {what}.", roll, what=SYSTEM_NAMES[system])
    else:
        table.tell(Rule.SYSTEM_DAMAGE, "{ship} has no launch tubes to lose.", roll, ship=ship)
