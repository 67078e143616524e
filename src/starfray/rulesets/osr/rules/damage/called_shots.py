"""The six tables for a called shot that has damaged the hull. They take the place of a critical hit."""

from starfray.engine import ResultTable, Roll, die_for, look_up
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.settings import OsrSettings
from starfray.rulesets.osr.models.state import OsrTable, Part
from starfray.rulesets.osr.models.tables import Hit
from starfray.rulesets.osr.rules.attacks.gunnery import part_name
from starfray.rulesets.osr.rules.damage.breakdowns import Blow
from starfray.rulesets.osr.rules.damage.criticals import hurt_cockpit_crew, is_critical, suffer

_RULE = Rule.CALLED_SHOT
_NO_SHRAPNEL = (Hit.COCKPIT_CREW_HURT, Hit.COCKPIT_CREW_MAULED, Hit.OBLITERATED, Hit.NOTHING)


def is_severe(settings: OsrSettings, attack: Roll, crippled: bool) -> bool:
    return crippled or attack.margin >= settings.major_margin


def chart_for(settings: OsrSettings, part: Part, severe: bool) -> ResultTable[Hit]:
    return {
        Part.ENGINES: (settings.engine_hits, settings.severe_engine_hits),
        Part.COCKPIT: (settings.cockpit_hits, settings.severe_cockpit_hits),
        Part.WEAPON: (settings.weapon_hits, settings.severe_weapon_hits),
    }[part][severe]


def strike_part(table: OsrTable, blow: Blow, part: Part, attack: Roll) -> bool:
    """Returns whether it stood for a critical hit."""
    if not blow.ship.active:
        return False
    settings, crippled = table.state.settings, blow.cripples(table.state)
    roll_for_part(table, blow, part, severe=is_severe(settings, attack, crippled))
    return is_critical(settings, attack, crippled)


def roll_for_part(table: OsrTable, blow: Blow, part: Part, *, severe: bool) -> None:
    ship, settings = blow.ship, table.state.settings
    chart = chart_for(settings, part, severe)
    roll = blow.roll(table, die_for(chart), _RULE) if len(chart) > 1 else None
    line = "The shot tears into the {part} of {ship}!" if severe else "The shot finds the {part} of {ship}."
    table.tell(_RULE, line, roll, ship=ship, part=part_name(part, ship))
    hit = look_up(chart, roll.total if roll else 1)
    suffer(table, blow, _RULE, hit)
    if severe and part is Part.COCKPIT and hit not in _NO_SHRAPNEL:
        hurt_cockpit_crew(table, blow, _RULE, settings.cockpit_shrapnel)
