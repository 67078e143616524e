"""The attack roll, and from a hit to its damage and any critical."""

from starfray.engine import D20, Roll, harry
from starfray.rulesets.osr.models.designs import ION, MISSILE
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import OsrTable
from starfray.rulesets.osr.rules.attacks.gunnery import Shot, armor_class, to_hit
from starfray.rulesets.osr.rules.damage.breakdowns import Blow
from starfray.rulesets.osr.rules.damage.called_shots import strike_part
from starfray.rulesets.osr.rules.damage.criticals import check_for_critical
from starfray.rulesets.osr.rules.damage.hull import take_damage
from starfray.rulesets.osr.rules.damage.ion import ionize
from starfray.rulesets.osr.rules.systems import damage_dice


def roll_to_hit(table: OsrTable, shot: Shot, rule: str) -> Roll:
    state, target = table.state, shot.target
    harry(state, target)
    modifiers, against = to_hit(state, shot), armor_class(state, target, shot.struck)
    by, naturals, routine = shot.gunner, state.settings.naturals, shot.routine
    return table.roll(D20, rule, by, modifiers, against, target=target, naturals=naturals, routine=routine)


def dice_of(shot: Shot) -> str:
    weapon = shot.ship.weapons[shot.weapon].design
    # A missile in flight doesn't care what has happened to its launcher.
    return weapon.damage if weapon.kind is MISSILE else damage_dice(shot.ship, shot.weapon)


def land_hit(table: OsrTable, shot: Shot, attack: Roll) -> None:
    weapon = shot.ship.weapons[shot.weapon].design
    dice = dice_of(shot)
    if dice != weapon.damage:
        table.tell(Rule.FIRE_LINK, "With a linked gun out, {ship} hits less hard.", ship=shot.ship)
    roll = table.roll(dice, Rule.DAMAGE, shot.gunner, target=shot.target, routine=shot.routine)
    damage = max(0, roll.total)
    if weapon.kind is ION:
        ionize(table, shot.target, roll)
        return
    table.tell(Rule.DAMAGE, "The hit lands[ for {damage} damage].", roll, damage=damage)
    if take_damage(table, shot.target, damage, shot.struck, f"{shot.ship.design.name}: {weapon.name}"):
        blow = Blow(shot.gunner, shot.target, shot.struck, damage, shot.routine)
        if shot.part:
            strike_part(table, blow, shot.part, attack)
        else:
            check_for_critical(table, blow, attack)
