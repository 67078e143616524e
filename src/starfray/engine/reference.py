"""The rule reference: each rule's id, summary and origin, read from a `rules.toml`."""

from enum import StrEnum
from functools import cache
from importlib.resources import files

import msgspec

from starfray.engine.values import Origin


class Common:
    """Ids of the rules that every game shares."""

    OPENING = "opening"
    ARRIVAL = "arrival"
    CREW = "crew"
    FLIGHT = "flight"
    SURRENDER = "surrender"
    OUTCOME = "outcome"
    PERIL = "peril"
    FATE = "fate"
    REFEREE = "referee"


class RollKind(StrEnum):
    """The groups of rolls that a seat can choose to type in."""

    ATTACK = "attack"
    DAMAGE = "damage"
    CHECK = "check"
    TABLE = "table"


class RuleEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    origin: Origin
    """Where the rule comes from. Its summary marks any clause that comes from elsewhere."""
    summary: str
    dice: RollKind = RollKind.TABLE


@cache
def read_reference(package: str) -> dict[str, RuleEntry]:
    """A package's own rules, then the common ones."""
    entries: dict[str, RuleEntry] = {}
    for source in (package, "starfray.engine"):
        text = (files(source) / "rules.toml").read_bytes()
        for entry in msgspec.toml.decode(text, type=dict[str, list[RuleEntry]])["rules"]:
            entries.setdefault(entry.id, entry)
    return entries
