"""Ramming, and its special hits."""

from collections import Counter

from starfray.dice import parse
from starfray.engine import D20, Moment, able_crew, die_for, hurt, look_up, step
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.models.tables import Special
from starfray.rulesets.starborn.rules.attacks.damage import strike_hull
from starfray.rulesets.starborn.rules.attacks.gunnery import extra_damage
from starfray.rulesets.starborn.rules.checks import contest, skill
from starfray.rulesets.starborn.rules.ship_stats import keep_to_top_speed, top_speed
from starfray.rulesets.starborn.rules.spotting import open_attack
from starfray.rulesets.starborn.rules.stations import at_random, crew_on, gunners, helmsman
from starfray.text import counted

_AS_NAMED = {Special.DOUBLE: 2, Special.TRIPLE: 3}
_RAMMING = (
    "{who} throws the helm over as {other} bears down to ram.",
    "{who} rams {target}!",
    "{who} tries to ram {target}, and sweeps past.",
)


def ram_dice(state: StarbornState, ship: StarbornShip, multiplier: int = 1) -> str:
    return f"{ship.design.tons}d{state.settings.ram_die}" + ("" if multiplier == 1 else f"x{multiplier}")


def _multipliers(state: StarbornState) -> dict[Special, int]:
    return {Special.DOUBLE: state.settings.ram_double, Special.TRIPLE: state.settings.ram_triple}


def multiplier_chances(state: StarbornState) -> dict[int, float]:
    """What the special hit may multiply a ram's damage by."""
    specials, multipliers = state.settings.ram_specials, _multipliers(state)
    faces = parse(die_for(specials)).sides[0]
    counts = Counter(multipliers.get(look_up(specials, face), 1) for face in range(1, faces + 1))
    return {multiplier: count / faces for multiplier, count in counts.items()}


def ram_fault(state: StarbornState, ship: StarbornShip) -> str:
    if ship.fired_in == state.round:
        return "the ship has fired this round"
    if ship.rammed_in == state.round:
        return "the ship has rammed this round"
    return "" if top_speed(state, ship) else "the ship can't move"


@step("ram")
def Ram(table: StarbornTable, ship: StarbornShip, helm: Crew, target: StarbornShip) -> None:
    state = table.state
    if not helm.able or not target.active:
        return
    open_attack(table, ship, target)
    if not table.step.called:
        ship.rammed_in = state.round
    if not contest(table, ship, helm, target, _RAMMING, with_mb=False, is_attack=True):
        table.happened(Moment.MISS, ship, target, helm)
        return
    special = _roll_special(table, helm, target)
    multiplier = _multipliers(state).get(special, 1)
    table.happened(Moment.HIT, ship, target, helm)
    if multiplier > 1:
        table.happened(Moment.CRITICAL, ship, target, helm)
    dice, extra = ram_dice(state, ship, multiplier), extra_damage(state, ship, helm, target)
    strike_hull(table, helm, target, dice, f"{ship.design.name}: ram", extra)
    if target.active:
        suffer(table, target, special)
        if state.settings.ram_recoil:
            table.tell(Rule.RAM, "The crash runs back through {ship}'s own timbers.", ship=ship)
            strike_hull(table, helm, ship, ram_dice(state, target), "the recoil of its own ram")


@step("ram-special")
def SpecialHit(table: StarbornTable, ship: StarbornShip) -> None:
    suffer(table, ship, _roll_special(table, ship, ship))


def _roll_special(table: StarbornTable, by: Crew | StarbornShip, target: StarbornShip) -> Special:
    specials = table.state.settings.ram_specials
    roll = table.roll(die_for(specials), Rule.RAM_SPECIAL, by, target=target)
    special = look_up(specials, roll.total)
    times = _multipliers(table.state).get(special)
    what = special if times == _AS_NAMED.get(special) else f"x{times} damage"
    table.tell(Rule.RAM_SPECIAL, "Special hit on {target}: {what}.", roll, what=what)
    return special


