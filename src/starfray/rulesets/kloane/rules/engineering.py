"""The Engineering phase: the hull, the engines or the screens. Flight coordinators act in it too."""

from starfray.engine.questions import Option
from starfray.engine.state import Step
from starfray.rulesets.kloane.models.designs import Station
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, KloaneTable, Stat
from starfray.rulesets.kloane.rules.duties import Duty, grant, on_duty, take_orders
from starfray.rulesets.kloane.rules.initiative import in_order
from starfray.rulesets.kloane.rules.skills import skill_option, use_skill
from starfray.rulesets.kloane.rules.systems import is_mobile
from starfray.rulesets.kloane.tactics.flying import needs_speed
from starfray.rulesets.kloane.tactics.orders import needs_patching

PATCH, ENGINES, SCREENS = "patch", "engines", "screens"
_STEPS: dict[str, str] = {Station.ENGINEER: "engineer", Station.COORDINATOR: "direct-flights"}


def plan_engineering(state: KloaneState) -> list[Step]:
    return [
        Step(_STEPS[person.station], ship.id, person.id)
        for ship in in_order(state)
        for person in ship.crew
        if person.station in _STEPS and person.able
    ]


class Engineer(Duty, frozen=True):
    rule = Rule.ENGINEERING

    def prompt(self, state: KloaneState) -> str:
        return "What do you work on?"

    def tasks(self, state: KloaneState, ship: KloaneShip, person: Crew) -> list[Option]:
        settings = state.settings
        unhurt = "" if ship.hull < ship.max_hull else "the hull is whole"
        stuck = "" if is_mobile(ship) else "the ship can't maneuver"
        return [
            skill_option(state, person, Stat.MECHANICS, id, label, detail, unavailable=fault)
            for id, label, detail, fault in (
                (SCREENS, "Boost the screens", f"{settings.screens:+} AC this round", ""),
                (ENGINES, "Boost the engines", f"{settings.engine_boost:+} SU this round", stuck),
                (PATCH, "Patch the hull", f"{settings.patch_dice} hull points", unhurt),
            )
        ]

    def best_task(self, state: KloaneState, ship: KloaneShip, person: Crew) -> str:
        if needs_speed(state, ship):
            return ENGINES
        return PATCH if needs_patching(state, ship) else SCREENS


def engineer(table: KloaneTable, step: Step) -> None:
    state = table.state
    if not on_duty(state, step, Station.ENGINEER):
        return
    task, _ = take_orders(table, Engineer(step.ship, step.crew))
    if task not in (PATCH, ENGINES, SCREENS):
        return
    ship, settings = state.ships[step.ship], state.settings
    person = ship.crew[step.crew]
    roll = use_skill(table, Rule.ENGINEERING, ship, person, Stat.MECHANICS)
    if task == PATCH:
        line = "{ship} gets to the breach." if roll.succeeded else "{ship} can't make a patch hold."
    else:
        line = "{ship} boosts the {what}." if roll.succeeded else "{ship} can get no more from the {what}."
    table.tell(Rule.ENGINEERING, line, roll, ship=person, what=task)
    if not roll.succeeded:
        return
    if task == ENGINES:
        grant(table, ship, "boosted engines", Stat.SPEED, settings.engine_boost, Rule.ENGINEERING)
    elif task == SCREENS:
        grant(table, ship, "boosted screens", Stat.ARMOR_CLASS, settings.screens, Rule.ENGINEERING)
    else:
        patch = table.roll(settings.patch_dice, Rule.PATCH, person)
        ship.hull = min(ship.max_hull, ship.hull + max(0, patch.total))
        table.tell(Rule.PATCH, "{ship}'s hull is patched[, to {hull}].", patch, ship=ship, hull=ship.hull)
