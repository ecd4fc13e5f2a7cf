import pytest


@pytest.fixture
def empty(host):
    return host("game five-dice-of-fate")


@pytest.fixture
def party(empty):
    return empty(
        "seat Ann life=6 armor=0; seat Bob life=5 armor=2; seat Cy life=4 armor=1 skill=heal;"
        "seat Orc npc life=30"
    )


@pytest.fixture
def fight(party):
    """Ann, Bob, Cy, then the baddies."""
    return party("start-fight; dice 6 5; dice 1 2; dice 1 3; dice 2 2")
