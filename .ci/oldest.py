"""Checks what pyproject.toml promises: its oldest Python, and the lowest version of each dependency.

Run it with the development environment's Python.
"""

import os
import sys
import tempfile
import tomllib
from pathlib import Path

from installed import ROOT, run, try_out
from packaging.requirements import Requirement

UV = (sys.executable, "-m", "uv", "--quiet")


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    oldest = project["requires-python"].removeprefix(">=")
    oldest += ".0" * (2 - oldest.count("."))
    resolve = (*UV, "pip", "compile", "pyproject.toml", "--python-version", oldest)
    run(*resolve, "--all-extras", "--constraint", "constraints.txt", cwd=ROOT)
    print(f"The pins resolve for Python {oldest}.")

    extras = [name for name in project["optional-dependencies"] if name != "dev"]
    wanted = project["dependencies"] + [
        each for name in extras for each in project["optional-dependencies"][name]
    ]
    unbounded = [each for each in wanted if not any(s.operator == ">=" for s in Requirement(each).specifier)]
    assert not unbounded, f"These have no lowest version: {unbounded}"
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        os.environ["STARFRAY_DATA"] = str(folder / "data")
        chosen = [f"--extra={name}" for name in extras]
        (folder / "lowest.txt").write_text(run(*resolve, *chosen, "--resolution", "lowest-direct", cwd=ROOT))
        run(*UV, "venv", "--python", sys.executable, "env", cwd=folder)
        run(*UV, "pip", "install", "--python", "env", "--requirement", "lowest.txt", ROOT, cwd=folder)
        try_out(folder / "env/bin/starfray", folder)
        run(folder / "env/bin/python", "-c", ON_A_CLUSTER, cwd=folder)
    print("With the lowest version of each dependency, it serves, simulates, draws and imports.")


ON_A_CLUSTER = """
from distributed import LocalCluster
from starfray.analysis.simulation import simulate
from starfray.analysis.workers import workers
from starfray.api import load_scenario

options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "processes": False}
with LocalCluster(n_workers=1, **options) as cluster, workers(scheduler=cluster.scheduler_address) as remote:
    assert simulate(load_scenario("osr-duel"), 5, 1, remote).complete
"""

if __name__ == "__main__":
    main()
