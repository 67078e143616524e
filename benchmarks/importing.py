"""How long it takes to import the most ships that a file may hold, and to get through the worst text."""

from contextlib import suppress
from itertools import cycle
from time import process_time

from msgspec.structs import replace

from starfray.engine.registry import rule_set
from starfray.engine.values import MAX_SHIPS
from starfray.errors import InputError
from starfray.files.bundled import bundled_designs
from starfray.files.importing.ships import import_ships
from starfray.files.importing.writing_back import FileKind, export_designs

RULES = rule_set("osr")
JUNK = ("a", " ", "(", "1", "a-", "AC 1, ", "Weapon: 1d6,", '": "', "\t", "a\n", "Hull: 1,\n")


def main() -> None:
    patterns = cycle(bundled_designs(RULES).values())
    designs = [replace(next(patterns), name=f"Ship {number}") for number in range(MAX_SHIPS)]
    for kind in FileKind:
        content = export_designs(RULES, designs, kind)
        started = process_time()
        result = import_ships(content, f"fleet.{kind}", RULES)
        seconds = process_time() - started
        assert result.designs == designs
        print(f"{kind}: {len(designs):,} ships, {len(content) / 1e6:.2f} MB, {seconds:.2f} s")
    slowest = max((_seconds("x" + piece * (4_900_000 // len(piece)) + "x"), piece) for piece in JUNK)
    print(f"4.9 MB of junk: at worst {slowest[0]:.2f} s, for {slowest[1]!r} repeated")


def _seconds(text: str) -> float:
    started = process_time()
    with suppress(InputError):
        import_ships(text, "junk", RULES)
    return process_time() - started


if __name__ == "__main__":
    main()
