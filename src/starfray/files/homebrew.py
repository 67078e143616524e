"""The actions, traits and tables of scenario and house-rules files."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from starfray.engine.homebrew.models import MOST_OF_A_KIND, Action, Homebrew, RefereeTable, Trait
from starfray.engine.homebrew.words import WordError, checked, words_of
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.state import AnyState
from starfray.engine.values import Model
from starfray.files.documents import Document
from starfray.files.reading import Fault, read
from starfray.text import find, fold, quoted

Listed = Annotated[tuple[Any, ...], Meta(max_length=MOST_OF_A_KIND)]


class HomebrewKeys(Model, frozen=True, kw_only=True):
    actions: Annotated[tuple[Action, ...], Meta(max_length=MOST_OF_A_KIND)] = ()
    traits: Annotated[tuple[Trait, ...], Meta(max_length=MOST_OF_A_KIND)] = ()
    tables: Annotated[tuple[RefereeTable, ...], Meta(max_length=MOST_OF_A_KIND)] = ()


KINDS = HomebrewKeys.__struct_fields__


def read_homebrew(
    rules: AnyRuleSet, documents: Sequence[Document], state: AnyState | None = None
) -> Homebrew | None:
    """What these files hold. A later file's replaces an earlier one's of the same name.

    The names of ships and sides are checked only against a `state`.
    """
    found: dict[str, dict[str, tuple[Any, Document, int]]] = {kind: {} for kind in KINDS}
    for document in documents:
        with document.blamed():
            keys = read(
                {key: value for key, value in document.data.items() if find(key, KINDS)}, HomebrewKeys
            )
            for kind, named in found.items():
                for index, thing in enumerate(getattr(keys, kind)):
                    if named.get(fold(thing.name), (None, None))[1] is document:
                        raise Fault((kind, index, "name"), f"another is already called {quoted(thing.name)}")
                    named[fold(thing.name)] = thing, document, index
                if len(named) > MOST_OF_A_KIND:
                    raise Fault((kind,), f"a battle has at most {MOST_OF_A_KIND} {kind}, in all its files")
    if not any(found.values()):
        return None
    homebrew = Homebrew(
        rules.id, *({each.name: each for each, _, _ in named.values()} for named in found.values())
    )
    words = words_of(rules, homebrew, state)
    for kind, named in found.items():
        for thing, document, index in named.values():
            with document.blamed():
                try:
                    getattr(homebrew, kind)[thing.name] = checked(rules, thing, words, (kind, index))
                except WordError as error:
                    raise Fault(error.place, str(error)) from None
    return homebrew
