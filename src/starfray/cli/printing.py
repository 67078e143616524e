"""Rich output. Users' text is always passed as Text, never as markup."""

import sys
from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.console import Console
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from starfray.engine.events import Cue
from starfray.engine.questions import one_line
from starfray.render.logs import LogLine

_TWO_COLUMNS_FROM = 100
_PIPED_WIDTH = 160
_STYLES = {
    Cue.EXPLOSION: "bold red",
    Cue.DAMAGE: "yellow",
    Cue.SHIELDS: "cyan",
    Cue.HIT: "bold",
    Cue.JUMP: "bold cyan",
}


def console() -> Console:
    plain = Console(markup=False, emoji=False, highlight=False)
    if not plain.is_terminal:
        plain.width = _PIPED_WIDTH
    return plain


def read_line(out: Console, prompt: str) -> str:
    typed = one_line(out.input(Text(prompt, "bold")))
    if not sys.stdin.isatty():
        out.print(Text(typed))
    return typed


def columns(headings: Sequence[str], rows: Iterable[Sequence[str | Text]]) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold", show_header=any(headings))
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return table


def _two_columns() -> Table:
    table = Table.grid(padding=(0, 2), expand=True)
    table.add_column(ratio=1, overflow="fold")
    table.add_column(ratio=1, overflow="fold")
    return table


def print_log(out: Console, lines: Iterable[LogLine], round_shown: int = 0) -> None:
    """The story on the left, to be read aloud, and each roll's arithmetic beside it."""
    for round, its_lines in groupby(lines, key=lambda line: line.round):
        if round != round_shown:
            out.rule(Text(f"Round {round}" if round else "Opening", "bold"), align="left", style="dim")
        table = _two_columns()
        for line in its_lines:
            if line.cue is Cue.STORY:
                out.print(
                    *[table] * bool(table.row_count), Panel(Text(line.text, "bold italic"), expand=False)
                )
                table = _two_columns()
                continue
            story = Text(line.text, _STYLES.get(line.cue, "") if line.cue else "")
            arithmetic = Text(line.roll.arithmetic if line.roll else "", "dim")
            if out.is_terminal and out.width >= _TWO_COLUMNS_FROM:
                table.add_row(story, arithmetic)
            elif out.is_terminal and line.roll and len(story) + len(arithmetic) + 2 > out.width:
                out.print(story, Padding.indent(arithmetic, 4))
            else:
                out.print(Text("  ").join([story, arithmetic] if line.roll else [story]))
        if table.row_count:
            out.print(table)
