"""Dice as exact distributions, for a rule set's odds."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from starfray.dice import parse
from starfray.engine.questions import Odds
from starfray.engine.table import Roll, resolve
from starfray.errors import TooManyDiceError

NO_CHANCE = Odds(0.0, 0.0, 0.0, ((0, 1.0),))
MOST_SUMS = 2_000
"""An expression with more possible sums than this takes too long to work out at the table."""


@lru_cache(maxsize=512)
def chances(expression: str) -> tuple[tuple[int, float], ...]:
    """Each total that the dice can show, with its chance."""
    from icepool import Die, d  # It is slow to load, and a simulation has no need of it.

    dice = parse(expression)
    if sum(dice.sides) > MOST_SUMS:
        raise TooManyDiceError(
            f"{dice.text} is too many dice for exact odds: the limit is {MOST_SUMS:,} sides in all."
        )
    total: Die[int] = Die([dice.constant])
    for (sides, factor), count in Counter(zip(dice.sides, dice.factors, strict=True)).items():
        total += (count @ d(sides)) * factor
    total //= dice.divisor
    return tuple((outcome, quantity / total.denominator()) for outcome, quantity in total.items())


def d20_rolls(bonus: int, against: int = 0, *, under: bool = False, naturals: bool = False) -> list[Roll]:
    """The twenty equally likely results of `Table.roll` of a d20."""
    return [resolve(face, face + bonus, against, under, naturals) for face in range(1, 21)]


def odds_of(hits: Iterable[tuple[float, int, float]]) -> Odds:
    """Sum up every way that a shot can hit; the rest is a miss.

    Each is its chance, the hull damage that it deals, and the chance that it then puts the target out.
    """
    damage: dict[int, float] = {0: 0.0}
    hit = knockout = 0.0
    for chance, hull, out in hits:
        damage[hull] = damage.get(hull, 0.0) + chance
        hit += chance
        knockout += chance * out
    damage[0] += max(0.0, 1 - hit)
    mean = sum(hull * chance for hull, chance in damage.items())
    return Odds(min(1.0, hit), mean, min(1.0, knockout), tuple(sorted(damage.items())))
