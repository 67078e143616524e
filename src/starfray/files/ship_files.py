"""Ship files, the designs and scenarios that a rule set bundles, and what every TOML file starts with."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any

from msgspec import Meta

from starfray.engine.registry import rule_set, rule_set_ids
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design
from starfray.engine.values import Model, Name, Prose
from starfray.files.documents import Document, parse_text
from starfray.files.reading import Fault, entry_of, read
from starfray.text import find, fold, listed, quoted, slug, unknown

FORMAT = 1
"""The version of scenario, ship and house-rules files. A file that names none is version 1."""
_RULES_LINE = re.compile(r'^rules = "(.+?)"', re.MULTILINE)
_NAMING = re.compile(r"""#.*|\b(name|rules)["']?[ \t]*[=:][ \t]*(?:"([^"\n]*)|['“]?([^'”\n#,}]*))""", re.I)


class FileHeader(Model, frozen=True, kw_only=True):
    format: int = FORMAT
    rules: Name
    title: Annotated[str, Meta(max_length=80)] = ""
    description: Prose = ""


class ShipFile(FileHeader, frozen=True, kw_only=True):
    designs: tuple[Any, ...]


def rules_of(document: Document) -> AnyRuleSet:
    """The rule set that a file is for. Refuses a file from a later release before misreading any of it."""
    key, version = entry_of(document.data, "format")
    with document.blamed(key):
        if version is not None and read(version, int, (key,)) > FORMAT:
            raise ValueError(f"this file is in format {version}, from a later Starfray. Upgrade to open it")
    key, name = entry_of(document.data, "rules")
    with document.blamed(key):
        if name is None:
            near = next((typed for typed in document.data if fold(typed).startswith("rul")), None)
            if near:
                raise Fault((near,), unknown("key", near, ["rules"]))
            ids = ", ".join(rule_set_ids())
            raise Fault((), f'the file doesn\'t name its rule set. Start it with rules = "..." ({ids})')
        return rule_set(read(name, str, (key,)))


def read_designs(document: Document, rules: AnyRuleSet, entries: tuple[Any, ...]) -> dict[str, Design]:
    key, _ = entry_of(document.data, "designs")
    designs: dict[str, Design] = {}
    with document.blamed():
        for index, data in enumerate(entries):
            design = read(data, rules.design_type, (key, index))
            if designs.setdefault(fold(design.name), design) is not design:
                raise Fault((key, index, "name"), f"another design is already called {quoted(design.name)}")
    return designs


def read_ship_file(document: Document) -> dict[str, Design]:
    rules = rules_of(document)
    with document.blamed():
        entries = read(document.data, ShipFile).designs
    return read_designs(document, rules, entries)


def names_in(text: str, rules: AnyRuleSet) -> set[str]:
    """The folded names of a rule set's designs that a damaged ship file may hold."""
    pairs = [(key.lower(), one or other) for key, one, other in _NAMING.findall(text)]
    its_rules = next((find(value, rule_set_ids()) for key, value in pairs if key == "rules"), None)
    return {fold(value) for key, value in pairs if key == "name" and its_rules in (None, rules.id)}


@cache
def bundled_designs(rules: AnyRuleSet) -> dict[str, Design]:
    designs: dict[str, Design] = {}
    for file in reversed(rules.files("ships.toml")):
        document = parse_text(file.read_text("utf-8"), f"{rules.id}'s ships")
        with document.blamed():
            designs |= read_designs(document, rules, read(document.data, ShipFile).designs)
    return designs


@cache
def bundled_scenarios(rules: AnyRuleSet) -> dict[str, str]:
    """The text of each, by name. A variant has its game's too, under its own id."""
    scenarios = {}
    for file in (file for folder in reversed(rules.files("scenarios")) for file in folder.iterdir()):
        if file.name.endswith(".toml"):
            name, text = file.name.removesuffix(".toml"), file.read_text("utf-8")
            if (line := _RULES_LINE.search(text)) and line[1] != rules.id:
                name = rules.id + name.removeprefix(line[1])
                text = text.replace(line[0], f'rules = "{rules.id}"', 1)
            scenarios[name] = text
    return dict(sorted(scenarios.items()))


class Designs(dict[str, Design]):
    """By folded name. `lost` says why a name can't be had, and `skipped` lists files that can't be read."""

    def __init__(
        self, designs: Mapping[str, Design], lost: Mapping[str, str] = {}, skipped: Sequence[str] = ()
    ) -> None:
        super().__init__(designs)
        self.lost, self.skipped = lost, skipped

    def __or__(self, other: Mapping[str, Design]) -> "Designs":  # type: ignore[override]
        return Designs({**self, **other}, self.lost, self.skipped)

    def __ror__(self, other: Mapping[str, Design]) -> "Designs":  # type: ignore[override]
        return Designs({**other, **self}, self.lost, self.skipped)


def find_design(designs: dict[str, Design], name: str) -> Design:
    if fold(name) in designs:
        return designs[fold(name)]
    known = designs if isinstance(designs, Designs) else Designs(designs)
    if fault := known.lost.get(fold(name)):
        raise ValueError(f"your design {quoted(name)} is in a file that can't be read. {fault}")
    doubt = f" It may be in {listed(known.skipped, 3)}, which can't be read." if known.skipped else ""
    raise ValueError(unknown("ship design", name, [slug(each.name) for each in known.values()]) + doubt)
