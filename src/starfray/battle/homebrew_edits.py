"""The edits that make a ruling, add homebrew, and give or take it."""

from typing import Literal

from msgspec.structs import replace

from starfray.battle.base_edit import BaseEdit, while_fighting
from starfray.engine.homebrew.models import MOST_NAMED, MOST_OF_A_KIND, Action, Homebrew, RefereeTable, Trait
from starfray.engine.homebrew.ruling import Ruling, at_post, cause_of, checked_ruling
from starfray.engine.homebrew.rulings import Ruled
from starfray.engine.homebrew.words import WordError, checked, words_of
from starfray.engine.reference import Common
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.state import AnyShip, AnyState, Person
from starfray.engine.table import AnyTable
from starfray.errors import IllegalError
from starfray.text import listed, quoted, require

_RULE = Common.REFEREE
_MOST_LISTED = 6


class CallRuling(BaseEdit, frozen=True, tag="ruling"):
    """Insert a ruling as the next step."""

    ruling: Ruling

    @property
    def summary(self) -> str:
        return f"the ruling on {self.ruling.name}"

    def apply(self, rules: AnyRuleSet, table: AnyTable, number: int) -> None:
        state = table.state
        while_fighting(state)
        try:
            ruling = checked_ruling(rules, state, self.ruling)
        except WordError as error:
            raise IllegalError(f"That ruling can't be made: {error}") from None
        state.agenda.insert(0, replace(Ruled(cause_of(state, ruling).ship, ruling.text), called=number))


class AddHomebrew(BaseEdit, frozen=True, tag="add-homebrew"):
    """It holds its own copies, so that later changes to a file don't reach it."""

    actions: tuple[Action, ...] = ()
    traits: tuple[Trait, ...] = ()
    tables: tuple[RefereeTable, ...] = ()
    grants: "tuple[Grant, ...]" = ()

    @property
    def summary(self) -> str:
        return f"adding {listed((each.name for each in self._all), _MOST_LISTED)}"

    @property
    def _all(self) -> tuple[Action | Trait | RefereeTable, ...]:
        return (*self.actions, *self.traits, *self.tables)

    def merged(self, rules: AnyRuleSet, state: AnyState) -> Homebrew:
        old = state.homebrew or Homebrew(rules.id)
        return Homebrew(
            rules.id,
            old.actions | {each.name: each for each in self.actions},
            old.traits | {each.name: each for each in self.traits},
            old.tables | {each.name: each for each in self.tables},
        )

    def apply(self, rules: AnyRuleSet, table: AnyTable, number: int) -> None:
        state = table.state
        homebrew = self.merged(rules, state)
        if max(len(homebrew.actions), len(homebrew.traits), len(homebrew.tables)) > MOST_OF_A_KIND:
            raise IllegalError(f"A battle has at most {MOST_OF_A_KIND} each of actions, traits and tables.")
        words = words_of(rules, homebrew, state)
        for thing in self._all:
            try:
                checked(rules, thing, words)
            except WordError as error:
                raise IllegalError(f"{thing.name}: {error}") from None
        for grant in self.grants:
            grant.owner(state, len(self.grants))
        state.homebrew = homebrew
        # What only some ships have may be a surprise for the others.
        public = [each.name for each in self._all if not isinstance(each, RefereeTable) and each.everyone]
        given = {*public, *(grant.name for grant in self.grants)}
        if public:
            table.tell(_RULE, "From here on, everyone has {names}.", names=listed(public, _MOST_LISTED))
        if others := [each.name for each in self._all if each.name not in given]:
            table.tell(_RULE, "The referee adds {names}.", names=listed(others, _MOST_LISTED), secret=True)
        for grant in self.grants:
            grant.apply(rules, table, number)


class Grant(BaseEdit, frozen=True, tag="grant"):
    """Give a person, as `3.1`, or a ship, as `3`, one of the battle's actions or traits, or take it away."""

    to: str
    kind: Literal["action", "trait"]
    name: str
    has: bool = True

    def owner(self, state: AnyState, more: int) -> tuple[AnyShip, AnyShip | Person]:
        if (found := at_post(state, self.to)) is None:
            raise IllegalError(f"Nobody is at {quoted(self.to)}. Give a person as 3.1, or a ship as 3.")
        ship, owner = found[0], found[1] or found[0]
        if len(getattr(owner, f"{self.kind}s")) + more > MOST_NAMED:
            raise IllegalError(f"{owner.name} can have at most {MOST_NAMED} {self.kind}s.")
        return ship, owner

    def apply(self, rules: AnyRuleSet, table: AnyTable, number: int) -> None:
        key, (ship, owner) = f"{self.kind}s", self.owner(table.state, self.has)
        held = getattr(owner, key)
        known = getattr(table.state.homebrew, key, ()) if self.has else held
        name = require(self.kind, self.name, known, IllegalError)
        setattr(owner, key, (*(each for each in held if each != name), *[name] * self.has))
        line = "From here on, {who} has {name}." if self.has else "{who} no longer has {name}."
        table.tell(_RULE, line, who=owner, ship=ship, name=name, secret=True)
