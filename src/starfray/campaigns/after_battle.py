"""What a finished battle offers the referee: its summary, and a campaign to take its ships to."""

from collections.abc import Collection

from msgspec import Struct

from starfray.campaigns.changes import add_campaign, new_campaign, save_campaign
from starfray.campaigns.roster import bring_home, is_home, usual_campaign
from starfray.campaigns.summary import Summary, summary_of
from starfray.errors import IllegalError
from starfray.hosting.host import Host
from starfray.storage.user_files import UserFiles
from starfray.text import find


class AfterBattle(Struct, frozen=True):
    summary: Summary
    home: str | None
    """The campaign that has this battle's ships already."""
    suggested: str
    campaigns: list[str]
    """Those of this game."""


def after_battle(host: Host, files: UserFiles) -> AfterBattle:
    battle, campaigns = host.battle, [each.value for each in files.campaigns.all()]
    home = next((each.name for each in campaigns if is_home(each, battle)), None)
    ours = [each.name for each in campaigns if each.rules == battle.rules.id]
    return AfterBattle(summary_of(battle), home, home or usual_campaign(battle, campaigns), ours)


def take_to_campaign(host: Host, files: UserFiles, name: str, ships: Collection[int]) -> str:
    """Begins the campaign if there is none of that name. Returns its name as it is kept."""
    battle, campaigns = host.battle, {each.name: each.value for each in files.campaigns.all()}
    if found := find(name, campaigns):
        save_campaign(files, campaign := bring_home(campaigns[found], battle, ships))
    elif not ships:
        raise IllegalError("Tick at least one ship to begin a campaign with.")
    else:
        add_campaign(files, campaign := bring_home(new_campaign(name, battle.rules), battle, ships))
    return campaign.name
