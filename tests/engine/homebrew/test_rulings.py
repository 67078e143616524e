from random import Random

import pytest

from starfray.battle.homebrew_edits import Grant
from starfray.battle.seats import REFEREE, Seat
from starfray.engine.choices import as_value
from starfray.engine.reference import RollKind
from starfray.errors import ForbiddenError, StarfrayError
from starfray.hosting import commands as c
from starfray.hosting.host import Host
from starfray.storage.user_files import UserFiles
from starfray.testing.random_referee import fingerprint, reopened
from starfray.testing.staging import scenario_of
from tests.engine.homebrew.conftest import CUTTER, SKIFF

BLAST = {"name": "Blast", "success": [{"damage": "1d2", "to": "target"}]}


class Night:
    """Ila flies the cutter, and is being asked for her shot."""

    def __init__(self, *, referee=None, typed=(), sources=None):
        seats = [Seat(id=REFEREE, referee=True, captain=referee), Seat(id="ila", posts=("0",), typed=typed)]
        self.host = Host.start(scenario_of("pursuit", CUTTER, SKIFF), seats, seed=3, sources=sources)
        self.to_the_shot()

    def to_the_shot(self):
        while self.asked().rule != "shot":
            self.answer("brace" if self.asked().rule == "helm" else None)

    def asked(self, seat="ila"):
        (question,) = self.host.view(seat).questions
        return question

    def offered(self):
        return [option.id for option in self.asked().options if not option.unavailable]

    def answer(self, value=None, seat="ila"):
        question = self.asked(seat)
        self.host.submit(seat, c.Answer(question.ticket, question.suggested if value is None else value))

    def stunt(self, ruling, idea="I dump the cargo"):
        self.answer(f"improvise:{idea}")
        self.answer(ruling, REFEREE)

    def do(self, command):
        self.host.submit(REFEREE, command)

    @property
    def state(self):
        return self.host.battle.state

    @property
    def story(self):
        return "\n".join(event.text() for event in self.host.battle.events())

    @property
    def check(self):
        return next(e.roll for e in self.host.battle.events() if e.roll and e.rule == "homebrew")


def test_a_stunt_waits_for_the_referee_and_then_for_the_players_own_dice():
    night = Night(typed=(RollKind.CHECK,))
    night.answer("Improvise: I ram\nthe {skiff}!")
    card = night.asked(REFEREE)
    assert (card.kind, night.host.view("ila").questions) == ("ruling", [])
    assert [each.chance for each in card.options[:4]] == pytest.approx([0.75, 0.5, 0.3, 0.1])
    assert card.proposal["name"] == "Ram the {skiff}"
    assert card.proposal["success"] == [{"damage": "1d6", "to": "target"}]
    assert card.proposal["failure"] == [{"damage": "1d6"}]
    with pytest.raises(ForbiddenError):
        night.host.submit("ila", c.Answer(card.ticket, "allow"))
    night.answer("hard", REFEREE)
    assert night.asked().options[0].chance == pytest.approx(0.3)
    night.answer("roll")
    night.answer("15")
    assert night.state.ships[1].harm.keys() == {"Ram the {skiff}"}
    assert "guns" not in night.state.ships[1].harm
    assert fingerprint(reopened(night.host.battle)) == fingerprint(night.host.battle)


def test_a_ruling_can_be_rerolled_and_undone():
    night = Night()
    night.stunt(BLAST)
    night.answer("roll")
    for faces, hurt in ("20", True), ("1", False):
        night.do(c.Amend(night.check.key, faces=faces))
        assert ("Blast" in night.state.ships[1].harm) == hurt
    for _ in range(4):
        night.do(c.Undo())
    assert night.asked(REFEREE).kind == "ruling"


@pytest.mark.parametrize(
    "answers", [["refuse"], ["hard", "think-again"], [{"results": {"say": "Hi"}, "free": True}]]
)
def test_the_action_is_given_back(answers):
    night = Night()
    night.stunt(answers[0])
    for answer in answers[1:]:
        night.answer(answer)
    assert (night.state.round, night.offered()) == (1, ["1", "hold", "improvise"])


