"""Saves, replaces and deletes the designs and scenarios in the data folder. What goes is kept in `trash/`."""

import os
import re
import secrets
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design
from starfray.errors import InputError, StorageError
from starfray.formats.documents import Document, parse_bytes, read_file
from starfray.formats.library import Library, read_ship_file, rules_of
from starfray.formats.reading import entry_of
from starfray.formats.scenarios import read_scenario
from starfray.formats.writing import plain, scenario_text, ship_file_text, toml_text
from starfray.names import find, fold, listed, quoted, unknown

_MAX_STEM_BYTES = 80
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_DESIGN_HEADER = re.compile(r"^(?=[ \t]*+\[\[[ \t]*+designs[ \t]*+\]\])", re.MULTILINE | re.IGNORECASE)
_STAMP = "%Y%m%d-%H%M%S-%f"


class NameTakenError(InputError):
    """Saving would overwrite something else of the user's. A page may offer to replace it."""


class Discarded(Struct, frozen=True):
    """A design or scenario in the trash."""

    id: str
    kind: Literal["ships", "scenarios"]
    name: str
    when: datetime


def file_stem(name: str) -> str:
    """A name as a file name that every system accepts, with nothing in it that leads to another folder."""
    stem = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))
    short = stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore")
    if short != stem or not stem or _RESERVED.fullmatch(stem):
        mark = blake2b(fold(name).encode(errors="replace"), digest_size=4).hexdigest()
        return f"{short.encode()[: _MAX_STEM_BYTES - 9].decode(errors='ignore')}-{mark}".lstrip("-")
    return stem


class Shelf(Library):
    """The user's own part of the library, which can be changed."""

    folder: Path

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)

    def own_designs(self, rules: AnyRuleSet) -> dict[str, Design]:
        """By folded name."""
        return {key: design for _, designs in self._ship_files(rules) for key, design in designs.items()}

    def save_design(self, rules: AnyRuleSet, design: Design, *, replacing: str | None = None) -> None:
        """`replacing` names the user's design that this one was edited from, perhaps under another name."""
        own = self.own_designs(rules)
        old = fold(replacing or "")
        if old not in own:
            self.save_designs(rules, [design])
            return
        if fold(design.name) != old and fold(design.name) in own:
            raise _taken([own[fold(design.name)].name])
        _check(rules, design)
        self._change(rules, {old: design})

    def save_designs(self, rules: AnyRuleSet, designs: Sequence[Design], *, replace: bool = False) -> None:
        """Saves all or, if a name is taken by a different design and `replace` is off, none."""
        own = self.own_designs(rules)
        wanted: dict[str, Design] = {}
        for design in designs:
            _check(rules, design)
            if wanted.setdefault(fold(design.name), design) != design:
                raise InputError(f"two of these designs are called {quoted(design.name)}. Rename one.")
        changed = {key: design for key, design in wanted.items() if own.get(key, design) != design}
        if changed and not replace:
            raise _taken([own[key].name for key in changed])
        if changed:
            self._change(rules, changed)
        used = {path.stem.casefold() for path in self._files("ships")}
        for design in (design for key, design in wanted.items() if key not in own):
            first = file_stem(f"{rules.id} {design.name}")
            stems = (f"{first}-{number}" if number > 1 else first for number in count(1))
            used.add(stem := next(each for each in stems if each not in used))
            write_whole(self.folder / "ships" / f"{stem}.toml", ship_file_text(rules, [design]).encode())

    def delete_design(self, rules: AnyRuleSet, name: str) -> Discarded:
        own = self.own_designs(rules)
        if fold(name) not in own:
            raise InputError(unknown("design of your own", name, [each.name for each in own.values()]))
        return self._change(rules, {fold(name): None})[-1]

    def save_scenario(self, name: str, data: Mapping[str, Any], *, replacing: str | None = None) -> str:
        """Checks and saves it, and returns the name that it is found by. `replacing` is as for a design."""
        if not name.strip():
            raise InputError("the scenario needs a name.")
        content = scenario_text(data, quoted(name)).encode()
        document = parse_bytes(content, quoted(name), self.folder / "scenarios")
        read_scenario(Document(document.source, document.data, folder=document.folder), self)
        return self._put_scenario(name, content, replacing)

    def delete_scenario(self, name: str) -> Discarded:
        own = self.own_scenarios()
        found = find(name, own)
        if found is None:
            raise InputError(unknown("scenario of your own", name, own))
        with storing(own[found]):
            discarded = self._discard("scenarios", found, own[found].read_bytes())
            own[found].unlink()
        return discarded

    def trash(self) -> list[Discarded]:
        """What was deleted or replaced, newest first."""
        entries = []
        for kind in ("ships", "scenarios"):
            for path in self._files(f"trash/{kind}"):
                # A file that someone put there by hand isn't ours to offer.
                with suppress(ValueError, InputError, StopIteration):
                    entries.append(_entry(kind, path))
        return sorted(entries, key=lambda entry: entry.when, reverse=True)

    def discarded_designs(self, rules: AnyRuleSet) -> list[Discarded]:
        """One rule set's share of the trash."""
        folder = self.folder / "trash" / "ships"
        designs = (each for each in self.trash() if each.kind == "ships")
        return [each for each in designs if rules_of(read_file(folder / each.id)) is rules]

    def restore(self, id: str) -> Discarded:
        """Brings something back from the trash. Whatever has its name now goes there instead."""
        entry = next((each for each in self.trash() if each.id == id), None)
        if entry is None:
            raise InputError(f"{quoted(id)} is no longer in the trash.")
        path = self.folder / "trash" / entry.kind / entry.id
        with storing(path):
            if entry.kind == "ships":
                document = read_file(path)
                self.save_designs(rules_of(document), [*read_ship_file(document).values()], replace=True)
            else:
                self._put_scenario(entry.name, path.read_bytes(), entry.name)
            path.unlink()
        return entry

    def _put_scenario(self, name: str, content: bytes, replacing: str | None) -> str:
        own = self.own_scenarios()
        found = find(name, own) or find(file_stem(name), own)
        old = (find(replacing, own) or find(file_stem(replacing), own)) if replacing else None
        if found and found != old:
            raise NameTakenError(f"you already have a scenario called {quoted(found)}.")
        path = own[found] if found else self.folder / "scenarios" / f"{file_stem(name)}.toml"
        with storing(path):
            if old and (old != found or own[old].read_bytes() != content):
                self._discard("scenarios", old, own[old].read_bytes())
            write_whole(path, content)
            if old and old != found:
                own[old].unlink()
        return path.stem

    def _ship_files(self, rules: AnyRuleSet) -> Iterator[tuple[Document, dict[str, Design]]]:
        for document in map(read_file, self._files("ships")):
            if rules_of(document) is rules:
                yield document, read_ship_file(document)

    def _change(self, rules: AnyRuleSet, changes: Mapping[str, Design | None]) -> list[Discarded]:
        """Replaces or removes designs in every file that has them, so that no namesake shows through."""
        discarded = []
        for document, designs in list(self._ship_files(rules)):
            edits = {
                index: changes[key]
                for index, (key, design) in enumerate(designs.items())
                if changes.get(key, design) != design
            }
            for design in map(list(designs.values()).__getitem__, edits):
                discarded.append(
                    self._discard("ships", design.name, ship_file_text(rules, [design]).encode())
                )
            path = Path(document.source)
            if len(edits) == len(designs) > 0 and not any(edits.values()):
                with storing(path):
                    path.unlink()
            elif edits:
                write_whole(path, _edited(document, edits).encode())
        return discarded

    def _discard(self, kind: Literal["ships", "scenarios"], name: str, content: bytes) -> Discarded:
        id = f"{datetime.now(UTC):{_STAMP}} {secrets.token_hex(2)} {file_stem(name)}.toml"
        write_whole(path := self.folder / "trash" / kind / id, content)
        return _entry(kind, path)


