"""Designs and scenarios as tidy TOML, which leaves out default values and reads back unchanged."""

from collections.abc import Iterable, Mapping
from enum import Enum
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct, structs

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design
from starfray.files.documents import Document
from starfray.files.headers import FORMAT, rules_of
from starfray.files.reading import read
from starfray.files.scenarios import ScenarioFile
from starfray.files.ship_files import read_designs
from starfray.files.toml_text import changed_text, toml_text


def plain(value: Any, base: Any = None) -> Any:
    """A model as dicts, lists and words, without what `reading.read` would take from `base` or a default."""
    match value:
        case Struct():
            data = {}
            for name, key, default in _fields(type(value)):
                usual = getattr(base, name) if isinstance(base, type(value)) else default
                if (each := getattr(value, name)) is not None and each != usual:
                    data[key] = plain(each, usual)
            return data
        case Mapping():
            usual = base if isinstance(base, Mapping) else {}
            changed = {
                key: each for key, each in value.items() if each is not None and each != usual.get(key)
            }
            return {str(plain(key)): plain(each, usual.get(key)) for key, each in changed.items()}
        case list() | tuple():
            return [plain(each) for each in value]
        case Enum():
            return value.value
    return value


@cache
def _fields(model: type[Struct]) -> list[tuple[str, str, Any]]:
    return [
        (
            each.name,
            each.encode_name,
            each.default if each.default_factory is NODEFAULT else each.default_factory(),
        )
        for each in structs.fields(model)
    ]


def ship_file_text(rules: AnyRuleSet, designs: Iterable[Design]) -> str:
    return toml_text({"format": FORMAT, "rules": rules.id, "designs": [plain(each) for each in designs]})


def scenario_text(
    data: Mapping[str, Any], source: str = "the scenario", before: Document | None = None
) -> str:
    """A scenario file, with the comments of `before`. `data` has the file's keys, as data or as models."""
    after = _tidy_scenario(Document(source, plain(data)))
    return changed_text(before, after, _tidy_scenario) if before else toml_text(after)


def _tidy_scenario(document: Document) -> dict[str, Any]:
    rules = rules_of(document)
    with document.blamed():
        file = read(document.data, ScenarioFile)
        ships = [read(each, rules.entry_type, ("ships", index)) for index, each in enumerate(file.ships)]
        settings = read(file.settings, rules.settings_type, ("settings",))
    tidy = structs.replace(
        file,
        rules=rules.id,
        # Over a house-rules file, a setting that has its usual value still says something.
        settings=file.settings if file.house_rules else plain(settings),
        designs=tuple(read_designs(document, rules, file.designs).values()),
        ships=tuple(ships),
    )
    return {"format": FORMAT, **plain(tidy)}
