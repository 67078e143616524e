import pytest

from tests.by_post.forum import Forum


@pytest.fixture
def forum(data_folder):
    return Forum(data_folder)
