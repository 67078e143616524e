"""The referee's say on what a line of the thread means."""

from msgspec.structs import replace

from starfray.battle.seats import Seat
from starfray.by_post.forum_dice import has_dice, in_words, results_in
from starfray.by_post.game import PostalGame
from starfray.by_post.order_forms import DICE, order_lines
from starfray.by_post.proposals import Proposer
from starfray.by_post.replies import in_form_words
from starfray.engine.homebrew.rulings import SOMETHING_ELSE
from starfray.engine.questions import MAX_WORDS, one_line
from starfray.errors import IllegalError, InputError, StaleError
from starfray.orders.words import in_common, words_of
from starfray.storage.correspondence import Correspondence, Line, LineKind, Reading


class Settler:
    def __init__(self, game: PostalGame) -> None:
        self._game = game

    def accept(self, *numbers: int, text: str | None = None) -> None:
        """Take these lines as proposed. Here and below, `text` is the line as the referee was shown it."""
        with self._game.changing() as letters:
            for line in (self._line(letters, number, text) for number in numbers):
                if line.kind is not LineKind.UNSETTLED:
                    raise StaleError(f"Line {line.number} isn't unsettled, so it has no proposal.")
                self._settle(
                    letters, line, line.reading if in_form_words(line.reading) else Reading(line.writer)
                )

    def dismiss(self, *numbers: int, text: str | None = None) -> None:
        """Take these lines as story."""
        with self._game.changing() as letters:
            for line in (self._line(letters, number, text) for number in numbers):
                self._settle(letters, line, Reading(line.writer))

    def change(
        self, number: int, order: str | None, seat: Seat | None = None, *, text: str | None = None
    ) -> None:
        """Take a line as these words of a form, or with None as it would be proposed for that seat."""
        with self._game.changing() as letters:
            line = self._line(letters, number, text)
            reader = self._game.reader(self._whose(line, seat))
            if order is not None:
                reading = replace(reader.read(one_line(order), trusted=True), typed=line.reading.typed)
            else:
                dice = (
                    results_in(line.text, reader.purpose).rolls if has_dice(line.text) else line.reading.dice
                )
                orders = () if dice else Proposer(reader, {}, ()).propose(line.text, (), {})
                reading = reader.tried(line.text) or Reading(reader.seat, orders, dice)
                if reading.kind is LineKind.STORY:
                    raise IllegalError(
                        f"Line {number} fits none of that player's choices. Say what it orders."
                    )
            self._settle(letters, line, reading)

    def stunt(self, number: int, seat: Seat | None = None, *, text: str | None = None) -> None:
        """Take a line as an idea to rule on, in place of the action of whoever it names, or the first."""
        with self._game.changing() as letters:
            line = self._line(letters, number, text)
            reader = self._game.reader(self._whose(line, seat))
            topics = [each for each in reader.topics if SOMETHING_ELSE.label in each.options]
            if not topics:
                raise IllegalError("That player has no action to spend on it this round.")
            named = reader.people_in(line.text)
            topic = min(topics, key=lambda each: (each.station not in named, not each.usual))
            order = f"{SOMETHING_ELSE.label}: {one_line(line.text)}"[:MAX_WORDS]
            self._settle(letters, line, Reading(reader.seat, reader.give([topic], order)))

    def _whose(self, line: Line, seat: Seat | None) -> Seat:
        if not (seat or line.reading.seat or line.writer):
            raise InputError(f"Say which player line {line.number} is from.")
        return seat or self._game.host.seat(line.reading.seat or line.writer)

    def share(self, *numbers: int, shared: bool = True, text: str | None = None) -> None:
        """Put these lines of story in the next post, or leave them out again."""
        with self._game.changing() as letters:
            for line in (self._line(letters, number, text) for number in numbers):
                if line.kind is not LineKind.STORY:
                    raise IllegalError(f"Line {line.number} isn't story, so it can't go in the post.")
                thread = self._game.thread(letters)
                thread[thread.index(line)] = replace(line, shared=shared)

    def choices(self, number: int, seat: Seat | None = None) -> list[str]:
        """What a line could be changed to: its dice, and then every order, the likeliest first."""
        line = self._line(self._game.letters(), number, None)
        seat, said = self._whose(line, seat), words_of(f"{line.text} {in_form_words(line.reading)}")
        rolls = results_in(line.text, self._game.reader(seat).purpose).rolls if has_dice(line.text) else ()
        orders = sorted(order_lines(self._game.outlooks()[seat.id]), key=lambda each: -in_common(said, each))
        return [f"{DICE}: {in_words(rolls)}"] * bool(rolls) + orders

    def _line(self, letters: Correspondence, number: int, text: str | None) -> Line:
        line = next((each for each in self._game.thread(letters) if each.number == number), None)
        if line is None or text not in (None, line.text):
            raise StaleError(f"This round's thread has no such line {number}. Look again.")
        return line

    def _settle(self, letters: Correspondence, line: Line, reading: Reading) -> None:
        thread = self._game.thread(letters)
        thread[thread.index(line)] = replace(
            line, kind=reading.kind, reading=reading, why="", settled=True, shared=False
        )
