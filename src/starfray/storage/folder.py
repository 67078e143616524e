"""Where a user's battles, ships and scenarios are kept. It holds links and seeds, so it is theirs alone."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def data_folder(given: Path | None = None) -> Path:
    """The given folder, or `STARFRAY_DATA`, or this system's usual place. It isn't created here."""
    folder = Path(given or os.environ.get("STARFRAY_DATA") or user_data_path("starfray", False)).expanduser()
    keep_private(folder)
    return folder


def keep_private(*paths: Path) -> None:
    """Take away other users' rights to those that exist, where the file system has such rights."""
    for path in paths:
        with suppress(OSError):
            mode = path.stat().st_mode
            # The sticky bit marks a folder that all users need, such as /tmp.
            if mode & _OTHERS and not mode & stat.S_ISVTX:
                path.chmod(stat.S_IMODE(mode) & ~_OTHERS)


def make_private_file(path: Path) -> None:
    """Create a file and its folder if they are missing, so that no other user can ever have opened it."""
    path.parent.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(stat.S_IRUSR | stat.S_IWUSR, exist_ok=False)
