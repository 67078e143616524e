"""Which line of a form an order belongs on, when its writer has left out the line's name."""

import re
from collections.abc import Mapping

from starfray.by_post.headings import Subject
from starfray.by_post.rehearsal import Topic
from starfray.by_post.synonyms import PADDING, SECOND_THOUGHTS
from starfray.by_post.understanding import Reader, ship_names
from starfray.engine.state import AnyState
from starfray.orders.words import FILLERS, SHOOTING, Words, longest_within, words_of

_LONGEST = 14
"""In words. Anything longer is conversation."""
_MOST_TRIES = 200
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"”]? ")


class Guesser:
    def __init__(self, topics: Mapping[str, list[Topic]], seen: Mapping[str, AnyState]) -> None:
        """Both are by seat."""
        self._topics, self._seen = topics, seen
        self._readers: dict[str, list[tuple[Subject, Reader]]] = {}
        self._tries = 0

    def order_in(self, seat: str, text: str) -> tuple[Subject, str] | None:
        """The whole text, or else its only sentence that is an order, if the rest takes nothing back."""
        if subject := self._subject(seat, text):
            return subject, text
        sentences = _SENTENCE_END.split(text)
        if len(sentences) == 1 or not SECOND_THOUGHTS.isdisjoint(words_of(text)):
            return None
        found = [(subject, each) for each in sentences if (subject := self._subject(seat, each))]
        return found[0] if len(found) == 1 else None

    def _subject(self, seat: str, text: str) -> Subject | None:
        """The only line on which all of these words make sense. A word alone is too little to go on."""
        words = words_of(text)
        if len(set(words) - FILLERS - PADDING) < 2 or len(words) > _LONGEST or self._tries >= _MOST_TRIES:
            return None
        self._tries += 1
        if "?" in text or self._tells_of_others(seat, words):
            return None
        fitting = [subject for subject, reader in self._readers_of(seat) if reader.fits(text)]
        if SHOOTING.intersection(words):
            fitting = [subject for subject in fitting if subject.topics[0].attack] or fitting
        return fitting[0] if len(fitting) == 1 else None

    def _tells_of_others(self, seat: str, words: Words) -> bool:
        """`They fire again` and `Magpie rams` are news, and not orders."""
        name = longest_within(words, ship_names(self._seen[seat]))
        after = words[len(name) :] if name and words[: len(name)] == name else ()
        return words[0] == "they" or any(word == "hit" or word.endswith(("s", "ed")) for word in after[:1])

    def _readers_of(self, seat: str) -> list[tuple[Subject, Reader]]:
        if seat not in self._readers:
            alike: dict[str, list[Topic]] = {}
            for topic in self._topics[seat]:
                alike.setdefault(topic.key, []).append(topic)
            self._readers[seat] = [
                (Subject(key, its[0].title, its), Reader(its[0].title, its, self._seen[seat]))
                for key, its in alike.items()
                if its[0].kind != "say"
            ]
        return self._readers[seat]
