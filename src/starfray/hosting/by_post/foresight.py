"""What each player will be asked this round, learned by playing it ahead.

Rehearsals start from what the side knows and use dice of their own, so a form gives nothing away.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from starfray.engine.battle import Battle
from starfray.engine.forms import Form, form_of
from starfray.engine.knowledge import known
from starfray.engine.questions import AnswerT, AnyQuestion, Option, Question
from starfray.engine.reference import RollKind
from starfray.engine.rounds import rounds_of
from starfray.engine.snapshots import copy_of
from starfray.engine.state import NOBODY, AnyState, Status, ship_of
from starfray.engine.table import Table
from starfray.hosting.by_post.courses import pursuits
from starfray.hosting.by_post.words import FILLERS, SHOOTING, Words, labels_of, words_of

_BY_THE_CAPTAIN = 4
_AT_RANDOM = 4
"""These find the questions that only an unusual choice leads to."""


class Topic(Struct):
    """One kind of question, as it is put to one person or ship: a line of a form."""

    key: str
    post: str
    who: str
    kind: str
    title: str
    phase: str
    names: set[Words]
    """What a player may call it."""
    attack: bool
    options: dict[str, Option] = {}
    """By label. One is available if it was in any rehearsal."""
    advice: list[tuple[str, ...]] = []
    """The labels that the captain chose, in each rehearsal in which there was a choice."""
    bounds: tuple[int, int] = (0, 0)
    asked: bool = False
    usual: bool = False
    """It came up while the captain made the choices."""


def key_of(form: Form) -> str:
    return f"{form.rule}/{form.kind}"


def advised(form: Form, question: AnyQuestion, seen: AnyState) -> Form:
    """With the regular captain's answer as its suggestion, which isn't always what a person is offered."""
    return replace(form, suggested=question.suggest(seen))


class _Rehearsal(Table[AnyState]):
    def __init__(self, state: AnyState, take: int, hear: Callable[[AnyQuestion], bool]) -> None:
        """`hear` says whether the question is a player's."""
        super().__init__(state, take, {})
        self._hear = hear
        self._whim = Random(take) if take >= _BY_THE_CAPTAIN else None

    def ask(self, question: Question[AnyState, AnswerT]) -> AnswerT:
        if self._hear(question) and self._whim and not question.forced(self.state):
            return question.any_answer(self.state, self._whim)
        return question.suggest(self.state)


def foresee(battle: Battle, side: str | None) -> dict[str, list[Topic]]:
    """The topics of each seat on a side, in the order of play."""
    found: dict[tuple[str, str, str], Topic] = {}
    if battle.step is None or battle.state.outcome:
        return {}
    for take in range(_BY_THE_CAPTAIN + _AT_RANDOM):
        _rehearse(battle, side, take, found)
    phases = [phase.name for phase in battle.rules.phases]
    topics: dict[str, list[Topic]] = {}
    for (seat, key, post), topic in found.items():
        # Words that a choice goes on to ask for are written on that choice's line.
        if topic.asked and not (topic.kind == "say" and (seat, key.replace("/say", "/pick"), post) in found):
            _widen(topic, battle.known_to(side))
            topics.setdefault(seat, []).append(topic)
    for its in topics.values():
        its.sort(key=lambda topic: phases.index(topic.phase) if topic.phase in phases else -1)
        _tell_apart(its)
    return topics


def _rehearse(battle: Battle, side: str | None, take: int, found: dict[tuple[str, str, str], Topic]) -> None:
    state = copy_of(battle.known_to(side))
    steps = (
        [battle.step, *battle.state.agenda] if battle.record.begun and battle.step else battle.state.agenda
    )
    state.agenda = [s for s in steps if s.ship == NOBODY or state.ships[s.ship].status is not Status.UNKNOWN]
    heard = set()

    def hear(question: AnyQuestion) -> bool:
        seat = battle.record.seating.holder(state, question.post)
        if seat is None or seat.referee or state.ships[question.ship].side != side:
            return False
        form = advised(form_of(question, state), question, state)
        place = (seat.id, key_of(form), form.post)
        topic = found.get(place) or found.setdefault(place, _topic(battle, form, state.phase))
        for option in [*form.options, *pursuits(state, form)]:
            for label in labels_of(option):
                if label not in topic.options or topic.options[label].unavailable:
                    topic.options[label] = Option(
                        option.id, label, "", option.unavailable, target=option.target, rare=option.rare
                    )
        forced = question.forced(state)
        # A shot that didn't bear in any rehearsal still may in the battle.
        topic.asked |= not forced or any(option.target != NOBODY for option in form.options)
        if take < _BY_THE_CAPTAIN and place not in heard and not forced:
            topic.advice.append(_advice(form))
        topic.usual |= take < _BY_THE_CAPTAIN
        heard.add(place)
        return True

    rounds_of(battle.rules).play_out(_Rehearsal(state, take, hear), last_round=state.round)


