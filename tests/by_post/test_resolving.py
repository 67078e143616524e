import pytest
from msgspec.structs import replace

from starfray.battle.edits import SetMode
from starfray.battle.seats import REFEREE
from starfray.by_post.game import TO_THE_END, Halt, PostalGame
from starfray.engine.registry import rule_set
from starfray.engine.snapshots import freeze, thaw
from starfray.errors import IllegalError, InputError
from starfray.files.scenarios import load_scenario
from starfray.hosting import commands as c
from starfray.hosting.host import Host
from starfray.storage.battles import BattleStore
from starfray.storage.correspondence import CorrespondenceStore
from starfray.testing.staging import scenario_of
from tests.battles import ALPHA, BRAVO, platforms
from tests.by_post.forum import YANKEE, Forum, orders_of


def test_orders_are_followed_and_the_captain_stands_in_for_the_absent(forum):
    post = forum.play("Orders from Ana\nAttack: Yankee")
    assert (forum.targets(ALPHA), forum.targets(BRAVO)) == (["Yankee Doodle"], ["Zulu"])
    assert "No orders came from Bob, so the captain stood in." in post
    assert "Orders from Bob for round 2" in post


def test_an_order_that_cannot_be_followed_gives_way_to_its_fallback_and_the_post_says_why(forum):
    post = forum.play("Orders from Ana\nAttack: Far Off, else Yankee\nOrders from Bob\nAttack: Far Off")
    assert (forum.targets(ALPHA), forum.targets(BRAVO)) == (["Yankee Doodle"], ["Zulu"])
    ana, bob = (line for line in post.splitlines() if "couldn't be followed: Gun at Far Off (" in line)
    assert "90 squares" in ana
    assert ana.endswith("Instead, their fallback: Gun at Yankee Doodle.")
    assert bob.endswith("Instead, the captain's choice: Gun at Zulu.")


def test_the_post_says_why_there_was_no_shot_at_all(data_folder):
    ships = [("Alpha", "Blue", 0), ("Zulu", "Red", 200)]
    scenario = scenario_of(
        "osr", *({"name": n, "design": "x-wing", "side": s, "at": [0, y]} for n, s, y in ships)
    )
    post = Forum(data_folder, scenario, [("Ana", ["0"])]).play("Attack: lasers at Zulu")
    (note,) = (line for line in post.splitlines() if "couldn't be followed" in line)
    assert "Laser Cannons at Zulu (" in note
    assert note.endswith("Instead, Hold fire.")


@pytest.mark.parametrize(
    ("order", "end"),
    [
        ("f2 r2 f1", (1, 2, 2)),
        ("forward 2, right 2, forward 1", (1, 2, 2)),
        ("to -1,2 facing W", (-1, 2, 6)),
        ("F99, else stop", (0, 0, 0)),
        ("hold course", (0, 4, 0)),
    ],
)
def test_a_move_can_be_a_path_a_place_or_a_name(data_folder, order, end):
    alpha = {"design": "x-wing", "side": "Blue", "at": [0, 0], "facing": "north", "speed": 4}
    forum = Forum(
        data_folder, scenario_of("osr", alpha, alpha | {"side": "Red", "at": [0, 60]}), [("Ana", ["0"])]
    )
    forum.play(f"Move: {order}")
    ship = forum.battle.state.ships[0]
    assert (ship.x, ship.y, ship.facing) == end


def test_a_move_can_go_after_any_enemy_however_far_down_the_list(data_folder):
    alpha = {"design": "x-wing", "side": "Blue", "at": [0, 0], "facing": "north"}
    crowd = [alpha | {"side": "Red", "at": [x, 50]} for x in range(4)]
    quarry = alpha | {"name": "Quarry", "side": "Red", "at": [-90, 0]}
    forum = Forum(data_folder, scenario_of("osr", alpha, *crowd, quarry), [("Ana", ["0"])])
    assert "couldn't" not in forum.play("Move: go after the quarry")
    assert forum.battle.state.ships[0].x <= -6


def test_standing_orders_cover_absence_until_they_are_cancelled(forum):
    post = forum.play("Orders from Bob\nAttack: Zulu\nStanding: Attack: Yankee, else nearest")
    assert "Standing: Attack: Yankee, else nearest" in post
    assert "No orders came from Bob, so their standing orders stood in." in forum.play("", rounds=2)
    assert not orders_of(forum.game.paste("Orders from Bob\nStanding: none"), "Bob", "standing")
    forum.game.resolve()
    assert forum.targets(BRAVO) == ["Zulu", "Yankee Doodle", "Yankee Doodle", "Zulu"]


