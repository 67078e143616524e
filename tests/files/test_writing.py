import pytest

from starfray.engine.registry import rule_set, rule_set_ids
from starfray.files.bundled import bundled_designs
from starfray.files.documents import parse_bytes, parse_text
from starfray.files.scenarios import load_scenario, read_scenario
from starfray.files.ship_files import read_ship_file
from starfray.files.sources import Sources
from starfray.files.writing import scenario_text, ship_file_text

BY_HAND = """# For Friday
Rules = "OSR"   # the usual game

[Settings]
# We are in a hurry
"Round limit" = 20
speed_ac.ramming = 9  # from the errata

# The players
[[ships]]
design = "x-wing"
side = "Us"
count = 1  # for now
at = "1, 2"
crew = [
  { name = "Ila", DEX = 16 },  # Sam's
]

# The first wave
[[ships]]
design = "tie-fighter"
side = "Them"

# The second wave
[[ships]]
design = "tie-fighter"
side = "Them"
arrives = 3  # or sooner
"""
FIRST_WAVE = BY_HAND[BY_HAND.index("# The first") : BY_HAND.index("# The second")]


@pytest.mark.parametrize("id", rule_set_ids())
def test_bundled_designs_read_back_unchanged(id):
    designs = bundled_designs(rule_set(id))
    text = ship_file_text(rule_set(id), designs.values())
    assert text.startswith("format = 1\n")
    assert read_ship_file(parse_bytes(text.encode(), "ships")) == designs


@pytest.mark.parametrize("name", Sources().scenario_names())
def test_bundled_scenarios_read_back_unchanged(name):
    text = scenario_text(Sources().scenario(name).data)
    assert read_scenario(parse_bytes(text.encode(), name), Sources()) == load_scenario(name)


def test_defaults_are_left_out():
    ships = [{"design": "x-wing", "side": "A", "count": 1, "name": None, "at": (0, 2)}]
    text = scenario_text({"rules": "OSR", "title": "", "settings": {"round_limit": 100}, "ships": ships})
    assert text == 'format = 1\nrules = "osr"\n\n[[ships]]\ndesign = "x-wing"\nside = "A"\nat = [0, 2]\n'


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda data: None, "", ""),
        (lambda data: data["settings"].update(round_limit=30), "= 20", "= 30"),
        (lambda data: data["settings"]["speed_ac"].update(ramming=8), "= 9", "= 8"),
        (lambda data: data["ships"][0].update(count=2), "= 1  #", "= 2  #"),
        (lambda data: data["ships"][0]["crew"][0].update(dex=9), "DEX = 16", "DEX = 9"),
        (lambda data: data["ships"].pop(1), FIRST_WAVE, ""),
        (lambda data: data["ships"][1].update(hidden=True), '"Them"\n\n', '"Them"\nhidden = true\n\n'),
    ],
)
def test_only_what_has_changed_is_touched_in_a_file_written_by_hand(change, old, new):
    before = parse_text(BY_HAND, "mine")
    data = parse_text(scenario_text(before.data), "tidy").data
    change(data)
    assert scenario_text(data, before=before) == BY_HAND.replace(old, new)


def test_comments_stay_with_their_ships_when_others_are_added():
    before = parse_text(BY_HAND, "mine")
    data = parse_text(scenario_text(before.data), "tidy").data
    data["ships"].insert(1, {"design": "y-wing", "side": "Us"})
    data |= {"title": "Friday", "objectives": [{"side": "Us", "goal": "escape"}], "captains": {"Them": "ace"}}
    text = scenario_text(data, before=before)
    assert FIRST_WAVE in text
    assert [line for line in text.split("\n") if "#" in line] == [
        line for line in BY_HAND.split("\n") if "#" in line
    ]
    assert scenario_text(parse_text(text, "again").data) == scenario_text(data)
