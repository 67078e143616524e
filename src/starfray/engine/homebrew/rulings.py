"""A ruling: the referee says how something that isn't in the book goes, and the player rolls."""

from random import Random

from msgspec import MsgspecError, json

from starfray.engine.choices import Choice
from starfray.engine.homebrew.actions import break_cover, resolve_action
from starfray.engine.homebrew.checks import attempt_of, chance_of
from starfray.engine.homebrew.models import Difficulty
from starfray.engine.homebrew.presets import proposal
from starfray.engine.homebrew.ruling import Ruling, cause_of, checked_ruling
from starfray.engine.homebrew.secrecy import names_known, without_names
from starfray.engine.homebrew.summaries import results_text, what_it_does
from starfray.engine.homebrew.words import WordError
from starfray.engine.questions import MAX_WORDS, Option, Pick, one_line
from starfray.engine.reference import Common
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.state import NOBODY, AnyShip, AnyState, Person
from starfray.engine.steps import step
from starfray.engine.table import AnyTable
from starfray.errors import IllegalError
from starfray.text import capitalised, fold

IMPROVISE, RULING = "improvise", "ruling"
SOMETHING_ELSE = Option(IMPROVISE, "Something else", "say what you try, and the referee rules on it")
ALLOW, REFUSE = "allow", "refuse"
_ROLL, _THINK_AGAIN = "roll", "think-again"


class Improvise(Choice, frozen=True):
    spelling = IMPROVISE + "[:{idea}]"
    idea: str | None = None
    """None if it was only said aloud."""


def improvised(answer: object) -> Improvise | None:
    """`improvise`, or `improvise:` and the idea, as a choice. None for any other answer."""
    if isinstance(answer, Improvise):
        return answer
    if not isinstance(answer, str):
        return None
    head, _, idea = answer.partition(":")
    if fold(head) != IMPROVISE:
        return None
    if len(idea) > MAX_WORDS:
        raise IllegalError(f"Say it in at most {MAX_WORDS} characters.")
    return Improvise(one_line(idea) or None)


def improvise(table: AnyTable, ship: AnyShip, person: Person | None, idea: str | None) -> bool:
    """Put an idea to the referee, and carry out the ruling. Returns whether it has taken their action."""
    who = person or ship
    line = "{who} has an idea: {idea}" if idea else "{who} tries something else."
    table.tell(Common.RULING, line, who=who, ship=ship, idea=idea)
    answer = table.ask(Adjudicate(NOBODY, NOBODY, table.rules, who.post, idea or ""))
    if answer == REFUSE:
        table.tell(Common.RULING, "The referee says no, and {who} chooses again.", who=who, ship=ship)
        return False
    ruling = Ruling.from_text(answer)
    return _carry_out(table, ruling, voluntary=True) and not ruling.free


@step("ruling")
def Ruled(table: AnyTable, ship: AnyShip, ruling: str) -> None:
    """One that the referee makes unasked."""
    _carry_out(table, Ruling.from_text(ruling), voluntary=False)


def _carry_out(table: AnyTable, ruling: Ruling, *, voluntary: bool) -> bool:
    state, action = table.state, ruling.action(table.state)
    cause = cause_of(state, ruling)
    who = cause.person or cause.ship
    facts = {"who": who, "ship": cause.ship, "target": cause.target, "name": ruling.name}
    terms = what_it_does(table.rules, without_names(action, names_known(state, None))) or "it works"
    if voluntary or action.check:
        line = "The referee rules on “{name}”, for {who}" + (" against {target}" if cause.target else "")
        table.tell(Common.RULING, line + ": {terms}.", terms=terms, **facts)
    crew = cause.person.id if cause.person else NOBODY
    if action.check and table.ask(Dare(cause.ship.id, crew, table.rules, ruling, voluntary)) != _ROLL:
        table.tell(Common.RULING, "{who} thinks better of it.", who=who, ship=cause.ship)
        return False
    if voluntary:
        break_cover(action, cause)
    resolve_action(table, action, cause)
    return True


