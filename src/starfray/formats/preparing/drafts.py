"""Encounters in the making, kept in `drafts/` so that a reload or a restart loses nothing."""

import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, json

from starfray.errors import InputError
from starfray.formats.library import FORMAT
from starfray.formats.preparing.encounters import Encounter
from starfray.formats.saving import storing, write_whole
from starfray.names import fold

_ID = re.compile(r"[0-9a-f]{12}")
_KEPT_SECONDS = 7 * 24 * 3600
"""How long a draft with no unsaved change still opens by its address."""


class Drafts:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "drafts"

    def add(self, encounter: Encounter) -> str:
        """Its id, or that of the draft which already holds unsaved changes to the same file."""
        for id, other in self._all().items():
            if other.unsaved and other.saved_as and fold(other.saved_as) == fold(encounter.saved_as):
                return id
            if not other.unsaved and self._path(id).stat().st_mtime < time.time() - _KEPT_SECONDS:
                self.discard(id)
        self.keep(id := secrets.token_hex(6), encounter)
        return id

    def keep(self, id: str, encounter: Encounter) -> None:
        write_whole(self._path(id), json.encode(encounter))

    def get(self, id: str) -> Encounter:
        try:
            draft = json.decode(self._path(id).read_bytes(), type=Encounter)
        except (OSError, DecodeError):
            raise InputError("That draft is no longer there. Open the scenario from Encounters.") from None
        if draft.format > FORMAT:
            raise InputError("That draft is from a later Starfray. Upgrade to open it.")
        return draft

    def unsaved(self) -> dict[str, Encounter]:
        return {id: encounter for id, encounter in self._all().items() if encounter.unsaved}

    def discard(self, id: str) -> None:
        with storing(path := self._path(id)):
            path.unlink(missing_ok=True)

    def _all(self) -> dict[str, Encounter]:
        drafts = {}
        for path in sorted(self._folder.glob("*.json"), key=lambda each: -each.stat().st_mtime):
            with suppress(InputError):
                drafts[path.stem] = self.get(path.stem)
        return drafts

    def _path(self, id: str) -> Path:
        if not _ID.fullmatch(id):
            raise InputError("There is no such draft.")
        return self._folder / f"{id}.json"
