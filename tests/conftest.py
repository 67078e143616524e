import io
import sys
from types import SimpleNamespace

import pytest
from hypothesis import settings

from starfray.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's own data folder."""
    folder = tmp_path / "data"
    monkeypatch.setenv("STARFRAY_DATA", str(folder))
    return folder


@pytest.fixture
def starfray(monkeypatch, capsys):
    """Runs the command in this process, with `typed` as its lines of input."""

    def run(*arguments, typed=()):
        monkeypatch.setattr(sys, "argv", ["starfray", *map(str, arguments)])
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO("".join(f"{line}\n" for line in typed).encode()))
        )
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stopped.value.code or 0, out=out, err=err)

    return run
