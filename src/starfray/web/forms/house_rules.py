"""The window in which a set of house rules is written."""

from collections.abc import Callable

from starfray.builder.fields import in_full
from starfray.builder.form_choices import catalogue_names
from starfray.builder.game_forms import game_forms
from starfray.engine.ruleset import AnyRuleSet
from starfray.files.house_rules import HouseRules, house_rules_type
from starfray.files.sources import FileCatalogue
from starfray.files.writing import plain
from starfray.storage.user_files import UserFiles
from starfray.web.forms.editor import Editor


def edit_house_rules(
    files: UserFiles,
    rules: AnyRuleSet,
    title: str,
    house_rules: HouseRules | None,
    save: Callable[[str, HouseRules], object],
    name: str | None = None,
) -> None:
    """With a `name`, the window asks for one, and `save` gets it."""
    editor: Editor = Editor(
        title,
        game_forms(rules).house_rules(FileCatalogue(rules, files)),
        house_rules_type(rules),
        in_full(plain(house_rules)) if house_rules else {},
        lambda edited: save(editor.name, edited),
        name=name,
        names=catalogue_names(files, rules),
    )
