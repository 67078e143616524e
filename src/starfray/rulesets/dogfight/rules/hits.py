"""One shot, from the attack roll through dodge and shields to the hull."""

from starfray.engine import Cue, Roll, Status, able_crew, destroy, harry, hurt, put_out, record_harm
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.settings import Level
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightTable
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.arithmetic import (
    check_dice,
    level_of,
    margin_of,
    scaled,
    through_shields,
)
from starfray.rulesets.dogfight.rules.bearings import break_cover
from starfray.rulesets.dogfight.rules.damage_table import extreme_hit, look_up_damage
from starfray.rulesets.dogfight.rules.gunnery import Shot, to_hit
from starfray.rulesets.dogfight.rules.systems import voice

_TAKES = "{target} takes [{damage} ]damage[, with {left} hull left]."


def fire(table: DogfightTable, shot: Shot) -> None:
    state, ship, target = table.state, shot.ship, shot.target
    break_cover(state, ship)
    harry(state, target)
    rule = Rule.PERSONAL_WEAPON if shot.personal else Rule.ATTACK
    evasion = checks.evasion(state, target, shot.victim)
    dodger, theirs = evasion.roller, evasion.modifiers
    bonus = to_hit(state, ship, shot.shooter, personal=shot.personal)
    die, difficulty = check_dice(state.settings), () if dodger else theirs
    attack = table.roll(die, rule, shot.shooter, bonus, difficulty, target=target, routine=shot.routine)
    told = {"who": voice(ship, shot.shooter), "weapon": shot.weapon.name}
    dodge = None
    if dodger:
        table.tell(rule, "{who} fires the {weapon} at {target}.", attack, **told)
        against = [("attack", attack.total, rule)]
        dodge = table.roll(die, Rule.DODGE, dodger, theirs, against, target=ship, routine=shot.routine)
        line = "{who} dodges." if dodge.succeeded else "{who} can't get out of the way."
        cue = Cue.MISS if dodge.succeeded else Cue.HIT
        table.tell(Rule.DODGE, line, dodge, who=voice(target, dodger), ship=ship, target=target, cue=cue)
        if dodge.succeeded:
            return
    elif attack.succeeded:
        table.tell(rule, "{who} fires the {weapon} at {target}, and hits.", attack, **told, cue=Cue.HIT)
    else:
        table.tell(rule, "{who} fires the {weapon} at {target}, and misses.", attack, **told, cue=Cue.MISS)
        return
    if not target.design.on_foot:
        _hit_ship(table, shot, attack, dodge)
    elif dodger:
        _hit_person(table, shot, dodger)


def _roll_damage(table: DogfightTable, shot: Shot) -> tuple[Roll | None, int]:
    """The damage at the target's scale, with the roll if that still lacks its sentence."""
    roll = table.roll(shot.weapon.damage, Rule.DAMAGE, shot.shooter, target=shot.target, routine=shot.routine)
    at_person = shot.target.design.on_foot
    damage = scaled(table.state.settings, roll.total, personal_weapon=shot.personal, at_person=at_person)
    if shot.personal == at_person:
        return roll, damage
    if at_person:
        line = "A ship's weapon is murder on people[: {rolled} becomes {damage}]."
    else:
        line = "A personal weapon does less to a ship[: {rolled} becomes {damage}]."
    table.tell(Rule.SCALE, line, roll, rolled=roll.total, damage=damage)
    return None, damage


def _hit_person(table: DogfightTable, shot: Shot, person: Crew) -> None:
    roll, damage = _roll_damage(table, shot)
    record_harm(shot.target, shot.weapon.name, damage)
    hurt(table, person, damage, Rule.DAMAGE, roll)
    fall_if_nobody_stands(table, shot.target)


def fall_if_nobody_stands(table: DogfightTable, party: DogfightShip) -> None:
    if not able_crew(party):
        put_out(table, party, Status.DISABLED, Rule.DESTROYED, "{ship} has nobody left standing.")


def _engage_shields(table: DogfightTable, shot: Shot, attack: Roll) -> Roll | None:
    target = shot.target
    shielding = checks.shielding(table.state, target)
    pilot, bonus = shielding.roller, shielding.modifiers
    if pilot is None:
        return None
    die, against = check_dice(table.state.settings), [("attack", attack.total, Rule.ATTACK)]
    roll = table.roll(die, Rule.SHIELDS, pilot, bonus, against, target=shot.ship, routine=shot.routine)
    line = "{who} catches it on the shields." if roll.succeeded else "{who} is too slow with the shields."
    cue = Cue.SHIELDS if roll.succeeded else None
    table.tell(Rule.SHIELDS, line, roll, who=voice(target, pilot), ship=shot.ship, target=target, cue=cue)
    return roll


def _hit_ship(table: DogfightTable, shot: Shot, attack: Roll, dodge: Roll | None) -> None:
    settings, target = table.state.settings, shot.target
    shields = _engage_shields(table, shot, attack)
    roll, damage = _roll_damage(table, shot)
    engaged = bool(shields and shields.succeeded)
    damage = through_shields(damage, target.design.shields, engaged=engaged)
    if not target.active:
        return
    if not damage:
        line = "The shields of {target} soak it all up." if engaged else "{target} is only scratched."
        table.tell(Rule.DAMAGE, line, roll, target=target)
        return
    record_harm(target, shot.weapon.name, damage)
    target.hull = max(0, target.hull - damage)
    told = {"ship": shot.ship, "target": target, "damage": damage, "left": target.hull, "cue": Cue.DAMAGE}
    if not target.hull:
        table.tell(Rule.DAMAGE, "{target} takes [{damage} ]damage, and the hull gives way.", roll, **told)
        destroy(table, target, Rule.DESTROYED, "{ship} breaks apart in a ball of fire.")
        return

    # Both look-ups are one blow, so a fire that the first starts adds nothing to the second.
    defence, burning = shields or dodge, target.large_fires > 0
    if settings.damage_effects == "extreme":
        table.tell(Rule.DAMAGE, _TAKES, roll, **told)
    else:
        beaten = defence.total if defence else settings.easy_target
        margin = margin_of(settings, attack.total, beaten, burning=burning)
        line = _TAKES + ("[ With the fire, the margin is {by}.]" if burning else "[ The margin is {by}.]")
        table.tell(Rule.DAMAGE_MARGIN, line, roll, **told, by=margin)
        look_up_damage(table, target, margin)
    extreme = level_of(settings, attack.natural, attack.total) is Level.EXTREME_SUCCESS
    if extreme and settings.damage_effects != "margin":
        level = level_of(settings, defence.natural, defence.total) if defence else settings.level_without_roll
        extreme_hit(table, target, level, by=shot.shooter, burning=burning)
