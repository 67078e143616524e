"""`starfray list`, `rules`, `check` and `roll`."""

import secrets
import sys
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec import to_builtins
from rich.padding import Padding
from rich.text import Text

from starfray import dice
from starfray.cli import options
from starfray.cli.options import Format
from starfray.cli.printing import columns, console
from starfray.engine.questions import one_line
from starfray.engine.registry import rule_set, rule_set_ids
from starfray.engine.ruleset import AnyRuleSet
from starfray.errors import InputError
from starfray.files.bundled import bundled_house_rules
from starfray.files.headers import rules_of
from starfray.files.homebrew import read_homebrew
from starfray.files.house_rules import read_settings
from starfray.files.reading import entry_of
from starfray.files.scenarios import check_file, find_house_rules
from starfray.files.sources import FileCatalogue
from starfray.files.toml_text import as_typed
from starfray.files.writing import plain
from starfray.render.reference_page import ORIGINS, reference_page, words_line
from starfray.render.rulebook import rulebook
from starfray.storage.battles import BattleStore
from starfray.storage.folder import data_folder
from starfray.text import counted, listed


class Listable(StrEnum):
    SCENARIOS = "scenarios"
    SHIPS = "ships"
    HOUSE_RULES = "house-rules"
    BATTLES = "battles"


class BookFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"


_SHOWN = {
    Listable.SCENARIOS: ("name", "rules", "title"),
    Listable.SHIPS: ("name", "rules", "description"),
    Listable.HOUSE_RULES: ("name", "rules", "holds"),
    Listable.BATTLES: ("id", "name", "rules", "round", "result", "saved"),
}


def list_(
    what: Annotated[
        Listable,
        typer.Argument(case_sensitive=False, help="scenarios (the default), ships, house-rules or battles."),
    ] = Listable.SCENARIOS,
    rules: Annotated[str | None, typer.Option(metavar="ID", help="Only those of one rule set.")] = None,
    format: options.FormatOption = Format.TEXT,
) -> None:
    """List scenarios, ship designs, house rules or saved battles."""
    ids = [rule_set(rules).id] if rules else rule_set_ids()
    rows: list[dict[str, Any]]
    match what:
        case Listable.SCENARIOS:
            rows = _scenarios()
        case Listable.SHIPS:
            options.warn_of_skipped_files()
            designs = [
                (id, each) for id in ids for each in options.user_files().designs(rule_set(id)).values()
            ]
            rows = [to_builtins(design, str_keys=True) | {"rules": id} for id, design in designs]
        case Listable.HOUSE_RULES:
            rows = [row for id in ids for row in _house_rules(rule_set(id))]
        case Listable.BATTLES:
            rows = to_builtins(BattleStore(data_folder()).listing())
    rows = [row for row in rows if row["rules"] in ids or not rules]
    if format is Format.JSON:
        options.print_json(rows)
    elif rows:
        keys = _SHOWN[what]
        console().print(columns(keys, ([_cell(key, row[key]) for key in keys] for row in rows)))
    else:
        print(f"There are no {what} yet.", file=sys.stderr)


def _scenarios() -> list[dict[str, Any]]:
    sources, rows = options.user_files(), []
    for name in sources.scenario_names():
        try:
            document = sources.scenario(name)
            header = {key: str(entry_of(document.data, key)[1] or "") for key in ("title", "description")}
            rows.append({"name": name, "rules": rules_of(document).id, **header})
        except InputError as error:
            print(f"Left out: {error}", file=sys.stderr)
    return rows


def _house_rules(game: AnyRuleSet) -> list[dict[str, Any]]:
    files, rows = options.user_files(), []
    for each in files.house_rules(game).listing()[1]:
        print(each.message, file=sys.stderr)
    own = files.own_house_rules(game)
    for name, house_rules in (bundled_house_rules(game) | own).items():
        data = plain(house_rules)
        holds = listed(counted(len(each), key[:-1]) for key, each in data.items()) or "nothing"
        rows.append({"name": name, "rules": game.id, "bundled": name not in own, "holds": holds, **data})
    return rows


