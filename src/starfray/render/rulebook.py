"""A rule set's reference: its rules, and its settings with their values and origins."""

from typing import Any

from msgspec import Struct, inspect, to_builtins

from starfray.engine.homebrew.models import Homebrew, Word
from starfray.engine.homebrew.words import words_of
from starfray.engine.reference import RollKind
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Settings
from starfray.engine.values import Origin
from starfray.render.homebrew_lines import HomebrewLine, reference_lines


class RuleLine(Struct, frozen=True):
    id: str
    title: str
    summary: str
    origin: Origin
    dice: RollKind


class SettingLine(Struct, frozen=True):
    key: str
    value: Any
    origin: Origin
    """Where the usual value comes from."""
    changed: bool
    rule: str
    summary: str
    choices: tuple[str, ...]

    @property
    def provenance(self) -> str:
        return f"changed; usually {self.origin}" if self.changed else self.origin

    @property
    def help(self) -> str:
        return self.summary + (f" One of: {', '.join(self.choices)}." if self.choices else "")


class Rulebook(Struct, frozen=True):
    id: str
    title: str
    credit: str
    rules: list[RuleLine]
    settings: list[SettingLine]
    words: dict[str, dict[str, str]]
    """What homebrew may say in this game: by kind, each word with its label."""
    homebrew: list[HomebrewLine]


def rulebook(
    rules: AnyRuleSet, settings: Settings | None = None, homebrew: Homebrew | None = None
) -> Rulebook:
    usual = to_builtins(rules.settings_type(), str_keys=True)
    values = usual if settings is None else to_builtins(settings, str_keys=True)
    model = inspect.type_info(rules.settings_type)
    assert isinstance(model, inspect.StructType)
    lines = []
    for field in model.fields:
        kind, key = field.type, field.encode_name
        if not isinstance(kind, inspect.Metadata) or "origin" not in (kind.extra or {}):
            raise TypeError(f"the setting {key} of {rules.id} doesn't say where it comes from")
        extra, summary = kind.extra or {}, (kind.extra_json_schema or {})["description"]
        changed = values[key] != usual[key]
        lines.append(
            SettingLine(
                key, values[key], extra["origin"], changed, extra["rule"], summary, _choices(kind.type)
            )
        )
    entries = [
        RuleLine(each.id, each.title, each.summary, each.origin, each.dice)
        for each in rules.reference.values()
    ]
    words = {str(kind): dict(each) for kind, each in words_of(rules).items() if each and kind != Word.PERSON}
    own = reference_lines(rules, homebrew, secrets=True)
    return Rulebook(rules.id, rules.title, rules.credit, entries, lines, words, own)


def _choices(kind: inspect.Type) -> tuple[str, ...]:
    if isinstance(kind, inspect.LiteralType):
        return tuple(map(str, kind.values))
    return tuple(str(member.value) for member in kind.cls) if isinstance(kind, inspect.EnumType) else ()
