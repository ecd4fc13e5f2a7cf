"""Play is never lost in silence, and damage costs as little as it can."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from fatebox.cli import backup, log  # noqa: F401  (they add their commands)
from fatebox.cli.common import app
from fatebox.referee.referee import Referee
from fatebox.store import backups, damage
from fatebox.store.archive import read_archive, write_archive
from fatebox.store.database import Behind, log_bytes
from fatebox.store.progress import add_losses, losses
from fatebox.store.repair import mend
from fatebox.upkeep.recovery import AS_IT_IS, NOTED, RESTORE
from fatebox_rules.viewers import HOST
from tests.device.panel.conftest import KNOB_ONLY, PanelRig
from tests.host import Host, read_story
from tests.test_formats import SAMPLES

DATABASE = "campaigns.sqlite"


def notes(host, *numbers):
    return host(";".join(f"note Line{number}" for number in numbers))


def told(folder, campaign=""):
    moves = read_story(folder, campaign, None, HOST).moves
    return [move.args.get("text", move.move) for move in moves][1:]


def spoil(path, text, becomes):
    """One changed byte, where the text last stands in the file."""
    before, found, after = path.read_bytes().rpartition(text)
    assert found
    path.write_bytes(before + becomes + after)


def command(*words):
    done = CliRunner().invoke(app, [*map(str, words)], catch_exceptions=False)
    return done.stdout + done.stderr


def choose(rig, option):
    rig.box.post(lambda: rig.box.choose_in_guide(option))
    rig.wait(2)


@pytest.fixture
def played(tmp_path):
    """Six changes, of which a backup has four; `early.sqlite` is the file at change two."""
    with Host(folder := tmp_path / "data") as host:
        notes(host("game dread-fate"), 1)
        backups.snapshot(folder, tmp_path / "early.sqlite")
        notes(host, 2, 3)
        backups.make_backup(folder)
        notes(host, 4, 5)
    return folder


@pytest.mark.parametrize(("option", "kept"), [(RESTORE, 3), (AS_IT_IS, 1)])
def test_a_file_that_is_behind_says_how_far_and_the_better_copy_is_offered(played, option, kept):
    shutil.copy(played.with_name("early.sqlite"), played / DATABASE)
    with pytest.raises(Behind, match=r"only 2 of the 6 changes .* a backup has 4"):
        Referee(played)
    assert "only 2 of the 6" in command("log", "--data", played)
    with PanelRig(played, KNOB_ONLY) as rig:
        rig.box.post(rig.box.close_guide)
        rig.wait(9)
        assert "only 2 of the 6" in rig.box.state.faults["store"]
        assert [path.stem for path in damage.backups(played)] == ["000001"]
        rig.box.post(lambda: rig.box.start_tool("recovery"))
        choose(rig, option)
        assert len(told(played)) == kept
        assert ("the last 2 changes of 6" in str(rig.box.state.faults)) == (option == RESTORE)
        assert "store" not in rig.box.state.faults


def test_a_cut_log_is_said_until_the_host_has_noted_it(host, tmp_path):
    notes(host("game dread-fate"), *range(12))
    killed = shutil.copytree(host.folder, tmp_path / "killed")
    (killed / f"{DATABASE}-wal").write_bytes(b"")
    for _ in range(2):
        with PanelRig(killed, KNOB_ONLY) as rig:
            rig.wait(2)
            assert "the last 5 changes of 13" in rig.box.state.faults["losses"]
    with PanelRig(killed, KNOB_ONLY) as rig:
        rig.box.post(lambda: rig.box.start_tool("losses"))
        choose(rig, NOTED)
        assert rig.box.state.faults == {}


def test_a_running_box_leaves_nothing_in_the_log_alone(tmp_path):
    with PanelRig(tmp_path, KNOB_ONLY) as rig:
        rig.type("game dread-fate; seat Ann")
        assert log_bytes(tmp_path / DATABASE) == 0


def test_a_changed_byte_in_a_backup_is_never_brought_back(played):
    backups.make_backup(played)
    spoil(damage.backups(played)[0], b"Line2", b"Line7")
    (played / DATABASE).write_bytes(b"garbage" * 999)
    said = command("restore", "--data", played)
    assert "000002.sqlite is damaged" in said
    assert told(played) == [f"Line{number}" for number in range(1, 6)]


def test_a_damaged_move_is_mended_from_a_backup(played):
    spoil(played / DATABASE, b"Line2", b"Line7")
    assert told(played)[1] == "lost"
    assert "damaged" in command("log", "--data", played)
    mend(played)
    assert told(played)[1] == "Line2"
    assert "mended" in losses(played)[0]


@pytest.mark.parametrize(
    ("text", "story"),
    [(b"Line4", ["Line3", "lost", "Line5", "Line6"]), (b"Line5", ["Line3", "Line4", "Line6"])],
)
def test_a_move_that_no_backup_has_costs_only_itself(played, text, story):
    spoil(played / DATABASE, text, b"Line\xff")
    with Host(played) as host:
        notes(host, 6)
        backups.make_backup(played)
    assert told(played)[2:] == story
    assert losses(played)[0].startswith("Lost to damage: 1 move.")
    assert "1 move lost" in backups.describe(damage.newest_good(played))


def test_a_salvaged_file_has_the_same_gaps_and_keeps_earlier_losses(played):
    add_losses(played, ["Said before."])
    with Host(played) as host:
        notes(host, 6, 7)
    with closing(sqlite3.connect(played / DATABASE)) as db, db:
        db.execute("UPDATE moves SET after = 'x' WHERE id IN (5, 6)")
        db.execute("DELETE FROM entries WHERE seq = 6")
    assert "2 moves lost" in command("restore", "--data", played)
    assert told(played)[2:] == ["Line3", "lost", "lost", "Line6", "Line7"]
    assert [text.partition(".")[0] for text in losses(played)] == [
        "Said before",
        "Lost to damage: 2 moves",
        "Lost to damage: 1 step of play",
    ]


def test_damage_from_before_checksums_is_not_sealed_in(tmp_path):
    folder = shutil.copytree(SAMPLES[0], tmp_path / "data")
    story = told(folder, "1")
    (folder / "backups").mkdir()
    shutil.copy(folder / DATABASE, folder / "backups/000001.sqlite")
    with closing(sqlite3.connect(folder / DATABASE)) as db, db:
        db.execute("UPDATE moves SET record = 'x' WHERE id = 2")
    mend(folder)
    assert told(folder, "1") == story


def test_a_campaign_with_no_sound_move_costs_only_itself(played):
    with Host(played) as host:
        host("game fate")
    with closing(sqlite3.connect(played / DATABASE)) as db, db:
        db.execute("UPDATE moves SET after = 'x' WHERE id = (SELECT max(id) FROM moves)")
    with Host(played) as host:
        assert host["campaign.game"] == "dread-fate"
        host.refuses("resume 2", "damaged")


def test_a_file_from_before_checksums_is_protected_from_its_first_start(tmp_path):
    folder = shutil.copytree(SAMPLES[0], tmp_path / "data")
    story = read_story(folder, "1", None, HOST)
    with PanelRig(folder, KNOB_ONLY) as rig:
        rig.wait(1)
        assert rig.box.state.faults == {}
    with closing(sqlite3.connect(folder / DATABASE)) as db, db:
        db.execute("UPDATE moves SET session = 7 WHERE id = ?", (story.moves[1].id,))
    assert not damage.is_good(folder / DATABASE)
    mend(folder)
    assert read_story(folder, "1", None, HOST) == story


def test_a_newer_file_is_listed_and_untouched(played):
    with closing(sqlite3.connect(played / DATABASE)) as db:
        db.execute("PRAGMA user_version = 99")
    before = (played / DATABASE).read_bytes()
    with PanelRig(played, KNOB_ONLY) as rig:
        rig.wait(9)
        rig.press("knob", "knob")
        assert "newer Fatebox" in rig.box.state.faults["store"]
    assert (played / DATABASE).read_bytes() == before


def test_a_damaged_database_keeps_nothing_else_out_of_a_backup(played, tmp_path):
    (played / "settings.toml").write_text("[oled]\n")
    (played / DATABASE).write_bytes(b"garbage" * 999)
    assert "the last 2 changes of 6" in command("backup", tmp_path / "all.zip", "--data", played)
    said = command("restore", tmp_path / "all.zip", "--data", card := tmp_path / "card")
    assert "was damaged" in said
    assert ((card / "settings.toml").read_text(), len(told(card))) == ("[oled]\n", 3)


def test_a_backup_is_made_with_the_clock_at_1970(played, tmp_path, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 5.0)
    assert write_archive(played, tmp_path / "all.zip") == 1


@pytest.mark.parametrize("renames", range(7))
def test_a_killed_restore_leaves_the_old_or_the_new_and_nothing_else(
    played, tmp_path, monkeypatch, renames
):
    (played / "settings.toml").write_text("# new")
    write_archive(played, file := tmp_path / "all.zip")
    with Host(played) as host:
        notes(host, 6)
    (played / "settings.toml").write_text("# old")
    rename, left = type(played).rename, iter(range(renames))

    def rename_or_die(path, target):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return rename(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(type(played), "rename", rename_or_die)
        patch.setattr("shutil.rmtree", lambda *words, **options: None)
        read_archive(file, played)
    Referee(played).close()
    found = (played / "settings.toml").read_text(), told(played)[-1]
    assert found == (("# new", "Line5") if renames else ("# old", "Line6"))
    assert list(played.glob(".*")) == []
