"""Ship files, and finding a design by name."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from starfray.engine.registry import rule_set_ids
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design
from starfray.files.documents import Document
from starfray.files.headers import FileHeader, rules_of
from starfray.files.reading import Fault, entry_of, read
from starfray.text import find, fold, listed, quoted, slug, unknown

_NAMING = re.compile(r"""#.*|\b(name|rules)["']?[ \t]*[=:][ \t]*(?:"([^"\n]*)|['“]?([^'”\n#,}]*))""", re.I)


class ShipFile(FileHeader, frozen=True, kw_only=True):
    designs: tuple[Any, ...]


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
