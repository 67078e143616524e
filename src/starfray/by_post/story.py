"""When a player's words may pass for story.

No list of words has every way to give an order, so words that seem to give none prove nothing. They are
story only where the player has shown that their orders stand elsewhere: on the lines of a form.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from starfray.by_post.form_reading import FormReader
from starfray.by_post.headings import Roster
from starfray.orders.words import words_of
from starfray.storage.correspondence import Line, LineKind

_SIGNED = re.compile(r"\w.* [|~•·] .*\w|~.*~|^\W*[\w ]{1,30}: [^():]+\([^()]+\), [^():]+\(")
_DOING = frozenset(words_of("i we he she"))
_OWNING = frozenset(words_of("roll rolls rolled rolling die dice bot mine"))
_POLITE = frozenset(words_of("thanks thank cheers regards sorry luck hi hello evening morning sent"))
_FRAGMENT = 4
"""In words. So few are likelier to go on from an order than to tell a story."""
_RULE = re.compile(r"[-_=~—]{2,}")


def unproven(
    lines: Sequence[Line], talk: Collection[int], reader: FormReader, roster: Roster, earlier: Collection[str]
) -> Iterator[tuple[Line, str]]:
    """One player's lines that may give an order in unknown words, each with why.

    `talk` is the numbers of the lines with words that nothing has read, and `earlier` the keys of the orders
    that are in.
    """
    theirs = [line for line in lines if (line.writer or line.reading.seat) == reader.seat]
    ordering = [line for line in theirs if line.reading.orders]
    forms = {line.clock for line in ordering if reader.label(line.text)[1] != line.text}
    keys = {*earlier, *(given.key for line in ordering for given in line.reading.orders)}
    unanswered = [topic for topic in reader.topics if not keys & {topic.key, f"{topic.key}@{topic.station}"}]
    idle = {topic.station for topic in reader.topics}
    idle -= {topic.station for topic in reader.topics if topic not in unanswered}
    # Whoever heads a form and leaves a line out of it has left that to the captain.
    headed = any(line.kind is LineKind.HEADING and roster.header(line.text) for line in theirs)
    undecided = set() if headed else {topic.station for topic in unanswered if topic.usual}
    disputed = {line.under for line in theirs if line.kind is LineKind.UNSETTLED and _disputes(line, roster)}
    for line in theirs:
        if line.kind is LineKind.DICE and line.reading.dice and line.under in disputed:
            yield line, "Their reply speaks of another player's roll, which this may be."
            continue
        if line.number not in talk or line.kind is LineKind.UNSETTLED or not reader.topics:
            continue
        words, people = words_of(line.text), reader.people_in(line.text)
        named = [roster.called((word,)) for word in words]
        if all(named) and (ordering or not words):
            continue
        if line.clock not in forms:
            yield line, "It may give an order in words that Starfray doesn't know."
        elif idle & (people or idle) or (
            undecided & (people or undecided) and (any(named) or _DOING & {*words})
        ):
            yield line, "It may answer a line that they have left out."
        elif (
            line.kind is LineKind.STORY and len(words) <= _FRAGMENT and not (any(named) or _POLITE & {*words})
        ):
            beside = {line.number - 1, *([] if line.text.endswith((".", "!")) else [line.number + 1])}
            if any(each.number in beside and each.kind is LineKind.ORDER for each in ordering):
                yield line, "It may be part of the order beside it."


def _disputes(line: Line, roster: Roster) -> bool:
    words = set(words_of(line.text))
    return bool(not line.reading.dice and _OWNING & words and roster.besides(line.reading.seat) & words)


def is_a_signature(text: str, above: str) -> bool:
    """By its layout, or by the rule above it."""
    return bool(_RULE.fullmatch(above) or _SIGNED.search(text[:200]))
