"""What a house rule does to the game: a scenario fought with it and without, on the same seeds."""

from collections.abc import Sequence
from math import hypot, sqrt
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from starfray.analysis.report import Z_95, Rate, Report
from starfray.analysis.simulation import Progress, simulate
from starfray.analysis.workers import Workers
from starfray.engine.homebrew.catalogue import KEYS, named_in
from starfray.engine.homebrew.models import RefereeTable, Row
from starfray.engine.registry import opening_of
from starfray.engine.scenario import Scenario
from starfray.engine.snapshots import freeze
from starfray.engine.state import AnyState
from starfray.errors import InputError
from starfray.files.documents import Document, parse_assignment
from starfray.files.headers import rules_of
from starfray.files.homebrew import keys_in, keys_of
from starfray.files.house_rules import read_settings
from starfray.files.reading import entry_of
from starfray.files.scenarios import find_house_rules, read_scenario
from starfray.files.sources import FileCatalogue, Sources
from starfray.files.writing import plain
from starfray.text import find, fold, listed, unknown


class Pair(Struct, frozen=True):
    rule: str
    without: Scenario
    under: Scenario
    notes: list[str]


class Difference(Struct, frozen=True):
    """With the rule, less without it, and the 95% interval of that."""

    without: float
    with_it: float
    change: float
    low: float
    high: float
    measurable: bool


class Comparison(Struct, frozen=True, kw_only=True):
    rule: str
    verdict: str
    notes: list[str]
    win_rate: Difference
    """The players'."""
    peril: Difference
    rounds: Difference
    """The mean length."""
    without: Report
    with_it: Report

    def lines(self) -> list[tuple[str, str, str, str]]:
        """Each measure: its label, its value without the rule and with it, and the change."""
        shares = {"The players win": self.win_rate, "A player's ship or life is lost": self.peril}
        measures = [(label, each, 100, ".0f", "%") for label, each in shares.items()]
        return [
            (
                label,
                f"{scale * each.without:{form}}{unit}",
                f"{scale * each.with_it:{form}}{unit}",
                "{} ({} to {})".format(
                    *(f"{scale * n:+z{form}}" for n in (each.change, each.low, each.high))
                ),
            )
            for label, each, scale, form, unit in [*measures, ("Rounds", self.rounds, 1, ".1f", "")]
        ]


def rule_named(name: str, document: Document, sources: Sources, **options: Any) -> Document:
    """`KEY=VALUE`, a set of house rules, or an action, trait, table or changed setting, as house rules."""
    rules = rules_of(document)
    if "=" in name:
        return Document(name, {"rules": rules.id, "settings": parse_assignment(name, "the rule").data})
    if find(name, sources.house_rules_names(rules)) or name.lower().endswith(".toml"):
        return find_house_rules(rules, name, sources, Path())
    state, catalogue = opening_of(read_scenario(document, sources, **options)), FileCatalogue(rules, sources)
    if key := find(name, changed := plain(state.settings)):
        return Document(key, {"rules": rules.id, "settings": {key: changed[key]}})
    in_play = [(key, each) for key in KEYS.values() for each in getattr(keys_in(state.homebrew), key)]
    on_offer = [(key, each) for kind, key in KEYS.items() for each in catalogue.things(kind)]
    for key, thing in in_play + on_offer:
        if fold(thing.name) == fold(name):
            return Document(thing.name, {"rules": rules.id, key: [plain(thing)]})
    known = [*sources.house_rules_names(rules), *changed, *(each.name for _, each in in_play + on_offer)]
    raise InputError(f"{unknown('house rule', name, known)} For a setting, write KEY=VALUE.")


