import json

import cv2
import pytest
from typer.testing import CliRunner

import fatebox.cli.decks  # noqa: F401 (it adds the commands)
from fatebox.cli.common import app
from fatebox.errors import FateboxError
from fatebox.render.deck.printing import printable_pdf
from tests.vision.cards.table import face, tray


def run(*words, status=0):
    result = CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def lines(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.fixture
def scans(tmp_path):
    (folder := tmp_path / "scans").mkdir()
    for card in ("death", "the-sun"):
        cv2.imwrite(str(folder / f"{card}.png"), face(card))
    return folder


def test_a_taught_deck_reads_pictures_past_a_bad_file(scans, tmp_path):
    assert "Learnt 2 of 78" in run("teach", "deck", "Ours", scans, "--yes")
    cv2.imwrite(str(photo := tmp_path / "photo.jpg"), tray(("the-sun", 70), ("death", 200)))
    (empty := tmp_path / "empty.jpg").touch()
    words = "read", "cards", "--deck", "ours", "--json", "--annotate", tmp_path / "seen"
    bad, good = lines(run(*words, empty, photo, status=1))
    assert "empty" in bad["error"]
    assert (good["file"], good["sure"]) == (str(photo), True)
    assert [(c["card"], c["covered"], len(c["corners"])) for c in good["cards"]] == [
        ("the-sun", False, 4),
        ("death", False, 4),
    ]
    blue, green, _ = cv2.imread(str(tmp_path / "seen/photo-read.jpg"))[400, 140]
    assert green > 180 > blue
    assert run("read", "cards", photo) == f"{photo}: the-sun, death\n"


def test_nothing_is_stored_unconfirmed(scans):
    with pytest.raises(FateboxError, match="--yes"):
        run("teach", "deck", "Ours", scans)
    assert run("decks", "list", "--json") == ""


def test_a_deck_is_exported_forgotten_and_imported(scans, tmp_path):
    run("teach", "deck", "Ours", scans, "--yes")
    run("decks", "export", "Ours", tmp_path / "ours.deck")
    run("decks", "forget", "Ours", "--yes")
    assert not list((tmp_path / "default-data/decks").iterdir())
    run("decks", "import", "[b]Zoë", tmp_path / "ours.deck")
    assert run("decks", "list") == "[b]Zoë: 2 of 78 cards\n"


def test_the_printed_deck_is_four_cards_to_a_page_at_true_size():
    pdf = printable_pdf(["death"] * 5)
    assert pdf.rsplit(b"/Count ", 1)[1].startswith(b"3")
    assert b"/MediaBox [ 0 0 595.27" in pdf
