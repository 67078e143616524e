"""Short numbered menus."""

from collections.abc import Sequence
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from starfray.cli.printing import read_line
from starfray.cli.terminal.asking import pick_from
from starfray.errors import IllegalError

T = TypeVar("T")


class Cancelled(Exception):
    """A menu was left with Enter."""


class Menus:
    def __init__(self, out: Console) -> None:
        self._out = out

    def _choose(self, prompt: str, entries: Sequence[tuple[str, T]]) -> T:
        if not entries:
            raise IllegalError("There is nothing to choose from just now.")
        self._list([label for label, _ in entries])
        while True:
            try:
                return entries[pick_from([label for label, _ in entries], self._read(prompt))][1]
            except IllegalError as error:
                self._out.print(Text(str(error), "red"))

    def _list(self, labels: Sequence[str]) -> None:
        for number, label in enumerate(labels, start=1):
            self._out.print(Text(f"{number:>3}  {label}"))

    def _read(self, prompt: str) -> str:
        typed = read_line(self._out, f"{prompt} [Enter cancels] ")
        if not typed:
            raise Cancelled
        return typed
