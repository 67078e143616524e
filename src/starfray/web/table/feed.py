"""Turns one seat's successive views into patches that hold only what changed. `js/store.js` applies them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict, replace

from starfray.engine.forms import Form
from starfray.formats.logs import LogLine
from starfray.hosting.views import LOG_LINES, View

Patch = dict[str, Any]
BARS = 16


class Feed:
    """Remembers what one browser has been sent."""

    def __init__(self) -> None:
        self._values: dict[str, object] = {}
        self._lists: dict[str, Mapping[Any, object]] = {}
        self._log: Sequence[LogLine] = ()

    def patch(self, view: View, **extras: object) -> Patch:
        """`extras` are further values for the browser, which are likewise sent only when they change."""
        values = asdict(view) | asdict(view.scene) | extras
        for name in ("scene", "ships", "tokens", "questions", "log"):
            del values[name]
        lists: dict[str, Mapping[Any, object]] = {
            "ships": {ship.id: ship for ship in view.ships},
            "tokens": {token.id: token for token in view.scene.tokens},
            "questions": {form.ticket: form for form in view.questions},
        }
        patch = {
            "values": _changed(self._values, values),
            "lists": {
                name: change
                for name, items in lists.items()
                if (change := _list_patch(self._lists.get(name), items))
            },
            "log": _log_patch(self._log, view.log),
        }
        self._values, self._lists, self._log = values, lists, view.log
        return {part: content for part, content in patch.items() if content}


def _changed(old: Mapping[Any, object], new: Mapping[Any, object]) -> dict[Any, object]:
    return {key: value for key, value in new.items() if key not in old or old[key] != value}


def _list_patch(old: Mapping[Any, object] | None, new: Mapping[Any, object]) -> Patch:
    put = [_with_bars(item) if isinstance(item, Form) else item for item in _changed(old or {}, new).values()]
    if old is None or list(old) != list(new):
        return {"put": put, "order": list(new)}
    return {"put": put} if put else {}


def _with_bars(form: Form) -> Form:
    options = [
        replace(option, odds=replace(option.odds, damage=bars(option.odds.damage))) if option.odds else option
        for option in form.options
    ]
    return replace(form, options=options)


@lru_cache(maxsize=256)
def bars(damage: tuple[tuple[int, float], ...]) -> tuple[tuple[int, float], ...]:
    """The chances of some damage, in at most `BARS` equal groups, each with the most that it holds."""
    most = max((amount for amount, _ in damage), default=0)
    width = max(1, -(-most // BARS))
    chances = [0.0] * -(-most // width)
    for amount, chance in damage:
        if amount:
            chances[(amount - 1) // width] += chance
    return tuple((min(most, width * (n + 1)), float(f"{chance:.3g}")) for n, chance in enumerate(chances))


def _log_patch(old: Sequence[LogLine], new: Sequence[LogLine]) -> Patch:
    """`cut` lines come off the browser's end and `add` go on, or `add` alone replaces them all.

    A view holds only the latest lines, so a full one may start partway through the one before.
    """
    if old == new:
        return {}
    full = len(new) >= LOG_LINES
    starts = range(len(old)) if full else range(1)
    shared, start = max(((_shared(old[i:], new), -i) for i in starts), default=(0, 0))
    if not shared:
        return {"add": new, "partial": full}
    return {"cut": len(old) + start - shared, "add": new[shared:]}


def _shared(one: Sequence[LogLine], other: Sequence[LogLine]) -> int:
    """How many lines two logs start with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
