"""Whole sheets, corrections and offers, as a terminal shows them."""

import pytest

from fatebox.typed.terminal import Printer


@pytest.fixture
def printed(host, capsys):
    def play(script):
        *first, last = script.split(";")
        host(";".join(first))
        Printer().reply(host.session.send(last))
        return " ".join(capsys.readouterr().out.split())

    return play


def test_show_has_every_sheet_whole_and_the_board(host, printed):
    host("game fate; seat Ann skills=fight:4 concept=Knight; seat Orc npc concept=Traitor")
    out = printed("learn Ann Jab skill=fight; aspect Fog by=Ann; show")
    for part in ("Knight", "Traitor", "Jab: +2 Fight", "Great +4: Fight", "Fog: free: Ann 1"):
        assert part in out
    assert "Traitor" not in printed("show ann")
    reply = host("show Ann").reply
    assert (list(reply["sheets"]), reply["board"][0]["lines"][0]["label"]) == (["Ann"], "Fog")


def test_correct_replaces_the_last_answer_and_keeps_a_later_edit(host, printed):
    host("game dread-fate; seat Ann").refuses("correct 1 2 3", "no answer")
    host("check Ann death; dice 1 1 4; set Ann survival=5; correct 1 5 4")
    assert (host["Ann.fate"], host["Ann.survival"]) == (2, 5)
    assert host("check Ann turn=1; card fool; correct two of cups")["Ann.sanity"] == 3
    assert printed("cancel").startswith(host.referee.view.change.said)


def test_a_death_comes_before_the_result_and_the_net_change_after(printed):
    out = printed("game dread-fate; seat Ann fate=1; check Ann cthulhu; dice 6; choose dead")
    assert out.index("DEAD Ann") < out.index("SUCCESS") < out.index("In all: Ann −1 fate")


def test_an_offer_says_what_it_changes_and_a_cut_in_how_to_type_it(printed):
    assert 'or first: concede "Big Orc"' in printed(
        'game fate; seat Ann; seat "Big Orc" npc; attack Ann'
    )
    assert "makes it a tie" in printed("dice 1 1 3 3; dice 3 3 3 3")


def test_json_carries_the_warning_of_a_misspelt_skill(host):
    reply = host("game fate; seat Ann skills=fight:4; overcome Ann skill=figth").reply
    assert "Ann has no Figth. Did you mean Fight?" in reply["warnings"]


def test_help_for_learn_has_the_words_of_every_kind(host):
    text = host("game scrolls-of-fate; seat Ann npc; help learn").reply["text"]
    assert "Reaction: a flag" in text and "Damage rank: 1 to 20" in text
