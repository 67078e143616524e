import pytest

from starfray.battle.question_views import QuestionView
from starfray.battle.seats import REFEREE
from starfray.cli.terminal.asking import answer_from
from starfray.engine.questions import Option
from starfray.errors import IllegalError
from starfray.files.scenarios import load_scenario
from tests.battles import Evening


def answer(kind, typed, *options):
    view = Evening(scenario=load_scenario("osr-duel"), paced=True).host.view(REFEREE)
    asked = QuestionView(
        kind=kind, rule="", post="0", ship=0, who="", prompt="", options=list(options), suggested=""
    )
    return answer_from(view, asked, typed)


def test_the_terminal_reads_orders_as_a_form_does():
    shots = [Option(f"at:{ship}", f"Lasers at TIE Fighter {ship}", target=ship) for ship in (1, 2)]
    assert answer("plot", "forward 3, right 1") == "FFFR"
    assert answer("pick", "shoot nearest", shots[1], Option("hold", "Hold fire")) == "at:2"
    assert answer("pick", "TIE 1, else TIE 2", *shots) == "at:1"


def test_a_ship_s_number_is_never_taken_for_a_weapon_s():
    shots = [
        Option(f"{gun}:{ship}", f"Gun {gun} at TIE Fighter {ship}", target=ship)
        for gun, ship in ((2, 1), (1, 2))
    ]
    assert answer("pick", "TIE 2", *shots) == "1:2"
    with pytest.raises(IllegalError):
        answer("pick", "gun 2 at TIE 2", *shots)
