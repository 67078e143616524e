import pytest
from msgspec import json

from starfray.errors import StorageError
from starfray.storage.correspondence import FORMAT, CorrespondenceStore, decode
from tests.by_post.forum import Forum


def test_a_battles_orders_travel_as_one_value(data_folder):
    forum = Forum(data_folder)
    forum.play("Orders from Ana\nAttack: Far Off\nDice: d20 3\nStanding: Attack: nearest")
    store = CorrespondenceStore(data_folder)
    kept = store.load(forum.host.id)
    assert kept.replies[1][forum.seat("Ana").id].dice
    assert decode(json.encode(kept), "a file") == kept
    assert store.load(forum.host.id + 1) is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format": %d, "replies": 3}' % (FORMAT + 1), "later Starfray"),
        (b'{"format": 1, "notes": 3}', "damaged"),
        (b"{", "damaged"),
    ],
)
def test_damaged_or_newer_orders_are_refused_with_the_cause(content, cause):
    with pytest.raises(StorageError, match=f"a file: .*{cause}"):
        decode(content, "a file")
