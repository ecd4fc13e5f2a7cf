import pytest

from fatebox.sim.simulation import Simulation
from tests.device.camera.table import Table


@pytest.fixture
def sit(tmp_path):
    """Opens a table; a second call is the same box, switched off and on."""
    tables = []

    def sit(*arguments, deck=False, **options):
        if tables:
            tables.pop().close()
        if deck:
            Simulation.teach_deck(tmp_path)
        tables.append(Table(tmp_path, *arguments, **options))
        return tables[0]

    yield sit
    for table in tables:
        table.close()


@pytest.fixture
def table(sit):
    return sit()
