"""Where a user's battles, ships and scenarios are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder(given: Path | None = None) -> Path:
    """The given folder, or `STARFRAY_DATA`, or this system's usual place. It isn't created here."""
    return Path(given or os.environ.get("STARFRAY_DATA") or user_data_path("starfray", False)).expanduser()