def _entry(kind: Literal["ships", "scenarios"], path: Path) -> Discarded:
    stamp, _, name = path.stem.split(" ")
    if kind == "ships":
        name = next(iter(read_ship_file(read_file(path)).values())).name
    return Discarded(path.name, kind, name, datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC))


def _taken(names: Sequence[str]) -> NameTakenError:
    shown = listed(map(quoted, names), 5)
    return NameTakenError(f"you already have {'designs' if names[1:] else 'a design'} called {shown}.")


def _check(rules: AnyRuleSet, design: Design) -> None:
    """A design built in code may be out of bounds, and one bad file would close the whole library."""
    read_ship_file(Document(quoted(design.name), {"rules": rules.id, "designs": [plain(design)]}))


def _edited(document: Document, edits: Mapping[int, Design | None]) -> str:
    """A ship file with some designs replaced or gone. Under `[[designs]]`, the rest keeps its comments."""
    key, before = entry_of(document.data, "designs")
    before = before if isinstance(before, list) else [before]
    after = [plain(edits.get(index, each)) for index, each in enumerate(before) if edits.get(index, True)]
    head, *tables = _DESIGN_HEADER.split(document.text)
    if len(tables) == len(before):
        for index, design in edits.items():
            lines, trailing = tables[index].splitlines(keepends=True), ""
            while lines[-1].strip()[:1] in ("", "#"):
                trailing = lines.pop() + trailing
            tables[index] = toml_text({key: [plain(design)]}) + trailing if design else trailing.lstrip("\n")
        text = head + "".join(tables)
        with suppress(ValueError):
            if plain(tomllib.loads(text)) == plain(document.data | {key: after}):
                return text
    return toml_text(document.data | {key: after})


@contextmanager
def storing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"{path}: can't be changed: {error.strerror}.") from None


def write_whole(path: Path, content: bytes) -> None:
    """All or nothing. The library passes over a name that starts with a dot."""
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    with storing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
