import json
import socket

import pytest

from starfray.dice import parse
from starfray.engine.registry import rule_set_ids
from tests.files.test_scenarios import SAMPLES


@pytest.mark.parametrize("rules", rule_set_ids())
def test_run_gives_json_whose_rolls_add_up_and_whose_rules_are_in_the_reference(starfray, rules):
    battle = json.loads(starfray("run", f"{rules}-duel", "--seed", 4, "--format", "JSON").out)
    reference = json.loads(starfray("rules", rules, "--format", "json").out)
    rolls = [event["roll"] for event in battle["events"] if "roll" in event]
    assert (battle["rules"], battle["seed"], battle["rounds"]) == (rules, 4, battle["events"][-1]["round"])
    assert battle["winner"] in battle["events"][-1]["text"]
    assert {event["rule"] for event in battle["events"]} <= {rule["id"] for rule in reference["rules"]}
    assert rolls
    for roll in rolls:
        assert roll["total"] == parse(roll["dice"]).total(roll["faces"]) + sum(
            m["value"] for m in roll["modifiers"]
        )


@pytest.mark.parametrize(
    ("format", "heading"), [("text", "\nRound 1\n"), ("markdown", "## Round 1"), ("bbcode", "[b]Round 1")]
)
def test_run_tells_the_story_in_each_format(starfray, format, heading):
    assert heading in starfray("run", "osr-duel", "--format", format).out


def test_run_takes_settings_and_captains(starfray):
    options = ("--seed", 1, "--format", "json", "--set", "round_limit=1", "--set", "start_distance=99")
    regular, random = (
        starfray("run", "OSR Duel", *options, *more).out for more in ((), ("--captain", "empire=Random"))
    )
    assert (json.loads(regular)["rounds"], json.loads(regular)["winner"]) == (1, None)
    assert regular != random


def test_list(starfray):
    scenarios = json.loads(starfray("list", "scenarios", "--format", "json").out)
    ships = json.loads(starfray("list", "ships", "--rules", "osr", "--format", "json").out)
    assert ("osr-duel", "osr") in [(each["name"], each["rules"]) for each in scenarios]
    assert {"X-Wing", "YT-1300", "TIE Fighter"} <= {each["name"] for each in ships}
    assert {each["rules"] for each in ships} == {"osr"}
    assert "osr-mirror" in starfray("list").out
    assert json.loads(starfray("list", "battles", "--format", "json").out) == []


def test_a_broken_file_in_the_data_folder_does_not_hide_the_other_scenarios(starfray, data_folder):
    (data_folder / "scenarios").mkdir(parents=True)
    (data_folder / "scenarios" / "broken.toml").write_text("rules = ")
    listed = starfray("list", "scenarios")
    assert ("osr-duel" in listed.out, "broken.toml, line 1" in listed.err) == (True, True)


def test_rules_shows_each_setting_with_its_origin(starfray):
    book = json.loads(starfray("rules", "osr", "--set", "jump_checks=5", "--format", "json").out)
    settings = {each["key"]: (each["value"], each["origin"], each["changed"]) for each in book["settings"]}
    assert (settings["jump_checks"], settings["move_order"]) == (
        (5, "house", True),
        ("maneuver", "source", False),
    )
    assert 'move_order = "maneuver"' in starfray("rules", "osr").out


def test_check_reports_on_every_file(starfray, tmp_path):
    checked = starfray("check", tmp_path / "missing.toml", *sorted(SAMPLES.iterdir()))
    assert (checked.code, checked.out.count(": OK, ")) == (2, len(list(SAMPLES.iterdir())))
    assert "missing.toml: can't be read" in checked.err


def test_roll(starfray):
    rolled = json.loads(starfray("roll", "2d6", "-", "3", "--format", "json").out)
    assert rolled["total"] == sum(rolled["faces"]) - 3
    assert starfray("roll", "6d1×2").out == "6d1x2 (1, 1, 1, 1, 1, 1) = 12\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("run", "osr-dule"), 'Did you mean "osr-duel"?'),
        (("run", "nowhere.toml"), "nowhere.toml: can't be read"),
        (("run", "x" * 5000), "unknown scenario"),
        (("run", "osr-duel", "--captain", "Empier=random"), 'Did you mean "Empire"?'),
        (("run", "osr-duel", "--captain", "Empire=randon"), 'Did you mean "random"?'),
        (("run", "osr-duel", "--captain", "random"), "SIDE=LEVEL"),
        (("run", "osr-duel", "--seed", "9" * 30), "A seed is"),
        (("roll", "1001d6"), "1,000"),
        (("rules", "orc"), "unknown rule set"),
        (("play", "--resume"), "no such unfinished battle"),
    ],
)
def test_bad_input_exits_2_with_its_cause(starfray, arguments, message):
    result = starfray(*arguments)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_help_names_arguments_without_python_types(starfray):
    text = starfray("post", "dice", "--help").out
    assert "post dice [OPTIONS] BATTLE PLAYER ROLLS...\n" in text
    assert "ROLLS   Such as: attack 15, damage 3 5\n" in text


@pytest.mark.parametrize("before", [(), ("--no-browser",), ("--data", "DATA"), ("--data=DATA", "--lan")])
def test_the_tables_options_need_no_command(starfray, data_folder, before):
    """The port is taken, so the table says so where it would have opened."""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        told = starfray(*(each.replace("DATA", str(data_folder)) for each in before), "--port", port)
    assert f"Can't use port {port}: it is already in use" in told.err
