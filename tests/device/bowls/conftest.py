import pytest

from tests.device.bowls.bench import Bench
from tests.device.bowls.table import Table


@pytest.fixture
def bench():
    made = []
    yield lambda *boards: made.append(Bench(*boards)) or made[-1]
    for each in made:
        each.close()


@pytest.fixture
def set_table(tmp_path):
    made = []
    yield lambda **options: made.append(Table(tmp_path, **options)) or made[-1]
    for each in made:
        each.switch_off()
        each.sim.close()


@pytest.fixture
def table(set_table):
    return set_table()
