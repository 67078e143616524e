from concurrent.futures import ThreadPoolExecutor

import pytest

from starfray.by_post.game import PostalGame, UnsettledError
from starfray.errors import IllegalError, StaleError
from starfray.hosting.host import Host
from starfray.storage.battles import BattleStore
from starfray.storage.correspondence import CorrespondenceStore
from tests.battles import ALPHA, BRAVO
from tests.by_post.forum import orders_of

THREAD = """Ana — Today at 3:14 PM
Attack: Zulu
Somebody is humming a tune.
Hm, make that Yankee.
Bob — Today at 3:20 PM
Should we be running?"""


def elsewhere(forum):
    host = Host.open(BattleStore(forum.folder), forum.host.id, paced=True)
    return PostalGame(host, CorrespondenceStore(forum.folder))


def test_resolving_waits_and_the_post_says_what_became_of_each_player_s_words(forum):
    assert [line.line for line in forum.game.paste(THREAD).unsettled] == [4, 6]
    forum.settler.accept(4)
    with pytest.raises(UnsettledError, match="1 line"):
        forum.game.resolve()
    forum.settler.dismiss(6)
    forum.settler.share(3)
    post = forum.play(THREAD)
    assert forum.targets(ALPHA) == ["Yankee Doodle"]
    for told in (
        "Ana: Somebody is humming a tune.",
        'Ana\'s "Hm, make that Yankee." was taken as Attack: Gun at Yankee Doodle.',
        'Bob\'s "Should we be running?" was taken as story',
        "Bob replied, but no order was taken",
    ):
        assert told in post
    assert "No orders" not in post


def test_any_line_can_be_changed_or_given_to_another_player(forum):
    forum.game.paste("Attack: Yankee\nOrders from Ana\nAttack: hold fire")
    forum.settler.change(1, None, forum.seat("Bob"))
    with pytest.raises(IllegalError, match="among the choices"):
        forum.settler.change(3, "Attack: harpoon")
    forum.settler.change(3, next(each for each in forum.settler.choices(3) if "Zulu" in each))
    forum.game.resolve()
    assert (forum.targets(ALPHA), forum.targets(BRAVO)) == (["Zulu"], ["Yankee Doodle"])


def test_pastes_add_up_and_a_line_that_has_since_been_struck_out_stops_counting(forum):
    forum.game.paste("Orders from Ana\nAttack: Yankee\nAttack: 1d20 (4)")
    report = forum.game.paste("Orders from Bob\nAttack: Yankee\nAttack: 1d20 (4)")
    assert [line.line for line in report.lines] == [1, 2, 3, 4, 5, 6]
    report = forum.game.paste("Orders from Ana\n~~Attack: Yankee~~\nAttack: 1d20 (4)")
    assert [(len(each.orders), each.dice) for each in report.players] == [
        (0, "attack 1d20 4"),
        (1, "attack 1d20 4"),
    ]


def test_a_click_on_a_line_that_has_since_changed_does_nothing(forum):
    forum.game.paste(THREAD)
    with pytest.raises(StaleError):
        forum.settler.accept(4, text="Something that was there before.")
    forum.settler.dismiss(4)
    with pytest.raises(StaleError):
        forum.settler.accept(4)


def test_two_pastes_at_once_both_count(forum, monkeypatch):
    """Bob's begins just as Ana's is about to save, and gets as far as it can."""
    save, other, pasting = CorrespondenceStore.save, elsewhere(forum), []
    marker = other.marker()
    lines = marker.mark("Orders from Bob\nAttack: Zulu")

    def saving(store, battle, letters):
        if not pasting:
            pasting.append(None)
            pasting.append(pool.submit(other.take, marker.round, lines))
            with pytest.raises(TimeoutError):
                pasting[-1].result(0.1)
        save(store, battle, letters)

    monkeypatch.setattr(CorrespondenceStore, "save", saving)
    with ThreadPoolExecutor() as pool:
        forum.game.paste("Orders from Ana\nAttack: Yankee")
    assert [orders_of(forum.game.report(), name)["Attack"] for name in ("Ana", "Bob")] == [
        "Gun at Yankee Doodle",
        "Gun at Zulu",
    ]


def test_a_program_that_has_fallen_behind_the_battle_changes_nothing(forum):
    behind, marker = elsewhere(forum), forum.game.marker()
    lines = marker.mark("Orders from Bob\nAttack: Zulu")
    post = forum.play("Orders from Ana\nAttack: Far Off")
    for act in (
        behind.post,
        behind.resolve,
        behind.undo,
        lambda: behind.take(1, lines),
        lambda: forum.game.take(1, lines),
    ):
        with pytest.raises(StaleError):
            act()
    assert forum.post() == post


def test_a_hurried_round_goes_on_without_unsettled_lines_and_the_post_says_so(forum):
    forum.game.paste(THREAD)
    forum.game.resolve(hurry=True)
    assert forum.targets(ALPHA) == ["Zulu"]
    assert 'Ana\'s "Hm, make that Yankee." was left unsettled' in forum.post()
    assert "No orders" not in forum.post()


def test_pasting_again_changes_nothing(forum):
    thread = "Ana — 1/2/2026 3:14\nshoot Zulu\nAna snipes at Zulu.\nAna — 1/2/2026 4:00\nAttack: Yankee"
    assert forum.game.paste(thread) == forum.game.paste(thread)


def test_an_older_copy_of_the_thread_brings_back_no_corrected_order(forum):
    first = "Ana — Today at 3:14 PM\nAttack: Zulu\n"
    forum.game.paste(f"{first}Ana — Today at 4:00 PM\nAttack: Yankee")
    assert orders_of(forum.game.paste(first), "Ana") == {"Attack": "Gun at Yankee Doodle"}
