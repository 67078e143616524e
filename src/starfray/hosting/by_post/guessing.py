"""Which line of a form an order belongs on, when its writer has left out the line's name."""

from collections.abc import Mapping

from starfray.engine.state import AnyState
from starfray.hosting.by_post.foresight import Topic
from starfray.hosting.by_post.headings import Subject
from starfray.hosting.by_post.understanding import Reader
from starfray.hosting.by_post.words import FILLERS, SHOOTING, words_of

_LONGEST = 14
"""In words. Anything longer is conversation."""
_MOST_TRIES = 200


class Guesser:
    def __init__(self, topics: Mapping[str, list[Topic]], seen: Mapping[str, AnyState]) -> None:
        """Both are by seat."""
        self._topics, self._seen = topics, seen
        self._readers: dict[str, list[tuple[Subject, Reader]]] = {}
        self._tries = 0

    def subject(self, seat: str, text: str) -> Subject | None:
        """The only line on which all of these words make sense. A word alone is too little to go on."""
        words = words_of(text)
        if len(set(words) - FILLERS) < 2 or len(words) > _LONGEST or self._tries >= _MOST_TRIES:
            return None
        self._tries += 1
        fitting = [subject for subject, reader in self._readers_of(seat) if reader.fits(text)]
        if SHOOTING.intersection(words):
            fitting = [subject for subject in fitting if subject.topics[0].attack] or fitting
        return fitting[0] if len(fitting) == 1 else None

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
