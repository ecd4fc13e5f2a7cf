from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.host import Host

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """Other people's photographs and the reference scenarios, which are not in the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "photos").is_dir():
        pytest.skip("needs the photographs and scenarios in ../shared")
    return folder


@pytest.fixture(autouse=True)
def no_real_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FATEBOX_DATA", str(tmp_path / "default-data"))


@pytest.fixture
def host(tmp_path):
    """Typed play on a fresh data folder."""
    with Host(tmp_path / "data") as host:
        yield host


@pytest.fixture(autouse=True)
def no_game_slips(request, caplog):
    """The box goes on when a game raises, which must not hide such a slip from the tests."""
    yield
    slips = [r for r in caplog.get_records("call") if r.name.startswith("fatebox.games")]
    assert not slips or request.node.get_closest_marker("slips"), slips[0].exc_text
