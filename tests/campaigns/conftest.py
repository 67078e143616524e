import pytest

from starfray.storage.user_files import UserFiles


@pytest.fixture
def files(data_folder):
    return UserFiles(data_folder)