def test_with_no_roll_it_just_happens():
    night = Night()
    night.stunt("allow", "patch the hull")
    assert "Patch the hull: Cutter regains hull" in night.story
    assert night.state.round == 2


def test_the_open_question_follows_the_referee_in_and_out():
    night = Night(referee="regular")
    assert "improvise" not in night.offered()
    night.do(c.PlayAs(None, ()))
    assert "improvise" in night.offered()
    assert fingerprint(reopened(night.host.battle)) == fingerprint(night.host.battle)
    night.do(c.PlayAs("regular", ()))
    assert "improvise" not in night.offered()


def test_a_ruling_stands_when_the_referee_leaves():
    night = Night()
    night.stunt(BLAST)
    night.do(c.PlayAs("regular", ()))
    night.answer("roll")
    assert night.check


@pytest.mark.parametrize("level", ["random", "regular", "ace"])
def test_the_computer_never_improvises(level):
    night = Night()
    (question,) = night.host.battle.questions.values()
    assert {as_value(question.any_answer(night.state, Random(n))) for n in range(30)} == {"1", "hold"}
    night.host.submit("ila", c.PlayAs(level, ()))
    assert "something else" not in night.story


@pytest.mark.parametrize(
    ("ruling", "fault"),
    [
        ({"check": {"skill": "lukc"}}, 'check > skill: unknown skill "lukc". Did you mean "luck"'),
        ('{success = [{modify = "atack", by = 1}]}', 'success #1 > modify: unknown stat "atack"'),
        ({"success": [{"damage": "3d"}]}, "success #1 > damage"),
        ({"sucess": []}, 'Did you mean "success"'),
        ({"who": "7.1"}, "who: nobody is at"),
        (BLAST | {"target": 9}, "target: that ship isn't in the fight"),
        (BLAST | {"target": None}, "about a target"),
        ("hrad", 'Did you mean "hard"'),
    ],
)
def test_a_bad_ruling_names_its_place(ruling, fault):
    night = Night()
    with pytest.raises(StarfrayError, match=fault):
        night.stunt(ruling)
    assert night.asked(REFEREE).kind == "ruling"


def test_the_referee_rules_unasked_and_play_goes_on_where_it_was():
    night = Night()
    hull = night.state.ships[0].hull
    for _ in range(2):
        night.do(c.MakeRuling({"name": "Flare", "who": "0", "results": [{"damage": "2"}]}))
    assert (night.state.ships[0].hull, night.asked().rule) == (hull - 4, "shot")
    night.do(c.MakeRuling({"who": "0", "check": {"skill": "luck"}}))
    assert night.offered() == ["roll"]
    night.do(c.Undo())
    night.do(c.Undo())
    assert night.state.ships[0].hull == hull - 2


@pytest.fixture
def files(data_folder):
    return UserFiles(data_folder)


def saved_actions(night, files):
    return [each.name for each in files.house_rules(night.host.battle.rules).get("Rulings").value.actions]


def test_a_kept_ruling_is_offered_and_saved_once_beside_the_files_comments(files):
    path = files.folder / "house-rules" / "mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text('rules = "pursuit"\ntitle = "Rulings"\n\n[settings]\ndefense = 12  # Sam asked\n')
    night = Night(sources=files)
    night.stunt(BLAST | {"check": {"difficulty": 99}})
    night.answer("roll")
    for command in (
        c.Keep("ship"),
        c.Keep("ship"),
        c.Undo(),
        c.Redo(),
        c.Keep("ship"),
        c.Undo(),
        c.Keep("ship"),
    ):
        night.do(command)
    night.to_the_shot()
    assert night.offered() == ["1", "hold", "action:blast:1", "improvise"]
    assert (night.story.count("Cutter has Blast"), night.state.ships[1].actions) == (1, ())
    assert (saved_actions(night, files), "# Sam asked" in path.read_text()) == (["Blast"], True)
    night.stunt({"name": "blast", "results": [{"modify": "attack", "by": 1}]})
    night.do(c.Keep("everyone"))
    assert saved_actions(night, files) == list(night.state.homebrew.actions) == ["Blast", "blast (2)"]
    assert fingerprint(reopened(night.host.battle)) == fingerprint(night.host.battle)
    later = Night(sources=files)
    later.do(c.BringIn("rulings", only=("BLAST",), to="0"))
    assert later.offered() == ["1", "hold", "action:blast:1", "improvise"]


