"""`starfray recover`: mending a damaged database."""

from starfray.storage.folder import data_folder


def recover() -> None:
    """Save every battle that can still be read. The damaged file is kept."""
    from starfray.hosting import recovery

    found = recovery.recover(data_folder())
    print(*found.lines, sep="\n")
    if found.kept:
        print("If a link no longer works, start Starfray again for the referee's, and give players theirs.")
