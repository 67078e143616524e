"""What `starfray post` tells the referee: the marked thread, the orders, and what resolving waits for."""

from itertools import groupby
from typing import TYPE_CHECKING

from starfray.cli import options
from starfray.cli.terminal.asking import choices
from starfray.engine.homebrew.rulings import RULING
from starfray.storage.correspondence import LineKind
from starfray.text import counted, listed

if TYPE_CHECKING:
    from starfray.by_post.game import Halt
    from starfray.by_post.report import MarkedLine, Report

_A_RULING = '{ check.difficulty = "hard", success = [{ damage = "2d6", to = "target" }] }'


def why_halted(halt: "Halt", id: int | None) -> str:
    again = f"starfray post resolve {id}"
    if question := halt.question:
        offered = [f"  {number}  {option.label}" for number, option in enumerate(choices(question), start=1)]
        if question.kind == RULING:
            terms = [
                (f" ({o.chance:.0%})" if o.chance is not None else "") + f": {o.detail}"
                for o in choices(question)
            ]
            offered = [*map(str.__add__, offered, terms), f"  or a ruling of your own, such as '{_A_RULING}'"]
        advice = f"To go on: {again} --answer {'1' if offered else 'ANSWER'}"
        return "\n".join([f"{question.who}: {question.prompt}", *offered, advice])
    if halt.awaited:
        return f"Waiting for {listed(halt.awaited)} at the table. Then: {again}\nOr now: {again} --hurry"
    return f"The round is part played. To go on: {again}"


def print_report(report: "Report", format: options.Format, battle: int, *, thread: bool = False) -> None:
    if format is options.Format.JSON:
        options.print_json(report)
        return
    shown = [each for each in report.lines if thread or each in report.remarks]
    for quotes, group in groupby(shown, key=lambda line: line.kind is LineKind.QUOTE):
        run = list(group)
        if quotes and len(run) > 2:
            print(f"{run[0].line:>4}  {'quote':<10}  and on to line {run[-1].line}")
        else:
            print(*map(_marked, run), sep="\n")
    print("\n" * bool(shown) + f"Orders for round {report.round}")
    for player in report.players:
        print(f"\n{player.name} ({player.holds}): {player.state}")
        for kind, lines in (("", player.orders), ("Standing, ", player.standing)):
            for line in lines:
                print(
                    f"  {kind}{line.title}: {line.reading}{'' if line.understood else '  (not understood)'}"
                )
        if player.dice:
            print(f"  Dice: {player.dice}")
    if report.earlier_forms:
        print(f"\nPassed over: {counted(report.earlier_forms, 'form')} for earlier rounds.")
    print(f"\nMissing: {listed(report.missing)}." if report.missing else "\nNobody is missing.")
    if report.unsettled:
        print(f"\nResolving waits for {counted(len(report.unsettled), 'line')}.")
        print(unsettled_lines(report, battle))


def _marked(line: "MarkedLine") -> str:
    row = f"{line.line:>4}  {line.kind:<10}  {line.text}"
    if line.kind is LineKind.UNSETTLED:
        return row
    notes = [
        f"{line.player}, {line.reading}" if line.reading else "",
        line.why,
        "It goes in the post." * line.shared,
    ]
    return "\n".join([row, *(f"{'':<20}{note}" for note in notes if note)])


def unsettled_lines(report: "Report", battle: int) -> str:
    command, first = f"starfray post settle {battle}", report.unsettled[0].line
    rows = [
        f"{line.line:>4}  {line.text}\n      {line.why}\n      Proposed: {line.proposed}"
        for line in report.unsettled
    ]
    advice = [
        f"To accept: {command} {first}, or {command} --all",
        f'To change: {command} {first} --as "LINE: ORDER"; --list shows the choices',
        f"To take it as story: {command} {first} --dismiss",
        f"To go on without them: starfray post resolve {battle} --hurry",
    ]
    return "\n".join([*rows, "", *advice])