def pair_for(
    document: Document,
    rule: Document,
    sources: Sources,
    house_rules: Sequence[str | Document] = (),
    assignments: Sequence[str] = (),
    **options: Any,
) -> Pair:
    """Without it, its settings are the book's, even if the scenario has the rule already."""
    rules, keys = rules_of(document), keys_of(rule)
    given = [*house_rules, *(_assigned(rules.id, each) for each in assignments), rule]
    under = read_scenario(document, sources, house_rules=given, **options)
    read_settings(rules, [rule])
    state = opening_of(under)
    usual = _usual(entry_of(rule.data, "settings")[1] or {}, rules.settings_type())
    undone = Document(f"without {rule.source}", {"rules": rules.id, "settings": usual})
    without = read_scenario(document, sources, house_rules=[*given, undone], **options)
    bare, notes = opening_of(without), []
    held = {
        (KEYS[kind], fold(name))
        for kind, name in named_in([state.ships, state.settings, keys_in(state.homebrew)])
    }
    things = [(key, each) for key in KEYS.values() for each in getattr(keys, key)]
    idle = [
        (key, each.name)
        for key, each in things
        if (key, fold(each.name)) not in held and not getattr(each, "everyone", False)
    ]
    if len(things) == len(idle) == 1 and not keys.tables and not usual:
        notes.append(f"Nobody in this scenario has it, so it is tried on {_give(state, *idle[0])}.")
    elif idle:
        notes.append(f"Nothing in this scenario uses {listed((name for _, name in idle), 4)}.")
    for key, thing in things:
        if isinstance(thing, RefereeTable):
            getattr(bare.homebrew, key)[thing.name] = RefereeTable(name=thing.name, rows=(Row(),))
        else:
            del getattr(bare.homebrew, key)[thing.name]
    title = str(entry_of(rule.data, "title")[1] or rule.source)
    return Pair(title, replace(without, opening=freeze(bare)), replace(under, opening=freeze(state)), notes)


def _assigned(rules: str, assignment: str) -> Document:
    parsed = parse_assignment(assignment)
    return Document(parsed.source, {"rules": rules, "settings": parsed.data})


def _usual(changes: dict[str, Any], usual: Any) -> dict[str, Any]:
    """The book's values for these changes. What a change adds, such as a spell, has none."""
    values = asdict(usual) if isinstance(usual, Struct) else usual
    found = ((key, each, find(key, values)) for key, each in changes.items())
    return {
        key: _usual(each, values[name])
        if isinstance(each, dict) and isinstance(values[name], dict | Struct)
        else plain(values[name])
        for key, each, name in found
        if name
    }


def _give(state: AnyState, key: str, name: str) -> str:
    ours = [ship for ship in state.ships if ship.side == state.players_side()]
    ships = [ship for ship in ours if ship.player] or ours
    for ship in ships:
        setattr(ship, key, (*getattr(ship, key), name))
    return listed((ship.name for ship in ships), 4)


def compare(pair: Pair, battles: int, seed: int, workers: Workers, progress: Progress) -> Comparison | None:
    """None if it is stopped before both have been fought."""
    without = simulate(pair.without, battles, seed, workers, progress)
    if not without.complete or not (under := simulate(pair.under, battles, seed, workers, progress)).battles:
        return None
    side = without.players
    wins = _of_rates(without.win_rates[side], under.win_rates[side])
    peril, rounds = _of_rates(without.peril, under.peril), _of_lengths(without, under)
    findings = [
        text.format(ways[each.change > 0])
        for each, text, ways in (
            (wins, "the players win {} often", ("less", "more")),
            (peril, "a player's ship or life is lost {} often", ("less", "more")),
            (rounds, "the fight {}", ("ends sooner", "lasts longer")),
        )
        if each.measurable
    ]
    return Comparison(
        rule=pair.rule,
        verdict=f"With this rule, {listed(findings)}." if findings else "No measurable difference.",
        notes=pair.notes,
        win_rate=wins,
        peril=peril,
        rounds=rounds,
        without=without,
        with_it=under,
    )


def _of_rates(old: Rate, new: Rate) -> Difference:
    """Newcombe's interval. It takes no credit for the shared seeds, so it errs on the wide side."""
    below = hypot(new.rate - new.low, old.high - old.rate)
    above = hypot(new.high - new.rate, old.rate - old.low)
    return _difference(old.rate, new.rate, below, above)


def _of_lengths(*reports: Report) -> Difference:
    means, error = [], 0.0
    for report in reports:
        lengths, battles = report.lengths.items(), report.battles
        means.append(mean := sum(rounds * count for rounds, count in lengths) / battles)
        error += (
            sum(count * (rounds - mean) ** 2 for rounds, count in lengths) / battles / max(1, battles - 1)
        )
    return _difference(means[0], means[1], Z_95 * sqrt(error), Z_95 * sqrt(error))


def _difference(old: float, new: float, below: float, above: float) -> Difference:
    low, high = new - old - below, new - old + above
    return Difference(old, new, new - old, low, high, low > 0 or high < 0)
