"""Starship combat for tabletop role-playing games, run by the rules."""

from starfray.analysis.report import Report
from starfray.api import Battle, load_scenario, simulate
from starfray.battle.question_views import QuestionView as Question
from starfray.engine.questions import Option
from starfray.engine.scenario import Scenario
from starfray.engine.state import Outcome
from starfray.errors import IllegalError, InputError, StaleError, StarfrayError
from starfray.hosting.views import View

__all__ = [
    "Battle",
    "IllegalError",
    "InputError",
    "Option",
    "Outcome",
    "Question",
    "Report",
    "Scenario",
    "StaleError",
    "StarfrayError",
    "View",
    "load_scenario",
    "simulate",
]
