"""What each player has sent, as it follows from the lines that have been pasted."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from starfray.by_post.forum_dice import in_words
from starfray.by_post.order_forms import DICE, STANDING
from starfray.orders.reading import meaning
from starfray.orders.words import Words, words_of
from starfray.storage.correspondence import Correspondence, ForumRoll, Line, LineKind, Order, Reading

_REPEATED = "They have changed this since. It may be an old copy, or they may have changed back."


class Reply(Struct):
    """All that one player has sent for one round."""

    lines: list[Line] = []
    orders: dict[str, Order] = {}
    standing: dict[str, Order] = {}
    dice: list[ForumRoll] = []
    replaced: dict[int, str] = {}
    """By line: the earlier order or dice that it replaces."""


def reply_of(letters: Correspondence, round: int, seat: str) -> Reply:
    reply = Reply()
    for each in sorted(each for each in letters.threads if each <= round):
        reply = Reply(
            [x for x in letters.threads[each] if seat in (x.writer, x.reading.seat)], {}, reply.standing
        )
        counted = [x for x in reply.lines if x.reading.seat == seat and x.kind is not LineKind.UNSETTLED]
        for line in counted:
            _take_orders(reply, line)
        if each == round:
            _take_dice(reply, counted)
            return reply
    return Reply(standing=reply.standing)


def _take_orders(reply: Reply, line: Line) -> None:
    """A later order replaces an earlier one, and one for all of a player's people those for each."""
    for given in line.reading.orders:
        orders = reply.standing if given.standing else reply.orders
        for key in [key for key in orders if given.key in ("", key, key.partition("@")[0])]:
            before = orders.pop(key)
            if given.order and meaning(before) != meaning(given.order):
                reply.replaced[line.number] = meaning(before)
        orders |= {given.key: given.order} if given.order else {}


def _take_dice(reply: Reply, lines: list[Line]) -> None:
    """Dice typed on a form give way to a later form's, and to a roller's line for the same throw."""
    rolls = [(line, roll) for line in lines for roll in line.reading.dice]
    rolled = [roll for line, roll in rolls if not line.reading.typed]
    for index, (line, roll) in enumerate(rolls):
        if line.reading.typed:
            later = (x for x, other in rolls[index:] if x.reading.typed and _alike(other, roll))
            if newer := next((each for each in later if each.under != line.under), None):
                reply.replaced[newer.number] = in_words([roll])
                continue
            same = (
                x
                for x in rolled
                if sum(x.numbers) == sum(roll.numbers)
                and _alike(replace(x, purpose=x.purpose or roll.purpose), roll)
            )
            if twin := next(same, None):
                rolled.remove(twin)
                continue
        reply.dice.append(roll)


def _alike(one: ForumRoll, other: ForumRoll) -> bool:
    return one.purpose == other.purpose and ("" in (one.who, other.who) or one.who == other.who)


def merged(earlier: list[Line], pasted: list[Line]) -> list[Line]:
    """A line that is pasted again takes the place of its first copy, and stays as the referee settled it.

    Lines keep their numbers in the paste, counted on from any earlier ones that it doesn't repeat.
    """
    kept: dict[tuple[str, ...], list[Line]] = {}
    for line in earlier:
        if line.writer or line.kind not in (LineKind.HEADING, LineKind.QUOTE):
            kept.setdefault(words_of(line.text), []).append(line)
    if _is_an_excerpt(pasted, earlier):
        return earlier
    lines, said = [], {words_of(line.text) for line in pasted if line.kind is not LineKind.QUOTE}
    for line in pasted:
        line = line if line.writer else replace(line, likely=line.reading.seat)
        copies = kept.get(words_of(line.text), []) if line.kind is not LineKind.QUOTE else []
        fitting = [each for each in copies if _is_a_copy(line, each)]
        current = (each for each in fitting if not _is_outdated(each, earlier, said))
        if first := next(current, fitting[0] if fitting else None):
            if first.text == line.text and _is_outdated(first, earlier, said):
                if line.clock and first.clock:
                    continue
                lines.append(replace(line, kind=LineKind.UNSETTLED, why=_REPEATED))
                continue
            copies.remove(first)
            # Orders that came after it are in by now, and may make it look less sure than it was.
            sure = line.kind is LineKind.UNSETTLED and line.writer == first.writer != ""
            sure |= first.why == _REPEATED
            if (first.settled or sure) and first.text == line.text:
                line = replace(first, number=line.number, under=line.under)
            line = replace(line, shared=first.shared and line.kind is LineKind.STORY)
        lines.append(line)
    left = sorted((line for copies in kept.values() for line in copies), key=lambda line: line.number)
    last = left[-1].number if left else 0
    return [*left, *(replace(line, number=line.number + last, under=line.under + last) for line in lines)]


def _is_outdated(first: Line, earlier: list[Line], pasted: set[Words]) -> bool:
    """A later line, which the paste lacks, gives or may give something else in its place."""
    subjects = _subjects(first)
    return bool(subjects) and any(
        subjects & _subjects(line)
        or (line.kind is LineKind.UNSETTLED and line.clock not in ("", first.clock))
        for line in earlier
        if line.number > first.number
        and line.reading.seat == first.reading.seat
        and words_of(line.text) not in pasted
    )


def _subjects(line: Line) -> set[str]:
    orders = {STANDING if given.standing else given.key.partition("@")[0] for given in line.reading.orders}
    return orders | {f"{DICE} {roll.purpose}" for roll in line.reading.dice if line.reading.typed}


def _is_an_excerpt(pasted: list[Line], earlier: list[Line]) -> bool:
    """An older copy of the thread mustn't bring back an order that has since been corrected."""
    had, now = (
        Counter(
            (x.clock, x.writer, x.text) for x in lines if x.kind not in (LineKind.HEADING, LineKind.QUOTE)
        )
        for lines in (earlier, pasted)
    )
    return bool(now) and now < had and all(clock for clock, _, _ in now)


def _is_a_copy(line: Line, first: Line) -> bool:
    same_time = line.clock == first.clock or not (line.clock and first.clock)
    if line.likely and (theirs := first.writer or first.likely) and line.likely != theirs:
        return False
    return same_time and line.writer in (first.writer, first.writer or first.reading.seat)


def in_form_words(reading: Reading) -> str:
    """As a form would say it."""
    parts = [
        f"{STANDING}: " * given.standing
        + (f"{given.order.title}: {meaning(given.order)}" if given.order else "none")
        for given in reading.orders
    ]
    return "; ".join(parts + [f"{DICE}: {in_words(reading.dice)}"] * bool(reading.dice))
