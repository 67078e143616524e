"""A campaign of format 1 holds every setting, whether or not its referee chose it."""

import json

import pytest

from starfray.campaigns.changes import new_campaign
from starfray.engine.registry import rule_set
from starfray.files.campaigns import campaign_bytes, parse_campaign
from starfray.files.writing import plain


def stored(rules, format, **settings):
    data = json.loads(campaign_bytes(new_campaign("Season", rule_set(rules))))
    data["settings"] |= settings
    return parse_campaign(json.dumps(data | {"format": format}).encode(), "season.json")


@pytest.mark.parametrize(
    ("rules", "then", "own"),
    [
        ("starborn", {"ram_recoil": True, "short_handed": 1}, {}),
        ("starborn", {"ram_recoil": True, "short_handed": 2}, {"short_handed": 2}),
        ("dogfight", {"personal_shots": 2, "round_limit": 9}, {"round_limit": 9}),
    ],
)
def test_what_stood_at_its_default_follows_the_default_and_the_history_says_so_once(rules, then, own):
    campaign = parse_campaign(campaign_bytes(stored(rules, 1, **then)), "season.json")
    assert plain(campaign.house_rules()) == own
    (news,) = campaign.history
    assert next(iter(then)) in news


def test_a_former_default_can_be_chosen_again():
    assert stored("starborn", 2, ram_recoil=True).house_rules().ram_recoil
