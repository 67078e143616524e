"""What the shipyard's shelves, and the builder, know of one rule set's files."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from nicegui import ui

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design, Settings
from starfray.formats.preparing.binders import Characters, HouseRules
from starfray.formats.preparing.game_forms import game_forms
from starfray.formats.saving import Shelf
from starfray.formats.writing import plain
from starfray.web.hall import Hall
from starfray.web.widgets import box, quiet_button, reported, text

Restorable = tuple[str, str, Callable[[], object]]
"""A name, a note, and what brings it back."""
_MOST_RESTORABLE = 30


class Yard:
    def __init__(self, hall: Hall, rules: AnyRuleSet) -> None:
        self.hall, self.rules = hall, rules
        self.forms = game_forms(rules)
        self.shelf = Shelf(hall.folder)
        self.characters = Characters(self.shelf.folder, rules)
        self.house_rules = HouseRules(self.shelf.folder, rules)

    def names(
        self, designs: Sequence[Design] | None = None, settings: Settings | None = None
    ) -> dict[str, list[str]]:
        """Outside an encounter, whatever any of the house rules define may be chosen."""
        return self.forms.names(
            self.shelf.designs(self.rules).values() if designs is None else designs,
            [settings] if settings else [each.value for each in self.house_rules.all()],
        )

    def saved_characters(self) -> list[dict[str, Any]]:
        return [plain(each.value) for each in self.characters.all()]


def way_back(entries: Sequence[Restorable], restored: Callable[[], object]) -> None:
    """The trash, folded away."""
    if entries:
        with ui.expansion(f"Deleted and replaced ({len(entries)})", icon="history").classes("sp-fold"):
            for name, note, restore in entries[:_MOST_RESTORABLE]:
                with box("sp-row sp-fixed"):
                    text(name, "sp-grow")
                    text(note, "sf-muted sp-small")
                    button = quiet_button("Restore", partial(attempt, restore, restored))
                    button.props["aria-label"] = f"Restore {name}"


def undo_banner(name: str, restore: Callable[[], object], restored: Callable[[], object]) -> None:
    with box("sp-banner sp-row sp-fixed sw-undo").props("role=status"):
        text(f"{name} is deleted.", "sp-grow")
        ui.button("Undo", icon="undo", on_click=partial(attempt, restore, restored))


def attempt(action: Callable[[], object], then: Callable[[], object]) -> None:
    with reported():
        action()
        then()
