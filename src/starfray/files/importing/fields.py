"""The values of one ship or weapon, each read alone, so that one that can't be read spoils only itself."""

from typing import Any

from starfray.engine.stat_blocks import Given, Reading
from starfray.errors import InputError
from starfray.files.importing.filling import Filling
from starfray.files.importing.results import Wanted
from starfray.files.importing.values import value_of
from starfray.files.importing.vocabulary import Shape, Slot, choices
from starfray.files.reading import Fault, read
from starfray.files.writing import plain
from starfray.text import listed, quoted


class Fields:
    def __init__(self, reading: Reading, shape: Shape, *, of_item: bool) -> None:
        self._reading, self._shape, self._of_item = reading, shape, of_item
        self._values: dict[str, Any] = {}
        self._faults: dict[str, str] = {}
        self.wanted: list[Wanted] = []

    @property
    def who(self) -> str:
        head = self._reading.given.get(self._shape.head)
        return quoted(head.text) if head and head.text else f"this {self._shape.title.lower()}"

    def read(self, needed: set[str], filling: Filling) -> str:
        """Returns what is wrong with the values that it can't do without, if anything is."""
        reading, missing, faults = self._reading, [], []
        for key, slot in self._shape.slots.items():
            if key in reading.given and self._take(slot, reading.given[key]):
                continue
            label = self._label(slot)
            if (filled := filling.value(label)) and self._take(slot, filled):
                reading.notes.append(f"{label} was filled in as {quoted(filled.text)}.")
            elif slot.required or key in needed:
                self.wanted.append(Wanted(label, ", ".join(choices(slot.kind)) or slot.help))
                faults += [self._faults[key]] if key in self._faults else []
                missing += [] if key in self._faults else [slot.title]
        reading.unread += [each for key, each in reading.given.items() if key not in self._shape.slots]
        if missing:
            faults.append(
                f"{reading.where}, {self.who}: {listed(missing)} {'are' if missing[1:] else 'is'} missing."
            )
        return " ".join(faults)

    def checked(self, lists: dict[str, Any]) -> tuple[dict[str, Any], Any]:
        """The data and its model. An optional value that the others rule out gives way to them."""
        try:
            return self._model(self._values | lists)
        except Fault as fault:
            about = f"{fault.place} {fault.cause}"
            for field in (
                key.partition(".")[0] for key in self._values if not self._shape.slots[key].required
            ):
                kept = {key: each for key, each in self._values.items() if key.partition(".")[0] != field}
                try:
                    result = self._model(kept | lists) if field in about else None
                except Fault:
                    continue
                if result:
                    for key in self._values.keys() - kept.keys():
                        source = self._reading.given.get(key) or Given(key, "", "filled in")
                        self._faults[key] = str(source.fault(fault.cause))
                    self._values = kept
                    return result
            raise InputError(f"{self._reading.where}, {self.who}: {fault.cause}") from None

    def note_the_usual(self) -> None:
        usual = []
        for key, slot in self._shape.slots.items():
            if key in self._values:
                continue
            if key in self._faults:
                self._reading.notes.append(f"{self._faults[key]} So the usual applies: {_usual(slot)}.")
            elif key not in self._reading.explained and self._worth_telling(slot):
                usual.append(_usual(slot))
        if usual:
            whose = f" for {self.who}" if self._of_item else ""
            self._reading.notes.append(f"Not given{whose}, so the usual applies: {', '.join(usual)}.")

    def _worth_telling(self, slot: Slot) -> bool:
        if self._of_item:
            # That there is one of a weapon goes without saying.
            return slot.default not in (None, "", (), 1)
        return slot.default not in (None, "") or not (slot.is_text or "." in slot.key)

    def _label(self, slot: Slot) -> str:
        if not self._of_item:
            return slot.title
        head = self._reading.given.get(self._shape.head)
        return f"{head.text[:80] if head else self._shape.title} {slot.title.lower()}"

    def _take(self, slot: Slot, source: Given) -> bool:
        remarks = Reading(source.where)
        try:
            if source.flaw:
                raise source.fault(source.flaw)
            if (value := value_of(slot, source, remarks)) is None:
                return False
            read(value, slot.annotation)
        except (Fault, InputError) as error:
            self._faults[slot.key] = str(source.fault(error.cause) if isinstance(error, Fault) else error)
            return False
        self._values[slot.key] = value
        self._reading.notes += remarks.notes
        self._reading.unread += remarks.unread
        return True

    def _model(self, values: dict[str, Any]) -> tuple[dict[str, Any], Any]:
        data: dict[str, Any] = {}
        for key, value in values.items():
            *outer, last = key.split(".")
            table = data
            for part in outer:
                table = table.setdefault(part, {})
            table[last] = value
        return data, read(data, self._shape.model)


def _usual(slot: Slot) -> str:
    value = plain(slot.default)
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif isinstance(value, list | dict):
        value = ", ".join(map(str, value)) or "none"
    return slot.title if value in (None, "") else f"{slot.title} ({value})"
