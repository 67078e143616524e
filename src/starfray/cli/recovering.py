"""`starfray recover`: mending a damaged database."""

from starfray.cli import options
from starfray.storage.folder import data_folder
from starfray.text import counted


def recover(data: options.DataOption = None) -> None:
    """Save every battle that can still be read. The damaged file is kept."""
    from starfray.hosting import recovery

    found = recovery.recover(data_folder())
    if found.kept is None:
        print(f"Nothing is damaged among {counted(found.whole, 'saved battle')}, and nothing was changed.")
        return
    print(f"Recovered whole: {counted(found.whole, 'battle')}.", *found.losses, sep="\n")
    print(f"Any other battle is beyond reading. The damaged file is kept as {found.kept}.")
    print("If a link no longer works, start Starfray again for the referee's, and give players theirs.")