def test_nearest_and_weakest_choose_among_the_enemies_that_can_be_hit(forum):
    forum.play(
        "Orders from Ana\nAttack: Yankee\nDice: attack 19, damage 6 6\nOrders from Bob\nAttack: hold fire"
    )
    forum.play("Orders from Ana\nAttack: weakest\nOrders from Bob\nAttack: gun at the closest")
    assert (forum.targets(ALPHA)[-1], forum.targets(BRAVO)) == ("Yankee Doodle", ["Zulu"])


def test_forum_dice_go_to_their_players_matching_rolls_and_the_rest_are_reported(forum):
    forum.game.enter_dice(forum.seat("Bob"), "attack 2")
    post = forum.play("Orders from Ana\nDice: 2d6 5 6, attack d20 = 18, d8 3")
    assert [event.roll.faces for event in forum.rolls("attack", ALPHA)] == [(18,)]
    assert [event.roll.faces for event in forum.rolls("damage", ALPHA)] == [(5, 6)]
    assert [event.roll.faces for event in forum.rolls("attack", BRAVO)] == [(2,)]
    assert "Ana had dice left over, which lapse: 1d8 3." in post
    assert "Bob had dice" not in post
    assert not forum.seat("Ana").typed


def test_several_rounds_are_saved_and_undone_as_a_whole_and_the_orders_are_kept(forum):
    first, depth = forum.post(), len(forum.battle.record.undo)
    post = forum.play("Orders from Ana\nAttack: Far Off\nDice: attack 18", rounds=3)
    assert post.splitlines()[0].endswith("rounds 1 to 3")
    assert len(forum.battle.record.undo) == depth + 1

    host = Host.open(BattleStore(forum.folder), forum.host.id, paced=True)
    again = PostalGame(host, CorrespondenceStore(forum.folder))
    assert again.post() == forum.game.post()
    again.undo()
    forum.host, forum.game = host, again
    assert forum.post() == first
    with pytest.raises(IllegalError, match="nothing to undo"):
        again.undo()
    assert forum.play("", rounds=3) == post


def test_each_post_tells_only_what_has_happened_since_the_last(forum):
    posts = [forum.post(), forum.play(""), forum.play("")]
    told = [line.strip().partition("  [")[0] for post in posts for line in post.splitlines()]
    story = [line.text for line in forum.host.view(forum.seat("Ana").id, None).log]
    assert [line for line in told if line in story] == story


def test_the_referees_question_stops_the_round_until_it_is_answered(data_folder):
    frail = {"name": "Alpha", "design": "tie-fighter", "side": "Blue", "player": True, "at": [0, 0]}
    pack = {"design": "x-wing", "side": "Red", "count": 6}
    forum = Forum(data_folder, scenario_of("osr", frail, pack), [("Ana", ["0"])])
    forum.game.resolve(TO_THE_END)
    question = forum.game.halt().question
    assert "Alpha is about to be destroyed" in question.prompt
    with pytest.raises(IllegalError, match="no post yet"):
        forum.game.post()
    forum.game.resolve(ruling=(question.ticket, "spare"))
    post = forum.post()
    assert "those aboard are alive" in post
    assert "Orders from" not in post
    forum.game.undo()
    assert (forum.battle.state.round, forum.game.halt()) == (1, None)


def test_a_player_at_the_table_is_waited_for_unless_the_referee_hurries(forum):
    bob = forum.seat("Bob")
    forum.game.set_at_table(bob, True)
    assert forum.game.paste("Orders from Ana\nAttack: Yankee").missing == []
    forum.game.resolve()
    assert forum.game.halt() == Halt(None, ["Bob"])
    (form,) = forum.host.view(bob.id).questions
    forum.host.submit(bob.id, c.Answer(form.ticket, form.suggested))
    forum.game.resolve()
    assert (forum.targets(ALPHA), forum.targets(BRAVO)) == (["Yankee Doodle"], [])
    forum.game.resolve(hurry=True)
    assert (forum.game.halt(), forum.battle.state.round, forum.targets(BRAVO)) == (None, 2, ["Zulu"])


