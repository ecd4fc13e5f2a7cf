"""Saved characters: between campaigns, and through their file."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from typer.testing import CliRunner

import fatebox.cli.characters  # noqa: F401 (it adds the commands)
from fatebox.cli.common import app
from fatebox.games.catalogue import find_game
from fatebox.roster.file import as_toml, from_toml
from fatebox.roster.roster import FILE, AlreadySaved, Roster, all_saved, store
from fatebox.store.archive import read_archive, write_archive
from fatebox_rules import Malformed

MANUAL = (Path(__file__).parents[3] / "docs/preparing.md").read_text(encoding="utf-8")
OGRE = re.search(r"(?s)```toml\n(.*?)```", MANUAL)[1]


def names(host):
    return list(host["characters"])


def test_a_fate_character_arrives_rested_with_aspects_stunts_and_points(host):
    host('game fate; seat Ann skills=fight:4 concept="Disgraced knight" stunts=4')
    host("learn Ann name=Riposte skill=fight; learn Ann name=Limp kind=consequence")
    host("learn Ann name=Traitor kind=aspect hidden; set Ann stress=1,2 points=0; save Ann")
    view = host("game fate; bring Ann").referee.view
    things = view.game.things(view.table, view.table.sheet("Ann"))
    assert [(t.name, t.hidden) for t in things] == [
        ("Riposte", False), ("Disgraced knight", False), ("Traitor", True),
    ]  # fmt: skip
    assert [host[f"Ann.{key}"] for key in ("stress", "consequences", "refresh", "points")] == [
        [], [], 2, 2,
    ]  # fmt: skip
    assert "Ann takes 2 fate points" in host.told
    assert "Traitor" not in json.dumps(host["aspects"])


@pytest.mark.parametrize(
    ("game", "start", "foe", "order"),
    [
        ("dread-fate", "start-fight", "Ghoul", lambda table: table.order),
        ("fate", "bring Thug; start-conflict", "Hound", lambda table: table.conflict.sides),
        ("scrolls-of-fate", "dice 1 2 3 4; start-fight", "Wisp", lambda table: table.waiting),
    ],
)
def test_foes_join_the_fight_numbered(host, game, start, foe, order):
    host(f"game {game}; seat Ann; {start}; bring {foe}; bring {foe} number=2")
    joined = [foe, f"{foe} 2", f"{foe} 3"]
    table = host.referee.view.table
    assert names(host)[-3:] == list(map(table.name_of, order(table)))[-3:] == joined
    assert names(host("undo"))[-1] == foe


def test_a_fallen_numbered_foe_is_saved_whole_under_its_own_name(host):
    host('game fate-and-doom; bring Ogre number=2; set "Ogre 2" max_hp=44 hp=-10 status=dead')
    assert "Saved Ogre, in place of the ready one" in host('save "Ogre 2"').reply["text"]
    host("game fate-and-doom; bring ogre name=Grum")
    assert (host["Grum.hp"], host["Grum.status"]) == (44, "alive")
    host("game fate").refuses("bring Ogre", "not a saved character of Fate")


def test_a_foe_written_with_only_a_name_can_be_fought(host):
    store(host.folder, from_toml(b'game="dread-fate"\n[[character]]\nname="Rat"\nnpc=true'))
    host("game dread-fate; seat Ann; bring Rat")
    assert (host["Rat.dedication"], host["Rat.fate"]) == (1, 0)


def test_a_player_comes_once_and_a_full_table_takes_nobody(host):
    host("game dread-fate; bring Nora").refuses("bring Nora", "already at this table")
    assert names(host("bring party")) == ["Nora", "Edith", "Silas", "Amos"]
    host.refuses("bring Ghoul number=57", "60").refuses("bring Ghoul many=2", "Expected")


def test_a_campaign_does_not_depend_on_what_is_saved(host):
    host("game scrolls-of-fate; seat Ann spirit=1,2,3,4; save Ann; game scrolls-of-fate; bring Ann")
    (host.folder / FILE.name).unlink()
    host.restart()
    assert host("dice 6 6 5 5")["Ann.spirit"] == [5, 5, 6, 6]


def test_named_gear_keeps_its_spelling_and_its_kind(host):
    host("game five-dice-of-fate; bring Hild; option evil; set Hild nature=evil")
    host('set Hild items="war axe:2,ring mail:1"; save Hild')
    game = find_game("five-dice-of-fate")
    (hild,) = from_toml(as_toml(game, Roster(host.folder, game).saved()).encode())
    things = {thing["name"]: thing for thing in hild.sheet["things"]}
    assert (things["War axe"]["kind"], things["War axe"]["values"]) == ("weapon", {"level": 2})
    assert (things["Ring mail"]["kind"], things["Nature"]["values"]["entry"]) == ("armor", "evil")


@pytest.mark.parametrize("version", ["", "version = 1"])
@pytest.mark.parametrize(
    ("game", "keys", "thing", "shown"),
    [
        ("fate", "stunts = 4", "skill = 'shoot'", {"stunts": 4}),
        ("fate", "", "kind = 'stunt'", {"stunts": 3}),
        ("fate-and-doom", "attributes = [9, 8, 7, 6, 5]", "score = 7", {"pool": 6}),
        ("five-dice-of-fate", "worn = 'light'\nspells = {frost = 1}", "level = 2", {"carried": 4}),
        ("five-dice-of-fate", "'Armor' = '1'", "level = 2", {"protection": 5}),
        ("scrolls-of-fate", "rank = 3", "cost = 'E'", {"rank": 3}),
        ("scrolls-of-fate", "", "kind = 'weapon'\nrank = 4", {"rank": 4}),
    ],
)
def test_a_file_takes_the_words_of_set_beside_things(host, version, game, keys, thing, shown):
    written = f"game = '{game}'\n{version}\n[[character]]\nname = 'Orc'\nnpc = true\n{keys}\n"
    written += f"[[character.things]]\nname = 'Old mail'\n{thing}"
    store(host.folder, from_toml(as_toml(find_game(game), from_toml(written.encode())).encode()))
    orc = host(f"game {game}; bring Orc")["Orc"]
    assert shown.items() <= orc.items()
    assert [thing["name"] for thing in orc["things"]].count("Old mail") == 1


@pytest.mark.parametrize(
    "written",
    [
        OGRE.encode(),
        re.sub('"(.*)"', r"“\1”", OGRE).encode("cp1252"),
        OGRE.replace("format = 1", 'format = "1"').replace(" = ", "\xa0= ").encode(),
        OGRE.replace("\n", "\r\n").encode("utf-16"),
        OGRE.replace("max_hp = 30", '"Max HP" = "30"').replace("+2", " + 2").encode("utf-8-sig"),
        OGRE.replace('kind = "weapon"\n', "").replace("fate-and-doom", "Fate & Doom").encode(),
    ],
)
def test_the_manuals_file_is_read_however_it_was_saved(host, written):
    store(host.folder, from_toml(written))
    host("game fate-and-doom; seat Ann; bring Ogre")
    host('damage Ogre using="Tree trunk" target=Ann; dice 1 2')
    assert (host["Ogre.max_hp"], host["Ann.hp"]) == (30, 5)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("hp = 30", "hp = 30000", '"Ogre": HP'),
        ("max_hp", "max_hpp", "Did you mean max_hp"),
        ("2d8+2", "2d", "expected the sides"),
        ("npc = true", 'npc = "maybe"', "npc is not of the right form"),
        ("npc = true", "npc = tru", "line 6"),
        ("npc = true", "attributes = [9]", "Attributes takes 5"),
        ('name = "Ogre"', "", "Character 1"),
        ('"weapon"', '"stunt"', "Kind"),
        ("format = 1", "format = 3", "newer Fatebox"),
        ("format = 1", "version = 99", "newer version"),
        ('"fate-and-doom"', '"chess"', "not a game"),
        ("[[character]]", '[[character]]\nname = "ogre"\n[[character]]', "twice"),
        ("[[character.things]]", "[[character.things]]\n" * 101, "100 things"),
        ("format = 1", "#" * 2**23, "8,388,608 bytes"),
        ("format = 1", "a." * 20_000 + "a = 1", "dotted parts"),
        ("format = 1", "x = {" + '"a" . ' * 20 + "a = 1}", "dotted parts"),
    ],
    ids=lambda value: value[:16],
)
def test_a_wrong_file_is_refused_with_its_cause(old, new, said):
    with pytest.raises(Malformed) as refusal:
        from_toml(OGRE.replace(old, new, 1).encode())
    assert said in str(refusal.value)


def test_the_commands_and_a_backup_carry_them_to_another_box(host, tmp_path):
    def fatebox(folder, *words, answer=None):
        words = ["characters", *map(str, words), "--data", str(folder)]
        return CliRunner().invoke(app, words, input=answer, catch_exceptions=False).stdout

    host("game any-dice; seat Zoë; learn Zoë name=Axe dice=d12+4; save Zoë")
    fatebox(host.folder, "export", "any-dice", "-o", file := tmp_path / "ours.toml")
    assert fatebox(other := tmp_path / "other", "import", file) == "Saved Zoë for any-dice.\n"
    assert fatebox(other, "list", "any-dice").startswith("Zoë (saved character): Axe\n")
    assert fatebox(other, "forget", "any-dice", "zoe", "--yes") == "Forgot Zoë.\n"
    assert "Zoë" not in fatebox(other, "list", "any-dice")
    write_archive(host.folder, backup := tmp_path / "backup.zip")
    (restored := tmp_path / "restored").mkdir()
    read_archive(backup, restored)
    assert fatebox(restored, "export", "any-dice") == file.read_text(encoding="utf-8")


def ogre(name, hp=30):
    return from_toml(OGRE.replace('"Ogre"', f'"{name}"').replace("30", str(hp)).encode())


def test_imports_at_once_are_all_saved_and_none_replaces_another_unasked(tmp_path):
    files = [ogre(f"Ogre {letter}") for letter in "abcdefgh"]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(partial(store, tmp_path, replace=False), files))
    assert len(all_saved(tmp_path)) == 8
    with pytest.raises(AlreadySaved, match="Ogre a"):
        store(tmp_path, ogre("Ogre a", 12), replace=False)


def test_the_replaced_and_the_forgotten_are_set_aside(tmp_path):
    for hp in (30, 30, 12):
        store(tmp_path, ogre("Grum", hp))
    Roster(tmp_path, find_game("fate-and-doom")).forget("grum")
    assert all_saved(tmp_path) == []
    aside = sorted((tmp_path / "set-aside").iterdir())
    assert list(map(all_saved, aside)) == [ogre("Grum", 30), ogre("Grum", 12)]


def test_an_export_of_over_a_megabyte_is_imported_again():
    long = "w.a.i.t. # " * 27 + "end"
    answers = (
        f'[[character.things]]\nname = "A{n}"\nkind = "answer"\ntext = "{long}"\n'
        for n in range(11)
    )
    (one,) = from_toml(
        f'game = "dread-fate"\n[[character]]\nname = "A"\n{"".join(answers)}'.encode()
    )
    many = [replace(one, sheet=one.sheet | {"name": f"A{number}"}) for number in range(300)]
    exported = as_toml(find_game("dread-fate"), many).encode()
    assert len(exported) > 2**20
    assert from_toml(exported) == many


def written(game, keys):
    return from_toml(f"game = '{game}'\n[[character]]\nname = 'Ann'\n{keys}".encode())


@pytest.mark.parametrize(
    ("game", "keys", "typed"),
    [
        ("fate", "stress = 2\nrefresh = 5", "boxes=2 refresh=5"),
        ("fate", "stunts = 5", "stunts=5"),
        ("fate", "stunts = 7", "stunts=7"),
        ("fate", "npc = 'yes'", "npc"),
        ("fate", "'High concept'='Good'\naspects=['A, b', 'C']", 'concept=Good aspects="A, b",C'),
        ("fate", "Fight = 'Great (+4)'\nkampf = 'fair'\nwill = 1", "skills=fight:4,kampf:2,will:1"),
        ("fate", "[character.skills]\nGood = 'Lore, Will'", "skills=lore:good,will:3"),
        ("fate", "stunts = ['A', 'B', 'C', 'D']", "stunts=4" + "; learn Ann {}" * 4),
        ("five-dice-of-fate", "life = 5\narmor = 2\nskill = 'Hurt'", "life=5 armor=2 skill=hurt"),
        ("five-dice-of-fate", "", "; dice 1; dice 5; dice 3"),
        ("five-dice-of-fate", "kind = 'minion'\nlife = 3", "kind=minion life=3"),
        ("five-dice-of-fate", "kind = 'boss'", "kind=boss; dice 5; dice 3"),
        ("dread-fate", "fate = 2", "fate=2"),
        ("dread-fate", "dedication = 3", "dedication=3"),
        ("fate-and-doom", "hp = 6\ndoom = 2", "hp=6 doom=2"),
        ("scrolls-of-fate", "hp = 9\nrank = 2", "hp=9 rank=2; dice 1 2 3 4"),
        ("scrolls-of-fate", "npc = true\nweapon = 'Axe'\nrank = 2", "npc; learn Ann Axe rank=2"),
    ],
)  # fmt: skip
def test_a_written_character_is_the_one_that_seat_makes(host, game, keys, typed):
    start = f"game {game}" + ("; seat Bob life=3 armor=2" if "boss" in keys else "")
    seated = host(f"{start}; seat Ann {typed.format(*'ABCD')}")["Ann"]
    exported = as_toml(find_game(game), written(game, keys))
    assert from_toml(exported.encode()) == written(game, keys)
    store(host.folder, written(game, keys))
    assert (
        host("; ".join([start, "bring Ann", *re.findall(r"dice [\d ]+", typed)]))["Ann"] == seated
    )


@pytest.mark.parametrize(
    ("game", "keys", "said"),
    [
        ("fate", "refrsh = 5", "Did you mean refresh"),
        ("fate", "fight = 'Great (+3)'", "fight takes"),
        ("fate", "fight = 4\nskills = {fight = 3}", "twice"),
        ("fate", "stress = 2\nboxes = 3", "just one"),
        ("dread-fate", "rolls = 2", "at the table"),
    ],
)
def test_a_written_character_is_never_guessed_at(game, keys, said):
    with pytest.raises(Malformed, match=said):
        written(game, keys)
