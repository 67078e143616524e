"""The homebrew that can be had by name: a campaign's, then the referee's own, then the packs'."""

from collections.abc import Mapping
from functools import cached_property

from starfray.engine.homebrew.models import Word
from starfray.engine.homebrew.shelf import KEYS, Shelf, Thing
from starfray.engine.ruleset import AnyRuleSet
from starfray.files.bundled import bundled_house_rules
from starfray.files.homebrew import HomebrewKeys
from starfray.files.sources import Sources
from starfray.text import fold, listed, quoted


class LibraryShelf(Shelf):
    """No file is read until something is wanted."""

    def __init__(self, rules: AnyRuleSet, sources: Sources) -> None:
        self._rules, self._sources = rules, sources
        self.campaigns: dict[str, HomebrewKeys] = {}

    @cached_property
    def _tiers(self) -> list[Mapping[str, HomebrewKeys]]:
        return [self.campaigns, self._sources.own_house_rules(self._rules), bundled_house_rules(self._rules)]

    def things(self, kind: Word) -> list[Thing]:
        """The first of each name."""
        found: dict[str, Thing] = {}
        for thing in (each for tier in self._tiers for keys in tier.values() for each in _of(keys, kind)):
            found.setdefault(fold(thing.name), thing)
        return list(found.values())

    def names(self, kind: Word) -> list[str]:
        return [each.name for each in self.things(kind)]

    def take(self, kind: Word, name: str) -> Thing | None:
        for tier in self._tiers:
            found = {
                title: each
                for title, keys in tier.items()
                for each in _of(keys, kind)
                if fold(each.name) == fold(name)
            }
            if found:
                first, *others = found.values()
                if any(each != first for each in others):
                    raise ValueError(
                        f"{listed(map(quoted, found), 4)} each have their own {kind} {quoted(name)}."
                        " Switch on the house rules that you mean, or name them in house_rules"
                    )
                return first
        return None


def _of(keys: HomebrewKeys, kind: Word) -> tuple[Thing, ...]:
    things: tuple[Thing, ...] = getattr(keys, KEYS[kind])
    return things
