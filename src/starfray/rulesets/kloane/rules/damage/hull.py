"""Hull damage, and the critical hits that follow when the hull is gone."""

from starfray.engine import Cue, Roll, record_harm
from starfray.rulesets.kloane.models.charts import Critical
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import KloaneShip, KloaneTable
from starfray.rulesets.kloane.rules.damage.casualties import blast, explode
from starfray.rulesets.kloane.rules.damage.charts import roll_critical, roll_disabling, roll_systems
from starfray.rulesets.kloane.rules.damage.system_damage import break_system, stop_dead
from starfray.rulesets.kloane.rules.damage.wings import lose_fighters
from starfray.rulesets.kloane.rules.gunnery import forces_a_roll, hull_after
from starfray.rulesets.kloane.rules.systems import everyone_aboard

CRITICALS = "criticals"
"""What damage from homebrew may ignore: the roll for an empty hull."""


def take_damage(
    table: KloaneTable,
    ship: KloaneShip,
    roll: Roll,
    by: str,
    *,
    disable: bool = False,
    lucky: bool = False,
    criticals: bool = True,
) -> bool:
    """Returns whether it was a critical hit: one that made the ship roll on a chart."""
    if not ship.active:
        return False
    before, damage = ship.hull, max(0, roll.total)
    ship.hull = hull_after(before, damage)
    record_harm(ship, by, damage)
    if ship.hull:
        line = "{target} takes[ {damage}] damage[, and has {hull} hull left]."
    elif before:
        line = "{target} takes[ {damage}] damage, and has no hull left."
    else:
        line = "{target} takes[ {damage}] damage on a broken hull."
    table.tell(Rule.DAMAGE, line, roll, target=ship, damage=damage, hull=ship.hull, cue=Cue.DAMAGE)
    if ship.design.wing:
        lose_fighters(table, ship)
    elif criticals and forces_a_roll(before, damage, again_at_zero=table.state.settings.criticals_at_zero):
        suffer(table, ship, roll_disabling(table, ship) if disable else roll_critical(table, ship))
        return True
    if lucky and ship.active:
        table.tell(Rule.LUCKY_SHOT, "A lucky shot finds a weak spot in {ship}.", ship=ship)
        suffer(table, ship, roll_critical(table, ship))
        return True
    return False


def suffer(table: KloaneTable, ship: KloaneShip, result: Critical) -> None:
    match result:
        case Critical.EXPLOSION:
            explode(table, ship, Rule.EXPLOSION, "{ship} explodes.")
        case Critical.SYSTEM:
            for system in roll_systems(table, ship):
                break_system(table, ship, system)
        case Critical.SHAKEN:
            ship.damage.shaken += 1
            blast(table, ship, everyone_aboard(table.state, ship), Rule.SHAKEN)
        case Critical.DEAD_IN_THE_WATER:
            stop_dead(table, ship)
