"""`starfray run`: the computer plays every side."""

from enum import StrEnum
from typing import Annotated

import typer
from rich.text import Text

from starfray.battle.battle import Battle
from starfray.cli import options
from starfray.cli.printing import console, print_log
from starfray.hosting.host import Host
from starfray.render import posts
from starfray.render.logs import log_of


class StoryFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    BBCODE = "bbcode"


_MARKUP = {
    StoryFormat.TEXT: posts.TEXT,
    StoryFormat.MARKDOWN: posts.MARKDOWN,
    StoryFormat.BBCODE: posts.BBCODE,
}


def run(
    scenario: options.ScenarioArgument,
    seed: options.SeedOption = None,
    assignments: options.SetOption = None,
    house_rules: options.HouseRulesOption = None,
    captains: options.CaptainOption = None,
    format: Annotated[
        StoryFormat, typer.Option(case_sensitive=False, help="How to print it.")
    ] = StoryFormat.TEXT,
    data: options.DataOption = None,
) -> None:
    """Watch the computer play every side."""
    loaded = options.scenario_from(scenario, assignments, house_rules, captains)
    print_battle(Host.start(loaded, [], seed=options.or_any(seed)).battle, format)


def print_battle(battle: Battle, format: StoryFormat) -> None:
    record, state, log = battle.record, battle.state, log_of(battle.record.phases)
    title = f"{record.title} (seed {record.seed})"
    out = console()
    if format is StoryFormat.JSON:
        options.print_json(
            {
                "title": record.title,
                "rules": record.rules,
                "seed": record.seed,
                "rounds": state.round,
                "winner": state.outcome.winner if state.outcome else None,
                "escaped": state.outcome.escaped if state.outcome else (),
                "ships": [{"name": s.name, "side": s.side, "status": s.status} for s in state.ships],
                "events": log,
            }
        )
    elif format is StoryFormat.TEXT and out.is_terminal:
        out.print(Text(title, "bold"))
        print_log(out, log)
    else:
        print(posts.story(_MARKUP[format], title, log))
