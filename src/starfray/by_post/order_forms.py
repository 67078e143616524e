"""The order form that ends a post: filled in with the captain's advice, and showing what else will do."""

from collections import Counter
from collections.abc import Iterator, Mapping

from starfray.by_post.rehearsal import Outlook, Topic
from starfray.engine.homebrew.rulings import IMPROVISE, SOMETHING_ELSE
from starfray.engine.state import NOBODY, AnyState
from starfray.orders.reading import CAPTAINS_CHOICE
from starfray.storage.correspondence import Order

FORMS_FOR = "Order forms for round"
FORMS_END = "End of the forms."
DICE, STANDING = "Dice", "Standing"

_MOST_APART = 4
"""A player with more people than this on one topic gets a single line for them all."""
_MOST_HINTS = 8
_MOST_NAMED = 3
_ANY_SHIP = "SHIP"


def form_lines(name: str, seen: AnyState, outlook: Outlook, standing: Mapping[str, Order]) -> list[str]:
    lines = [f"Orders from {name} for round {seen.round}"]
    usual = {topic.key for topic in outlook.topics if topic.usual}
    topics = [topic for topic in outlook.topics if topic.usual or topic.key not in usual]
    shares = Counter(topic.key for topic in topics)
    hinted: set[tuple[str, str]] = set()
    for topic in topics:
        apart = 1 < shares[topic.key] <= _MOST_APART
        if not apart and any(key == topic.key for key, _ in hinted):
            continue
        order = standing.get(f"{topic.key}@{topic.station}") or standing.get(topic.key)
        advice = advice_for(topic) if shares[topic.key] <= _MOST_APART else CAPTAINS_CHOICE
        advice = order.text if order and order.understood else advice
        lines.append(f"{topic.title}{f' ({topic.who})' if apart else ''}: {advice}")
        hint = " | ".join(_hints(topic, seen, advice))
        if hint and (topic.key, hint) not in hinted:
            lines.append(f"  (or {hint})")
        hinted.add((topic.key, hint))
    kept = [f"{STANDING}: {order.title}: {order.text}" for order in standing.values()]
    rolls = [f"{roll} {_dice(sides)}".strip() for roll, sides in outlook.rolls.items()][:_MOST_HINTS]
    own = [f"  (or your own rolls for {' | '.join(rolls)})"] if rolls else []
    return [*lines, f"{DICE}:", *own, *(kept or [f"{STANDING}:"])]


def order_lines(outlook: Outlook) -> list[str]:
    """Each choice that a player has, as a line of their form."""
    shares = Counter(topic.key for topic in outlook.topics)
    return [
        f"{topic.title}{f' ({topic.who})' if shares[topic.key] > 1 else ''}: {label}"
        for topic in outlook.topics
        for label in (*sorted(topic.options, key=lambda label: topic.options[label].rare), CAPTAINS_CHOICE)
    ]


def _dice(throws: set[tuple[int, ...]]) -> str:
    """Nothing if they are unknown or vary, as damage does with the weapon."""
    sides = min(throws, default=())
    return "" if len(throws) != 1 or len(set(sides)) > 1 else f"{len(sides)}d{sides[0]}"


def advice_for(topic: Topic) -> str:
    """Only advice that holds however the dice fall is written in. Holding fire never is."""
    if len(set(topic.advice)) != 1 or not (labels := topic.advice[0]):
        return CAPTAINS_CHOICE
    aimed = labels[0] in topic.options and topic.options[labels[0]].target != NOBODY
    if aimed:
        return f"{', then '.join(labels)}, else {CAPTAINS_CHOICE}"
    return CAPTAINS_CHOICE if topic.attack else ", then ".join(labels)


def _hints(topic: Topic, seen: AnyState, advice: str) -> Iterator[str]:
    names = sorted((ship.name for ship in seen.in_fight()), key=len, reverse=True)
    kinds: dict[str, list[str]] = {}
    homebrew: dict[str, list[str]] = {}
    for label, option in sorted(topic.options.items(), key=lambda pair: pair[1].rare):
        if option.id != IMPROVISE and (not option.unavailable or option.target != NOBODY):
            named = next((name for name in names if name in label), None)
            its = homebrew if option.id.startswith("action:") else kinds
            its.setdefault(label.replace(named, _ANY_SHIP) if named else label, []).append(label)
    labels = [kind if len(its) > 1 else its[0] for kind, its in kinds.items()]
    yield from _merged(
        [label for label in labels if label != advice.removesuffix(f", else {CAPTAINS_CHOICE}")]
    )[:_MOST_HINTS]
    yield from (kind if its[1:] else its[0] for kind, its in homebrew.items())
    if SOMETHING_ELSE.label in topic.options:
        yield f"{SOMETHING_ELSE.label}: your idea"
    if topic.kind == "plot":
        yield "a path such as F3 R1 F2"
        yield "to X,Y facing north"
    elif topic.kind == "amount":
        yield f"a number from {topic.bounds[0]} to {topic.bounds[1]}. {topic.prompt}"
    elif topic.kind == "say":
        yield "your own words"


def _merged(labels: list[str]) -> list[str]:
    """Labels that differ only in a number, their last word or a part of a ship are written as one."""
    groups: dict[tuple[str, str], list[str]] = {}
    for label in labels:
        whole, of, part = label.partition("'s ")
        words = [*f"{whole}'s".split(" "), part] if of else label.split(" ")
        slot = next((i for i, word in enumerate(words) if word.lstrip("-").isdecimal()), len(words) - 1)
        groups.setdefault((" ".join(words[:slot]), " ".join(words[slot + 1 :])), []).append(words[slot])
    merged = []
    for (before, after), words in groups.items():
        numbers = all(word.removeprefix("-").isdecimal() for word in words)
        words = sorted(words, key=int) if numbers else words
        if numbers and len(words) > _MOST_NAMED:
            words = [f"{words[0]}…{words[-1]}"]
        elif before and len(words) > 1:
            words = ["/".join(words[:_MOST_HINTS] + ["…"] * (len(words) > _MOST_HINTS))]
        merged += [" ".join(filter(None, (before, word, after))) for word in words]
    return merged
