"""Dice that were rolled on the forum: reading them, and finding the roll that each is for."""

import re
from collections.abc import Mapping, Sequence

from starfray.dice import parse
from starfray.engine.reference import RollKind, RuleEntry
from starfray.engine.typed_dice import EnterDice, read_faces
from starfray.errors import IllegalError, InputError, StarfrayError
from starfray.names import quoted
from starfray.orders.words import FILLERS, respelled, words_of
from starfray.storage.correspondence import ForumRoll

MOST_ROLLS = 40
EXAMPLE = "attack 15, damage 3 5, d20 12"

_LONGEST = 500
_PART = re.compile(r"([0-9]{0,3}d[0-9]{1,3})(?![0-9])( ?[-+x×*] ?[0-9])?|([0-9]+)|([^\W\d_]+)", re.IGNORECASE)
_IDLE = FILLERS | {"roll", "rolls", "rolled", "then", "natural", "nat", "got", "result"}
_SHORT = {"hit": "attack", "atk": "attack", "dmg": "damage"}
_MODIFIERS = r"(?: ?[-+x×*] ?[0-9]{1,3}(?![0-9d]))"
# A roller's own words, such as `1d20+7 ⇒ (12) + 7 = 19`. A total follows, so the brackets hold faces.
_ROLLED = re.compile(
    rf"([0-9]{{0,3}}d[0-9]{{1,3}}){_MODIFIERS}*+[^\w(\[]*+[(\[]([0-9, +]++)[)\]]{_MODIFIERS}*+ ?=\W*+[0-9]+",
    re.IGNORECASE,
)
# A bot's, such as `1d20 (12) + 7`, where the total has a line of its own.
_SHOWN = re.compile(rf"([0-9]{{0,3}}d[0-9]{{1,3}}) ?\(([0-9, ]++)\){_MODIFIERS}*+(?! ?=)", re.IGNORECASE)


def is_a_result(text: str, reference: Mapping[str, RuleEntry]) -> bool:
    """It is a dice roller's words, and nothing else."""
    try:
        return bool((_ROLLED.search(text) or _SHOWN.search(text)) and read_rolls(text, reference))
    except InputError:
        return False


def read_rolls(text: str, reference: Mapping[str, RuleEntry]) -> list[ForumRoll]:
    """Each roll is what it is for, or its dice, or both, and then its faces. Raises InputError."""
    if len(text) > _LONGEST:
        raise InputError(f"Give at most {_LONGEST} characters of dice on a line.")
    groups: list[tuple[list[str], list[str], list[int]]] = [([], [], [])]
    for dice, modifier, number, word in _PART.findall(_SHOWN.sub(r"\1 \2,", _ROLLED.sub(r"\1 \2,", text))):
        if modifier:
            raise InputError(f"Give what the dice show, without modifiers, such as: {EXAMPLE}.")
        if word.lower() in _IDLE:
            continue
        if not number and groups[-1][2]:
            groups.append(([], [], []))
        purpose, expressions, numbers = groups[-1]
        purpose += words_of(word)
        expressions += [dice] if dice else []
        numbers += [int(number)] if number else []
    rolls = [roll for group in groups for roll in _rolls(*group, reference)]
    if len(rolls) > MOST_ROLLS:
        raise InputError(f"Give at most {MOST_ROLLS} rolls for a round.")
    return rolls


def _rolls(
    words: list[str], expressions: list[str], numbers: list[int], reference: Mapping[str, RuleEntry]
) -> list[ForumRoll]:
    if not numbers or not (words or expressions) or len(expressions) > 1:
        raise InputError(f"Say what each roll is for, or which dice, and then what they show: {EXAMPLE}.")
    purpose = _purpose(words, reference) if words else ""
    if not expressions:
        return [ForumRoll(purpose, "", tuple(numbers))]
    try:
        dice = parse(expressions[0])
        count = len(dice.sides) if dice.sides and len(numbers) % len(dice.sides) == 0 else len(numbers)
        throws = [read_faces(dice.text, numbers[i : i + count]) for i in range(0, len(numbers), count)]
    except StarfrayError as error:
        raise InputError(f"{quoted(expressions[0])}: {error}") from None
    return [ForumRoll(purpose, dice.text, tuple(faces)) for faces in throws]


def _purpose(words: list[str], reference: Mapping[str, RuleEntry]) -> str:
    called = {entry.title: entry.id for entry in reference.values()}
    called |= {id: id for id in (*reference, *map(str, RollKind))} | _SHORT
    names = {tuple(word for word in words_of(name) if word not in _IDLE): id for name, id in called.items()}
    known = frozenset(word for name in names for word in name)
    spelled = tuple(respelled(word, known) for word in words)
    if spelled not in names:
        raise InputError(
            f"No roll is called {quoted(' '.join(words))}. Use a name from the form, or the dice: d20 12."
        )
    return names[spelled]


def roll_for(question: EnterDice, kind: RollKind, rolls: Sequence[ForumRoll]) -> ForumRoll | None:
    """The first that fits, of those that name their purpose, and then of the rest."""
    for roll in sorted(rolls, key=lambda roll: not roll.purpose):
        if roll.purpose not in ("", question.cited, kind):
            continue
        if roll.dice and parse(roll.dice).sides != parse(question.dice).sides:
            continue
        try:
            read_faces(question.dice, roll.numbers)
        except IllegalError:
            continue
        return roll
    return None


def in_words(rolls: Sequence[ForumRoll]) -> str:
    return ", ".join(" ".join(filter(None, (r.purpose, r.dice, *map(str, r.numbers)))) for r in rolls)
