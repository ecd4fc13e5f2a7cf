import pytest

PYRAMID = "a:4,b:3,c:3,d:2,e:2,f:2,g:1,h:1,i:1,j:1"


def test_a_broken_pyramid_is_a_warning(host):
    host(f"game fate; seat Ann skills={PYRAMID}; seat Orc npc skills=a:8")
    assert host["warnings"] == []
    assert "Bob's skills are no pyramid" in host(f"seat Bob skills={PYRAMID},k:1").told


@pytest.mark.parametrize(("stunts", "refresh"), [(0, 3), (3, 3), (4, 2), (5, 1), (9, 1)])
def test_stunts_past_three_cost_refresh(host, stunts, refresh):
    host(f"game fate; seat Ann stunts={stunts}")
    assert (host["Ann.refresh"], host["Ann.points"]) == (refresh, refresh)
    assert any("more stunts" in text for text in host.told) == (stunts > 5)


def test_a_session_starts_with_refresh_or_what_was_left(table):
    table("set Ann points=1 owed=1; set Bob points=4 owed=1; end-session")
    table.refuses("overcome Ann", "session is over")
    table("start-session")
    assert [table[f"{name}.points"] for name in ("Ann", "Bob", "Orc")] == [3, 5, 0]


@pytest.mark.parametrize(
    "change", ["swap-skills Ann fight lore", "rename-aspect Ann", "change-stunt Ann"]
)
def test_a_minor_milestone_gives_one_change_only(table, change):
    table.refuses(change, "milestone")
    table(f"milestone minor; {change}")
    table.refuses("change-stunt Ann", "milestone").refuses("raise-skill Ann fight", "milestone")
    assert (table["Bob.changes"], table["Orc.changes"]) == (1, 0)


def test_a_significant_milestone_raises_a_skill_too(table):
    table("milestone significant Ann; swap-skills Ann fight lore; raise-skill Ann will")
    assert table["Ann.skills"] == {"lore": 4, "athletics": 3, "notice": 2, "will": 2}
    table.refuses("raise-skill Ann will").refuses("rename-concept Ann").refuses("change-stunt Bob")


def test_a_major_milestone_renames_the_concept_and_adds_refresh(host):
    host("game fate; seat Ann stunts=5 concept=Squire aspects=Rash").refuses("buy-stunt Ann", "1")
    host("milestone major").refuses("rename-aspect Ann aspect=squire name=Knight")
    host("rename-aspect Ann aspect=rash name=Wary; rename-concept Ann name=Knight")
    assert {id: a["kind"] for id, a in host["aspects"].items()} == {
        "knight": "concept",
        "wary": "lasting",
    }
    assert host("raise-skill Ann ride")["Ann.refresh"] == 2
    host("buy-stunt Ann")
    assert (host["Ann.refresh"], host["Ann.stunts"]) == (1, 6)
