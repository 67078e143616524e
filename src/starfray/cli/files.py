"""The files that commands read and write."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from starfray.errors import InputError
from starfray.files.documents import MAX_FILE_BYTES, read_bytes

ForceOption = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def read_input(file: Path | None) -> tuple[bytes, str]:
    """A file's content and its name for messages. With `-` or no file, those of standard input."""
    if file is None or str(file) == "-":
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "standard input"
    return read_bytes(file), str(file)


def check_folders(*paths: Path | None) -> None:
    """For before long work, whose result would otherwise have nowhere to go."""
    for path in paths:
        if path and not path.parent.is_dir():
            raise InputError(f"{path}: can't be written: there is no folder {path.parent}.")


def write_file(path: Path, content: bytes, *, force: bool) -> None:
    try:
        with path.open("wb" if force else "xb") as file:
            file.write(content)
    except FileExistsError:
        raise InputError(f"{path} is there already. Name another file, or replace it with --force.") from None
    except OSError as error:
        raise InputError(f"{path}: can't be written: {error.strerror}.") from None
    print(f"Wrote {path}.", file=sys.stderr)
