"""What was stored in each version of each format still opens whole. The samples are never made again."""

import json
import shutil
from pathlib import Path

import pytest

from starfray.engine.seats import REFEREE
from starfray.formats.documents import Document
from starfray.formats.library import Library
from starfray.formats.preparing.drafts import Drafts
from starfray.formats.saving import Shelf
from starfray.formats.scenarios import read_scenario
from starfray.hosting import commands as c
from starfray.hosting.campaigns.shelf import CampaignShelf
from starfray.hosting.exports.catalog import take_in
from starfray.hosting.host import Host
from starfray.storage.battles import BattleStore
from starfray.storage.correspondence import CorrespondenceStore

VERSION_1 = Path(__file__).parent / "samples" / "1"
STORIES = json.loads((VERSION_1 / "stories.json").read_text(encoding="utf-8"))
"""By battle number: each line of its finished phases."""


@pytest.fixture
def folder(data_folder):
    return Path(shutil.copytree(VERSION_1, data_folder))


def opens_whole_and_plays_on(host, story):
    assert [line.text for line in host.view(REFEREE, None).log][: len(story)] == story
    host.submit(REFEREE, c.Undo())
    for seat in list(host.seats):
        host.submit(seat.id, c.PlayAs("regular", ()))
    host.submit(REFEREE, c.Pause(False))
    assert host.battle.state.outcome


@pytest.mark.parametrize("number", STORIES)
def test_a_battle_in_the_database(folder, number):
    opens_whole_and_plays_on(Host.open(BattleStore(folder), int(number)), STORIES[number])


def test_a_battle_file_with_its_orders_by_post(folder):
    opened = take_in(folder, (folder / "by-post.starfray").read_bytes(), "by-post.starfray")
    orders = CorrespondenceStore(folder)
    assert orders.load(opened.battle) == orders.load(len(STORIES))
    assert len(orders.load(opened.battle).resolutions) > 1
    opens_whole_and_plays_on(Host.open(BattleStore(folder), opened.battle), STORIES[str(len(STORIES))])


def test_the_campaigns(folder):
    shelf = CampaignShelf(folder)
    campaigns, faults = shelf.listing()
    assert (len(campaigns), faults) == (4, [])
    for campaign in campaigns:
        name = campaign.roster[0].name
        hull = shelf.dock(campaign, name).view().gauges[0]
        assert 0 < hull.value < hull.most
        ships = [{"veteran": {"campaign": campaign.name, "ship": name}, "side": "Us"}]
        ships.append({"design": campaign.roster[0].state(campaign.rule_set).design.name, "side": "Them"})
        scenario = read_scenario(Document("next", {"rules": campaign.rules, "ships": ships}), shelf.library)
        assert Host.start(scenario, [], seed=1).battle.state.outcome


def test_an_unsaved_draft(folder):
    (draft,) = Drafts(folder).unsaved().values()
    assert read_scenario(Document("draft", draft.data), Library()).title == "Half done"


def test_everything_in_the_trash_is_listed_and_comes_back(folder):
    shelf, campaigns = Shelf(folder), CampaignShelf(folder)
    assert len(shelf.trash()) == 10
    for each in shelf.trash():
        shelf.restore(each.id)
    campaigns.restore(*campaigns.deleted())
    assert campaigns.open("Last winter").roster
