"""One shot, from the attack roll through dodge and shields to the hull."""

from msgspec import Struct

from starfray.engine import (
    Cue,
    Harm,
    Modifiers,
    Moment,
    Roll,
    Status,
    able_crew,
    destroy,
    harry,
    hurt,
    look_up,
    put_out,
    record_harm,
    total,
)
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.settings import Level
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightTable, Stat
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
from starfray.rulesets.dogfight.rules.gunnery import Shot, added_to, dice_of, to_hit
from starfray.rulesets.dogfight.rules.systems import shield_rating, voice
from starfray.text import listed

SHIELDS, CRITICALS = "shields", "criticals"
"""What damage from homebrew may ignore: the shield roll, and the damage table."""
_TAKES = "{target} takes [{damage} ]damage[, with {left} hull left]."


class _Blow(Struct, frozen=True):
    """A hit on a ship, on its way to the shields."""

    source: DogfightShip
    target: DogfightShip
    cause: str
    attack: int
    level: Level
    difficulty: int
    """What the attack beat, if nobody rolled against it."""
    dodge: Roll | None = None
    shooter: Crew | None = None
    margin: Modifiers = ()
    routine: bool = False
    ignores: tuple[str, ...] = ()


def fire(table: DogfightTable, shot: Shot) -> None:
    state, ship, target = table.state, shot.ship, shot.target
    break_cover(state, ship)
    harry(state, target)
    rule = Rule.PERSONAL_WEAPON if shot.personal else Rule.ATTACK
    evasion = checks.evasion(state, target, ship, shot.victim)
    dodger, theirs = evasion.roller, evasion.modifiers
    bonus = to_hit(state, shot)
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
    elif attack.succeeded:
        table.tell(rule, "{who} fires the {weapon} at {target}, and hits.", attack, **told, cue=Cue.HIT)
    else:
        table.tell(rule, "{who} fires the {weapon} at {target}, and misses.", attack, **told, cue=Cue.MISS)
    hit = not dodge.succeeded if dodge else attack.succeeded
    level = level_of(state.settings, attack.natural, attack.total) if hit else None
    if state.homebrew:
        table.happened(Moment.HIT if hit else Moment.MISS, ship, target, shot.shooter, shot.weapon.traits)
        if level is Level.EXTREME_SUCCESS:  # For traits, that is a critical.
            table.happened(Moment.CRITICAL, ship, target, shot.shooter, shot.weapon.traits)
    if level and not target.design.on_foot:
        margin, beaten = added_to(state, shot, Stat.MARGIN), attack.total - attack.margin
        cause, by = shot.weapon.name, shot.shooter
        blow = _Blow(ship, target, cause, attack.total, level, beaten, dodge, by, margin, shot.routine)
        _land(table, blow, _engage_shields(table, blow), *_roll_damage(table, shot))
    elif hit and dodger:
        _hit_person(table, target, dodger, shot.weapon.name, *_roll_damage(table, shot))


def _roll_damage(table: DogfightTable, shot: Shot) -> tuple[Roll | None, int]:
    extra = added_to(table.state, shot, Stat.DAMAGE)
    roll = table.roll(
        dice_of(table.state, shot, table),
        Rule.DAMAGE,
        shot.shooter,
        extra,
        target=shot.target,
        routine=shot.routine,
    )
    return _to_scale(table, roll, personal=shot.personal, at_person=shot.target.design.on_foot)


def _to_scale(
    table: DogfightTable, roll: Roll, *, personal: bool, at_person: bool
) -> tuple[Roll | None, int]:
    """The damage at the target's scale, with the roll if that still lacks its sentence."""
    damage = scaled(table.state.settings, roll.total, personal_weapon=personal, at_person=at_person)
    if personal == at_person:
        return roll, damage
    if at_person:
        line = "A ship's weapon is murder on people[: {rolled} becomes {damage}]."
    else:
        line = "A personal weapon does less to a ship[: {rolled} becomes {damage}]."
    table.tell(Rule.SCALE, line, roll, rolled=roll.total, damage=damage)
    return None, damage


def _hit_person(
    table: DogfightTable, party: DogfightShip, person: Crew, cause: str, roll: Roll | None, damage: int
) -> None:
    record_harm(party, cause, damage)
    hurt(table, person, damage, Rule.DAMAGE, roll)
    fall_if_nobody_stands(table, party)


