"""The Engineering phase: the hull, the engines or the screens. Flight coordinators act in it too."""

from starfray.engine import Option, Step, StepType, step
from starfray.rulesets.kloane.models.choices import Action, Task
from starfray.rulesets.kloane.models.designs import Station
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, KloaneTable, Stat
from starfray.rulesets.kloane.rules.carriers import CoordinatorActs
from starfray.rulesets.kloane.rules.duties import Duty, grant, on_duty, take_orders
from starfray.rulesets.kloane.rules.initiative import in_order
from starfray.rulesets.kloane.rules.skills import skill_option, use_skill
from starfray.rulesets.kloane.rules.systems import is_mobile
from starfray.rulesets.kloane.tactics.decisions import needs_patching
from starfray.rulesets.kloane.tactics.flying import needs_speed


def plan_engineering(state: KloaneState) -> list[Step]:
    return [
        ENGINEERING_STEPS[person.station](ship, person)
        for ship in in_order(state)
        for person in ship.crew
        if person.station in ENGINEERING_STEPS and person.able
    ]


class Engineer(Duty, frozen=True):
    rule = Rule.ENGINEERING
    asks = "What do you work on?"

    def tasks(self, state: KloaneState, ship: KloaneShip, person: Crew) -> list[Option]:
        settings = state.settings
        unhurt = "" if ship.hull < ship.max_hull else "the hull is whole"
        stuck = "" if is_mobile(ship) else "the ship can't maneuver"
        return [
            skill_option(state, person, Stat.MECHANICS, task, label, detail, unavailable=fault)
            for task, label, detail, fault in (
                (Task.SCREENS, "Boost the screens", f"{settings.screens:+} AC this round", ""),
                (Task.ENGINES, "Boost the engines", f"{settings.engine_boost:+} SU this round", stuck),
                (Task.PATCH, "Patch the hull", f"{settings.patch_dice} hull points", unhurt),
            )
        ]

    def best_task(self, state: KloaneState, ship: KloaneShip, person: Crew) -> Action:
        if needs_speed(state, ship):
            return Task.ENGINES
        return Task.PATCH if needs_patching(state, ship) else Task.SCREENS


@step("engineer")
def EngineerActs(table: KloaneTable, ship: KloaneShip, person: Crew) -> None:
    if not on_duty(table, person, Station.ENGINEER):
        return
    settings = table.state.settings
    match take_orders(table, Engineer(ship.id, person.id)):
        case Task.SCREENS if _boosts(table, ship, person, "screens"):
            grant(table, ship, "boosted screens", Stat.ARMOR_CLASS, settings.screens, Rule.ENGINEERING)
        case Task.ENGINES if _boosts(table, ship, person, "engines"):
            grant(table, ship, "boosted engines", Stat.SPEED, settings.engine_boost, Rule.ENGINEERING)
        case Task.PATCH:
            _patch(table, ship, person)


ENGINEERING_STEPS: dict[str, StepType[[KloaneShip, Crew]]] = {
    Station.ENGINEER: EngineerActs,
    Station.COORDINATOR: CoordinatorActs,
}


def _boosts(table: KloaneTable, ship: KloaneShip, engineer: Crew, what: str) -> bool:
    roll = use_skill(table, Rule.ENGINEERING, ship, engineer, Stat.MECHANICS)
    line = "{ship} boosts the {what}." if roll.succeeded else "{ship} can get no more from the {what}."
    table.tell(Rule.ENGINEERING, line, roll, ship=engineer, what=what)
    return roll.succeeded


def _patch(table: KloaneTable, ship: KloaneShip, engineer: Crew) -> None:
    roll = use_skill(table, Rule.ENGINEERING, ship, engineer, Stat.MECHANICS)
    line = "{ship} gets to the breach." if roll.succeeded else "{ship} can't make a patch hold."
    table.tell(Rule.ENGINEERING, line, roll, ship=engineer)
    if roll.succeeded:
        patch = table.roll(table.state.settings.patch_dice, Rule.PATCH, engineer)
        ship.hull = min(ship.max_hull, ship.hull + max(0, patch.total))
        table.tell(Rule.PATCH, "{ship}'s hull is patched[, to {hull}].", patch, ship=ship, hull=ship.hull)
