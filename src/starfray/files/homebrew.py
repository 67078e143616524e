"""The actions, traits and tables of scenario and house-rules files."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from starfray.engine.homebrew.catalogue import EMPTY, Catalogue, supplied
from starfray.engine.homebrew.models import MOST_OF_A_KIND, Action, Homebrew, RefereeTable, Trait
from starfray.engine.homebrew.words import checked, words_of
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.state import AnyState
from starfray.engine.values import Model
from starfray.files.documents import Document
from starfray.files.reading import Fault, entry_of, read
from starfray.text import fold, quoted

Listed = Annotated[tuple[Any, ...], Meta(max_length=MOST_OF_A_KIND)]


class HomebrewKeys(Model, frozen=True, kw_only=True):
    actions: Annotated[tuple[Action, ...], Meta(max_length=MOST_OF_A_KIND)] = ()
    traits: Annotated[tuple[Trait, ...], Meta(max_length=MOST_OF_A_KIND)] = ()
    tables: Annotated[tuple[RefereeTable, ...], Meta(max_length=MOST_OF_A_KIND)] = ()

    def __post_init__(self) -> None:
        for kind in KINDS:
            names = Counter(fold(each.name) for each in getattr(self, kind))
            for each in getattr(self, kind):
                if names[fold(each.name)] > 1:
                    raise ValueError(f"two {kind} are called {quoted(each.name)}")


KINDS = HomebrewKeys.__struct_fields__


def keys_of(document: Document) -> HomebrewKeys:
    """With their words as they were typed."""
    with document.blamed():
        found = {}
        models: tuple[Any, ...] = (Action, Trait, RefereeTable)
        for kind, model in zip(KINDS, models, strict=True):
            key, data = entry_of(document.data, kind)
            listed, named = read(() if data is None else data, Listed, (key,)), dict[str, Any]()
            for index, each in enumerate(listed):
                thing: Any = read(each, model, (key, index))
                if named.setdefault(fold(thing.name), thing) is not thing:
                    raise Fault((key, index, "name"), f"another is already called {quoted(thing.name)}")
            found[kind] = tuple(named.values())
    return HomebrewKeys(**found)


def keys_in(homebrew: Homebrew | None) -> HomebrewKeys:
    """A battle's homebrew as a file lists it."""
    return HomebrewKeys(**{kind: tuple(getattr(homebrew, kind).values()) for kind in KINDS if homebrew})


def homebrew_of(rules: AnyRuleSet, keys: HomebrewKeys) -> Homebrew | None:
    named = [{each.name: each for each in getattr(keys, kind)} for kind in KINDS]
    return Homebrew(rules.id, *named) if any(named) else None


def read_homebrew(
    rules: AnyRuleSet, documents: Sequence[Document], catalogue: Catalogue = EMPTY
) -> Homebrew | None:
    """What these files hold, and what that needs. A later file's replaces an earlier one's namesake."""
    found: dict[str, dict[str, tuple[Any, Document, int]]] = {kind: {} for kind in KINDS}
    for document in documents:
        keys = keys_of(document)
        for kind, named in found.items():
            named |= {fold(each.name): (each, document, n) for n, each in enumerate(getattr(keys, kind))}
            if len(named) > MOST_OF_A_KIND:
                with document.blamed():
                    raise Fault((kind,), f"a battle has at most {MOST_OF_A_KIND} {kind}, in all its files")
    things = {kind: tuple(each for each, _, _ in named.values()) for kind, named in found.items()}
    homebrew = homebrew_of(rules, HomebrewKeys(**things))
    for kind, named in found.items():
        for thing, document, index in named.values():
            with document.blamed():
                homebrew, spelt = supplied(rules, homebrew, thing, catalogue, (kind, index))
            getattr(homebrew, kind)[thing.name] = spelt
    return homebrew


def check_ships_named(rules: AnyRuleSet, state: AnyState, documents: Sequence[Document]) -> None:
    """Holds the names of ships and sides in a state's homebrew to those that it has."""
    if not state.homebrew:
        return
    words = words_of(rules, state.homebrew, state)
    homes = {
        (kind, fold(thing.name)): (document, (kind, index))
        for document in documents
        for keys in [keys_of(document)]
        for kind in KINDS
        for index, thing in enumerate(getattr(keys, kind))
    }
    for kind in KINDS:
        for name, thing in (named := getattr(state.homebrew, kind)).items():
            document, place = homes.get((kind, fold(name))) or (Document(quoted(name), {}), ())
            with document.blamed():
                named[name] = checked(rules, thing, words, place)
