"""The homebrew words in a game's settings, such as those of a spell's results."""

from collections.abc import Sequence

from starfray.engine.homebrew.words import WordError, Words, checked
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Settings
from starfray.errors import InputError
from starfray.files.documents import Document
from starfray.files.reading import Fault, entry_of


def spelt(rules: AnyRuleSet, settings: Settings, words: Words, documents: Sequence[Document]) -> Settings:
    """With each word as `words` has it. A fault is that of the last of `documents` to give the value."""
    try:
        return checked(rules, settings, words)
    except WordError as error:
        place = ("settings", *error.place)
        for document in reversed(documents):
            if _gives(document.data, place):
                with document.blamed():
                    raise Fault(place, str(error)) from None
        raise InputError(f"{' > '.join(each for each in place if isinstance(each, str))}: {error}") from None


def _gives(data: object, place: Sequence[str | int]) -> bool:
    """A list is always given whole."""
    if isinstance(data, dict) and place and isinstance(place[0], str):
        return _gives(entry_of(data, place[0])[1], place[1:])
    return data is not None