def fall_if_nobody_stands(table: DogfightTable, party: DogfightShip) -> None:
    if not able_crew(party):
        put_out(table, party, Status.DISABLED, Rule.DESTROYED, "{ship} has nobody left standing.")


def suffer_harm(table: DogfightTable, target: DogfightShip, harm: Harm, roll: Roll) -> None:
    """Damage from a ruling or homebrew is a hit by a ship's weapon, which can't be dodged."""
    settings = table.state.settings
    if target.design.on_foot:
        for person in able_crew(target)[:1]:
            _hit_person(
                table, target, person, harm.cause, *_to_scale(table, roll, personal=False, at_person=True)
            )
        return
    damage = max(0, roll.total)
    table.tell(Rule.DAMAGE, "{target} is struck[, for {damage}].", roll, target=target, damage=damage)
    attack = settings.homebrew_attack
    level = look_up(settings.success_levels, attack)
    blow = _Blow(harm.source, target, harm.cause, attack, level, settings.easy_target, ignores=harm.ignores)
    _land(table, blow, _engage_shields(table, blow), None, damage)


def _engage_shields(table: DogfightTable, blow: _Blow) -> Roll | None:
    target = blow.target
    shielding = checks.shielding(table.state, target, blow.source)
    pilot, bonus = shielding.roller, shielding.modifiers
    if pilot is None or SHIELDS in blow.ignores:
        return None
    die, against = check_dice(table.state.settings), [("attack", blow.attack, Rule.ATTACK)]
    roll = table.roll(die, Rule.SHIELDS, pilot, bonus, against, target=blow.source, routine=blow.routine)
    line = "{who} catches it on the shields." if roll.succeeded else "{who} is too slow with the shields."
    cue = Cue.SHIELDS if roll.succeeded else None
    table.tell(Rule.SHIELDS, line, roll, who=voice(target, pilot), ship=blow.source, target=target, cue=cue)
    return roll


def _land(table: DogfightTable, blow: _Blow, shields: Roll | None, roll: Roll | None, damage: int) -> None:
    settings, target = table.state.settings, blow.target
    if engaged := bool(shields and shields.succeeded):
        damage = through_shields(damage, shield_rating(table.state, target, blow.source), engaged=True)
    if not target.active:
        return
    if not damage:
        line = "The shields of {target} soak it all up." if engaged else "{target} is only scratched."
        table.tell(Rule.DAMAGE, line, roll, target=target)
        return
    record_harm(target, blow.cause, damage)
    target.hull = max(0, target.hull - damage)
    told = {"ship": blow.source, "target": target, "damage": damage, "left": target.hull, "cue": Cue.DAMAGE}
    if not target.hull:
        table.tell(Rule.DAMAGE, "{target} takes [{damage} ]damage, and the hull gives way.", roll, **told)
        destroy(table, target, Rule.DESTROYED, "{ship} breaks apart in a ball of fire.")
        return
    if CRITICALS in blow.ignores:
        table.tell(Rule.DAMAGE, _TAKES, roll, **told)
        return

    # Both look-ups are one blow, so a fire that the first starts adds nothing to the second.
    defence, burning = shields or blow.dodge, target.large_fires > 0
    if settings.damage_effects == "extreme":
        table.tell(Rule.DAMAGE, _TAKES, roll, **told)
    else:
        beaten = defence.total if defence else blow.difficulty
        margin = margin_of(settings, blow.attack + total(blow.margin), beaten, burning=burning)
        line = _TAKES + ("[ With the fire, the margin is {by}.]" if burning else "[ The margin is {by}.]")
        if blow.margin:
            line += "[ That counts {extras}.]"
            told["extras"] = listed(f"{value:+} for {name}" for name, value, _ in blow.margin)
        table.tell(Rule.DAMAGE_MARGIN, line, roll, **told, by=margin)
        look_up_damage(table, target, margin)
    if blow.level is Level.EXTREME_SUCCESS and settings.damage_effects != "margin":
        level = level_of(settings, defence.natural, defence.total) if defence else settings.level_without_roll
        extreme_hit(table, target, level, by=blow.shooter, burning=burning)
