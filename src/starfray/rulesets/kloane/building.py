"""A ship of a scenario and the wings that it carries, made ready to fight."""

from typing import Any

from starfray.engine import NOBODY, Berth, given_or, sign_on, unfilled
from starfray.rulesets.kloane.models.designs import (
    CLASS_NAMES,
    FIGHTERS_PER_WING,
    KloaneCrewEntry,
    KloaneDesign,
    KloaneEntry,
    Station,
)
from starfray.rulesets.kloane.models.settings import ClassStats, KloaneSettings
from starfray.rulesets.kloane.models.state import SKILLS, Crew, Drive, KloaneShip, KloaneState
from starfray.rulesets.kloane.rules.skills import crew_level, hit_points_at
from starfray.rulesets.kloane.rules.systems import match_fighters_to_hull
from starfray.text import counted, quoted

Post = tuple[KloaneCrewEntry, Station]


def build(state: KloaneState, berth: Berth, **common: Any) -> KloaneShip:
    entry: KloaneEntry = berth.entry
    design: KloaneDesign = berth.design
    settings = state.settings
    if common["carrier"] != NOBODY and not design.wing:
        raise ValueError(f"a carrier's fighters must be a design with wing = true, not {quoted(design.name)}")
    complement = _complement(settings, design)
    if (wings := max(len(entry.wings), entry.launched)) > complement:
        raise ValueError(f"this ship carries {counted(complement, 'wing')}, not {wings}")
    usual: ClassStats = getattr(settings.classes, CLASS_NAMES[design.ship_class - 1])
    guns = 1 if design.wing else given_or(design.guns, design.ship_class * settings.gunners_per_class)
    stations, posts = _posts(settings, design, guns, entry.crew)
    hull = settings.wing_hull if design.wing else given_or(design.hull, usual.hull)
    ship = KloaneShip(
        **common,
        crew=_crew(settings, common["id"], berth, posts),
        quality=entry.quality,
        hired_quality=entry.quality,
        stations=stations,
        hull=hull,
        max_hull=hull,
        ac=given_or(design.ac, settings.wing_ac if design.wing else usual.ac),
        speed=given_or(design.speed, usual.speed),
        guns=guns,
        gun_damage=given_or(design.damage, usual.damage),
        drive=Drive.SOUND if given_or(design.jump_drive, design.ship_class > 1) else Drive.NONE,
        x=entry.at or 0,
        placed=entry.at is not None,
        disable=entry.disable,
        all_out=entry.all_out,
        starts_with=entry.launched,
    )
    if design.wing:
        match_fighters_to_hull(state, ship)
    if ship.carrier != NOBODY:
        state.ships[ship.carrier].hangar.append(ship.id)
    return ship


def carried(state: KloaneState, ship: KloaneShip, berth: Berth) -> list[KloaneEntry]:
    entry: KloaneEntry = berth.entry
    shared: dict[str, Any] = {"design": ship.design.fighters, "side": ship.side, "disable": entry.disable}
    wings = [
        KloaneEntry(
            **shared,
            name=wing.name,
            player=wing.player,
            quality=wing.quality or entry.quality,
            crew=wing.crew,
        )
        for wing in entry.wings
    ]
    if others := _complement(state.settings, ship.design) - len(wings):
        wings.append(KloaneEntry(**shared, name=f"{ship.name} Wing", quality=entry.quality, count=others))
    return wings


def _complement(settings: KloaneSettings, design: KloaneDesign) -> int:
    """How many wings it carries."""
    most: int = getattr(settings.squadrons, design.class_name, 0)
    if (design.squadrons or 0) > most:
        raise ValueError(
            f"squadrons is {design.squadrons}, but class {design.ship_class} has room for {most}"
        )
    return given_or(design.squadrons, most) * settings.wings_per_squadron


def _posts(
    settings: KloaneSettings, design: KloaneDesign, guns: int, listed: tuple[KloaneCrewEntry, ...]
) -> tuple[tuple[Station, ...], list[Post]]:
    """The ship's stations, and everyone aboard with theirs."""
    chosen = [entry.station for entry in listed if entry.station]
    spare = []
    if design.wing:
        size = max(FIGHTERS_PER_WING, *(row.result for row in settings.wing_fighters))
        if len(listed) > size or set(chosen) - {Station.PILOT}:
            raise ValueError(f"a wing's crew is its {size} pilots")
        stations = [Station.PILOT] * size
    elif design.ship_class == 1:
        stations = [Station.PILOT]
        spare = [Station.GUNNER] if guns and Station.GUNNER not in chosen else []
    else:
        deck = [Station.COORDINATOR] if _complement(settings, design) else []
        stations = [Station.PILOT, Station.NAVIGATOR, Station.ENGINEER, *deck, *[Station.GUNNER] * guns]
    free = [Station(each) for each in unfilled(stations, chosen)]
    posts = [(entry, entry.station or (free or spare or [Station.PASSENGER]).pop(0)) for entry in listed]
    posts += [(KloaneCrewEntry(), station) for station in free]
    manned = [station for _, station in posts]
    if design.ship_class == 1 and not design.wing:
        if len(posts) > settings.fighter_seats:
            raise ValueError(f"a fighter holds {settings.fighter_seats} at most, its pilot included")
        stations = [station for station in manned if station is not Station.PASSENGER]
    if (gunners := manned.count(Station.GUNNER)) > guns:
        raise ValueError(f"this ship has {counted(guns, 'gun')}, too few for {counted(gunners, 'gunner')}")
    if Station.COORDINATOR in manned and not _complement(settings, design):
        raise ValueError("a ship that carries no fighters has no flight coordinator")
    return tuple(stations), posts


def _crew(settings: KloaneSettings, ship: int, berth: Berth, posts: list[Post]) -> list[Crew]:
    usual_level = crew_level(settings, berth.design.ship_class, berth.entry.quality)
    hands = [
        (entry, station, hit_points_at(settings, entry.level or usual_level)) for entry, station in posts
    ]
    return [
        Crew(
            **fields,
            level=entry.level,
            targets={skill: own for skill in SKILLS if (own := getattr(entry, skill)) is not None},
            attack=entry.attack,
            phy=entry.phy,
            pre=entry.pre,
            star_knight=entry.star_knight,
            reflex_pilot=entry.reflex_pilot,
            delegated=entry.delegated,
        )
        for entry, fields in sign_on(ship, berth.name, hands)
    ]
