import pytest


@pytest.fixture
def duo(host):
    """Ann holds the spirit dice of the text's examples."""
    return host(
        "game scrolls-of-fate; seat Ann rank=2 pd=3 md=1 initiative=5 spirit=1,2,6,2;"
        "seat Bob hp=30 guard=4 ward=1 initiative=2 spirit=2,3,4,5"
    )


@pytest.fixture
def fight(duo):
    """Ann, then Bob, then the orc."""
    return duo("seat Orc npc hp=40; start-fight")
