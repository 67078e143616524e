"""The model-labelled replies of the benchmark. To be quick, just its last two sets."""

import pytest

from benchmarks.replies import SETS, verdicts


@pytest.fixture(scope="module")
def battles(tmp_path_factory):
    return {}, tmp_path_factory.mktemp("replies")


@pytest.mark.parametrize("path", SETS[-2:], ids=lambda path: path.stem)
def test_no_reply_is_silently_misread_and_most_proposals_are_right(battles, path):
    found = verdicts(path, *battles)
    assert len(found) >= 100
    assert [each.reply.text for each in found if each.misread] == []
    assert sum(len(each.wrong) for each in found) <= 0.25 * sum(each.unsettled for each in found)
