"""Dice as exact distributions, for a rule set's odds."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import comb, gcd

from starfray.dice import Dice, Pool, parse
from starfray.engine.questions import Odds
from starfray.engine.table import Roll, resolve
from starfray.errors import TooManyDiceError

NO_CHANCE = Odds(0.0, 0.0, 0.0, ((0, 1.0),))
MOST_TOTALS = 2_000
"""Every option of a question goes through all of a roll's totals, so there may be only so many."""
_MOST_STEPS = 500_000

_Ways = dict[int, int]
"""For each sum, the number of throws that give it."""


@lru_cache(maxsize=512)
def chances(expression: str) -> tuple[tuple[int, float], ...]:
    """Each total that the dice can show, with its chance."""
    dice = parse(expression)
    _check_work(dice)
    sums: _Ways = {dice.constant: 1}
    for pool, factor in dice.pools:
        before, sums = sums, defaultdict(int)
        for natural, ways in (_kept(pool) if pool.kept < pool.count else _summed(pool)).items():
            for total, others in before.items():
                sums[total + natural * factor] += ways * others
    totals = Counter[int]()
    for total, ways in sums.items():
        totals[total // dice.divisor] += ways
    throws = totals.total()
    return tuple((total, totals[total] / throws) for total in sorted(totals))


def _check_work(dice: Dice) -> None:
    """Refuses by arithmetic alone, as a refusal isn't cached and may be asked for again by every option."""
    totals, steps, span, stride = 1, 0, 0, 0
    for pool, factor in dice.pools:
        naturals = pool.kept * (pool.sides - 1) + 1
        steps += totals * naturals + (naturals**2 * pool.kept // 4 if pool.kept < pool.count else 0)
        span, stride = span + (naturals - 1) * abs(factor), gcd(stride, factor)
        totals = min(totals * naturals, span // stride + 1)
    if totals > MOST_TOTALS or steps > _MOST_STEPS:
        raise TooManyDiceError(
            f"{dice.text} is too many dice for exact odds: the limit is {MOST_TOTALS:,} possible totals,"
            " and fewer where dice are dropped or of several kinds."
        )


def _summed(pool: Pool) -> _Ways:
    """The coefficients of (1 + x + ... + x^(sides - 1))^count, each from three before it."""
    count, sides = pool.count, pool.sides
    ways = defaultdict(int, {0: 1})
    for above in range(1, count * (sides - 1) + 1):
        ways[above] = (
            (above - 1 + count) * ways[above - 1]
            + (above - sides - count * sides) * ways[above - sides]
            + (count * (sides - 1) + sides + 1 - above) * ways[above - sides - 1]
        ) // above
    return {count + above: number for above, number in ways.items() if above >= 0}


def _kept(pool: Pool) -> _Ways:
    """Hands out the faces from the best down, until the dice that are kept all have one."""
    done: _Ways = defaultdict(int)
    by_dice_placed: list[_Ways] = [{0: 1}]
    for worse in reversed(range(pool.sides)):
        face = pool.sides - worse if pool.lowest else worse + 1
        before, by_dice_placed = by_dice_placed, [defaultdict(int) for _ in range(pool.kept)]
        for placed, sums in enumerate(before):
            left, wanted = pool.count - placed, pool.kept - placed
            enough = (worse + 1) ** left
            for showing in range(wanted):
                choices = comb(left, showing)
                enough -= choices * worse ** (left - showing)
                for total, ways in sums.items():
                    by_dice_placed[placed + showing][total + showing * face] += ways * choices
            for total, ways in sums.items():
                done[total + wanted * face] += ways * enough
    return done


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
