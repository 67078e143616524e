import pytest

from starfray.errors import IllegalError
from starfray.files.scenarios import load_scenario
from starfray.hosting.host import Host
from starfray.hosting.lobby import Lobby, NewBattle
from starfray.hosting.seating import (
    describe,
    invitations,
    joining,
    leaving,
    offered_by,
    still_free,
    vacancies,
)

CONVOY = """rules = "osr"
ships = [
    { design = "yt-1300", side = "Rebels", player = PLAYERS },
    { design = "x-wing", side = "Rebels", player = PLAYERS },
    { design = "tie-fighter", side = "Empire"RIVALS },
    { design = "tie-fighter", side = "Empire", hidden = trueRIVALS },
    { design = "tie-fighter", side = "Empire", arrives = 5 },
]"""


def convoy(folder, players="true", rivals=""):
    (folder / "scenarios").mkdir()
    (folder / "scenarios" / "convoy.toml").write_text(
        CONVOY.replace("PLAYERS", players).replace("RIVALS", rivals)
    )
    return Lobby(folder).start(NewBattle(scenario="convoy", seed=1))


def join(host, name, *posts):
    seat, commands = joining(host, name, posts)
    host.submit("referee", *commands)
    return seat


@pytest.mark.parametrize(("players", "offered"), [("true", ["0", "1"]), ("false", ["0", "1", "2"])])
def test_the_invitation_offers_the_players_ships_or_else_those_in_sight(tmp_path, players, offered):
    assert [ship.post for ship in vacancies(convoy(tmp_path, players).battle)] == offered


def test_the_referee_holds_a_players_ship_only_while_no_player_is_aboard(tmp_path):
    host = convoy(tmp_path)
    assert host.seat("referee").posts == ("0", "1")
    pilot, gunner = join(host, "Ila", "0.0"), join(host, "Bo", "0.1")
    assert host.seat("referee").posts == ("1",)
    host.submit("referee", *leaving(host, pilot))
    assert host.seat("referee").posts == ("1",)
    host.submit("referee", *leaving(host, gunner))
    assert host.seat("referee").posts == ("1", "0")


@pytest.mark.parametrize(
    ("name", "posts", "says"),
    [
        (" \n", ["0.1"], "Give your name"),
        ("Bo", [], "Choose a ship"),
        ("Bo", ["0.0"], "Ila has that"),
        ("Bo", ["0"], "Ila has that"),
        ("Bo", ["1.0"], "Cy has that"),
        ("Bo", ["0.1", "2"], "one side"),
        ("Bo", ["the helm"], "no such ship"),
    ],
)
def test_a_seat_that_cannot_be_had_is_refused_and_changes_nothing(tmp_path, name, posts, says):
    host = convoy(tmp_path)
    join(host, "Ila", "0.0")
    join(host, "Cy", "1")
    before = list(host.seats)
    with pytest.raises(IllegalError, match=says):
        join(host, name, *posts)
    assert host.seats == before


def test_stations_of_one_kind_are_counted_where_they_are_held_and_where_they_are_free(tmp_path):
    host = Lobby(tmp_path).start(NewBattle(scenario="dogfight-first-night", seed=1))
    assert still_free(vacancies(host.battle)) == ["Second Chance: pilot, gunner × 2 and passenger"]
    assert describe(host.battle, join(host, "Ila", "0.1", "0.2")) == "Second Chance: gunner × 2"
    assert still_free(vacancies(host.battle)) == ["Second Chance: pilot and passenger"]
    join(host, "Bo", "0.0", "0.3")
    assert still_free(vacancies(host.battle)) == []


def test_each_side_has_its_own_invitation_and_the_general_one_serves_one_side_in_plain_sight(tmp_path):
    host = convoy(tmp_path, "true", ", player = true")

    def offers(invitation):
        return [ship.post for ship in offered_by(host, invitation)]

    assert invitations(host) == {"invitation:Rebels": "Rebels", "invitation:Empire": "Empire"}
    assert (offers("invitation:Rebels"), offers("invitation:Empire")) == (["0", "1"], ["2", "3"])
    assert offers("invitation") == ["0", "1", "2"]
    join(host, "Ila", "2")
    assert offers("invitation") == ["2"]
    join(host, "Bo", "0")
    assert offers("invitation") == []


@pytest.mark.parametrize(
    ("scenario", "rules", "offered"),
    [
        ("kloane-carrier-battle", (), {"Lance Wing": 1, "Vigil": 10}),
        ("starborn-duel", (), {"Marigold": 4}),
        ("starborn-duel", ("starborn-pack",), {"Marigold": 7}),
    ],
)
def test_hands_with_nothing_to_decide_are_not_offered(scenario, rules, offered):
    battle = Host.start(load_scenario(scenario, house_rules=rules), [], seed=1, paced=True).battle
    assert {ship.name: len(ship.stations) for ship in vacancies(battle)} == offered
