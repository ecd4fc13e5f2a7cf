import pytest


@pytest.fixture
def table(host):
    """Ann, Dem and Imm have five Fate dice each, and Bob has three."""
    return host(
        """game fate-and-doom
        seat Ann; seat Bob attributes=15,15,15,15,15
        seat Dem soul=demonic; seat Imm soul=immortal"""
    )
