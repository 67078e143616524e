import pytest

# Tough enemies that stand still, so that with any dice the first round has a choice of shots.
STANDOFF = """
rules = "osr"

[[designs]]
name = "Gun Barge"
size = "small"
ac = 15
hp = 900
move = 0
reverse = 0
weapons = [{ name = "Popgun", damage = "1d4", attack = 0, arc = "turret" }]
stations = ["pilot", "gunner"]

[[ships]]
name = "Red Five"
design = "x-wing"
side = "Rebels"
player = true
at = [0, 0]
facing = "north"

[[ships]]
name = "Bandit"
design = "gun-barge"
side = "Raiders"
at = [0, 8]
facing = "north"

[[ships]]
name = "Outlaw"
design = "gun-barge"
side = "Raiders"
at = [0, 11]
facing = "north"
"""


@pytest.fixture
def standoff(server):
    return server.start(server.add_scenario("standoff", STANDOFF))
