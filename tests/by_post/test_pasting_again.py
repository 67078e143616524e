"""Replies that are pasted one at a time."""

import pytest

from tests.by_post.forum import Forum


@pytest.mark.parametrize("settled", [False, True])
def test_the_same_unclear_words_from_two_players_are_two_lines(tmp_path, settled):
    forum = Forum(tmp_path)
    (line,) = forum.game.paste("Ana wrote:\nAttack: hold fire").unsettled
    if settled:
        forum.settler.accept(line.line)
    for _ in range(2):
        report = forum.game.paste("Bob wrote:\nAttack: hold fire")
        assert (report.missing, len(report.unsettled)) == ([], 2 - settled)
