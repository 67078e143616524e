"""Rolls that take several lines of a thread."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from starfray.by_post import forum_dice
from starfray.by_post.authors import Passage

_LABEL = re.compile(r"(?!standing)[a-z ]{1,30}(?: [0-9])?:|dice [a-z ]{1,30}", re.IGNORECASE)


def with_their_totals(passages: list[Passage]) -> Iterator[tuple[Passage, list[Passage]]]:
    """Some rollers put a roll's label, faces or total on lines of their own, which are read together."""
    index = 0
    while index < len(passages):
        first, end = passages[index], index + 1
        end += end < len(passages) and _labels(first, passages[end])
        if first.kind is None and forum_dice.has_dice(passages[end - 1].text):
            while end < min(len(passages), index + 50) and _goes_on(first, passages[end]):
                end += 1
        totals = passages[index + 1 : end]
        if totals:
            row = replace(first.row, shown=" ".join(each.row.shown for each in passages[index:end]))
            first = replace(first, row=row, text=" ".join(each.text for each in passages[index:end]))
        yield first, totals
        index = end


def _together(first: Passage, then: Passage) -> bool:
    same = (first.author.start, first.author.echo) == (then.author.start, then.author.echo)
    return same and first.kind is then.kind is None and not then.row.struck


def _labels(first: Passage, roll: Passage) -> bool:
    return (
        _together(first, roll) and bool(_LABEL.fullmatch(first.text)) and forum_dice.has_dice(roll.text[:6])
    )


def _goes_on(first: Passage, passage: Passage) -> bool:
    return _together(first, passage) and forum_dice.continues_a_roll(passage.text)