def test_a_ruling_that_cant_be_saved_isnt_half_kept(files):
    night = Night(sources=files)
    night.stunt({"results": [{"damage": "1", "to": "smugglers"}]})
    with pytest.raises(StarfrayError, match="It names Smugglers"):
        night.do(c.Keep("ship"))
    assert night.state.homebrew is None
    night.do(c.Keep("ship", house_rules=None))
    assert night.state.ships[0].actions == ("Dump the cargo",)


def test_what_is_written_in_mid_battle_can_be_saved_and_undo_says_that_it_stays(files):
    night, aim = Night(sources=files), {"name": "Aim", "results": [{"give": "scope"}]}
    night.do(c.BringIn({"traits": [{"name": "Scope", "modifiers": {"Attack": 2}}]}))
    night.do(c.BringIn({"actions": [aim]}, house_rules="Rulings"))
    night.stunt(BLAST | {"check": {"difficulty": 99}})
    night.answer("roll")
    night.do(c.Keep("ship"))
    summaries = [each.summary for each in night.host.battle.record.undo]
    assert [each for each in summaries if each.startswith("adding")] == [
        "adding Scope",
        *(f"adding {name} (it stays in your house rules “Rulings”)" for name in ("Aim", "Blast")),
    ]
    later = Night(sources=files)
    with pytest.raises(StarfrayError, match='have another "Aim"'):
        later.do(c.BringIn({"actions": [{"name": "aim"}]}, house_rules="Rulings"))
    elsewhere = {"name": "Raid", "results": [{"damage": "1", "to": "Smugglers"}]}
    with pytest.raises(StarfrayError, match="It names Smugglers"):
        later.do(c.BringIn({"actions": [elsewhere]}, house_rules="Rulings"))
    assert later.state.homebrew is None
    later.do(c.BringIn("Rulings"))
    assert [*later.state.homebrew.actions, *later.state.homebrew.traits] == ["Aim", "Blast", "Scope"]


def test_a_trait_counts_in_the_open_question_once_given_and_not_once_taken():
    night = Night()
    chances = [night.asked().options[0].chance]
    night.do(c.BringIn({"traits": [{"name": "Scope", "modifiers": {"Attack": 2}}]}))
    chances.append(night.asked().options[0].chance)
    for has in True, False:
        night.do(c.MakeEdit(Grant("0", "trait", "scope", has)))
        chances.append(night.asked().options[0].chance)
    assert [each - chances[0] for each in chances] == pytest.approx([0, 0, 0.1, 0])
    with pytest.raises(StarfrayError, match='Did you mean "Scope"'):
        night.do(c.BringIn({"actions": [{"name": "Aim", "results": [{"give": "Scpoe"}]}]}))


def test_an_amended_roll_replays_with_those_who_were_at_the_table_then():
    night = Night()
    night.stunt(BLAST)
    night.answer("roll")
    night.do(c.PlayAs("regular", ()))
    night.do(c.Amend(night.check.key, faces="20"))
    assert "Blast" in night.state.ships[1].harm


def test_a_ruling_happens_while_the_computer_is_paused():
    host = Host.start(scenario_of("pursuit", CUTTER, SKIFF), [Seat(id=REFEREE, referee=True)], paced=True)
    hull = host.battle.state.ships[0].hull
    host.submit(REFEREE, c.Pause(), c.MakeRuling({"who": "0", "results": [{"damage": "2"}]}))
    assert (host.battle.state.ships[0].hull, host.paused) == (hull - 2, True)
