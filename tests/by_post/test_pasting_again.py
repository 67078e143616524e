"""Replies that are pasted one at a time."""

import pytest

from tests.by_post.forum import Forum, orders_of


@pytest.mark.parametrize("settled", [False, True])
def test_the_same_unclear_words_from_two_players_are_two_lines(tmp_path, settled):
    forum = Forum(tmp_path)
    (line,) = forum.game.paste("Ana wrote:\nAttack: hold fire").unsettled
    if settled:
        forum.settler.accept(line.line)
    for _ in range(2):
        report = forum.game.paste("Bob wrote:\nAttack: hold fire")
        assert (report.missing, len(report.unsettled)) == ([], 2 - settled)


@pytest.mark.parametrize(
    ("first", "then", "unsettled"), [(" — 3:14 PM", " — 4:00 PM", 0), ("'s orders", "'s orders", 1)]
)
def test_an_older_copy_with_a_new_line_brings_back_no_corrected_order(forum, first, then, unsettled):
    old = f"Ana{first}\nAttack: Zulu\n"
    forum.game.paste(f"{old}Ana{then}\nAttack: Yankee")
    for _ in range(2):
        report = forum.game.paste(f"{old}Bob{then}\nAttack: Zulu")
        assert [orders_of(report, name)["Attack"] for name in ("Ana", "Bob")] == [
            "Gun at Yankee Doodle",
            "Gun at Zulu",
        ]
        assert len(report.unsettled) == unsettled
