"""The campaigns in the data folder. Each change keeps the version before it, as the way back."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec import Raw, json
from msgspec.structs import replace

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.values import Model, Name
from starfray.errors import IllegalError, InputError
from starfray.formats.campaigns import (
    Campaign,
    Veteran,
    campaign_bytes,
    find_campaign,
    parse_campaign,
    read_campaigns,
)
from starfray.formats.documents import MAX_FILE_BYTES, Document, read_bytes
from starfray.formats.library import Library
from starfray.formats.reading import read
from starfray.formats.saving import NameTakenError, file_stem, storing, write_whole
from starfray.formats.writing import plain
from starfray.hosting.campaigns.dock import Dock
from starfray.names import find, free_name, quoted

_HISTORY_KEPT = 500


class _Named(Model, frozen=True):
    name: Name


def new_campaign(name: str, rules: AnyRuleSet) -> Campaign:
    return Campaign(name=_checked(name), rules=rules.id, settings=Raw(json.encode(rules.settings_type())))


def with_veteran(campaign: Campaign, name: str, veteran: Veteran | None, news: str) -> Campaign:
    """The campaign with one of its ships changed, or with None gone, and a line more of history."""
    old = campaign.veteran(name)
    roster = (veteran if each is old else each for each in campaign.roster)
    return replace(campaign, roster=tuple(filter(None, roster)), history=(*campaign.history, news))


class CampaignShelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.library = Library(folder)

    def listing(self) -> tuple[list[Campaign], list[str]]:
        """The campaigns, and why any file among them can't be opened."""
        campaigns, faults = read_campaigns(self._folder)
        return list(campaigns.values()), faults

    def open(self, name: str) -> Campaign:
        return find_campaign(self._folder, name)[1]

    def dock(self, campaign: Campaign, ship: str) -> Dock:
        return Dock(campaign, campaign.veteran(ship), self.library)

    def add(self, campaign: Campaign) -> None:
        if find(campaign.name, (each.name for each in self.listing()[0])):
            raise NameTakenError(f"You already have a campaign called {quoted(campaign.name)}.")
        stem = file_stem(campaign.name)
        paths = (self._folder / "campaigns" / f"{stem}-{number}.json" for number in count(1))
        write_whole(next(p for p in paths if not p.exists() and not _earlier(p).exists()), _fitting(campaign))

    def save(self, campaign: Campaign) -> None:
        path, _ = find_campaign(self._folder, campaign.name)
        content = _fitting(campaign)
        write_whole(_earlier(path), read_bytes(path))
        write_whole(path, content)

    def can_undo(self, name: str) -> bool:
        return _earlier(find_campaign(self._folder, name)[0]).exists()

    def undo(self, name: str) -> None:
        """Change places with the version before, so that a second undo is a redo."""
        earlier = _earlier(find_campaign(self._folder, name)[0])
        if not earlier.exists():
            raise IllegalError("There is nothing to undo.")
        self.save(parse_campaign(read_bytes(earlier), str(earlier)))

    def delete(self, name: str) -> None:
        path, _ = find_campaign(self._folder, name)
        with storing(path):
            _earlier(path).parent.mkdir(parents=True, exist_ok=True)
            path.replace(_earlier(path))

    def deleted(self) -> dict[str, Campaign]:
        """By the id that `restore` takes."""
        found = {}
        for path in sorted((self._folder / "trash" / "campaigns").glob("*.json")):
            if not (self._folder / "campaigns" / path.name).exists():
                with suppress(InputError):
                    found[path.name] = parse_campaign(read_bytes(path), str(path))
        return found

    def restore(self, id: str) -> None:
        campaign = self.deleted().get(id)
        if campaign is None:
            raise InputError("That campaign is no longer among the deleted ones.")
        self.add(campaign)
        with storing(path := self._folder / "trash" / "campaigns" / id):
            path.unlink()

    def take_in(self, content: bytes, source: str) -> Campaign:
        """Add a campaign from another machine. One with the same name stays, and this one gets a number."""
        campaign = parse_campaign(content, source)
        rules, names = campaign.rule_set, [each.name for each in self.listing()[0]]
        # It may have been edited by hand, so it is held to the limits of a scenario.
        with Document(source, {}).blamed():
            read(plain(campaign.house_rules()), rules.settings_type, ("settings",))
            for index, veteran in enumerate(campaign.roster):
                for design in (veteran.state(rules).design, *veteran.craft_designs(rules).values()):
                    read(plain(design), rules.design_type, ("roster", index, "design"))
        roster = tuple(Dock(campaign, veteran, self.library).veteran() for veteran in campaign.roster)
        campaign = replace(campaign, name=free_name(_checked(campaign.name), names), roster=roster)
        self.add(campaign)
        return campaign


def _earlier(path: Path) -> Path:
    return path.parents[1] / "trash" / "campaigns" / path.name


def _checked(name: str) -> str:
    with Document("The campaign", {}).blamed():
        return read({"name": name}, _Named).name


def _fitting(campaign: Campaign) -> bytes:
    content = campaign_bytes(replace(campaign, history=campaign.history[-_HISTORY_KEPT:]))
    if len(content) > MAX_FILE_BYTES:
        raise IllegalError(f"{campaign.name} would be too large to open again. Retire some of its ships.")
    return content
