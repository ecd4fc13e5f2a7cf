"""An NPC who waits backstage."""

import pytest

from fatebox.box.snapshot import of_the_table
from fatebox_rules import Refused
from fatebox_rules.codec import encode
from fatebox_rules.viewers import TABLE, Viewer

# Seating the player; the foe's words; starting a fight; the attack; and a change that play made.
GAMES = {
    "dread-fate": ("", "dedication=4", "start-fight", "check Ann death", "set Ghoul dedication=0"),
    "fate": (
        "", "skills=fight:2 concept=Hungry points=2", "start-conflict", "attack Ann",
        'set Ghoul stress=1; learn Ghoul "Torn ear" kind=consequence severity=moderate',
    ),
    "fate-and-doom": ("", "hp=9", "start-fight", "damage Ann dice=d6", "set Ghoul fate_dice=1"),
    "five-dice-of-fate": (
        "life=5 armor=1", "life=9 armor=1", "start-fight; dice 5 5; dice 2 1", "damage Ann",
        "set Ghoul life=3",
    ),
    "scrolls-of-fate": ("spirit=1,2,3,4", "hp=20", "start-fight", "attack Ann", "set Ghoul hp=4"),
    "any-dice": ("", "", "", "", ""),
}  # fmt: skip


def seated(host, game):
    player, foe, *_ = GAMES[game]
    return host(f"game {game}; seat Ann {player}; seat Ghoul npc hidden {foe}")


def seen_by_others(host):
    view = host.referee.view
    viewers = (TABLE, Viewer("seat", view.table.sheet("Ann").id))
    return str([encode(of_the_table(view, viewer)) for viewer in viewers]) + str(
        view.game.dump(view.table.as_known())
    )


@pytest.mark.parametrize("game", GAMES)
def test_nobody_else_hears_of_them_until_they_are_revealed(host, game):
    seated(host, game)("rename Ghoul Ghast; rename Ghast Ghoul")(GAMES[game][4])
    assert "Ghoul" in host["backstage"]
    host.restart()
    assert "Ghoul" not in seen_by_others(host) and "Hungry" not in seen_by_others(host)
    host.refuses("seat Ghoul npc", "already")("reveal Ghoul")
    assert "Ghoul" in seen_by_others(host) and "Ghoul" in host["characters"]


@pytest.mark.parametrize("game", [game for game in GAMES if GAMES[game][3]])
def test_they_take_no_turn_and_are_nobodys_target_until_then(host, game):
    _, foe, fight, attack, _ = GAMES[game]
    seated(host, game)(f"seat Rat npc {foe.replace('Hungry', 'Small')}; {fight}")
    table, ghoul = host.referee.view.table, host.referee.view.table.sheet("Ghoul")
    assert ghoul.id not in str(host.referee.view.game.dump(table.on_stage()))
    host.refuses(f"{attack} target=Ghoul", "backstage")("reveal Ghoul; hide Rat")
    table = host.referee.view.table
    assert [each.name for each in table.foes(table.sheet("Ann"))] == ["Ghoul"]
    assert host["up"] in ("Ann", "Ghoul")


@pytest.mark.parametrize("game", GAMES)
def test_they_come_back_as_they_left(host, game):
    seated(host, game)("reveal Ghoul")(GAMES[game][4])
    sheet = host["Ghoul"]
    assert host("hide Ghoul; reveal Ghoul")["Ghoul"] == sheet


def test_the_dice_that_make_one_are_the_hosts(host):
    host("game five-dice-of-fate; seat Ann life=5 armor=1; seat King kind=boss hidden")
    for line in ("dice 4", "dice 3"):
        assert "King" not in seen_by_others(host)
        host(line)
    assert host["backstage"]["King"]["life"] == 4


def test_a_guess_at_their_name_is_answered_as_any_other(host):
    seated(host, "dread-fate")
    refusals = []
    for name in ("Ghoul", "Ghoum"):
        with pytest.raises(Refused) as refusal:
            host.referee.move("check", {"who": "Ann", "death": True, "target": name})
        refusals.append(str(refusal.value).replace(name, ""))
    assert refusals[0] == refusals[1]


def test_a_player_cannot_go_there_but_a_saved_foe_and_mooks_can(host):
    host("game fate; seat Ann").refuses("seat Bob hidden", "npc").refuses("hide Ann", "NPC")
    host("bring Hound hidden; mooks Rat number=2 hidden; learn Hound Lame kind=aspect")
    assert list(host["backstage"]) == ["Hound", "Rat1", "Rat2"] and not host["aspects"]
    host("unseat Rat2; save Hound; reveal Hound; bring Hound")
    assert len(host["characters"]["Hound 2"]["things"]) == len(host["Hound.things"])
    assert "Lame" in [thing["name"] for thing in host["Hound.things"]]


def test_a_scenes_end_clears_their_stress_too(host):
    seated(host, "fate")(
        "reveal Ghoul; set Ghoul stress=1; learn Ghoul Limp kind=consequence severity=mild"
    )
    host("hide Ghoul; end-scene; reveal Ghoul")
    assert (host["Ghoul.stress"], host["Ghoul.consequences"]) == ([], [])


def test_a_mob_is_numbered_where_its_name_waits_backstage(host):
    host("game fate; mooks Rats number=3 mob hidden; mooks Rats number=3 mob")
    assert list(host.state["characters"]) == ["Rats1"]


def test_minions_take_only_the_room_that_those_backstage_leave(host):
    host("game five-dice-of-fate; seat Ann life=5 armor=1")
    host("minions life=2 hidden; dice 6;" * 8 + "minions life=2; dice 6")
    assert host["result.count"] == 3