def _topic(battle: Battle, form: Form, phase: str) -> Topic:
    entry = battle.rules.reference[form.rule]
    title = "Move" if form.kind == "plot" else entry.title
    attack = entry.dice is RollKind.ATTACK
    names = [title, form.prompt, *(("shot", *SHOOTING) if attack else ())]
    return Topic(
        key_of(form),
        form.post,
        form.who,
        form.kind,
        title,
        phase,
        {words_of(name) for name in names},
        attack,
        bounds=(form.least, form.most),
    )


def _advice(form: Form) -> tuple[str, ...]:
    labels = {option.id: option.label for option in form.options}
    chosen = form.suggested if isinstance(form.suggested, list) else [form.suggested]
    if form.kind == "amount":
        return (str(form.suggested),)
    return tuple(labels[each] for each in chosen if isinstance(each, str) and each in labels)


def _widen(topic: Topic, seen: AnyState) -> None:
    """Questions list only the nearer ships. What can be done to one enemy might be done to any."""
    ships, done = seen.in_fight(), set[tuple[str, str]]()
    for label, option in list(topic.options.items()):
        named = max((ship for ship in ships if ship.name in label), key=lambda s: len(s.name), default=None)
        if (
            named is None
            or named.side == seen.ships[ship_of(topic.post)].side
            or (named.side, kind := label.replace(named.name, "")) in done
        ):
            continue
        done.add((named.side, kind))
        for wider in (label.replace(named.name, ship.name) for ship in ships if ship.side == named.side):
            topic.options.setdefault(wider, replace(option, label=wider, unavailable="not foreseen"))


def _tell_apart(topics: list[Topic]) -> None:
    """A topic also goes by a word of its title, or by a phase that it has alone. Twins add their kinds."""
    phases = Counter(phase for phase, _ in {(topic.phase, topic.key) for topic in topics})
    titles = Counter(title for title, _ in {(topic.title, topic.key) for topic in topics})
    for topic in topics:
        if titles[topic.title] > 1 and topic.kind != "plot":
            topic.names.discard(words_of(topic.title))
            topic.title += {"pick": " choice", "several": " list", "amount": " number"}.get(
                topic.kind, " note"
            )
            topic.names.add(words_of(topic.title))
        others = {word for each in topics if each.key != topic.key for name in each.names for word in name}
        topic.names |= {(word,) for word in words_of(topic.title) if word not in others | FILLERS}
        if phases[topic.phase] == 1 and topic.phase not in titles:
            topic.names.add(words_of(topic.phase))


def forced_questions(battle: Battle) -> Iterator[tuple[AnyQuestion, Form]]:
    """What the next step won't ask, since it has only one answer. Its options say why."""
    step = battle.step
    if step is None or battle.record.begun:
        return
    state = copy_of(battle.state)
    forced: list[tuple[AnyQuestion, Form]] = []
    open_ones: list[AnyQuestion] = []

    def hear(question: AnyQuestion) -> bool:
        # After a die or a real choice, the battle may go another way. Questions of one kind are put together.
        sure = not table.rolls and all(type(each) is type(question) for each in open_ones)
        if question.ship == NOBODY or not question.forced(state):
            open_ones.append(question)
        elif sure:
            seen = known(battle.rules, state, state.ships[question.ship].side)
            forced.append((question, form_of(question, seen)))

        return False

    table = _Rehearsal(state, 0, hear)
    rounds_of(battle.rules).run_step(table, step)
    yield from forced
