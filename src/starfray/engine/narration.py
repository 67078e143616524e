"""A Table that keeps the log."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from starfray.dice import parse
from starfray.engine.events import Cue, Event, RollRecord
from starfray.engine.knowledge import audience_of
from starfray.engine.modifiers import Modifier, Modifiers, total
from starfray.engine.reference import Common, RuleEntry
from starfray.engine.state import NOBODY, AnyShip, Person, Ship, StateT, ship_of
from starfray.engine.table import Actor, Captain, Roll, Table, resolve, throw_key_of
from starfray.engine.typed_dice import EnterDice


class Throw(Struct, frozen=True):
    """How the dice of one roll came up."""

    numbers: tuple[int, ...]
    """Each face, or only their sum."""
    typed: bool = False
    rerolls: int = 0
    late_modifier: int = 0


class NarratingTable(Table[StateT]):
    listening = True

    def __init__(
        self, state: StateT, seed: int, captains: Mapping[str, Captain], reference: Mapping[str, RuleEntry]
    ) -> None:
        super().__init__(state, seed, captains)
        self.events: list[Event] = []
        self._reference = reference

    def roll(
        self,
        dice: str,
        rule: str,
        by: Actor = None,
        modifiers: Modifiers = (),
        against: Modifiers = (),
        *,
        target: AnyShip | None = None,
        under: bool = False,
        naturals: bool = False,
        routine: bool = False,
        quiet: bool = False,
    ) -> Roll:
        parsed = parse(dice)
        post = by.post if by else ""
        key = self._key(rule, post)
        title = self._reference[rule].title
        crew = by.id if isinstance(by, Person) else NOBODY
        aimed_at = target.id if target else NOBODY
        request = EnterDice(ship_of(post), crew, title, str(rule), parsed.text, modifiers, against, aimed_at)
        throw = self._throw(key, request, routine=routine or quiet) if parsed.sides else Throw(())
        self.rolls += 1

        late: list[Modifier] = [("referee", throw.late_modifier, Common.REFEREE)]
        modifiers, against = (modifiers, [*against, *late]) if under else ([*modifiers, *late], against)
        natural = parsed.natural(throw.numbers)
        faces = throw.numbers if len(throw.numbers) == len(parsed.sides) else ()
        score = (parsed.total(faces) if faces else parsed.total_of_sum(natural)) + total(modifiers)
        roll = resolve(natural, score, total(against), under, naturals)
        if quiet:
            return roll
        record = RollRecord(
            key,
            parsed.text,
            faces,
            natural,
            score,
            post,
            _shown(modifiers),
            _shown(against),
            under,
            roll.succeeded if request.against else None,
            throw.typed,
            throw.rerolls,
        )
        facts = {"who": by, "what": title, "ship": self._ship_of(by), "target": target}
        roll.event = len(self.events)
        self.events.append(self._event(rule, "{what}: {who} rolls." if by else "{what}.", facts, record))
        return roll

    def tell(self, rule: str, line: str, roll: Roll | None = None, /, **facts: object) -> None:
        if roll is None or roll.event < 0:
            self.events.append(self._event(rule, line, facts, None))
            return
        rolled = self.events[roll.event]
        involved = {"ship": rolled.ship, "target": rolled.target}
        facts = {role: self.state.ships[ship] for role, ship in involved.items() if ship != NOBODY} | facts
        event = self._event(rule, line, facts, rolled.roll)
        if rolled.audience is not None:
            told = event.audience if event.audience is not None else rolled.audience
            event = replace(event, audience=tuple(side for side in told if side in rolled.audience))
        self.events[roll.event] = event

    def _throw(self, key: str, request: EnterDice, *, routine: bool) -> Throw:
        return Throw(self._faces(throw_key_of(key, request.dice), parse(request.dice)))

    def _ship_of(self, fact: object) -> AnyShip | None:
        if isinstance(fact, Person):
            ship: AnyShip = self.state.ships[ship_of(fact.post)]
            return ship
        return fact if isinstance(fact, Ship) else None

    def _event(self, rule: str, line: str, facts: Mapping[str, object], roll: RollRecord | None) -> Event:
        subject, target = self._ship_of(facts.get("ship")), self._ship_of(facts.get("target"))
        involved = [ship for ship in map(self._ship_of, facts.values()) if ship]
        state = self.state
        cue = facts.get("cue")
        return Event(
            state.round,
            str(rule),
            line,
            {name: _plain(fact) for name, fact in facts.items() if f"{{{name}}}" in line},
            subject.id if subject else NOBODY,
            target.id if target else NOBODY,
            cue if isinstance(cue, Cue) else None,
            roll,
            audience_of(state, subject, involved, facts),
        )


def _shown(modifiers: Modifiers) -> tuple[Modifier, ...]:
    return tuple((str(name), value, str(rule)) for name, value, rule in modifiers if value)


def _plain(fact: object) -> str | int:
    if isinstance(fact, Person | Ship):
        return fact.name
    return fact if type(fact) is int else str(fact)