def _cell(key: str, value: object) -> str:
    if key == "saved":
        return f"{datetime.fromisoformat(str(value)).astimezone():%Y-%m-%d %H:%M}"
    return "in progress" if value is None else one_line(str(value))


def rules(
    id: Annotated[
        str | None, typer.Argument(metavar="ID", help="Leave it out to list the rule sets.")
    ] = None,
    assignments: options.SetOption = None,
    house_rules: options.HouseRulesOption = None,
    format: Annotated[
        BookFormat, typer.Option(case_sensitive=False, help="How to print it.")
    ] = BookFormat.TEXT,
) -> None:
    """Show a rule set's rules and settings, with their origins."""
    out = console()
    if id is None:
        games = [
            {"id": each.id, "title": each.title, "credit": each.credit}
            for each in map(rule_set, rule_set_ids())
        ]
        if format is BookFormat.JSON:
            options.print_json(games)
        else:
            out.print(columns(("id", "game"), ((game["id"], game["credit"]) for game in games)))
        return
    game = rule_set(id)
    files = options.user_files()
    named = [find_house_rules(game, each, files, Path()) for each in house_rules or ()]
    settings = read_settings(game, named, assignments or ())
    book = rulebook(game, settings, read_homebrew(game, named, FileCatalogue(game, files)))
    if format is BookFormat.JSON:
        options.print_json(book)
        return
    if format is BookFormat.MARKDOWN:
        print(reference_page(book))
        return
    out.print(Text.assemble((book.title, "bold"), f"\n{book.credit}\n{ORIGINS}\n"))
    out.print(columns(("rule", "origin", "summary"), ((r.id, r.origin, r.summary) for r in book.rules)))
    out.print(Text("\nWords for homebrew", "bold"))
    out.print(columns(("kind", "words"), ((kind, words_line(each)) for kind, each in book.words.items())))
    if book.homebrew:
        out.print(Text("\nHomebrew", "bold"))
        out.print(columns(("name", "kind", "does"), ((h.name, h.kind, h.summary) for h in book.homebrew)))
    out.print(
        Text.assemble(
            ("\nSettings", "bold"), ": change them in a scenario, a house-rules file, or with --set.\n"
        )
    )
    for each in book.settings:
        out.print(Text.assemble((each.key, "bold"), f" = {as_typed(each.value)}"))
        out.print(Padding(Text(f"({each.provenance}) {each.help}", "dim"), (0, 0, 0, 4), expand=False))


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE")], format: options.FormatOption = Format.TEXT
) -> None:
    """Check scenario, ship and house-rules files."""
    results = []
    for path in files:
        try:
            results.append({"file": str(path), "ok": True, "message": check_file(path, options.user_files())})
        except InputError as error:
            results.append({"file": str(path), "ok": False, "message": str(error)})
            print(error, file=sys.stderr)
        else:
            if format is Format.TEXT:
                print(f"{path}: OK, {results[-1]['message']}.")
    if format is Format.JSON:
        options.print_json(results)
    if not all(result["ok"] for result in results):
        raise typer.Exit(2)


def roll(
    expression: Annotated[
        list[str], typer.Argument(metavar="EXPR", help="Such as 6d10x2, d% or 2d20kh1 + 3 to hit.")
    ],
    seed: options.SeedOption = None,
    format: options.FormatOption = Format.TEXT,
) -> None:
    """Roll dice."""
    parsed, comment = dice.parse_with_comment(" ".join(expression))
    faces = parsed.throw(secrets.token_hex() if seed is None else str(seed))
    if format is Format.JSON:
        options.print_json(
            {"dice": parsed.text, "faces": faces, "total": parsed.total(faces), "comment": comment}
        )
    else:
        print(f"{parsed.text} ({', '.join(map(str, faces))}) = {parsed.total(faces)}  {comment}".rstrip())
