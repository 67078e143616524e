import pytest

from starfray.battle.seats import REFEREE
from starfray.hosting import commands as c
from starfray.render.posts import BBCODE

FLARE = '{ name = "Flare", success = [{ say = "The sky goes white." }] }'


def rule(forum, answer):
    forum.game.resolve(ruling=(forum.game.halt().question.ticket, answer))


@pytest.mark.parametrize(
    "line", ["Something else: I fire a flare", "Declarations: something else: I fire a flare"]
)
def test_a_stunt_halts_for_its_ruling_and_takes_the_players_die(forum, line):
    assert "Something else: your idea" in forum.form("Ana")
    assert not forum.game.paste(f"Orders from Ana for round 1\n{line}\nDice: d20 1").unsettled
    forum.game.resolve()
    assert forum.game.halt().question.prompt.endswith("has an idea: I fire a flare")
    rule(forum, FLARE)
    assert "[b][i]The sky goes white.[/i][/b]" in forum.post(BBCODE)
    assert forum.rolls("homebrew", 0)[0].roll.typed

    forum.host.submit(REFEREE, c.Keep("ship", house_rules=None))
    assert ("Flare" in forum.form("Ana"), "Flare" in forum.form("Bob")) == (True, False)
    assert "uses Flare" in forum.play("Orders from Ana for round 2\nDeclarations: flare")


def test_a_line_that_is_marked_as_a_stunt_is_ruled_on_once(forum):
    report = forum.game.paste("Orders from Ana for round 1\nI bribe Zulu; if he haggles, I double it (grin).")
    forum.settler.stunt(report.lines[-1].line)
    forum.game.resolve()
    assert forum.game.halt().question.prompt.endswith("I double it (grin).")
    rule(forum, "refuse")
    assert forum.game.halt() is None
    assert "The referee says no" in forum.post()


@pytest.mark.parametrize("order", ["Vent the coolant to blind them: Zulu", "vent the coolant at Zulu"])
def test_a_kept_stunt_is_named_by_its_first_clause_and_ordered_at_a_target(forum, order):
    forum.game.paste("Orders from Ana for round 1\nSomething else: I vent the coolant to blind them, fast")
    forum.game.resolve()
    rule(forum, "allow")
    forum.host.submit(REFEREE, c.Keep("person", house_rules=None))
    assert "uses Vent the coolant to blind them on Zulu" in forum.play(
        f"Orders from Ana for round 2\nDeclarations: {order}"
    )