def suffer(table: StarbornTable, ship: StarbornShip, special: Special) -> None:
    """All that a special hit does, but for multiplying the damage."""
    settings = table.state.settings
    match special:
        case Special.DECK_KNOCKED_OUT | Special.INTERIOR_KNOCKED_OUT:
            if person := _victim(table, ship, deck=special is Special.DECK_KNOCKED_OUT):
                person.hit_points = 0
                table.tell(Rule.CREW_HIT, "{ship} is knocked unconscious.", ship=person)
        case Special.DECK_INJURED:
            if person := _victim(table, ship, deck=True):
                roll = table.roll(settings.crew_injury, Rule.DAMAGE, person)
                hurt(table, person, roll.total, Rule.CREW_HIT, roll)
        case Special.SHAKEN:
            _shake(table, ship)
        case Special.WEAPON:
            _damage_a_weapon(table, ship)
        case Special.HOLED:
            ship.holes += 1
            line = "A hole gapes in {ship}'s side, and its armor is the weaker."
            table.tell(Rule.HULL_HOLED, line, ship=ship)
        case Special.MANEUVERABILITY:
            ship.maneuverability_lost += settings.maneuverability_loss
            line = "{ship}'s steering is wrenched: -" + str(settings.maneuverability_loss) + " MB."
            table.tell(Rule.MANEUVERABILITY_LOSS, line, ship=ship)
        case Special.FIRE:
            ship.fires += 1
            table.tell(Rule.FIRE, "Fire breaks out aboard {ship}!", ship=ship)
        case Special.SPEED:
            ship.speed_lost += settings.speed_loss
            keep_to_top_speed(table.state, ship)
            line = "{ship} loses a spar, and " + str(settings.speed_loss) + " speed with it."
            table.tell(Rule.SPEED_LOSS, line, ship=ship)
        case Special.SHOCK:
            if helm := helmsman(ship):
                helm.fatigue += settings.shock_fatigue
                levels = (
                    "two levels" if settings.shock_fatigue == 2 else counted(settings.shock_fatigue, "level")
                )
                line = "The shock runs through the helm, and leaves {ship} with " + levels + " of fatigue."
                table.tell(Rule.HELMSMAN_SHOCK, line, ship=helm)
                roll = table.roll(settings.shock_damage, Rule.DAMAGE, helm)
                hurt(table, helm, roll.total, Rule.HELMSMAN_SHOCK, roll)


def _victim(table: StarbornTable, ship: StarbornShip, *, deck: bool) -> Crew | None:
    person = at_random(table, ship, crew_on(ship, deck=deck), Rule.CREW_HIT)
    if person is None:
        table.tell(Rule.CREW_HIT, "Nobody is there to be hurt.", ship=ship)
    return person


def _shake(table: StarbornTable, ship: StarbornShip) -> None:
    state, rule = table.state, Rule.SHIP_SHAKEN
    against = [("shaken", state.settings.shaken_check, rule)]
    officers = [helmsman(ship), *gunners(ship).values()] if ship.is_players else []
    fallen = 0
    for person in able_crew(ship):
        aloud = person.named or person in officers
        roll = table.roll(D20, rule, person, skill(state, ship, person, "dex"), against, quiet=not aloud)
        person.shaken = person.shaken or not roll.succeeded
        fallen += not roll.succeeded
        if aloud:
            line = "{ship} holds on." if roll.succeeded else "{ship} is sent sprawling."
            table.tell(rule, line, roll, ship=person)
    line = "{ship} reels, and throws {fallen} of its crew off their feet."
    line = line if fallen else "{ship} reels, but all aboard keep their feet."
    table.tell(rule, line, ship=ship, fallen=fallen)


def _damage_a_weapon(table: StarbornTable, ship: StarbornShip) -> None:
    rule = Rule.WEAPON_DAMAGED
    weapon = at_random(table, ship, [each for each in ship.weapons if not each.damaged], rule)
    if weapon is None:
        table.tell(rule, "{ship} has no weapon left to damage.", ship=ship)
        return
    weapon.damaged = True
    table.tell(rule, "{ship}'s {weapon} is torn from its mount.", ship=ship, weapon=weapon.name)
