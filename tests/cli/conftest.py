import io
import sys
from types import SimpleNamespace

import pytest

from starfray.cli.main import main


@pytest.fixture
def starfray(monkeypatch, capsys):
    """Runs the command in this process, with `typed` as its lines of input."""

    def run(*arguments, typed=()):
        monkeypatch.setattr(sys, "argv", ["starfray", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stopped.value.code or 0, out=out, err=err)

    return run
