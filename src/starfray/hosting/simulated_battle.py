"""Between a simulation and a hosted battle: recording one of its battles, or simulating a live one."""

from msgspec.structs import replace

from starfray.analysis.tally import battle_seed
from starfray.battle.seats import REFEREE, REGULAR, Seat
from starfray.engine.scenario import Scenario
from starfray.engine.snapshots import freeze
from starfray.errors import IllegalError
from starfray.hosting.host import Host
from starfray.storage.battles import BattleStore


def replay(scenario: Scenario, seed: int, number: int, store: BattleStore, *, paced: bool = False) -> Host:
    """`seed` is the simulation's. The computer answers the referee's questions too, as it did there."""
    seats = [Seat(id=REFEREE, name="Referee", referee=True, captain=REGULAR)]
    titled = replace(scenario, title=f"{scenario.title}, replay {number}")
    return Host.start(titled, seats, store, seed=battle_seed(seed, number), paced=paced)


def from_here(host: Host) -> Scenario:
    """A live battle as a scenario, to simulate the rest of it. The computer flies every ship."""
    state = host.battle.state_between_steps()
    if state.outcome:
        raise IllegalError("The battle is over.")
    record = host.battle.record
    return Scenario(
        name=record.title,
        title=record.title,
        description="",
        rules=record.rules,
        opening=freeze(state),
        captains=dict(record.seating.captains),
    )
