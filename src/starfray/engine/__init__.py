"""What a rule set builds on. `from starfray.engine import ...` gives all of its usual names."""

from starfray.engine.choices import Choice, as_value
from starfray.engine.crew import (
    TakeStation,
    able_crew,
    all_at_station,
    at_station,
    heal,
    hurt,
    kill,
    sign_on,
    station_options,
    take_station,
    unfilled,
)
from starfray.engine.deployment import bring_in, deploy, on_the_track, roll_approach, roll_contact
from starfray.engine.events import Cue
from starfray.engine.exact import NO_CHANCE, chances, d20_rolls, odds_of
from starfray.engine.flight import (
    Pursuer,
    harry,
    judge_flight,
    jump_is_ready,
    look_back,
    set_fleeing,
    shakes_off,
)
from starfray.engine.homebrew.asking import ask_action, ask_actions
from starfray.engine.homebrew.circumstances import modifiers_to
from starfray.engine.homebrew.models import Difficulty, Moment, TraitNames
from starfray.engine.homebrew.vocabulary import HULL, Ailment, Attempt, Chart, Harm, Refill, Vocabulary
from starfray.engine.knowledge import roughly
from starfray.engine.losses import (
    AFLOAT,
    STILL_THERE,
    craft_aboard,
    destroy,
    leave,
    on_map,
    put_out,
    record_harm,
)
from starfray.engine.modifiers import Modifier, Modifiers, d20_chance, effects_on, opposed_chance, total
from starfray.engine.objectives import is_prize, must_capture, must_escape, must_hold
from starfray.engine.perils import MOST_ROUNDS, Peril, face_doom
from starfray.engine.pictures import (
    Bearing,
    Condition,
    FireArc,
    Gauge,
    Scene,
    Shape,
    Sheet,
    Space,
    Token,
    WeaponLine,
)
from starfray.engine.questions import Amount, AnyQuestion, Odds, Option, Pick, PickSeveral, Plot, Route, Say
from starfray.engine.reference import Common
from starfray.engine.ruleset import Adjustable, Call, Phase, RuleSet, WeaponOdds
from starfray.engine.scenario import MAX_CREW, Berth, CrewEntry, Design, Obstacle, Settings, ShipEntry
from starfray.engine.state import (
    ACTIVE,
    NOBODY,
    Effect,
    Person,
    Ship,
    Sighting,
    State,
    Status,
    Step,
    pair_of,
    ship_of,
)
from starfray.engine.steps import Numbered, StepType, step, steps_of
from starfray.engine.table import D20, Roll, Table
from starfray.engine.values import (
    MAX_COORDINATE,
    Band,
    Bonus,
    Coordinate,
    Count,
    DiceText,
    Model,
    Name,
    Origin,
    Positive,
    ResultTable,
    RoundNumber,
    about,
    bands,
    die_for,
    look_up,
    rows,
    setting,
)

__all__ = [
    "ACTIVE", "AFLOAT", "D20", "HULL", "MAX_COORDINATE", "MAX_CREW", "MOST_ROUNDS", "NOBODY", "NO_CHANCE",
    "STILL_THERE", "Adjustable", "Ailment", "Amount", "AnyQuestion", "Attempt", "Band",
    "Bearing", "Berth", "Bonus", "Call", "Chart", "Choice", "Common", "Condition", "Coordinate", "Count",
    "CrewEntry", "Cue", "Design", "DiceText", "Difficulty", "Effect", "FireArc", "Gauge", "Harm", "Model",
    "Modifier", "Modifiers", "Moment", "Name", "Numbered", "Obstacle", "Odds", "Option", "Origin", "Peril",
    "Person", "Phase", "Pick", "PickSeveral", "Plot", "Positive", "Pursuer", "Refill", "ResultTable",
    "Roll", "RoundNumber", "Route", "RuleSet", "Say", "Scene", "Settings", "Shape", "Sheet", "Ship",
    "ShipEntry", "Sighting", "Space", "State", "Status", "Step", "StepType", "Table", "TakeStation",
    "Token", "TraitNames", "Vocabulary", "WeaponLine", "WeaponOdds", "able_crew", "about", "all_at_station",
    "as_value", "ask_action", "ask_actions", "at_station", "bands", "bring_in", "chances", "craft_aboard",
    "d20_chance", "d20_rolls", "deploy", "destroy", "die_for", "effects_on", "face_doom", "harry", "heal",
    "hurt", "is_prize", "judge_flight", "jump_is_ready", "kill", "leave", "look_back", "look_up",
    "modifiers_to", "must_capture", "must_escape", "must_hold", "odds_of", "on_map", "on_the_track",
    "opposed_chance", "pair_of", "put_out", "record_harm", "roll_approach", "roll_contact", "roughly",
    "rows", "set_fleeing", "setting", "shakes_off", "ship_of", "sign_on", "station_options", "step",
    "steps_of", "take_station", "total", "unfilled",
]  # fmt: skip
