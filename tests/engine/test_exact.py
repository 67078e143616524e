from collections import Counter
from itertools import product
from random import Random

import pytest

from starfray.battle.typed_dice import read_faces
from starfray.dice import mean, parse
from starfray.engine.exact import chances
from starfray.errors import IllegalError, TooManyDiceError


def any_term(luck, depth=1):
    """Its text, its dice, and its value as a function of an iterator over the faces."""
    count, sides, number = luck.randint(1, 3), luck.randint(1, 4), luck.randint(1, 5)
    kept = luck.randint(1, count)
    if depth and luck.random() < 0.7:
        (a, a_dice, first), (b, b_dice, second) = any_term(luck, depth - 1), any_term(luck, 0)
        return luck.choice(
            [
                (f"({a} + {b})", a_dice + b_dice, lambda faces: first(faces) + second(faces)),
                (f"({a} +- {b})", a_dice + b_dice, lambda faces: first(faces) - second(faces)),
                (
                    f"({a}-({b})*{number})",
                    a_dice + b_dice,
                    lambda faces: first(faces) - second(faces) * number,
                ),
                (
                    f"{number}x{a}" if a_dice else f"({a})x{number}",
                    a_dice,
                    lambda faces: number * first(faces),
                ),
            ]
        )
    keep, part = luck.choice(
        [
            ("", slice(None)),
            (f"kh{kept}", slice(-kept, None)),
            (f"kl{kept}", slice(kept)),
            (f"dl{kept - 1}", slice(kept - 1, None)),
        ]
    )
    pool = (
        f"{count}d{sides}{keep}",
        [sides] * count,
        lambda faces: sum(sorted(next(faces) for _ in range(count))[part]),
    )
    return pool if luck.random() < 0.8 else (str(number), [], lambda faces: number)


def test_totals_odds_and_means_agree_with_every_throw_counted():
    luck = Random(1)
    for _ in range(150):
        text, sides, value = any_term(luck, 2)
        if len(sides) > 6:
            continue
        divisor = luck.choice([1, 1, 3])
        text = f"{text}/{divisor}"
        throws = list(product(*(range(1, each + 1) for each in sides)))
        values = [value(iter(faces)) for faces in throws]
        assert [parse(text).total(faces) for faces in throws] == [each // divisor for each in values], text
        counts = Counter(each // divisor for each in values)
        assert chances(text) == tuple((total, counts[total] / len(throws)) for total in sorted(counts)), text
        assert mean(text) == pytest.approx(sum(values) / len(values) / divisor), text
        assert parse(parse(text).text) == parse(text)


@pytest.mark.parametrize("text", ["1000d2", "300d6x5", "1d6x1000+1d6", "20d20kh10", "100d100kl1"])
def test_large_rolls_within_the_limit_have_odds(text):
    assert sum(total * chance for total, chance in chances(text)) == pytest.approx(mean(text))


@pytest.mark.parametrize(
    "text", ["1d1000x1000+1d1000", "1d99x999+1d99x31+1d99", "1d1000-1d1000", "100d20kh50"]
)
def test_too_much_work_is_refused(text):
    with pytest.raises(TooManyDiceError):
        chances(text)


def test_real_dice_are_typed_as_a_sum_only_where_it_is_enough():
    assert (read_faces("2x4d10", "22"), read_faces("2d20kh1", "7 15")) == ([22], [7, 15])
    assert parse("2d20kh1").natural([7, 15]) == 15
    for text in ("2d20kh1", "1d8+(2d4*2)"):
        with pytest.raises(IllegalError, match=r"Give all . faces\."):
            read_faces(text, "9")