def test_a_post_and_its_picture_hold_nothing_that_the_players_may_not_know(data_folder):
    scenario = platforms(YANKEE | {"name": "Lurker", "hidden": True, "at": [0, 300]})
    forum = Forum(data_folder, scenario)
    forum.host.submit(REFEREE, c.MakeEdit(SetMode(hide_numbers=True)))
    assert "Lurker" not in str(forum.game.paste("Orders from Ana\nAttack: Lurkor"))
    forum.settler.accept(2)
    forum.game.resolve()
    told = forum.post() + forum.game.post().svg()
    assert "Lurker" not in told
    assert "Zulu (Red): Hull full or nearly" in told


def test_a_form_does_not_depend_on_the_battles_own_dice(data_folder):
    scenario = platforms(YANKEE)
    state = thaw(scenario.opening, rule_set("osr").state_type)
    state.ships[2].hit_points = 7
    scenario = replace(scenario, opening=freeze(state))
    assert len({Forum(data_folder, scenario, seed=seed).form("Bob") for seed in range(6)}) == 1


def test_players_on_two_sides_get_a_post_each(data_folder):
    forum = Forum(data_folder, casting=[("Ana", ["0"]), ("Zed", ["2"])])
    blue, red = forum.post(side="blue"), forum.post(side="red")
    assert ("from Ana" in blue, "from Zed" in blue, "from Ana" in red, "from Zed" in red) == (
        True,
        False,
        False,
        True,
    )


def test_a_player_with_several_ships_orders_each_or_all(data_folder):
    forum = Forum(data_folder, casting=[("Ana", ["0", "1"])])
    assert forum.form("Ana").count("\nAttack (") == 2
    forum.play("Attack (Bravo): Yankee")
    forum.play("Attack: Yankee")
    assert (forum.targets(ALPHA), forum.targets(BRAVO)) == (["Zulu", "Yankee Doodle"], ["Yankee Doodle"] * 2)


@pytest.mark.parametrize(
    ("casting", "cause"),
    [
        ([], "at least one"),
        ([("Ana", ["0"]), ("ANA", ["1"])], "told apart"),
        ([("Ana", ["0"]), ("Bob", ["0"])], "the same ship"),
        ([("???", ["0"])], "won't do"),
    ],
)
def test_players_who_could_not_be_told_apart_are_refused(forum, casting, cause):
    with pytest.raises(InputError, match=cause):
        forum.game.start(casting)
    assert [player.name for player in forum.game.report().players] == ["Ana", "Bob"]


def test_a_move_keeps_its_name_when_it_comes_to_the_same_path_as_another(data_folder):
    alpha = {"design": "x-wing", "side": "Blue", "at": [0, 0], "facing": "north", "speed": 10}
    scenario = scenario_of("osr", alpha, alpha | {"side": "Red", "at": [0, 90], "facing": "south"})
    assert "couldn't" not in Forum(data_folder, scenario, [("Ana", ["0"])]).play("Move: hold course")


def test_a_later_step_is_tried_when_an_earlier_one_does_not_fit(forum):
    post = forum.play("Orders from Ana\nAttack: Far Off, then Yankee")
    assert forum.targets(ALPHA) == ["Yankee Doodle"]
    assert "Instead, their next step: Gun at Yankee Doodle." in post


def test_a_round_that_was_finished_at_the_table_is_not_told_twice(forum):
    bob = forum.seat("Bob")
    forum.game.set_at_table(bob, True)
    while forum.battle.state.round == 1:
        forum.game.resolve()
        (form,) = forum.host.view(bob.id).questions
        forum.host.submit(bob.id, c.Answer(form.ticket, form.suggested))
        forum.host.play_on()
    assert forum.post().count("Bravo fires") == 1
    forum.game.resolve(hurry=True)
    assert forum.post().count("Bravo fires") == 1


def test_rounds_played_in_stretches_come_to_the_same_post(forum, tmp_path):
    whole = Forum(tmp_path)
    whole.game.resolve(3)
    forum.game.resolve(3, seconds=0)
    assert (forum.game.halt(), forum.battle.state.round) == (Halt(None, []), 2)
    while forum.game.halt():
        forum.game.resolve(seconds=0)
    assert forum.post() == whole.post()


def test_forum_dice_reach_the_rolls_that_open_the_coming_round(data_folder):
    forum = Forum(data_folder, load_scenario("dogfight-duel"), [("Ana", ["0"])])
    assert "initiative 1d20" in forum.form("Ana")
    post = forum.play("Orders from Ana\nDice: initiative 20")
    assert (forum.rolls("initiative", 0)[-1].roll.faces, "left over" in post) == ((20,), False)
