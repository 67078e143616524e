"""What every TOML file starts with: its format and its rule set."""

from typing import Annotated

from msgspec import Meta

from starfray.engine.registry import rule_set, rule_set_ids
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.values import Model, Name, Prose
from starfray.files.documents import Document
from starfray.files.reading import Fault, entry_of, read
from starfray.text import fold, unknown

FORMAT = 1
"""The version of scenario, ship and house-rules files. A file that names none is version 1."""


class FileHeader(Model, frozen=True, kw_only=True):
    format: int = FORMAT
    rules: Name
    title: Annotated[str, Meta(max_length=80)] = ""
    description: Prose = ""


def rules_of(document: Document) -> AnyRuleSet:
    """The rule set that a file is for. Refuses a file from a later release before misreading any of it."""
    key, version = entry_of(document.data, "format")
    with document.blamed(key):
        if version is not None and read(version, int, (key,)) > FORMAT:
            raise ValueError(f"this file is in format {version}, from a later Starfray. Upgrade to open it")
    key, name = entry_of(document.data, "rules")
    with document.blamed(key):
        if name is None:
            near = next((typed for typed in document.data if fold(typed).startswith("rul")), None)
            if near:
                raise Fault((near,), unknown("key", near, ["rules"]))
            ids = ", ".join(rule_set_ids())
            raise Fault((), f'the file doesn\'t name its rule set. Start it with rules = "..." ({ids})')
        return rule_set(read(name, str, (key,)))
