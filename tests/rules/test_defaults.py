"""Where a button starts, whom an attack means, and numbers with a sign."""

import pytest

# A game, its seats, an attack at {}, the answers to one that does little, and what fells a foe.
FIGHTS = {
    "dread-fate": ("", "dedication=5", "check Ann death react {}", "2 2 2", "lose {} dedication=9"),
    "fate": ("", "", "attack Ann {}", "1 1 1 1; dice 6 6 6 6; skip", "concede {}"),
    "fate-and-doom": ("", "", "damage Ann {}", "1", "hurt {} dice=none bonus=10"),
    "five-dice-of-fate": ("life=5 armor=2", "life=9", "damage Ann {}", "1", "hurt {} 99"),
    "scrolls-of-fate": ("spirit=1,2,2,2", "", "attack Ann {}", "2 3; dice 5 5", "hurt {} 99"),
}


def start_of_the_button(host, who):
    """The target on the attack button's form."""
    view = host.referee.playing
    game, table = view.game, view.table
    shortcut = next(b for b in game.buttons if "target" in b.ask or "death" in b.args)
    args = game.button_args(table, shortcut, who, host.referee.last_used(shortcut.move, who))
    return next(f.value for f in game.move(shortcut.move).form(table, args) if f.foe)


@pytest.mark.parametrize("game", FIGHTS)
def test_the_target_is_ones_own_last_foe_while_it_stands_and_never_a_friend(host, game):
    player, foe, attack, dice, fell = FIGHTS[game]
    host(f"game {game}; seat Bob {player}; seat Ann {player}")
    host(f"seat Orc npc {foe}; seat Imp npc {foe}")
    if game == "dread-fate":
        host("start-fight")
    host(f"{attack.format('target=Imp')}; dice {dice}; rename Imp Elf")
    assert (start_of_the_button(host, "Ann"), start_of_the_button(host, "Bob")) == ("Elf", "Orc")
    host(fell.format("Elf"))
    assert start_of_the_button(host, "Ann") == "Orc"
    host(fell.format("Orc"))
    assert start_of_the_button(host, "Ann") is None


def test_hitting_a_friend_once_does_not_make_them_the_default(host):
    host("game five-dice-of-fate; seat Ann life=5 armor=2; seat Bob life=5 armor=2")
    host.refuses("damage Ann", "No foe is standing")
    host("seat Orc npc life=9; damage Ann target=Bob; dice 1; damage Ann")
    assert host.referee.playing.open.call.args["target"] == "Orc"


@pytest.mark.parametrize(
    ("lines", "place", "wanted"),
    [
        ("game fate; seat Ann skills=shoot:4,fight:1", 2, {"skill": "shoot"}),
        ("game fate-and-doom; seat Ann; learn Ann Axe damage=d8", 2, {"using": "Axe"}),
        ("game fate-and-doom; seat Ann; learn Ann Hide tn=9", 1, {"using": "Hide"}),
        ("game five-dice-of-fate; seat Ann life=5 armor=2 items=sword:1", 1, {"using": "Sword"}),
        ("game scrolls-of-fate; seat Ann npc; learn Ann Zap kind=spell", 1, {"using": "Zap"}),
    ],
)
def test_a_first_press_starts_from_the_sheet(host, lines, place, wanted):
    view = host(lines).referee.playing
    args = view.game.button_args(view.table, view.game.buttons[place], "Ann", {})
    assert wanted.items() <= args.items()


@pytest.mark.parametrize(
    ("lines", "path", "value"),
    [
        ("game dread-fate; pools fate=3; pools fate=+1 sanity=-1", "pools.fate", 4),
        ("game dread-fate; seat Ann; set Ann sanity=−1", "Ann.sanity", 2),
        ("game dread-fate; option attack_cost=+2", "options.attack_cost", 3),
        ("game fate-and-doom; seat Ann; set Ann hp=+2", "Ann.hp", 12),
        ("game fate-and-doom; seat Ann; set Ann hp=-2", "Ann.hp", -2),
        ("game fate-and-doom; seat Ann; set Ann hp-=2", "Ann.hp", 8),
        ("game fate; seat Ann skills=lore:1; set Ann skills=lore:+3", "Ann.skills.lore", 3),
        ("game fate; seat Ann; overcome Ann against=+2; dice 3 3 3 3; skip", "result.against", 2),
        (
            "game fate; seat Ann; seat Bob; aspect Fog by=Ann; set-aspect fog free=Bob:+1",
            "aspects.fog.free",
            {"Ann": 1, "Bob": 1},
        ),
        (
            "game scrolls-of-fate; seat Ann npc; equip Ann bow rank=2; equip Ann bow rank=+1",
            "Ann.rank",
            3,
        ),
    ],
)
def test_a_sign_changes_a_number_that_is_there_already(host, lines, path, value):
    assert host(lines)[path] == value


def test_a_change_stays_in_range_and_a_json_number_is_never_one(host):
    host("game dread-fate; seat Ann").refuses("set Ann fate=-4", "makes it -1")
    host.refuses("lose Ann fate+=1").referee.move("set", {"who": "Ann", "fate": 1})
    assert host["Ann.fate"] == 1


@pytest.mark.parametrize("unseen", ["\u200b", "\u200d", "\u00ad", "\u2060", "\u202a", "\ufe0f"])
def test_an_invisible_character_makes_no_new_name(host, unseen):
    host("game fate").referee.move("seat", {"who": f"An{unseen}n{unseen}"})
    assert list(host["characters"]) == ["Ann"]
    host.refuses(f"seat {unseen}Ann", "already").refuses(f'seat "{unseen}"', "needs a name")
    assert host(f"s{unseen}et Ann{unseen} points=1{unseen}")["Ann.points"] == 1


@pytest.mark.parametrize("name", ["👩\u200d🚀", "علی\u200cرضا"])
def test_joiners_that_shape_a_name_stay(host, name):
    assert list(host(f"game fate; seat {name}")["characters"]) == [name]


def test_a_button_keeps_to_its_own_last_values_and_else_to_the_sheet(host):
    def start(place, **last):
        view = host.referee.playing
        return view.game.button_args(view.table, view.game.buttons[place], "Ann", last)

    host("game fate-and-doom; seat Ann; learn Ann Axe damage=d8; learn Ann Might score=9")
    assert start(2, dice="2d4", luck=1) == {"who": "Ann", "dice": "2d4"}
    assert start(0, kind="skill", tn=3) == {"who": "Ann", "kind": "attribute", "using": "Might"}
    host("game fate; seat Ann skills=shoot:4; learn Ann Deadeye skill=shoot")
    assert start(2, using="Deadeye") == {"who": "Ann", "skill": "shoot"}
