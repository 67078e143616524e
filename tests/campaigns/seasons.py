"""Short ways through a campaign, for its tests."""

from starfray.battle.edits import Adjust
from starfray.battle.seats import REFEREE, Seat
from starfray.campaigns.changes import (
    add_campaign,
    new_campaign,
    save_campaign,
    upkeep_of,
    with_veteran,
)
from starfray.campaigns.roster import bring_home
from starfray.engine.registry import opening_of
from starfray.files.documents import Document
from starfray.files.scenarios import read_scenario
from starfray.hosting import commands as c
from starfray.hosting.host import Host

SEASON = "../Season <one>"
ENEMY = {"design": "tie-fighter", "side": "Empire"}
ENEMIES = {"osr": ENEMY, "kloane": ENEMY | {"design": "halberd-destroyer"}}


def ended(scenario, *changes):
    """A battle that the referee's edits have brought to its end before a shot was fired."""
    host = Host.start(scenario, [Seat(id=REFEREE, referee=True)], seed=1, paced=True)
    for ship, values in enumerate(changes):
        if values:
            host.submit(REFEREE, c.MakeEdit(Adjust(ship, values)))
    host.play_on()
    return host.battle


def won(scenario, *changes):
    """The same, ended by the surrender of every side but the first."""
    state = opening_of(scenario)
    changes = [*changes, *[{}] * (len(state.ships) - len(changes))]
    for ship in state.ships:
        if ship.side != state.sides[0] and ship.active:
            changes[ship.id] = {"status": "surrendered"}
    return ended(scenario, *changes)


def begin(files, battle, ships=(0,)):
    add_campaign(files, bring_home(new_campaign(SEASON, battle.rules), battle, ships))
    return files.campaign(SEASON)


def next_scenario(files, *ships, rules="osr", **keys):
    veterans = [
        {"veteran": {"campaign": SEASON.upper(), "ship": ship}, "side": "Us", **keys} for ship in ships
    ]
    data = {"rules": rules, "ships": [*veterans, ENEMIES[rules]]}
    return read_scenario(Document("next.toml", data), files)


def work(files, ship, job):
    campaign = files.campaign(SEASON)
    upkeep = upkeep_of(files, campaign, ship)
    job(upkeep)
    save_campaign(files, with_veteran(campaign, ship, upkeep.veteran(), "Work was done."))
