import re

import pytest

from starfray.builder.faults import NEEDED, filled_in
from starfray.builder.sentences import homebrew_form, summaries_in
from starfray.builder.uses import provided_for
from starfray.engine.homebrew.models import TAKES, Action
from starfray.engine.registry import rule_set
from starfray.files.bundled import bundled_designs
from starfray.files.homebrew import HomebrewKeys
from starfray.files.house_rules import house_rules_type
from starfray.files.importing.ships import import_ships
from starfray.files.importing.writing_back import FileKind, export_designs
from starfray.files.reading import read
from starfray.files.writing import plain
from starfray.storage.user_files import UserFiles

KLOANE = rule_set("kloane")


def test_a_results_sentence_has_a_gap_for_each_key_that_its_kind_takes_and_no_others(game):
    clauses = homebrew_form(game, Action).child("results").item.clauses
    special = {key for keys in TAKES.values() for key in keys}
    for kind in (each for each in clauses if each.lead):
        shown = [kind, *(each for each in clauses if kind.key in each.of)]
        keys = {key for each in shown for key in (each.key, *re.findall(r"\{(\w+)}", each.text))}
        assert keys & special == set(TAKES[kind.key])


def test_an_unfilled_gap_is_marked_and_a_whole_action_is_summed_up():
    form = homebrew_form(KLOANE, HomebrewKeys)
    data = {"actions": [{"name": "A", "results": [{"modify": "", "by": 2}]}, {"results": [{"hide": True}]}]}
    assert filled_in(form, data, HomebrewKeys)[1] == {
        ("actions", 0, "results", 0, "modify"): NEEDED,
        ("actions", 1, "name"): NEEDED,
    }
    assert dict(summaries_in(form, data)) == {("actions", 1): "An action. Hides this ship."}


def lucky_design(rules):
    design = plain(next(iter(bundled_designs(rules).values())))
    return read(
        design | {"name": "Punt", "traits": ["Lucky 7", "Old, slow"], "actions": ["Flare"]}, rules.design_type
    )


def test_what_needs_a_set_of_house_rules_is_known(tmp_path):
    files = UserFiles(tmp_path)
    data = {"traits": [{"name": "Lucky 7"}, {"name": "Old, slow"}], "actions": [{"name": "Flare"}]}
    kept = files.house_rules(KLOANE).save("Ours", read(data, house_rules_type(KLOANE)))
    files.own_designs(KLOANE).save("Punt", lucky_design(KLOANE))
    assert provided_for(files, KLOANE) == ['the design "Punt"']
    files.house_rules(KLOANE).delete(kept)
    assert provided_for(files, KLOANE) == []


@pytest.mark.parametrize("kind", FileKind)
def test_a_ship_that_is_exported_and_imported_keeps_these_names(game, kind):
    design = lucky_design(game)
    imported = import_ships(export_designs(game, [design], kind), f"punt.{kind}", game)
    assert [(each.actions, each.traits) for each in imported.designs] == [(design.actions, design.traits)]
