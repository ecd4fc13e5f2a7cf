import pytest


@pytest.fixture
def table(host):
    return host(
        """game fate
        seat Ann skills=fight:4,athletics:3,notice:2,will:1
        seat Bob skills=lore:3,athletics:2,survival:3
        seat Orc npc skills=fight:2,athletics:1,will:3"""
    )
