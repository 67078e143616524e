import pytest

from starfray.hosting.campaigns.shelf import CampaignShelf


@pytest.fixture
def shelf(data_folder):
    return CampaignShelf(data_folder)
