"""A ship of a scenario, made ready to fight."""

from typing import Any

from starfray.engine import Berth, given_or, sign_on, unfilled
from starfray.geometry.grids import SQUARES
from starfray.geometry.lines import abreast
from starfray.rulesets.osr.models.designs import (
    OFFICER,
    SIZE_RANK,
    IntruderEntry,
    Mount,
    OsrCrewEntry,
    OsrDesign,
    OsrEntry,
    Size,
    Station,
    WeaponDesign,
)
from starfray.rulesets.osr.models.settings import OsrSettings
from starfray.rulesets.osr.models.state import OFF, Crew, Intruder, OsrShip, OsrState, Weapon
from starfray.rulesets.osr.models.tables import Pace


def build(state: OsrState, berth: Berth, **common: Any) -> OsrShip:
    entry: OsrEntry = berth.entry
    design: OsrDesign = berth.design
    settings = state.settings
    move = given_or(design.atmosphere_move, design.move) if settings.atmosphere else design.move
    speed = given_or(entry.speed, 0 if entry.cold else min(settings.start_speed, move))
    if speed > move:
        raise ValueError(f"speed is {speed}, but this ship's Move is only {move}")
    capital = SIZE_RANK[design.size] >= SIZE_RANK[settings.capital_size]
    stations = _stations(design, capital)
    crew = _crew(settings, common["id"], berth.name, stations, entry)
    state.has_powers |= any(person.powers for person in crew)
    state.has_capitals |= capital
    docking = max((each for each, pace in enumerate(settings.paces) if pace is Pace.DOCKING), default=0)
    cold = OFF if entry.cold else 0
    facing = SQUARES.points.index(entry.facing) if entry.facing else 0
    x, y = entry.at or (0, 0)
    east, north = SQUARES.directions[(facing + 2) % 8]
    size_modifier, dr = settings.size_modifier.of(design.size), settings.damage_reduction.of(design.size)
    ship = OsrShip(
        **common,
        crew=crew,
        capital=capital,
        carries=bool(design.hangar if entry.hangar is None else entry.hangar),
        move=move,
        reverse=given_or(design.reverse, docking),
        stations=stations,
        dr=given_or(design.dr, dr),
        shield_dr=given_or(design.shield_dr, dr),
        maneuver=given_or(design.maneuver, size_modifier),
        initiative=given_or(design.initiative, size_modifier),
        hit_points=design.hp,
        shields=design.shields,
        weapons=[
            Weapon(each, _fired_by(design, each, crew), each.ammunition, group)
            for group, each in enumerate(design.weapons)
            for _ in range(each.count)
        ],
        x=x + east * abreast(berth.index),
        y=y + north * abreast(berth.index),
        facing=facing,
        speed=speed,
        pace=settings.paces[speed],
        placed=entry.at is not None,
        aimed=entry.facing is not None,
        ion_lock=settings.ion_lock,
        angling=settings.angled_shields,
        engines_cold=cold,
        shields_cold=cold if design.shields else 0,
        weapons_cold=cold if design.weapons else 0,
    )
    for intruder in entry.intruders:
        let_aboard(state, ship, intruder)
    return ship


def carried(state: OsrState, ship: OsrShip, berth: Berth) -> list[OsrEntry]:
    hangar = berth.design.hangar if berth.entry.hangar is None else berth.entry.hangar
    quality = berth.entry.quality
    return [
        OsrEntry(design=each.design, side=ship.side, name=each.name, count=each.count, quality=quality)
        for each in hangar
    ]


def let_aboard(state: OsrState, ship: OsrShip, entry: IntruderEntry) -> Intruder:
    namesakes = sum(each.design.name == entry.name for each in ship.intruders)
    intruder = Intruder(entry, f"{entry.name} {namesakes + 1}" if namesakes else entry.name, entry.hit_points)
    ship.intruders.append(intruder)
    state.has_intruders = True
    return intruder


def _stations(design: OsrDesign, capital: bool) -> tuple[Station, ...]:
    """A capital ship's guns need an officer, whether or not its design lists one."""
    needed = any(each.station is OFFICER or (capital and not each.station) for each in design.weapons)
    return (*design.stations, OFFICER) if needed and OFFICER not in design.stations else design.stations


def _crew(
    settings: OsrSettings, ship: int, name: str, stations: tuple[Station, ...], ship_entry: OsrEntry
) -> list[Crew]:
    generic, listed = settings.generic_crew, ship_entry.crew
    skill: int = getattr(settings.quality_bonus, ship_entry.quality)
    # A pilot bonus of 0 means someone who isn't a Pilot, and no quality changes that.
    pilot = max(1, generic.pilot + skill) if generic.pilot > 0 else generic.pilot
    free = unfilled(stations, (entry.station for entry in listed if entry.station))
    posts = [(entry, entry.station or (free.pop(0) if free else Station.PASSENGER)) for entry in listed]
    posts += [(OsrCrewEntry(), station) for station in free]
    if sum(station == Station.PILOT for _, station in posts) > 1:
        raise ValueError("only one of the crew can be the pilot; make the other a co-pilot")
    return [
        Crew(
            **fields,
            dex=given_or(entry.dex, generic.dex),
            intelligence=given_or(entry.intelligence, generic.intelligence),
            pilot=given_or(entry.pilot, pilot),
            ranged=given_or(entry.ranged, generic.ranged + skill),
            nav=given_or(entry.nav, generic.nav + skill),
            repair=given_or(entry.repair, generic.repair + skill),
            ac=given_or(entry.ac, generic.ac),
            melee=entry.melee or generic.melee,
            powers=entry.powers,
        )
        for entry, fields in sign_on(ship, name, [(*post, generic.hit_points) for post in posts])
    ]


def _fired_by(design: OsrDesign, weapon: WeaponDesign, crew: list[Crew]) -> Station:
    if weapon.station:
        return weapon.station
    if any(person.station == OFFICER for person in crew):
        return OFFICER
    fixed = weapon.arcs == (Mount.FRONT,) and SIZE_RANK[design.size] <= SIZE_RANK[Size.SMALL]
    has_gunner = any(person.station == Station.GUNNER for person in crew)
    return Station.GUNNER if has_gunner and not fixed else Station.PILOT
