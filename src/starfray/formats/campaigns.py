"""A campaign as a file: a named roster of ships, each as its last battle and its repairs left it."""

from pathlib import Path
from typing import Any

from msgspec import MsgspecError, Raw, Struct, json

from starfray.engine.registry import rule_set
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design, Settings
from starfray.engine.state import AnyShip
from starfray.errors import InputError
from starfray.formats.documents import read_bytes, text_of
from starfray.names import find, fold, unknown

FORMAT = 1
KIND = "Starfray campaign"


class Veteran(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    keys: dict[str, Any]
    """The keys of its scenario entry that last, such as its crew."""
    ship: Raw
    """Its state, with its own copy of its design."""
    craft: tuple[Raw, ...] = ()
    """The designs of what it carries, for when the library has none of that name."""
    battles: tuple[str, ...] = ()
    """Marks of the battles that it has come home from, so that none is counted twice."""

    def state(self, rules: AnyRuleSet) -> AnyShip:
        ship: AnyShip = json.decode(self.ship, type=rules.ship_type)
        return ship

    def craft_designs(self, rules: AnyRuleSet) -> dict[str, Design]:
        """By folded name."""
        designs = (json.decode(each, type=rules.design_type) for each in self.craft)
        return {fold(design.name): design for design in designs}


class Campaign(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    kind: str = KIND
    format: int = FORMAT
    name: str
    rules: str
    settings: Raw
    """Those of its latest battle. Repairs go by them."""
    roster: tuple[Veteran, ...] = ()
    history: tuple[str, ...] = ()

    @property
    def rule_set(self) -> AnyRuleSet:
        return rule_set(self.rules)

    def house_rules(self) -> Settings:
        return json.decode(self.settings, type=self.rule_set.settings_type)

    def veteran(self, name: str) -> Veteran:
        roster = {each.name: each for each in self.roster}
        found = find(name, roster)
        if found is None:
            raise InputError(unknown(f"ship of {self.name}", name, roster))
        return roster[found]


class _Header(Struct):
    kind: str = ""
    format: int = 0


def campaign_bytes(campaign: Campaign) -> bytes:
    return json.format(json.encode(campaign), indent=1)


def parse_campaign(content: bytes, source: str) -> Campaign:
    text = text_of(content, source)
    try:
        header = json.decode(text, type=_Header)
        if header.kind != KIND:
            raise InputError(f"{source}: this isn't a Starfray campaign.")
        if header.format > FORMAT:
            raise InputError(
                f"{source}: this is in format {header.format}, from a later Starfray. Upgrade to open it."
            )
        campaign = json.decode(text, type=Campaign)
        campaign.house_rules()
        for veteran in campaign.roster:
            veteran.state(campaign.rule_set)
            veteran.craft_designs(campaign.rule_set)
    except (MsgspecError, RecursionError) as error:
        raise InputError(f"{source}: this campaign is damaged and can't be opened: {error}.") from None
    return campaign


def campaign_files(folder: Path | None) -> list[Path]:
    return sorted((folder / "campaigns").glob("[!.]*.json")) if folder else []


def find_campaign(folder: Path | None, name: str) -> tuple[Path, Campaign]:
    """By the name inside the file, so that no name leads outside the folder."""
    campaigns, _ = read_campaigns(folder)
    by_name = {campaign.name: (path, campaign) for path, campaign in campaigns.items()}
    found = find(name, by_name)
    if found is None:
        raise InputError(unknown("campaign", name, by_name))
    return by_name[found]


def read_campaigns(folder: Path | None) -> tuple[dict[Path, Campaign], list[str]]:
    """The campaigns in a data folder, and why any of its files can't be opened."""
    campaigns, faults = {}, []
    for path in campaign_files(folder):
        try:
            campaigns[path] = parse_campaign(read_bytes(path), str(path))
        except InputError as error:
            faults.append(str(error))
    return campaigns, faults
