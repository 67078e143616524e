"""Where a referee's edit takes effect, and what it may change."""

import pytest

from starfray.battle import edits
from starfray.battle.edits import AddEffect, Adjust, RemoveEffect, RemoveShip
from starfray.battle.seats import REFEREE
from starfray.engine.state import Status
from starfray.errors import IllegalError, InputError
from starfray.hosting import commands as c
from starfray.testing.random_referee import fingerprint, reopened
from tests.battles import ALPHA, BRAVO, ZULU, Evening


def test_an_edit_before_the_first_die_restarts_the_step_and_keeps_its_answer():
    evening = Evening(typed=["attack", "damage"])
    evening.declare()
    evening.shoot("alpha")
    evening.edit(AddEffect(ALPHA, "inspired", "attack", 10))
    evening.answer("alpha", 2)
    (roll,) = evening.rolls("attack", ALPHA)
    assert ("inspired", 10, "referee") in roll.modifiers
    assert roll.succeeded


def test_an_edit_before_the_first_die_drops_an_answer_that_is_no_longer_legal():
    evening = Evening(typed=["attack"])
    evening.rule(c.AddShip({"design": "hulk", "side": "red", "at": [0, 6]}))
    evening.declare()
    evening.shoot("alpha")
    evening.edit(Adjust(ZULU, {"y": 90}))
    question = evening.question("alpha")
    assert question.kind == "pick"
    assert "90 squares off" in next(each.unavailable for each in question.options if each.target == ZULU)


def test_an_edit_while_a_typed_roll_waits_applies_there_and_the_attack_keeps_its_modifiers():
    evening = Evening(typed=["attack", "damage"])
    evening.declare()
    evening.shoot("alpha", 15)
    attack, ticket = evening.rolls("attack", ALPHA), evening.question("alpha").ticket
    evening.edit(Adjust(ZULU, {"hit_points": 300, "design.ac": 99, "y": 90}))
    assert (evening.rolls("attack", ALPHA), evening.question("alpha").ticket) == (attack, ticket)
    evening.answer("alpha", 7)
    assert evening.ships[ZULU].hit_points == 293
    assert fingerprint(reopened(evening.battle)) == fingerprint(evening.battle)


def test_removing_the_target_while_its_damage_waits_ends_the_battle_cleanly():
    evening = Evening(typed=["attack", "damage"])
    evening.declare()
    evening.shoot("alpha", 15)
    evening.edit(RemoveShip(ZULU))
    evening.answer("alpha", 7)
    assert evening.battle.state.outcome.winner == "Blue"


def test_an_effect_lapses_after_its_rounds_or_when_it_is_removed():
    evening = Evening()
    evening.edit(AddEffect(ALPHA, "brief", "attack", 1, rounds=1))
    evening.edit(AddEffect(ALPHA, "lasting", "attack", 1))
    evening.declare()
    evening.shoot("alpha")
    evening.shoot("bravo")
    assert [effect.name for effect in evening.ships[ALPHA].effects] == ["lasting"]
    evening.edit(RemoveEffect(ALPHA, "Lasting"))
    assert evening.ships[ALPHA].effects == []


def test_an_effect_given_before_the_first_round_counts_its_rounds_from_that_one():
    evening = Evening(paced=True)
    evening.edit(AddEffect(ALPHA, "inspired", "attack", 1, rounds=2))
    assert (evening.battle.state.round, evening.ships[ALPHA].effects[0].until) == (0, 2)


def test_an_added_ship_joins_at_once_under_a_name_of_its_own_and_is_asked_with_the_rest():
    evening = Evening()
    evening.answer("alpha", "defensive")
    evening.rule(c.AddShip({"design": "X Wing", "side": "blue", "name": "alpha"}))
    newcomer = evening.ships[-1]
    assert (newcomer.name, newcomer.side, newcomer.status) == ("alpha 1", "Blue", Status.ACTIVE)
    assert evening.host.view("alpha").questions == []


def test_an_added_ship_is_numbered_after_its_sisters():
    evening = Evening()
    for count in (2, 1):
        evening.rule(c.AddShip({"design": "x-wing", "side": "blue", "count": count}))
    assert [ship.name for ship in evening.ships[-3:]] == ["X-Wing 1", "X-Wing 2", "X-Wing 3"]


def test_a_destroyed_ship_that_is_brought_back_has_its_crew_again():
    evening = Evening()
    evening.edit(Adjust(BRAVO, {"status": "Destroyed"}))
    assert evening.ships[BRAVO].crew[0].dead
    evening.edit(Adjust(BRAVO, {"status": "active"}))
    assert (evening.ships[BRAVO].crew[0].able, evening.question("bravo").rule) == (True, "declare")


def test_values_are_read_as_people_type_them():
    evening = Evening()
    evening.edit(Adjust(ZULU, {"Hit Points": " 20 ", "facing": "North East", "fleeing": "YES"}))
    zulu = evening.ships[ZULU]
    assert (zulu.hit_points, zulu.facing, zulu.fleeing) == (20, 1, True)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (c.MakeEdit(Adjust(ZULU, {"hit_pionts": 1})), 'Did you mean "hit_points"'),
        (c.MakeEdit(Adjust(ZULU, {"x": 3, "hit_points": 501})), "to 500"),
        (c.MakeEdit(Adjust(ZULU, {"id": 0})), "unknown value"),
        (c.MakeEdit(Adjust(-1, {"x": 1})), "isn't in the battle"),
        (c.MakeEdit(AddEffect(ALPHA, "luck", "atack", 1)), 'Did you mean "attack"'),
        (c.MakeEdit(AddEffect(ALPHA, "luck", "attack", 10**30)), "from -100 to 100"),
        (c.MakeEdit(edits.CallFor(ALPHA, "dance")), "unknown action"),
        (c.MakeEdit(edits.SetSighting(ALPHA, ZULU, 3)), "with no map"),
        (c.MakeEdit(edits.RemoveObstacle((1, 1))), "no obstacle at 1, 1"),
        (c.AddShip({"design": "x-wnig", "side": "Red"}), 'Did you mean "x-wing"'),
        (c.AddShip({"design": "x-wing", "side": "Red", "count": 2000}), "at most 2,000 ships"),
    ],
)
def test_an_impossible_edit_says_why_and_changes_nothing(command, cause):
    evening = Evening()
    before = fingerprint(evening.battle)
    with pytest.raises((IllegalError, InputError), match=cause):
        evening.rule(command)
    assert (fingerprint(evening.battle), evening.host.view(REFEREE).undo) == (before, None)


@pytest.mark.parametrize(("ruling", "status"), [("accept", Status.DESTROYED), ("spare", Status.DISABLED)])
def test_play_waits_for_the_referee_before_a_players_ship_is_destroyed(ruling, status):
    evening = Evening()
    evening.host.submit(REFEREE, c.PlayAs(None, ("table",)))
    evening.edit(edits.CallFor(ALPHA, "major-critical:front"))
    evening.answer(REFEREE, 8)
    assert (evening.question(REFEREE).rule, evening.ships[ALPHA].status) == ("fate", Status.ACTIVE)
    evening.answer(REFEREE, ruling)
    assert (evening.ships[ALPHA].status, evening.ships[ALPHA].crew[0].dead) == (status, ruling == "accept")
