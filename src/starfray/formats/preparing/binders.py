"""The characters and house-rule sets in the data folder, one to a file. What goes is kept in `trash/`."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import CrewEntry, Settings
from starfray.errors import InputError
from starfray.formats.characters import read_character
from starfray.formats.documents import Document, read_file
from starfray.formats.library import FORMAT, rules_of
from starfray.formats.reading import read
from starfray.formats.saving import NameTakenError, file_stem, storing, write_whole
from starfray.formats.scenarios import HouseRulesFile, read_settings
from starfray.formats.writing import plain, toml_text
from starfray.names import fold, quoted

T = TypeVar("T")


class Kept(Struct, Generic[T], frozen=True):
    id: str
    """Its file's name."""
    name: str
    value: T


class Binder(ABC, Generic[T]):
    """One rule set's files of one kind. An id is only ever compared with the files that are there."""

    kind: str

    def __init__(self, folder: Path, rules: AnyRuleSet) -> None:
        self.rules = rules
        self.faults: list[str] = []
        """What was wrong with the files that the last listing passed over."""
        self._folder, self._trash = folder / self.kind, folder / "trash" / self.kind

    @abstractmethod
    def _read(self, document: Document) -> tuple[str, T]: ...

    @abstractmethod
    def _content(self, name: str, value: T) -> dict[str, Any]: ...

    def all(self) -> list[Kept[T]]:
        self.faults = []
        return sorted(self._listed(self._folder, self.faults), key=lambda each: fold(each.name))

    def trash(self) -> list[Kept[T]]:
        """What was deleted or replaced, newest first."""
        return list(self._listed(self._trash, []))[::-1]

    def text(self, name: str, value: T) -> str:
        return toml_text({"format": FORMAT, "rules": self.rules.id, **self._content(name, value)})

    def save(self, name: str, value: T, *, replacing: str | None = None) -> None:
        """`replacing` is the name of the one that this was edited from."""
        own = {fold(each.name): each for each in self.all()}
        old = own.get(fold(replacing or ""))
        if own.get(fold(name), old) is not old:
            raise NameTakenError(f"you already have one called {quoted(name)}.")
        if old and (old.name, old.value) == (name, value):
            return
        first = file_stem(f"{self.rules.id} {name}")
        paths = (self._folder / f"{first}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
        path = self._folder / old.id if old else next(each for each in paths if not each.exists())
        if old:
            self._copy_to_trash(path)
        write_whole(path, self.text(name, value).encode())

    def delete(self, id: str) -> str:
        """Returns its id in the trash."""
        path = self._folder / _among(self.all(), id).id
        discarded = self._copy_to_trash(path)
        with storing(path):
            path.unlink()
        return discarded

    def restore(self, id: str) -> None:
        """Whatever has its name now goes to the trash instead."""
        kept = _among(self.trash(), id)
        self.save(kept.name, kept.value, replacing=kept.name)
        with storing(path := self._trash / kept.id):
            path.unlink()

    def _copy_to_trash(self, path: Path) -> str:
        id = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f} {secrets.token_hex(2)} {file_stem(path.stem)}.toml"
        with storing(path):
            write_whole(self._trash / id, path.read_bytes())
        return id

    def _listed(self, folder: Path, faults: list[str]) -> Iterator[Kept[T]]:
        for path in sorted(folder.glob("[!.]*.toml")):
            try:
                document = read_file(path)
                if rules_of(document) is self.rules:
                    yield Kept(path.name, *self._read(document))
            except InputError as error:
                faults.append(str(error))


class Characters(Binder[CrewEntry]):
    kind = "characters"

    def _read(self, document: Document) -> tuple[str, CrewEntry]:
        character = read_character(document)
        return character.name or Path(document.source).stem, character

    def _content(self, name: str, value: CrewEntry) -> dict[str, Any]:
        return {"character": plain(value) | {"name": name}}


class HouseRules(Binder[Settings]):
    kind = "house-rules"

    def _read(self, document: Document) -> tuple[str, Settings]:
        settings = read_settings(self.rules, [document])
        return read(document.data, HouseRulesFile).title or Path(document.source).stem, settings

    def _content(self, name: str, value: Settings) -> dict[str, Any]:
        return {"title": name, "settings": plain(value)}

    def text(self, name: str, value: Settings) -> str:
        # A set that changes nothing still needs its table, which is what makes it a house-rules file.
        return super().text(name, value) + ("" if plain(value) else "\n[settings]\n")


def _among(listed: list[Kept[T]], id: str) -> Kept[T]:
    found = next((each for each in listed if each.id == id), None)
    if found is None:
        raise InputError(f"{quoted(id)} is no longer there.")
    return found
