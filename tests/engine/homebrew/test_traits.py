import pytest

from starfray.errors import InputError

NEIGHBOUR = {"design": "cutter", "side": "Smugglers", "name": "Tender", "at": 4}


def test_a_modifier_counts_only_when_its_circumstances_hold(staged):
    barrel = {"name": "Long barrel", "when": {"range_from": 6}, "modifiers": {"Attack": 2}}
    fight = staged(cutter={"traits": ["long-barrel"]}, traits=[barrel])
    for fight.ships[1].x, total in (5, -4), (6, -3):
        fight.shoot(answers=["1"], dice=[1])
        assert fight.events[-1].roll.total == total


def test_a_hit_sets_off_a_blast_and_a_burn(staged):
    warhead = {"name": "Warhead", "on": "hit"}
    warhead["results"] = [{"damage": "1", "to": "target", "within": 1}, {"give": "Burning", "to": "target"}]
    burning = {"name": "Burning", "on": "round", "results": [{"damage": "1"}]}
    fight = staged(NEIGHBOUR, cutter={"traits": ["Warhead"]}, traits=[warhead, burning])
    fight.shoot(answers=["1"], dice=[20, 1])
    assert [ship.hull for ship in fight.ships] == [12, 3, 11]
    for _ in range(2):
        fight.end_round()
        fight.run(*fight._rounds.phases[0].plan(fight.state))
    assert fight.ships[1].hull == 2


def test_traits_and_tables_that_set_each_other_off_stop(staged):
    keg = {
        "name": "Powder keg",
        "everyone": True,
        "on": "destroyed",
        "results": [{"damage": "20", "within": 1}],
    }
    loop = {"name": "Loop", "everyone": True, "on": "hit", "results": [{"roll_on": "Again"}]}
    again = {"name": "Again", "rows": [{"results": [{"roll_on": "again"}, {"roll_on": "again"}]}]}
    fight = staged(NEIGHBOUR, traits=[keg, loop], tables=[again])
    fight.shoot(answers=["1"], dice=[20, 8, *[1] * 20])
    assert [ship.active for ship in fight.ships] == [True, False, False]


def test_a_waiting_ship_comes_only_when_it_is_brought_in(staged):
    call = {
        "name": "Mayday",
        "everyone": True,
        "on": "miss",
        "results": [{"arrive": "tender"}, {"say": "Help {x}!"}],
    }
    fight = staged(NEIGHBOUR | {"waiting": True}, traits=[call])
    fight.shoot(answers=["1"], dice=[20, 8])
    fight.end_round()
    assert fight.state.outcome.winner == "Customs"

    fight = staged(NEIGHBOUR | {"waiting": True}, traits=[call])
    fight.shoot(answers=["1"], dice=[1])
    assert fight.ships[2].active
    assert "Help {x}!" in fight.story


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"traits": [{"name": "T", "modifiers": {"atack": 1}}]}, 'traits #1 > modifiers > atack: .*"attack"'),
        ({"actions": [{"name": "A", "check": {"skill": "lack"}}]}, 'actions #1 > check > skill: .*"luck"'),
        ({"actions": [{"name": "A", "results": [{"damge": "1"}]}]}, 'results #1 > damge: .*"damage"'),
        ({"actions": [{"name": "A", "results": [{"hide": True, "to": "Skif"}]}]}, 'to: .*"Skiff"'),
        ({"actions": [{"name": "A", "results": [{"hide": True, "by": 2}]}]}, "by goes with modify"),
        ({"traits": [{"name": "Tough"}], "cutter": {"traits": ["Tuogh"]}}, 'ships #1 > traits #1: .*"Tough"'),
        ({"traits": [{"name": f"T{n}"} for n in range(201)]}, "to 200 entries"),
    ],
)
def test_a_fault_names_its_place_and_the_nearest_word(staged, keys, message):
    with pytest.raises(InputError, match=message):
        staged(**keys)
