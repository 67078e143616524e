"""Bringing a battle's survivors and prizes into a campaign."""

from collections.abc import Collection
from hashlib import blake2b

from msgspec import Raw, json, msgpack
from msgspec.structs import replace

from starfray.engine.battle import Battle
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import ShipEntry
from starfray.engine.state import AnyShip
from starfray.errors import IllegalError
from starfray.formats.campaigns import Campaign, Veteran
from starfray.formats.writing import plain
from starfray.hosting.campaigns.dock import Dock
from starfray.hosting.campaigns.summary import Homecoming, summary_of
from starfray.names import counted, find, fold, free_name, listed

MAX_ROSTER = 200


def campaign_of(battle: Battle) -> str | None:
    """The campaign whose veterans fought in a battle."""
    origins = (_entry(battle.rules, ship).veteran for ship in battle.state.ships if ship.entry)
    return next((origin.campaign for origin in origins if origin), None)


def usual_campaign(battle: Battle, campaigns: Collection[Campaign]) -> str:
    """The name to offer after a battle: its veterans' campaign, one of its game, or else one that is free."""
    ours = (each.name for each in campaigns if each.rules == battle.rules.id)
    if name := campaign_of(battle) or next(ours, None):
        return name
    side, taken = summary_of(battle).side, [each.name for each in campaigns]
    flagship = next((ship.name for ship in battle.state.ships if ship.side == side), side)
    return free_name(flagship, taken) if find(side, taken) else side


def bring_home(campaign: Campaign, battle: Battle, ships: Collection[int]) -> Campaign:
    """The campaign with these ships as the battle left them. Its other veterans of that battle leave it."""
    rules, state, summary = battle.rules, battle.state, summary_of(battle)
    if campaign.rules != rules.id:
        raise IllegalError(
            f"{campaign.name} is a campaign of another game, not of {rules.title}. Give a different name."
        )
    mark = blake2b(
        str(battle.record.seed).encode() + battle.record.chapters[0].checkpoint, digest_size=8
    ).hexdigest()
    if any(mark in each.battles for each in campaign.roster):
        raise IllegalError(
            f"{campaign.name} already has this battle's ships. Undo that there to choose again."
        )
    campaign = replace(campaign, settings=Raw(json.encode(state.settings)))
    roster = {each.name: each for each in campaign.roster}
    joined, gone = [], []
    for each in summary.ships:
        ship = state.ships[each.ship.id]
        entry = _entry(rules, ship)
        ours = entry.veteran and fold(entry.veteran.campaign) == fold(campaign.name)
        old = roster.get(find(entry.veteran.ship, roster) or "") if entry.veteran and ours else None
        if ship.id in ships and each.homecoming is not Homecoming.LOST:
            name = old.name if old else free_name(ship.name, roster)
            taken = ship.side != summary.side and not old
            # A prize comes without the people who fought for it.
            keys = (
                {}
                if taken
                else {key: value for key, value in plain(entry).items() if key in lasting_keys(rules)}
            )
            kept = Raw(json.encode(replace(ship, crew=[]) if taken else ship))
            craft = dict.fromkeys(json.encode(s.design) for s in state.ships if s.carrier == ship.id)
            battles = (*(old.battles if old else ()), mark)
            veteran = Veteran(name=name, keys=keys, ship=kept, craft=tuple(map(Raw, craft)), battles=battles)
            roster[name] = Dock(campaign, veteran).veteran()
            joined += [] if old else [name]
        elif old:
            gone.append(roster.pop(old.name).name)
    if len(roster) > MAX_ROSTER:
        raise IllegalError(f"A campaign holds at most {MAX_ROSTER} ships.")
    news = [f"{summary.title}, {counted(summary.rounds, 'round')}. {summary.result}"]
    news += [f"{label}: {listed(names)}." for label, names in (("Joined", joined), ("Lost", gone)) if names]
    return replace(campaign, roster=tuple(roster.values()), history=(*campaign.history, " ".join(news)))


def lasting_keys(rules: AnyRuleSet) -> set[str]:
    return {*rules.lasting_keys, *(key for keys in rules.crew_qualities.values() for key in keys)}


def _entry(rules: AnyRuleSet, ship: AnyShip) -> ShipEntry:
    return msgpack.decode(ship.entry, type=rules.entry_type)
