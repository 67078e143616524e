"""A game's labels, derived from its design model and added to by its `stat_blocks` module."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from msgspec import NODEFAULT, Struct, inspect, structs

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.stat_blocks import COUNT, StatBlocks, respelled
from starfray.text import fold

_COMMON = {
    "name": ("ship", "ship name", "design", "craft", "vessel", "starship"),
    "description": ("notes", "note", "about", "comment", "remarks"),
}
_COUNTS = ("count", "number", "quantity", "qty")
_NOISE = re.compile(r"[.*:#'’]")


def label_key(label: str) -> str:
    """The form in which labels are compared."""
    return fold(_NOISE.sub("", label))


class Slot(Struct, frozen=True):
    """A field of the model that takes one line of a block, or one cell."""

    key: str
    title: str
    annotation: Any
    kind: inspect.Type
    dice: bool
    prose: bool
    help: str
    required: bool
    default: Any
    words: dict[str, str]

    @property
    def is_text(self) -> bool:
        return isinstance(self.kind, inspect.StrType) and not self.dice


class Shape(Struct):
    """The ship, or an item in one of its lists."""

    title: str
    model: type[Struct]
    slots: dict[str, Slot] = {}
    labels: dict[str, str] = {}
    """From `label_key` to key."""
    most: int = 1
    head: str = "name"
    """The key of the value that stands after an item's first label, as in `Weapon: laser`."""

    def dice_key(self, prefix: str = "") -> str | None:
        return next((key for key, slot in self.slots.items() if slot.dice and key.startswith(prefix)), None)


class Vocabulary:
    def __init__(self, rules: AnyRuleSet) -> None:
        module = rules.part("stat_blocks")
        self.rules = rules
        self.game: StatBlocks = module.STAT_BLOCKS if module else StatBlocks()
        self.ship = Shape("Ship", rules.design_type)
        self.lists: dict[str, Shape] = {}
        self.heads: dict[str, str] = {}
        """The labels that start an item, each with its list's key."""
        self._add(self.ship, "", inspect.type_info(rules.design_type), "", required=True)
        self._add_labels()
        self.prefixed = {
            head + label: (key, inner)
            for head, key in self.heads.items()
            for label, inner in self.lists[key].labels.items()
        }
        """Labels such as `Weapon damage`, each with its list's key and its own."""
        self.unused = {label_key(label) for label in self.game.unused}
        self.known = {*self.ship.labels, *self.heads, *self.prefixed, *self.unused}
        self.known.update(label for shape in self.lists.values() for label in shape.labels)
        titles = [slot.title for shape in (self.ship, *self.lists.values()) for slot in shape.slots.values()]
        synonyms = [
            label.capitalize() for each in (*self.game.labels.values(), self.game.unused) for label in each
        ]
        heads = [shape.title for shape in self.lists.values()]
        self._written = {label_key(label): label for label in (*synonyms, *titles, *heads)}
        self.meant = lru_cache(maxsize=4096)(self._meant)

    def _meant(self, label: str) -> str | None:
        """The label that an unknown one is a slip for. `Weapon 2` is one more `Weapon`."""
        key = label_key(label)
        if key in self.known:
            return None
        if (head := key.rstrip("0123456789")) in self.heads:
            return self.lists[self.heads[head]].title
        return self._written.get(respelled(key, self._written) or "") if key.isalpha() else None

    def slots_called(self, label: str) -> Iterator[Slot]:
        for shape in (self.ship, *self.lists.values()):
            if slot := shape.slots.get(shape.labels.get(label, "")):
                yield slot

    def item_title(self, key: str, slot: Slot) -> str:
        """A label that can't be taken for the ship's or another list's."""
        head = self.lists[key].title
        title = slot.title if slot.title.isupper() else slot.title.lower()
        return head if slot.key == self.lists[key].head else f"{head} {title}"

    def _add(self, shape: Shape, owner: str, model: inspect.Type, prefix: str, *, required: bool) -> None:
        assert isinstance(model, inspect.StructType)
        for field, declared in zip(model.fields, structs.fields(model.cls), strict=True):
            key = prefix + field.encode_name
            kind, extra, help = unwrapped(field.type)
            item = unwrapped(kind.item_type)[0] if isinstance(kind, inspect.CollectionType) else None
            title = self.game.titles.get(owner + key) or re.sub(r"[._]", " ", key).capitalize()
            if isinstance(kind, inspect.StructType):
                self._add(shape, owner, kind, f"{key}.", required=required and field.required)
            elif isinstance(item, inspect.StructType) and shape is self.ship:
                one = re.sub(r"(?<!s)s$", "", re.sub(r"ies$", "y", title))
                self.lists[key] = Shape(one, item.cls, most=getattr(kind, "max_length", None) or 200)
                self.heads |= {label_key(title): key, label_key(one): key}
                self._add(self.lists[key], f"{key}.", item, "", required=True)
                needed = (
                    each.key for each in self.lists[key].slots.values() if each.required and each.is_text
                )
                self.lists[key].head = next(needed, "name")
            else:
                default = field.default_factory() if callable(field.default_factory) else field.default
                words = self.game.words.get(owner + key, {})
                shape.slots[key] = Slot(
                    key=key,
                    title=title.removesuffix(" name"),
                    annotation=declared.type,
                    kind=kind,
                    dice=bool(extra.get("dice")),
                    prose=bool(extra.get("lines")),
                    help=help,
                    required=required and field.required,
                    default=None if default is NODEFAULT or not required else default,
                    words={fold(word): str(value) for word, value in words.items()},
                )
                for label in (key, title, shape.slots[key].title):
                    shape.labels.setdefault(label_key(label), key)

    def _add_labels(self) -> None:
        counts = {f"{key}.{COUNT}": _COUNTS for key, each in self.lists.items() if COUNT not in each.slots}
        for key, labels in (*self.game.labels.items(), *_COMMON.items(), *counts.items()):
            owner = next((each for each in self.lists if key.startswith(f"{each}.")), None)
            for label in map(label_key, labels):
                if key in self.lists:
                    self.heads.setdefault(label, key)
                elif owner:
                    self.lists[owner].labels.setdefault(label, key.removeprefix(f"{owner}."))
                else:
                    self.ship.labels.setdefault(label, key)


@cache
def vocabulary(rules: AnyRuleSet) -> Vocabulary:
    return Vocabulary(rules)


def unwrapped(kind: inspect.Type) -> tuple[inspect.Type, dict[str, Any], str]:
    """A type without its annotations and its `| None`, and the annotations' extras and description."""
    extra: dict[str, Any] = {}
    help = ""
    while True:
        if isinstance(kind, inspect.Metadata):
            extra |= kind.extra or {}
            help = help or (kind.extra_json_schema or {}).get("description", "")
            kind = kind.type
        elif isinstance(kind, inspect.UnionType) and kind.includes_none and len(kind.types) == 2:
            kind = next(each for each in kind.types if not isinstance(each, inspect.NoneType))
        else:
            return kind, extra, help


def choices(kind: inspect.Type) -> list[str]:
    if isinstance(kind, inspect.CollectionType):
        return choices(unwrapped(kind.item_type)[0])
    if isinstance(kind, inspect.LiteralType):
        return [str(value) for value in kind.values]
    return [str(member.value) for member in kind.cls] if isinstance(kind, inspect.EnumType) else []
