import json
import sys

import cv2
import pytest

from fatebox.cli import main
from fatebox.render import SKULLS, Die, Style
from tests.vision.dice.table import picture, thrown


@pytest.fixture
def fatebox(monkeypatch, capsys, tmp_path):
    """Runs the command in an empty folder; gives its status, its output and its complaints."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["fatebox", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        status = stop.value.code
        return (1, out, err + status) if isinstance(status, str) else (int(status or 0), out, err)

    return run


def save(path, faces, style=SKULLS, seed=0):
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), picture(*thrown("d6", faces, style, seed)))


@pytest.fixture
def lesson(tmp_path):
    for seed in range(3):
        save(tmp_path / "lesson" / "1" / f"{seed}.JPG", "1", seed=seed)
    return tmp_path / "lesson"


def test_a_bad_file_gets_its_line_and_the_others_are_still_read(fatebox, tmp_path):
    save(tmp_path / "a.png", "25", Style())
    (tmp_path / "b.jpg").write_text("not a picture")
    status, out, _ = fatebox("read dice --kind d6 --json b.jpg a.png gone.mp4")
    bad, good, gone = map(json.loads, out.splitlines())
    assert status == 1
    assert "not a JPEG" in bad["error"] and "no such video" in gone["error"]
    assert (good["file"], good["sure"], good["ms"] > 0) == ("a.png", True, True)
    assert sorted(die["face"] for die in good["dice"]) == ["2", "5"]
    assert set(good["dice"][0]) == {"kind", "face", "confidence", "box"}


def test_plain_output_says_why_and_annotate_draws_it(fatebox, tmp_path):
    save(tmp_path / "a.png", "4", Style())
    status, out, _ = fatebox("read dice --count 2 --annotate seen a.png")
    assert (status, out) == (0, "a.png: 4 (unsure: 1 die, not 2)\n")
    drawn, plain = cv2.imread("seen/a-read.jpg"), cv2.imread("a.png")
    assert (cv2.absdiff(drawn, plain)[40:] > 60).sum() > 300


def test_teach_list_export_forget_and_import(fatebox, tmp_path, lesson):
    save(tmp_path / "a.png", "1", seed=9)
    assert "? (unsure: untaught symbol)" in fatebox("read dice a.png")[1]
    assert fatebox("teach die Skulls lesson --kind d6 --yes")[0] == 0
    assert fatebox("dice list")[1] == "Skulls: d6; 1 ×3\n"
    assert fatebox("dice export skulls out.die")[0] == 0
    assert "--yes" in fatebox("dice forget skulls")[2]
    assert fatebox("dice forget skulls --yes")[0] == 0
    assert 'No die is called "skulls"' in fatebox("read dice --die skulls a.png")[2]
    assert fatebox("dice import Bones out.die")[0] == 0
    assert json.loads(fatebox("dice list --json")[1])["faces"] == {"1": 3}
    assert fatebox("read dice --die bones a.png")[1] == "a.png: 1\n"


def test_teaching_names_the_pictures_that_it_leaves_out(fatebox, lesson):
    save(lesson / "1" / "two.jpg", "11")
    (lesson / "1" / "empty.jpg").touch()
    (lesson / "1" / "._0.jpg").write_bytes(b"left by a Mac")
    status, out, err = fatebox("teach die skulls lesson --kind d6 --yes")
    assert status == 0 and "1 ×3" in out
    assert "two.jpg: it shows 2 dice" in err and "empty.jpg" in err and "._0" not in err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("read dice --kind d7 a.jpg", "Use one of d4"),
        ("teach die x nowhere --kind d6 --yes", "Cannot read nowhere"),
        ("teach die x . --kind d6 --yes", "a folder for each face"),
        ("dice import x junk", "not a taught die"),
        ("dice export x out.die", 'No die is called "x"'),
    ],
)
def test_mistakes_are_explained_and_store_nothing(fatebox, tmp_path, line, words):
    (tmp_path / "junk").write_text("junk")
    status, _, err = fatebox(line)
    assert status == 1 and words in err
    assert "No die is taught yet" in fatebox("dice list")[1]


def test_a_handful_or_any_dice_are_read_with_their_kinds(fatebox):
    cv2.imwrite("a.png", picture(Die("d20", "17"), Die("d6", "3", 40), Die("d6", "5", 80)))
    all_three = "a.png: d20=17 d6=3 d6=5\n"
    assert fatebox("read dice --kind D20+2d6 a.png")[1] == all_three
    assert fatebox("read dice --kind any a.png")[1] == all_three
    assert "1 d20, not 2" in fatebox("read dice --kind 2d20+d6+d6 a.png")[1]
    assert "Leave --count out" in fatebox("read dice --kind 2d6 --count 2 a.png")[2]
    assert "'d7'" in fatebox("read dice --kind d20+d7 a.png")[2]


def test_earlier_throws_show_which_die_is_a_spare(fatebox, tmp_path):
    (tmp_path / "earlier").mkdir()
    (tmp_path / "earlier" / "broken.jpg").touch()
    for place, name in enumerate(["earlier/1.jpg", "earlier/2.jpg", "earlier/3.jpg", "a.jpg"]):
        cv2.imwrite(name, picture(Die("d6", "2", 100, 60), Die("d6", "5", -25 * place)))
    assert "2 dice, not 1" in fatebox("read dice --count 1 a.jpg")[1]
    status, out, err = fatebox("read dice --count 1 --earlier earlier a.jpg")
    assert (status, out) == (0, "a.jpg: 5\n") and "broken.jpg" in err
    assert "Cannot read gone" in fatebox("read dice --earlier gone a.jpg")[2]


def test_teaching_leaves_out_plain_pips_unless_told_otherwise(fatebox, lesson):
    save(lesson / "1" / "six.jpg", "6")
    _, out, err = fatebox("teach die skulls lesson --kind d6 --yes")
    assert "1 ×3" in out and "six.jpg: it shows 6, not 1" in err
    assert "1 ×4" in fatebox("teach die skulls lesson --kind d6 --yes --anyway")[1]
