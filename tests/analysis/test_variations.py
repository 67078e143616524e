import pytest

from starfray.analysis.variations import Variations, parse_axis
from starfray.errors import InputError
from starfray.files.sources import Sources
from tests.files.test_scenarios import opening


def varied(name, changes):
    return opening(Variations(Sources().scenario(name), Sources()).scenario(changes))


@pytest.mark.parametrize(
    ("text", "values"),
    [("k=1..3", [1, 2, 3]), ("k = 40..100:30", [40, 70, 100]), ("k=on, 2,4d10x2,", ["on", 2, "4d10x2"])],
)
def test_values_are_listed_or_a_range(text, values):
    assert parse_axis(text).values == values


@pytest.mark.parametrize("text", ["k", "k=", "k=5..1", "k=1..999999999"])
def test_an_empty_or_endless_range_is_refused(text):
    with pytest.raises(InputError, match="--vary"):
        parse_axis(text)


def test_a_setting_an_entry_and_a_design_can_each_be_varied():
    changes = {
        "speed_ac.attack": 9,
        "TIE fighter.count": 3,
        "empire.hp": 7,
        "Red Five.weapons.1.damage": "1d4",
    }
    state = varied("osr-duel", changes)
    assert [(ship.name, ship.hit_points) for ship in state.ships[1:]] == [
        (f"TIE Fighter {n}", 7) for n in (1, 2, 3)
    ]
    assert [weapon.design.damage for weapon in state.ships[0].weapons] == ["1d4", "9d10x2", "9d10x2"]
    assert state.settings.speed_ac.attack == 9


def test_changing_one_sides_design_leaves_the_enemys_copy_alone():
    state = varied("osr-mirror", {"Red.ac": 30, "Red.hp": 50})
    assert {(ship.side, ship.design.ac, ship.design.hp) for ship in state.ships} == {
        ("Blue", 22, 120),
        ("Red", 30, 50),
    }


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"Empier.hp": 1}, 'Did you mean "Empire"'),
        ({"Empire.sheilds": 1}, 'Did you mean "shields"'),
        ({"Empire.hp": -1}, "with Empire.hp=-1.*must be from 1"),
        ({"Empire.weapons.9.attack": 1}, 'lists no "9"'),
        ({"move_ordr": 1}, 'Did you mean "move_order"'),
    ],
)
def test_a_change_that_cannot_be_made_says_why(changes, message):
    with pytest.raises(InputError, match=message):
        varied("osr-duel", changes)
