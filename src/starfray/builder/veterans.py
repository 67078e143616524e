"""The campaigns' ships, as entries for a scenario."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design, Service, Settings, ShipEntry
from starfray.engine.state import AnyShip
from starfray.errors import InputError
from starfray.files.reading import entry_of, read
from starfray.files.ship_files import find_design
from starfray.storage.user_files import UserFiles
from starfray.text import fold


class Serving(Struct, frozen=True):
    campaign: str
    name: str
    design: Design
    fit: bool

    @property
    def entry(self) -> dict[str, Any]:
        """All but its side. Its crew and damage are the campaign's on the day of the battle."""
        service = {"campaign": self.campaign, "ship": self.name}
        return {"design": self.design.name, "name": self.name, "veteran": service}


def muster_roll(files: UserFiles, rules: AnyRuleSet) -> list[Serving]:
    return [
        Serving(campaign.name, veteran.name, ship.design, ship.active)
        for campaign in (each.value for each in files.campaigns.all())
        if campaign.rules == rules.id
        for veteran in campaign.roster
        for ship in [veteran.state(rules)]
    ]


def veterans_among(
    files: UserFiles, rules: AnyRuleSet, settings: Settings, entries: Mapping[int, ShipEntry]
) -> dict[int, list[AnyShip]]:
    """For each entry that is a veteran, the ship and its craft. Any that can't be found is left out."""
    services = {index: entry.veteran for index, entry in entries.items() if entry.veteran}
    if not services:
        return {}
    campaigns = {fold(each.name): each.value for each in files.campaigns.all()}
    found, designs = {}, partial(find_design, files.designs(rules))
    for index, service in services.items():
        if (campaign := campaigns.get(fold(service.campaign))) and campaign.rules == rules.id:
            with suppress(InputError, ValueError):
                found[index] = campaign.veteran(service.ship).ships(rules, settings, designs)
    return found


def with_design(files: UserFiles, rules: AnyRuleSet, entry: Any) -> Any:
    """A file may leave out a veteran's design, which a form needs."""
    typed = entry_of(entry, "veteran")[1] if isinstance(entry, dict) else None
    if typed is None or entry_of(entry, "design")[1] is not None:
        return entry
    service = read(typed, Service, ("ships", "veteran"))
    designs = {(fold(each.campaign), fold(each.name)): each.design.name for each in muster_roll(files, rules)}
    return entry | {"design": designs.get((fold(service.campaign), fold(service.ship)), service.ship)}
