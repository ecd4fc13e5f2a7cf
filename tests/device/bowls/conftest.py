import pytest

from tests.device.bowls.bench import Bench


@pytest.fixture
def bench():
    made = []
    yield lambda *boards: made.append(Bench(*boards)) or made[-1]
    for each in made:
        each.close()
