"""A scenario while it is being built: it may be unfinished or wrong, and says where."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from starfray.engine.registry import rule_set
from starfray.engine.scenario import Design, Scenario, Settings, ShipEntry
from starfray.errors import InputError
from starfray.formats.campaigns import Campaign, find_campaign
from starfray.formats.documents import Document, read_file
from starfray.formats.library import FORMAT, bundled_designs, rules_of
from starfray.formats.preparing.faults import Faults, filled_in, sentence
from starfray.formats.preparing.fields import Field, in_full
from starfray.formats.preparing.game_forms import game_forms
from starfray.formats.preparing.layout import Layout, lay_out
from starfray.formats.preparing.veterans import muster_roll, veterans_among, with_design
from starfray.formats.reading import Fault, Place, read
from starfray.formats.saving import NameTakenError, Shelf, file_stem
from starfray.formats.scenarios import ScenarioFile, read_scenario, read_settings
from starfray.formats.writing import plain
from starfray.names import find, fold, quoted

Data = dict[str, Any]
_LONGEST_COPIED_TITLE = 73


class _PlacedError(InputError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.cause)
        self.place = fault.place


class _FormDocument(Document, frozen=True):
    """Keeps a fault's place, so that it can be shown beside its field."""

    def _error(self, fault: Fault) -> InputError:
        return _PlacedError(fault)


class Checked(Struct, frozen=True):
    document: Document
    scenario: Scenario | None
    """None while there are faults."""
    faults: Faults
    layout: Layout
    settings: Settings
    designs: dict[str, Design]


