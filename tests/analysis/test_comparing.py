import json

import pytest

from starfray.analysis.comparing import _of_rates, compare, pair_for, rule_named
from starfray.analysis.report import rate_of
from starfray.analysis.workers import IN_THIS_PROCESS
from starfray.engine.registry import opening_of, rule_set
from starfray.errors import InputError
from starfray.files.documents import Document
from starfray.files.sources import Sources

TRAITS = [
    {"name": "Doomed", "on": "round", "results": [{"surrender": True}]},
    {"name": "Painted red"},
]


def pair(name, **keys):
    sources = Sources()
    document = Document("duel", sources.scenario("kloane-duel").data | {"traits": TRAITS} | keys)
    return pair_for(document, rule_named(name, document, sources), sources)


def compared(name):
    return compare(pair(name), 20, 1, IN_THIS_PROCESS, lambda finished: None)


def test_a_trait_that_nobody_has_is_tried_on_the_players():
    found = compared("doomed")
    assert found.win_rate.with_it == 0 < found.win_rate.without
    assert "the players win less often" in found.verdict
    assert found.notes[0].startswith("Nobody in this scenario has it, so it is tried on")


def test_a_rule_that_does_nothing_meets_the_same_dice():
    found = compared("Painted red")
    assert found.verdict == "No measurable difference."
    assert found.without.lengths == found.with_it.lengths


@pytest.mark.parametrize("name", ["round_limit=7", "Round limit"])
def test_without_a_setting_is_the_books_value_even_if_the_scenario_has_it(name):
    both = pair(name, settings={"round_limit": 7, "jump_checks": 9})
    settings = [opening_of(each).settings for each in (both.without, both.under)]
    usual = rule_set("kloane").settings_type().round_limit
    assert [(each.round_limit, each.jump_checks) for each in settings] == [(usual, 9), (7, 9)]


def test_without_a_set_that_the_scenario_names_it_is_gone():
    both = pair("kloane-pack", house_rules=["kloane-pack"])
    without, under = opening_of(both.without).homebrew, opening_of(both.under).homebrew
    assert (without.actions, list(without.traits)) == ({}, ["Doomed", "Painted red"])
    assert len(under.actions) >= 10


def test_a_misspelt_rule_gets_the_nearest():
    with pytest.raises(InputError, match='Did you mean "Doomed"'):
        pair("Domed")


def test_the_interval_of_a_difference_is_newcombes():
    # The first example of Newcombe (1998), by his method 10.
    found = _of_rates(rate_of(48, 80), rate_of(56, 70))
    assert (found.low, found.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)


def test_the_command_gives_json(starfray):
    words = ("kloane-duel", "round_limit=1", "-n", "10", "--jobs", "1", "--seed", "1", "--format", "json")
    found = json.loads(starfray("compare", *words).out)
    assert (found["rounds"]["with_it"], found["rounds"]["measurable"]) == (1, True)
