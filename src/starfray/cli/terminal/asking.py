"""Putting a question as numbered choices, and reading what is typed in reply."""

import re

from rich.console import Group, RenderableType
from rich.text import Text

from starfray.engine.forms import Form
from starfray.engine.modifiers import total
from starfray.engine.questions import Option, Value
from starfray.errors import IllegalError
from starfray.formats.logs import sum_of
from starfray.hosting.by_post.courses import path_to
from starfray.hosting.views import View
from starfray.names import fold, quoted, unknown

_HINTS = {
    "several": "Type several numbers in order, such as 2 1, or 0 for none.",
    "plot": "Or type a path such as f3 r2 f1, or a place and facing such as 4,12 ne.",
    "dice": "Type each die's face, or their sum.",
    "say": "Say it in your own words.",
}
_PLACE = re.compile(r"(-?[0-9]{1,6})\s*[, ]\s*(-?[0-9]{1,6})[\s,]*([a-z -]*)", re.IGNORECASE)


def choices(form: Form) -> list[Option]:
    """The options that have a number, rare ones last. Dice and amounts are typed as themselves."""
    numbered = (
        [] if form.kind in ("dice", "amount") else [each for each in form.options if not each.unavailable]
    )
    return sorted(numbered, key=lambda option: option.rare)


def shown(form: Form, *, everything: bool) -> RenderableType:
    suggested = form.suggested if isinstance(form.suggested, list) else [form.suggested]
    lines = [Text(f"{form.who}: {form.prompt}", "bold")]
    folded = 0
    for number, option in enumerate(choices(form), start=1):
        if option.rare and not everything and option.id not in suggested:
            folded += 1
            continue
        chance = "" if option.chance is None else f"  {option.chance:.0%}"
        if option.odds:
            chance += f", {option.odds.hull_damage:.1f} damage, {option.odds.knockout:.0%} knockout"
        pointer = ">" if option.id in suggested else " "
        detail = f"  {option.detail}" if option.detail else ""
        lines.append(
            Text.assemble(f"{pointer}{number:>2}  {option.label}", (chance, "green"), (detail, "dim"))
        )
        if everything or option.id in suggested:
            lines += _arithmetic(option)
    for option in form.options:
        if option.unavailable and (everything or not option.rare):
            lines.append(Text(f"  -  {option.label}: {option.unavailable}", "dim"))
    if folded:
        lines.append(Text(f"     and {folded} rarer: type more", "dim"))
    if form.kind == "dice":
        lines += _arithmetic(form.options[0])
    hint = (
        f"Type a number from {form.least} to {form.most}." if form.kind == "amount" else _HINTS.get(form.kind)
    )
    return Group(*lines, *([Text(f"     {hint}", "dim")] if hint else []))


def on_enter(form: Form) -> str:
    """What Enter does, for the prompt."""
    numbers = {option.id: str(number) for number, option in enumerate(choices(form), start=1)}
    if isinstance(form.suggested, list):
        return " ".join(numbers[each] for each in form.suggested) or "0"
    return (
        "roll for me"
        if form.kind == "dice"
        else numbers.get(str(form.suggested), str(form.suggested) or "nothing")
    )


def answer_from(view: View, form: Form, typed: str) -> Value:
    if not typed:
        return form.suggested
    match form.kind:
        case "pick":
            return _option(form, typed)
        case "several":
            words = re.split(r"[\s,]+", typed) if re.fullmatch(r"[0-9\s,]+", typed) else typed.split(",")
            return [] if typed.lower() in ("0", "none") else [_option(form, word) for word in words if word]
        case "plot" if place := _PLACE.fullmatch(typed):
            return path_to(view.scene, form, int(place[1]), int(place[2]), place[3])
        case "plot" if not re.fullmatch(r"([fblr][0-9]*[\s,]*)+", typed[:200], re.IGNORECASE):
            return _option(form, typed)
        case "amount" if re.fullmatch(r"[-+]?[0-9]{1,9}", typed):
            return int(typed)
    return typed


def pick_from(labels: list[str], typed: str) -> int:
    """The index of the entry that a number, or the start of its words, names."""
    if re.fullmatch(r"[0-9]{1,9}", typed):
        if not 1 <= int(typed) <= len(labels):
            raise IllegalError(f"Choose a number from 1 to {len(labels)}.")
        return int(typed) - 1
    wanted = fold(typed)
    for fits in (str.__eq__, str.startswith, str.__contains__):
        found = [index for index, label in enumerate(labels) if fits(fold(label), wanted)]
        if len(found) == 1:
            return found[0]
        if found:
            raise IllegalError(f"{quoted(typed)} fits more than one choice. Type its number.")
    raise IllegalError(f"{unknown('choice', typed, labels)} Type help for the commands.")


def _option(form: Form, typed: str) -> str:
    offered = choices(form)
    return offered[pick_from([option.label for option in offered], typed)].id


def _arithmetic(option: Option) -> list[Text]:
    roll = f"{total(option.modifiers):+} ({sum_of(option.modifiers)}) " if sum_of(option.modifiers) else ""
    against = f"against {total(option.against)} ({sum_of(option.against).removeprefix('+')})"
    text = roll + (against if option.against else "")
    return [Text(f"       {text}", "dim")] if text else []
