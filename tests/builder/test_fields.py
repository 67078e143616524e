from typing import Annotated

import pytest
from msgspec import Meta

from starfray.builder.faults import NEEDED, filled_in
from starfray.builder.fields import DESIGNS_WITH, Kind, form_of, in_full, label_of
from starfray.builder.game_forms import game_forms
from starfray.builder.summaries import commonest, facts, listings
from starfray.engine.registry import rule_set
from starfray.engine.values import Count, DiceText, Model, Name, about
from starfray.files.bundled import bundled_designs
from starfray.files.writing import plain


class Sail(Model, frozen=True, kw_only=True):
    name: Name
    tear: DiceText = "1d4"


class Kite(Model, frozen=True, kw_only=True):
    name: Name
    ac: Annotated[int, Meta(ge=1, le=9), about("How hard it is to hit.")]
    line: Annotated[Count, Meta(title="Length of line")] = 30
    sails: tuple[Sail, ...] = ()

    def __post_init__(self):
        if self.line < self.ac:
            raise ValueError("the line is too short")


KITE = form_of(Kite)


def typed(field, value):
    """A value as its form can hold it: only under keys that have a field, and with numbers as text."""
    match field.kind:
        case _ if value is None:
            return None
        case Kind.GROUP:
            return {each.key: typed(each, value[each.key]) for each in field.fields if each.key in value}
        case Kind.NAMED:
            return {name: typed(field.item, each) for name, each in value.items()}
        case Kind.LIST | Kind.TABLE:
            return [typed(field.item, each) for each in value]
        case Kind.PARTS:
            return [typed(*pair) for pair in zip(field.fields, value, strict=True)]
        case Kind.CHOICE:
            return next(each for each in field.choices if each == value)
    return value if field.kind is Kind.FLAG else str(value)


@pytest.mark.parametrize("written", [plain, in_full])
def test_every_bundled_design_goes_through_its_form_unchanged(game, written):
    form = game_forms(game).design
    for design in bundled_designs(game).values():
        assert filled_in(form, typed(form, written(design)), game.design_type) == (design, {})


def test_every_setting_goes_through_its_form_unchanged(game):
    form, usual = game_forms(game).settings, game.settings_type()
    data = typed(form, in_full(usual))
    assert list(data) == list(in_full(usual))
    assert filled_in(form, data, game.settings_type) == (usual, {})
    assert all(field.origin and field.help for field in form.fields)


def test_no_field_shows_a_raw_key(game):
    forms = game_forms(game)
    for form in (forms.design, forms.entry, forms.settings):
        for field in list(form.walk())[1:]:
            for label in (field.label, *field.choices.values()):
                assert "_" not in label
                # The choices in a sentence are in its case.
                assert not label[0].islower() or label != field.label


@pytest.mark.parametrize(
    ("key", "label"),
    [
        ("ac", "AC"),
        ("shield_dr", "Shield DR"),
        ("on_foot", "On foot"),
        ("co-pilot", "Co-pilot"),
        ("armor-class", "Armor class"),
    ],
)
def test_a_key_becomes_a_label(key, label):
    assert label_of(key) == label


def test_a_model_that_no_game_has_gets_labels_help_bounds_and_defaults():
    _, ac, line, sails = KITE.fields
    assert (ac.label, ac.help, ac.least, ac.most, ac.required) == ("AC", "How hard it is to hit.", 1, 9, True)
    assert (line.label, line.default) == ("Length of line", 30)
    assert (sails.item.label, sails.item.child("tear").kind) == ("Sail", Kind.DICE)


def test_every_fault_is_found_at_its_own_field():
    kite, faults = filled_in(KITE, {"ac": 12, "line": "far", "sails": [{"name": "a"}, {"tear": "2d"}]}, Kite)
    assert kite is None
    assert list(faults) == [("name",), ("ac",), ("line",), ("sails", 1, "name"), ("sails", 1, "tear")]
    assert (faults["name",], faults["ac",]) == (NEEDED, "Must be from 1 to 9, not 12.")


def test_an_impossible_combination_is_the_whole_form_s_fault():
    assert filled_in(KITE, {"name": "a", "ac": 5, "line": 2}, Kite) == (None, {(): "The line is too short."})


def test_rows_of_a_table_that_do_not_rise_are_marked():
    game = rule_set("osr")
    data = {"dex_bonus": [{"up_to": 5, "result": 0}, {"up_to": 5, "result": 1}]}
    _, faults = filled_in(game_forms(game).settings, data, game.settings_type)
    assert faults == {("dex_bonus", 1): "This must be above the row before, which has 5."}


def test_fields_that_name_designs_weapons_and_spells_offer_them():
    starborn, kloane = game_forms(rule_set("starborn")), game_forms(rule_set("kloane"))
    names = starborn.names([], [])
    assert "bombard" in names[starborn.design.child("weapons").item.child("type").names]
    assert "star lance" in names[starborn.character.child("spells").item.names]
    assert kloane.design.child("fighters").names == f"{DESIGNS_WITH}wing"


def test_a_card_counts_identical_items():
    data = {"name": "a", "ac": 3, "sails": [{"name": "Jib", "tear": "1d6"}] * 2}
    assert facts(KITE, data) == [("AC", "3")]
    assert listings(KITE, data) == [("Sails", ["2 × Jib: tear\u00a01d6"])]


def test_a_short_card_shows_the_facts_that_most_designs_have():
    form = game_forms(rule_set("starborn")).design
    designs = [plain(each) for each in bundled_designs(rule_set("starborn")).values()]
    brief = commonest(form, designs, 4)
    assert len({tuple(label for label, _ in facts(brief, each)) for each in designs}) == 1
    assert "HP" in dict(facts(brief, designs[-1]))