class Adjudicate(Pick[AnyState], frozen=True):
    """Put to the referee. An option stands for the proposal; any other ruling is given as `Ruling.text`."""

    rules: AnyRuleSet
    by: str
    """The post of whoever has the idea."""
    idea: str

    kind = RULING
    rule = Common.RULING

    def proposal(self, state: AnyState) -> Ruling:
        return proposal(self.rules, state, self.by, self.idea)

    def prompt(self, state: AnyState) -> str:
        cause = cause_of(state, Ruling(who=self.by))
        who = (cause.person or cause.ship).name
        return f"{who} has an idea: {self.idea}" if self.idea else f"{who} tries something else"

    def options(self, state: AnyState) -> list[Option]:
        proposed, options = self.proposal(state), []
        for difficulty in Difficulty:
            ruling = proposed.at(difficulty)
            chance = chance_of(self.rules, state, ruling.check, cause_of(state, ruling))
            terms = what_it_does(self.rules, ruling.action(state))
            options.append(
                Option(difficulty.value, capitalised(difficulty.replace("-", " ")), terms, chance=chance)
            )
        return [
            *options,
            Option(ALLOW, "Allow it with no roll", results_text(self.rules, proposed.success)),
            Option(REFUSE, "Refuse", "they choose again"),
        ]

    def suggest(self, state: AnyState) -> str:
        """The computer makes no rulings."""
        return REFUSE

    def preselect(self, state: AnyState) -> str:
        return Difficulty.AVERAGE.value

    def any_answer(self, state: AnyState, luck: Random) -> str:
        return self.check(state, luck.choice(self.options(state)).id)

    def check(self, state: AnyState, answer: object) -> str:
        """The ruling in full, so that a stored one doesn't depend on what would be proposed later."""
        if isinstance(answer, str) and answer.startswith("{"):
            try:
                return checked_ruling(self.rules, state, json.decode(answer, type=Ruling)).text
            except (MsgspecError, WordError) as error:
                raise IllegalError(f"That ruling can't be made: {error}") from None
        chosen = super().check(state, answer)
        if chosen == REFUSE:
            return REFUSE
        ruling = self.proposal(state).at(None if chosen == ALLOW else Difficulty(chosen))
        return checked_ruling(self.rules, state, ruling).text

    def describe(self, state: AnyState, answer: str) -> str:
        return "the refusal" if answer == REFUSE else f"the ruling on {Ruling.from_text(answer).name}"


class Dare(Pick[AnyState], frozen=True):
    """Whoever rolls sees the stakes first, and makes the roll themselves."""

    rules: AnyRuleSet
    ruling: Ruling
    voluntary: bool

    rule = Common.RULING

    def prompt(self, state: AnyState) -> str:
        return f"The referee calls for a roll: {self.ruling.name}"

    def options(self, state: AnyState) -> list[Option]:
        rules, check = self.rules, self.ruling.check
        ruling = without_names(self.ruling, names_known(state, state.ships[self.ship].side))
        assert check
        cause = cause_of(state, ruling)
        attempt = attempt_of(rules, state, check, cause)
        dice = attempt.dice + ", and low is good" * attempt.under
        stakes = {"success": ruling.success, "failure": ruling.failure, "either way": ruling.results}
        roll = Option(
            _ROLL,
            f"Roll {rules.vocabulary.skills[check.skill]} ({dice})",
            " ".join(f"{capitalised(on)}: {results_text(rules, its)}." for on, its in stakes.items() if its),
            chance=chance_of(rules, state, check, cause),
            modifiers=attempt.modifiers,
            against=attempt.against,
            target=cause.target.id if check.opposed and cause.target else NOBODY,
        )
        return [roll, *([Option(_THINK_AGAIN, "Think again", "you keep your action")] * self.voluntary)]

    def suggest(self, state: AnyState) -> str:
        return _ROLL

    def evaluate(self, rules: AnyRuleSet, state: AnyState) -> object:
        return _ROLL

    def forced(self, state: AnyState) -> bool:
        return False

    def odds(self, rules: AnyRuleSet, state: AnyState, option: Option) -> None:
        return None
