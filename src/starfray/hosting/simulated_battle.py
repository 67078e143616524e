"""One battle of a simulation, recorded, so that it can be watched and stepped through."""

from msgspec.structs import replace

from starfray.analysis.tally import battle_seed
from starfray.battle.seats import REFEREE, REGULAR, Seat
from starfray.engine.scenario import Scenario
from starfray.hosting.host import Host
from starfray.storage.battles import BattleStore


def replay(scenario: Scenario, seed: int, number: int, store: BattleStore, *, paced: bool = False) -> Host:
    """`seed` is the simulation's. The computer answers the referee's questions too, as it did there."""
    seats = [Seat(id=REFEREE, name="Referee", referee=True, captain=REGULAR)]
    titled = replace(scenario, title=f"{scenario.title}, replay {number}")
    return Host.start(titled, seats, store, seed=battle_seed(seed, number), paced=paced)
