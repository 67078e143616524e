import pytest

from starfray.engine.registry import rule_set, rule_set_ids
from starfray.formats.saving import Shelf


@pytest.fixture(params=rule_set_ids())
def game(request):
    return rule_set(request.param)


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "data")
