"""The errors that a user can cause. Each message names the place and the cause."""


class StarfrayError(Exception):
    """Something that the user can put right. Front ends show the message and no traceback."""


class InputError(StarfrayError):
    """A file, option or typed value that can't be read or is impossible."""


class TooManyDiceError(InputError):
    """Exact odds that would take too long to work out. At the table, the option is shown without them."""


class IllegalError(StarfrayError):
    """An answer or command that the rules don't allow now."""


class StaleError(IllegalError):
    """An answer to a question that is no longer open as it was shown."""


class ForbiddenError(IllegalError):
    """A command that this seat has no right to give."""


class StorageError(StarfrayError):
    """The data folder can't be read or written. What was stored before is intact."""


class DamagedError(StorageError):
    """The database of battles, or one battle in it, is not as it was saved."""

    def __init__(self, what: str) -> None:
        self.what = what
        super().__init__(
            f"{what} Run `starfray recover` in a terminal, with the same --data if you use one."
            " It saves every battle that can still be read, and keeps the damaged file."
        )
