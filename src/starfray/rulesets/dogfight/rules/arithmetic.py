"""What rolls and damage come to, in plain numbers."""

from starfray.engine import look_up
from starfray.rulesets.dogfight.models.settings import DogfightSettings, Level


def check_dice(settings: DogfightSettings) -> str:
    return f"1d{settings.check_die}"


def chance_to_meet(settings: DogfightSettings, bonus: int, difficulty: int) -> float:
    sides = settings.check_die
    return max(0, min(sides, sides + 1 + bonus - difficulty)) / sides


def chance_to_beat(settings: DogfightSettings, bonus: int, their_bonus: int) -> float:
    """The defender wins a tie."""
    sides = settings.check_die
    lead = max(1 - sides, min(sides, bonus - their_bonus))
    if lead <= 0:
        return (sides + lead - 1) * (sides + lead) / (2 * sides**2)
    return 1 - (sides - lead) * (sides - lead + 1) / (2 * sides**2)


def level_of(settings: DogfightSettings, natural: int, total: int) -> Level:
    """A level goes by the roller's own total, as the source has an Extreme Success that is still beaten."""
    if natural <= settings.critical_fail:
        return Level.CRITICAL_FAIL
    return Level.FUMBLE if natural <= settings.fumble else look_up(settings.success_levels, total)


def level_name(level: Level) -> str:
    name = level.replace("-", " ").title()
    return f"an {name}" if level is Level.EXTREME_SUCCESS else f"a {name}"


def scaled(settings: DogfightSettings, damage: int, *, personal_weapon: bool, at_person: bool) -> int:
    damage = max(0, damage)
    if personal_weapon == at_person:
        return damage
    return damage * settings.against_people if at_person else damage // settings.against_ships


def through_shields(damage: int, rating: int, *, engaged: bool) -> int:
    return max(0, damage - rating) if engaged else damage


def margin_of(settings: DogfightSettings, attack: int, defence: int, *, burning: bool) -> int:
    """The fire's bonus goes on the attack roll, so a shield roll that beat the attack eats into it."""
    return max(0, attack + (settings.fire_bonus if burning else 0) - defence)


def extreme_dice(settings: DogfightSettings, defence: Level) -> str | None:
    dice: str | None = getattr(settings.extreme_dice, defence.name.lower())
    return dice
