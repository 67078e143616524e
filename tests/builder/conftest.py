import pytest

from starfray.engine.registry import rule_set, rule_set_ids
from starfray.storage.user_files import UserFiles


@pytest.fixture(params=rule_set_ids())
def game(request):
    return rule_set(request.param)


@pytest.fixture
def files(tmp_path):
    return UserFiles(tmp_path / "data")
