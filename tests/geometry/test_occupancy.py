from random import Random
from types import SimpleNamespace

from starfray.geometry.occupancy import BLOCK, Occupancy


def test_look_ups_agree_with_a_plain_search_however_things_have_moved():
    luck = Random(1)

    def anywhere():
        return luck.randint(-20, 20)

    things = [SimpleNamespace(id=id, side="ABC"[id % 3], x=anywhere(), y=anywhere()) for id in range(200)]
    occupancy = Occupancy(things)
    offsets = {(x, y) for x in range(-3, 4) for y in range(5)}
    for one in luck.choices(things, k=200):
        occupancy.remove(one)
        one.x, one.y = anywhere(), anywhere()
        occupancy.add(one)
        found = sorted(each.id for each in occupancy.around(one.x, one.y, offsets))
        assert found == [each.id for each in things if (each.x - one.x, each.y - one.y) in offsets]
        rivals = {e.id: max(abs(e.x - one.x), abs(e.y - one.y)) for e in things if e.side != one.side}
        rings = [[each.id for each in ring] for ring in occupancy.rivals_outward(one)]
        assert sorted(id for ring in rings for id in ring) == list(rivals)
        assert all(rivals[id] > BLOCK for ring in rings[1:] for id in ring)