class Encounter(Struct):
    data: Data
    """As in a scenario file."""
    saved_as: str = ""
    saved: Data = {}
    """The data when it was opened or last saved."""
    camps: list[str] = []
    """The sides in the order in which they are shown. A file has no side without ships."""
    format: int = FORMAT
    """That of its `data`. A draft from a later release is passed over."""

    @classmethod
    def blank(cls, rules: str) -> "Encounter":
        data = {"rules": rule_set(rules).id, "title": "New encounter", "ships": []}
        return cls(data, saved=deepcopy(data), camps=["Players", "Enemies"])

    @classmethod
    def of_campaign(cls, shelf: Shelf, name: str) -> "Encounter":
        """Under the campaign's house rules, with all of its ships that are fit to fight."""
        _, campaign = find_campaign(shelf.folder, name)
        roll = muster_roll(shelf, campaign.rule_set)
        encounter = cls.blank(campaign.rules)
        encounter.data["title"] = _next_title(campaign)
        encounter.data["settings"] = in_full(plain(campaign.house_rules()))
        encounter.camps[0] = campaign.name
        encounter.ships.extend(
            each.entry | {"side": campaign.name, "player": True}
            for each in roll
            if each.campaign == campaign.name and each.fit
        )
        encounter.saved = deepcopy(encounter.data)
        return encounter

    @classmethod
    def opened(cls, shelf: Shelf, name: str, *, copy: bool = False) -> "Encounter":
        """A bundled scenario is always opened as a copy."""
        document = shelf.scenario(name)
        rules = rules_of(document)
        with document.blamed():
            file = read(document.data, ScenarioFile)
            data: Data = plain(file) | {"rules": rules.id, "ships": []}
            file = replace(file, ships=tuple(with_design(shelf, rules, each) for each in file.ships))
            for key, model in (("designs", rules.design_type), ("ships", rules.entry_type)):
                if items := getattr(file, key):
                    data[key] = [plain(read(each, model, (key, n))) for n, each in enumerate(items)]
            base = _base_settings(shelf, data)
            data["settings"] = plain(read(file.settings, rules.settings_type, ("settings",), base), base)
        own = None if copy else find(name, shelf.own_scenarios())
        title = file.title or name
        data["title"] = title if own else f"{title[:_LONGEST_COPIED_TITLE]} (copy)"
        encounter = cls(in_full(data), own or "", in_full(data))
        encounter.camps = encounter.sides
        return encounter

    @property
    def unsaved(self) -> bool:
        return self.data != self.saved

    @property
    def title(self) -> str:
        return str(self.data.get("title", "")).strip() or "Untitled encounter"

    @property
    def ships(self) -> list[Data]:
        ships: list[Data] = self.data["ships"]
        return ships

    @property
    def sides(self) -> list[str]:
        """With any that have no ships yet."""
        sides: dict[str, str] = {}
        for side in (*self.camps, *map(_side_of, self.ships)):
            sides.setdefault(fold(side), side)
        return list(sides.values())

    def ships_of(self, side: str) -> list[int]:
        return [index for index, entry in enumerate(self.ships) if fold(_side_of(entry)) == fold(side)]

    def strength(self, side: str) -> int:
        counts = (self.ships[index].get("count", 1) for index in self.ships_of(side))
        return sum(count if isinstance(count, int) else 1 for count in counts)

    def add_ship(self, side: str, entry: Data) -> int:
        """Returns its place. Ships stay in their sides' order, which gives the sides their colours."""
        sides, comrades = self.sides, self.ships_of(side)
        earlier = (index for each in sides[: sides.index(side) + 1] for index in self.ships_of(each))
        index = max(earlier, default=-1) + 1
        players = self.ships[comrades[-1]].get("player") if comrades else side == sides[0]
        self.ships.insert(index, entry | {"side": side} | ({"player": True} if players else {}))
        return index

    def add_side(self, name: str) -> None:
        self._check_free(name)
        self.camps = [*self.sides, name]

    def remove_side(self, side: str) -> None:
        """With its ships and objectives."""
        self.camps = [each for each in self.sides if each != side]
        for key in ("ships", "objectives"):
            self.data[key] = [each for each in self.data.get(key, ()) if fold(_side_of(each)) != fold(side)]

    def _check_free(self, side: str) -> None:
        if find(side, self.sides):
            raise NameTakenError(f"there is already a side called {quoted(side)}.")

    def base_settings(self, shelf: Shelf) -> Settings:
        """What its own settings are laid over."""
        return _base_settings(shelf, self.data)

    def rename_side(self, old: str, new: str) -> None:
        """Its objectives and its captain go with it."""
        if fold(new) != fold(old):
            self._check_free(new)
        self.camps = [new if each == old else each for each in self.sides]
        for each in (*self.ships, *self.data.get("objectives", ())):
            if fold(_side_of(each)) == fold(old):
                each["side"] = new
        captains = self.data.get("captains", {})
        if found := find(old, captains):
            captains[new] = captains.pop(found)

    def set_captain(self, side: str, level: str | None) -> None:
        captains = self.data.setdefault("captains", {})
        captains.pop(find(side, captains), None)
        if level:
            captains[side] = level

    def check(self, shelf: Shelf) -> Checked:
        rules = rule_set(self.data["rules"])
        forms, data = game_forms(rules), self._without_idle_captains()
        faults: Faults = {}

        def filled(form: Field, given: object, model: Any, place: Place, base: Any = None) -> Any:
            value, found = filled_in(form, given, model, base)
            faults.update({(*place, *inner): cause for inner, cause in found.items()})
            return value

        base = rules.settings_type()
        with suppress(InputError):
            base = self.base_settings(shelf)
        settings = filled(forms.settings, data.get("settings", {}), rules.settings_type, ("settings",), base)
        designs = dict(bundled_designs(rules))
        try:
            designs = shelf.designs(rules)
        except InputError as error:
            faults[()] = str(error)
        for index, each in enumerate(data.get("designs", ())):
            if design := filled(forms.design, each, rules.design_type, ("designs", index)):
                designs[fold(design.name)] = design
        entries: dict[int, ShipEntry] = {}
        for index, each in enumerate(self.ships):
            if entry := filled(forms.entry, each, rules.entry_type, ("ships", index)):
                entries[index] = entry
        filled(forms.part_of_file("title", "objectives", "obstacles"), data, ScenarioFile, ())
        veterans = veterans_among(shelf, rules, settings or base, entries)
        layout = lay_out(rules, settings or base, designs, entries, veterans)
        faults |= {("ships", index): sentence(cause) for index, cause in layout.refusals.items()}
        document = Document(file_stem(self.title), deepcopy(data), folder=shelf.folder / "scenarios")
        scenario = None
        try:
            if not faults:
                scenario = read_scenario(_FormDocument(document.source, data, "", document.folder), shelf)
        except InputError as error:
            faults[error.place if isinstance(error, _PlacedError) else ()] = sentence(str(error))
        return Checked(document, scenario, faults, layout, settings or base, designs)

    def save(self, shelf: Shelf) -> str:
        """A new file is named after the title, and takes no other scenario's name."""
        name = self.saved_as
        if not name:
            taken = shelf.scenario_names()
            first = file_stem(self.title)[:60]
            names = (f"{first}-{number}" if number > 1 else first for number in range(1, len(taken) + 2))
            name = next(each for each in names if not find(each, taken))
        data = self._without_idle_captains()
        self.saved_as = shelf.save_scenario(name, data, replacing=self.saved_as or None)
        self.saved = deepcopy(self.data)
        return self.saved_as

    def _without_idle_captains(self) -> Data:
        """The draft remembers the captain of a side that has lost its last ship, but a file can't."""
        captains = {
            side: level for side, level in self.data.get("captains", {}).items() if self.ships_of(side)
        }
        return self.data | {"captains": captains}


def _side_of(entry: Data) -> str:
    return str(entry.get("side") or "")


def _base_settings(shelf: Shelf, data: Data) -> Settings:
    files = [read_file(shelf.folder / "scenarios" / name) for name in data.get("house_rules", ())]
    return read_settings(rule_set(data["rules"]), files)


def _next_title(campaign: Campaign) -> str:
    fought = {battle for veteran in campaign.roster for battle in veteran.battles}
    return f"{campaign.name[:60]}, battle {len(fought) + 1}"
