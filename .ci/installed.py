"""Installs Starfray outside the checkout, from a built wheel and from a git URL, and tries each.

Run it with the development environment's Python. The git URL gives what is committed.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def run(*command: object, cwd: Path) -> str:
    return subprocess.run(
        list(map(str, command)), cwd=cwd, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def try_out(starfray: Path, folder: Path) -> None:
    games = json.loads(run(starfray, "rules", "--format", "json", cwd=folder))
    assert {game["id"] for game in games} == {
        path.parent.name for path in ROOT.glob("src/*/rulesets/*/game.py")
    }
    for game in games:
        battle = json.loads(run(starfray, "run", f"{game['id']}-duel", "--format", "json", cwd=folder))
        assert battle["events"][-1]["rule"] == "outcome"
    game = games[0]["id"]
    for kind in ("png", "cards"):
        run(starfray, "export", f"{game}-duel", "--format", kind, "--force", cwd=folder)
    assert next(folder.glob("*.png")).read_bytes().startswith(b"\x89PNG")
    for command in ("", "serve", "simulate", "post"):
        assert "Usage" in run(starfray, *command.split(), "--help", cwd=folder)
    run(starfray, "odds", "dogfight-duel", "Kestrel", "Gnat", cwd=folder)
    few = (f"{game}-duel", "--battles", 10, "--jobs", 1)
    run(starfray, "simulate", *few, cwd=folder)
    run(starfray, "sweep", *few, "--vary", "jump_checks=1,3", "--chart", "chart.svg", cwd=folder)
    assert "<svg" in (folder / "chart.svg").read_text(encoding="utf-8")
    for file in ("ships.xlsx", "ships.txt", "ships.toml"):
        run(starfray, "export-ships", file, "--rules", game, "--force", cwd=folder)
        run(starfray, "import", file, "--rules", game, "--save", "--replace", cwd=folder)

    command = [str(starfray), "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(found[0] for line in server.stdout or () if (found := re.search(r"http\S+", line)))
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            lobby = fetch(link, timeout=60).read().decode()
            assert all(game["title"] in lobby for game in games)
            for page in ("shipyard", "builder", "campaigns"):
                assert fetch(f"{link}/{page}", timeout=60).status == 200
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        os.environ["STARFRAY_DATA"] = str(folder / "data")
        run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
        (wheel,) = folder.glob("*.whl")
        venv.create(folder / "env", with_pip=True)
        pip = (folder / "env/bin/python", "-m", "pip", "--disable-pip-version-check", "--quiet")
        sources = {"the wheel": wheel, "a git URL": f"git+{ROOT.as_uri()}"}
        for name, source in sources.items():
            run(*pip, "install", "--constraint", ROOT / "constraints.txt", source, cwd=folder)
            (package,) = folder.glob("env/lib/*/site-packages/starfray")
            tracked = run("git", "ls-files", cwd=ROOT / "src/starfray").splitlines()
            assert [each for each in tracked if not (package / each).exists()] == []
            try_out(folder / "env/bin/starfray", folder)
            run(*pip, "uninstall", "--yes", "starfray", cwd=folder)
            print(f"Installed from {name}: it serves the table and runs a battle in each rule set.")


if __name__ == "__main__":
    main()
