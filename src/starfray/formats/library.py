"""Where designs and scenarios are found by name: in the user's data folder, then among the bundled."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from starfray.engine.registry import rule_set, rule_set_ids
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design
from starfray.engine.values import MAX_SHIPS, Model, Name, Prose
from starfray.errors import InputError
from starfray.formats.documents import Document, parse_bytes, parse_text, read_bytes, read_file
from starfray.formats.reading import Fault, entry_of, read
from starfray.names import find, fold, quoted, slug, unknown

FORMAT = 1
"""The version of scenario, ship and house-rules files. A file that names none is version 1."""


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


def read_designs(document: Document, rules: AnyRuleSet, listed: tuple[Any, ...]) -> dict[str, Design]:
    key, _ = entry_of(document.data, "designs")
    designs: dict[str, Design] = {}
    with document.blamed():
        for index, data in enumerate(listed):
            design = read(data, rules.design_type, (key, index))
            if designs.setdefault(fold(design.name), design) is not design:
                raise Fault((key, index, "name"), f"another design is already called {quoted(design.name)}")
    return designs


def read_ship_file(document: Document) -> dict[str, Design]:
    rules = rules_of(document)
    with document.blamed():
        listed = read(document.data, ShipFile).designs
    return read_designs(document, rules, listed)


@lru_cache(maxsize=4 * MAX_SHIPS)
def _ship_file(content: bytes, source: str) -> tuple[AnyRuleSet, dict[str, Design]]:
    """Remembered by content, since every scenario that is read needs all of the user's designs."""
    document = parse_bytes(content, source)
    return rules_of(document), read_ship_file(document)


@cache
def bundled_designs(rules: AnyRuleSet) -> dict[str, Design]:
    content = (files(rules.package) / "ships.toml").read_text("utf-8")
    return read_ship_file(parse_text(content, f"{rules.id}'s ships"))


def bundled_scenarios(rules: AnyRuleSet) -> list[str]:
    names = (entry.name for entry in (files(rules.package) / "scenarios").iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def find_design(designs: dict[str, Design], name: str) -> Design:
    if fold(name) not in designs:
        raise ValueError(unknown("ship design", name, [slug(design.name) for design in designs.values()]))
    return designs[fold(name)]


class Library:
    """With no `folder`, only what is bundled."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder

    def designs(self, rules: AnyRuleSet) -> dict[str, Design]:
        """By folded name. The user's own design replaces a bundled one of the same name."""
        designs = dict(bundled_designs(rules))
        for path in self._files("ships"):
            its_rules, its_designs = _ship_file(read_bytes(path), str(path))
            if its_rules is rules:
                designs |= its_designs
        return designs

    def own_scenarios(self) -> dict[str, Path]:
        return {path.stem: path for path in self._files("scenarios")}

    def scenario_names(self) -> list[str]:
        bundled = [name for id in rule_set_ids() for name in bundled_scenarios(rule_set(id))]
        return list(dict.fromkeys([*bundled, *self.own_scenarios()]))

    def scenario(self, name: str) -> Document:
        """A scenario by name alone, so that no name leads outside the data folder."""
        own = self.own_scenarios()
        if found := find(name, own):
            return read_file(own[found])
        # Bundled names start with their rule set's id, so the others needn't be loaded.
        for rules in map(rule_set, (id for id in rule_set_ids() if fold(name).startswith(fold(id)))):
            if found := find(name, bundled_scenarios(rules)):
                return parse_text(
                    (files(rules.package) / "scenarios" / f"{found}.toml").read_text("utf-8"), found
                )
        raise InputError(unknown("scenario", name, self.scenario_names()))

    def _files(self, kind: str) -> Iterator[Path]:
        if self.folder and (self.folder / kind).is_dir():
            paths = sorted((self.folder / kind).iterdir())
            yield from (p for p in paths if p.suffix.lower() == ".toml" and not p.name.startswith("."))
