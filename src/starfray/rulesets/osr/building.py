"""A ship of a scenario, made ready to fight."""

from typing import Any

from starfray.engine.crew import sign_on, unfilled
from starfray.engine.scenario import Berth
from starfray.engine.values import look_up
from starfray.geometry.grids import SQUARES
from starfray.geometry.lines import abreast
from starfray.rulesets.osr.designs import (
    SIZE_RANK,
    Mount,
    OsrCrewEntry,
    OsrDesign,
    OsrEntry,
    Size,
    Station,
    WeaponDesign,
)
from starfray.rulesets.osr.settings import OsrSettings
from starfray.rulesets.osr.state import Crew, OsrShip, OsrState, Weapon


def build(state: OsrState, berth: Berth, **common: Any) -> OsrShip:
    entry: OsrEntry = berth.entry
    design: OsrDesign = berth.design
    settings = state.settings
    speed = _or(entry.speed, min(settings.start_speed, design.move))
    if speed > design.move:
        raise ValueError(f"speed is {speed}, but this ship's Move is only {design.move}")
    crew = _crew(settings, common["id"], berth.name, design, entry.crew)
    facing = SQUARES.points.index(entry.facing) if entry.facing else 0
    x, y = entry.at or (0, 0)
    east, north = SQUARES.directions[(facing + 2) % 8]
    size_modifier, dr = settings.size_modifier.of(design.size), settings.damage_reduction.of(design.size)
    return OsrShip(
        **common,
        crew=crew,
        dr=_or(design.dr, dr),
        shield_dr=_or(design.shield_dr, dr),
        maneuver=_or(design.maneuver, size_modifier),
        initiative=_or(design.initiative, size_modifier),
        hit_points=design.hp,
        shields=design.shields,
        weapons=[Weapon(each, _fired_by(design, each, crew), each.ammunition) for each in design.weapons],
        x=x + east * abreast(berth.index),
        y=y + north * abreast(berth.index),
        facing=facing,
        speed=speed,
        pace=look_up(settings.space_speeds, speed),
        placed=entry.at is not None,
        aimed=entry.facing is not None,
    )


def _crew(
    settings: OsrSettings, ship: int, name: str, design: OsrDesign, listed: tuple[OsrCrewEntry, ...]
) -> list[Crew]:
    generic = settings.generic_crew
    free = unfilled(design.stations, (entry.station for entry in listed if entry.station))
    posts = [(entry, entry.station or (free.pop(0) if free else Station.PASSENGER)) for entry in listed]
    posts += [(OsrCrewEntry(), station) for station in free]
    if sum(station == Station.PILOT for _, station in posts) > 1:
        raise ValueError("only one of the crew can be the pilot; make the other a co-pilot")
    return [
        Crew(
            **fields,
            dex=_or(entry.dex, generic.dex),
            intelligence=_or(entry.intelligence, generic.intelligence),
            pilot=_or(entry.pilot, generic.pilot),
            ranged=_or(entry.ranged, generic.ranged),
            nav=_or(entry.nav, generic.nav),
            repair=_or(entry.repair, generic.repair),
        )
        for entry, fields in sign_on(ship, name, [(*post, generic.hit_points) for post in posts])
    ]


def _fired_by(design: OsrDesign, weapon: WeaponDesign, crew: list[Crew]) -> Station:
    if weapon.station:
        return weapon.station
    fixed = weapon.arc is Mount.FRONT and SIZE_RANK[design.size] <= SIZE_RANK[Size.SMALL]
    has_gunner = any(person.station == Station.GUNNER for person in crew)
    return Station.GUNNER if has_gunner and not fixed else Station.PILOT


def _or(value: int | None, otherwise: int) -> int:
    return otherwise if value is None else value
