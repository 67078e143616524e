from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starfray.dice import mean, parse
from starfray.errors import InputError


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("6d10x2", [10, 10, 5, 4, 3, 1], 66),
        ("1D8", [7], 7),
        ("d%", [100], 100),
        ("2d6 + 3", [1, 2], 6),
        ("3D10 × 2", [1, 2, 3], 12),
        ("5d10*2", [1, 1, 1, 1, 1], 10),
        ("d20−1", [1], 0),
        ("2d10x2+5", [1, 2], 11),
        ("(2d6+3)x2", [1, 2], 12),
        ("1d6-1d4", [6, 4], 2),
        ("3d8/2", [1, 2, 4], 3),
        ("7", [], 7),
    ],
)
def test_notation_as_the_games_write_it(expression, faces, total):
    dice = parse(expression)
    assert (len(dice.sides), dice.total(faces)) == (len(faces), total)


def test_spellings_of_one_expression_are_the_same_dice():
    assert parse(" D% ") == parse("1d100")
    assert parse("6D10 × 2") == parse("6d10x2")


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1001d6", "from 1 to 1,000"),
        ("600d6+600d6", "limit is 1,000 dice"),
        ("1d0", "number of sides"),
        ("2d6 3", "side by side"),
        ("1d6+2x10", "use brackets"),
        ("1d6+3/2", "use brackets"),
        ("3D+1", "write dice like"),
        ("", "write dice like"),
        ("9" * 5000, "limit is 200 characters"),
    ],
)
def test_what_cannot_be_rolled_says_why(expression, cause):
    with pytest.raises(InputError, match=cause):
        parse(expression)


@given(st.text("0123456789dDx×*+-/()% ", max_size=12))
def test_any_text_gives_dice_that_read_back_or_a_clear_error(text):
    try:
        dice = parse(text)
    except InputError:
        return
    assert parse(dice.text) == dice
    assert all(1 <= face <= sides for face, sides in zip(dice.throw("key"), dice.sides, strict=True))


def test_a_key_always_gives_the_same_faces():
    assert parse("4d20").throw("a key") == (7, 18, 1, 3)


def test_faces_are_even_across_keys_and_across_a_large_roll():
    across_keys = Counter(parse("1d20").throw(str(key))[0] for key in range(20_000))
    within_rolls = Counter(face for key in range(20) for face in parse("1000d20").throw(str(key)))
    for counts in (across_keys, within_rolls):
        chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 21))
        assert chi_squared < 43.8  # exceeded by a fair d20 one time in a thousand


def test_the_mean():
    assert (mean("6d10x2"), mean("2d6+3")) == (66, 10)


@pytest.mark.parametrize("expression", ["1d20", "(1d6+3)x2", "1d8/2", "3-1d4", "30d10x2", "2d6-1d4", "7"])
def test_a_roll_is_the_throw_for_its_key_added_up(expression):
    dice = parse(expression)
    for key in map(str, range(20)):
        assert dice.roll(key) == (sum(dice.throw(key)), dice.total(dice.throw(key)))
