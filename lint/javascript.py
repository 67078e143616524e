"""Runs ESLint and tsc on the JavaScript that `unchecked.txt` doesn't list: `python -m lint.javascript`."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from lint.schemas import CONTRACTS, schema_of

ROOT = Path(__file__).parents[1]
UNCHECKED = Path(__file__).with_name("unchecked.txt")
TYPES = ROOT / "build/types"
COPY = ROOT / "build/javascript"


def passes(tool: str, *arguments: str, cwd: Path = ROOT) -> bool:
    return subprocess.run([ROOT / "node_modules/.bin" / tool, *arguments], cwd=cwd).returncode == 0


def scripts() -> list[str]:
    """Those that git tracks or would, with the declarations beside them."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(
        [*listing, "*.js", "*.mjs", "*.cjs", "*.d.ts"], cwd=ROOT, encoding="utf-8"
    )
    return sorted({name for name in names.split("\0") if (ROOT / name).is_file()})


def write_types() -> bool:
    TYPES.mkdir(parents=True)
    for name, contract in CONTRACTS.items():
        (TYPES / f"{name}.json").write_text(json.dumps(schema_of(contract)), encoding="utf-8")
    return passes("json2ts", "--input", "*.json", "--output", ".", cwd=TYPES)


def check_types(names: list[str], unchecked: set[str]) -> bool:
    """tsc checks whatever a checked file imports, so it is given a copy in which the others opt out."""
    for name in names:
        (COPY / name).parent.mkdir(parents=True, exist_ok=True)
        (COPY / name).write_bytes(
            (b"// @ts-nocheck\n" if name in unchecked else b"") + (ROOT / name).read_bytes()
        )
    project = {"extends": "../../tsconfig.json", "include": [], "files": sorted(set(names) - unchecked)}
    (COPY / "tsconfig.json").write_text(json.dumps(project), encoding="utf-8")
    return passes("tsc", cwd=COPY)


def main() -> None:
    names = scripts()
    unchecked = {
        line for line in UNCHECKED.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"
    }
    if gone := sorted(unchecked.difference(names)):
        sys.exit(f"{UNCHECKED.relative_to(ROOT)} lists files that don't exist: {', '.join(gone)}")
    for folder in (TYPES, COPY):
        shutil.rmtree(folder, ignore_errors=True)
    checked = [name for name in names if name not in unchecked and not name.endswith(".d.ts")]
    results = [
        passes("eslint", "--max-warnings", "0", *checked),
        write_types() and check_types(names, unchecked),
    ]
    if not all(results):
        sys.exit(1)
    print(f"ESLint and tsc passed {len(checked)} JavaScript files.")


if __name__ == "__main__":
    main()
