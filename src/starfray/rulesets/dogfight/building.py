"""A ship of a scenario, made ready to fight."""

from typing import Any

from starfray.engine import Berth, sign_on, unfilled
from starfray.rulesets.dogfight.models.designs import (
    CLOCKWISE,
    DogfightCrewEntry,
    DogfightDesign,
    DogfightEntry,
    Field,
    Mount,
    Skill,
    Station,
    System,
    WeaponDesign,
)
from starfray.rulesets.dogfight.models.settings import DogfightSettings
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightState, Weapon


def build(state: DogfightState, berth: Berth, **common: Any) -> DogfightShip:
    entry: DogfightEntry = berth.entry
    design: DogfightDesign = berth.design
    for system in System:
        if entry.offline.of(system) and not design.has(system):
            raise ValueError(f"this design has no {system} to be offline")
    return DogfightShip(
        **common,
        crew=_crew(state.settings, common["id"], berth),
        hull=design.hull,
        weapons=[
            Weapon(each, _fields(each), design.fired_by(each), each.ammunition) for each in design.weapons
        ],
        medpacs=design.medpacs,
        offline=entry.offline,
        x=entry.at or 0,
        placed=entry.at is not None,
    )


def _fields(weapon: WeaponDesign) -> tuple[Field, ...]:
    return tuple(
        field for field in CLOCKWISE if Mount.TURRET in weapon.fields or Mount(field) in weapon.fields
    )


def _crew(settings: DogfightSettings, ship: int, berth: Berth) -> list[Crew]:
    generic, training = settings.generic_crew, getattr(settings.quality_bonus, berth.entry.quality)
    design: DogfightDesign = berth.design
    listed: tuple[DogfightCrewEntry, ...] = berth.entry.crew
    free = unfilled(design.stations, (entry.station for entry in listed if entry.station))
    posts = [(entry, entry.station or (free.pop(0) if free else Station.PASSENGER)) for entry in listed]
    posts += [(DogfightCrewEntry(), station) for station in free]
    if sum(station == Station.PILOT for _, station in posts) > design.stations.count(Station.PILOT):
        raise ValueError("people on foot have no pilot" if design.on_foot else "a ship has only one pilot")
    # The log calls a nameless passenger by a word that suits a mechanic, or someone on foot.
    hand = "trooper" if design.on_foot else "crew hand"
    called = [
        (entry, hand if post == Station.PASSENGER else post, generic.hit_points) for entry, post in posts
    ]
    crew = []
    for (entry, fields), (_, station) in zip(sign_on(ship, berth.name, called), posts, strict=True):
        fields["station"] = str(station)
        fields["hit_points"] = max(0, fields["hit_points"] - entry.wounds)
        for skill in Skill:
            own = getattr(entry, skill)
            usual = max(-100, min(100, getattr(generic, skill) + training))
            fields[skill.value] = usual if own is None else own
        rebreather = bool(entry.rebreather)
        crew.append(Crew(**fields, rebreather=rebreather, weapon=entry.weapon or design.personal_weapon))
    return crew
