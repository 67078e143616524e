import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's own data folder."""
    folder = tmp_path / "data"
    monkeypatch.setenv("STARFRAY_DATA", str(folder))
    return folder
