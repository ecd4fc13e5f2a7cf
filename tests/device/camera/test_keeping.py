"""Pictures, clips and the tally; the report, and playing it again."""

import json
import logging
import shutil
import zipfile
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from typer.testing import CliRunner

import fatebox.cli.doctor  # noqa: F401  (it adds its commands)
from fatebox.box.guide import in_background
from fatebox.cli.common import app
from fatebox.doctor.findings import Finding
from fatebox.doctor.report import write_report
from fatebox.errors import Fault
from fatebox.kept import album
from fatebox.kept.clip import read_clip
from fatebox.kept.log import keep_log, read_log
from fatebox.settings.file import load_settings
from fatebox.store.archive import write_archive
from fatebox.telling.story import tell
from fatebox_rules.viewers import HOST, TABLE
from tests.device.camera.test_cameras import photograph


def pictures(table, viewer=HOST):
    view = table.box.state.view
    told = tell(view.open or view.last, viewer)
    return told.pictures if told else ()


def shape(table, name):
    return cv2.imdecode(np.frombuffer(table.keeper.picture(name), np.uint8), 1).shape[:2]


def counts(table):
    kept = table.keeper.keeping()
    return kept.seen, kept.asked, kept.corrected, kept.sure_and_wrong


def clips(table):
    table.keeper.flush()
    found = (read_clip(path.read_bytes())[0] for path in album.files_in(table.folder, album.CLIP))
    return [(each.why, each.answer and " ".join(sorted(each.answer))) for each in found]


def correct(table, value):
    name = table.box.state.view.last_answer
    table.do(lambda: table.box.referee.correct(name.move, name.place, value))


def test_an_evenings_doubts_and_corrections_become_a_test(sit, tmp_path):
    table = sit("game dread-fate; seat Annabel", deck=True)
    table.type("check Annabel death")
    table.throw("2 3 4")
    (name,) = pictures(table, TABLE)
    assert (max(shape(table, name)), clips(table), counts(table)) == (640, [], (1, 0, 0, 0))
    correct(table, ["2", "3", "6"])
    assert (pictures(table), counts(table)) == ((name,), (1, 0, 1, 1))

    table.type("check Annabel death")
    table.throw("2 4 5", cocked=True)
    table.throw("2 3 5 6")
    table.accept()
    assert counts(table) == (3, 2, 1, 1)
    table.type("check Annabel turn=1")
    table.turn("two-of-cups")
    (name,) = pictures(table)
    table.type("undo; card three-of-cups")
    assert (pictures(table), counts(table)) == ((name,), (4, 2, 2, 2))
    kept = clips(table)
    assert [why for why, _ in kept] == ["", "cocked", "4 dice, not 3", ""]
    assert [kept[n][1] for n in (0, 1, 3)] == ["2 3 6", None, "three-of-cups"]

    report = tmp_path / "report.zip"
    finding = Finding("game", "fault", "Annabel broke it", code="game.failed")
    assert write_report(tmp_path, report, [finding]) == 4
    with zipfile.ZipFile(report) as packed:
        assert not any(b"Annabel" in packed.read(each) for each in packed.namelist())
        assert json.loads(packed.read("doctor.json"))[0]["code"] == "game.failed"
    played = CliRunner().invoke(app, ["read", str(report), "--json"])
    *lines, _ = map(json.loads, played.stdout.splitlines())
    assert [line["score"] for line in lines] == [
        "sure and wrong", "no answer", "asked, right", "sure and wrong",
    ]  # fmt: skip
    assert (sorted(lines[0]["values"]), lines[3]["values"]) == (["2", "3", "4"], ["two-of-cups"])
    assert played.exit_code == 1

    write_archive(tmp_path, backup := tmp_path / "backup.zip")
    with zipfile.ZipFile(backup) as packed:
        assert not any("seen" in name for name in packed.namelist())
    assert "not a report" in str(CliRunner().invoke(app, ["read", str(backup)]).exception)
    assert counts(sit("")) == (4, 2, 2, 2)


def test_batches_are_side_by_side_and_typed_dice_have_no_picture(table):
    table.type("check Ann death")
    table.throw("2 3")
    table.throw("4")
    assert shape(table, *pictures(table))[1] == 2 * 640
    table.type("check Bob death; dice 2 3 4")
    assert (pictures(table), counts(table)) == ((), (1, 0, 0, 0))


def test_no_picture_with_a_secret_throw_in_it_is_shown_to_the_table(sit):
    table = sit("game scrolls-of-fate; seat Ann; dice 1 1 1 1; seat Orc npc")
    table.type("set Orc exhausted=4; refresh Orc")
    table.throw("2 3 5 6")
    assert (len(pictures(table)), pictures(table, TABLE)) == (1, ())
    table.type("check Ann difficulty=7")
    table.throw("4 4", keep=True)
    assert (len(pictures(table)), pictures(table, TABLE)) == (1, ())
    table.type("check Ann difficulty=7")
    table.throw("5 3")
    assert len(pictures(table, TABLE)) == 1


def test_where_no_tray_is_known_only_the_dice_are_kept(table):
    table.type("check Ann death")
    table.tray.show(shown := photograph("235"))
    table.settle()
    height, width = shape(table, *pictures(table))
    assert height / width < 0.7 * shown.shape[0] / shown.shape[1]


def under_set_up(table, *options):
    table.start("seen")
    for option in (*options, "Done"):
        while not table.prompt.options:
            in_background(int).result()
            table.run(0.1)
        table.choose(option)


def test_it_is_switched_off_and_forgotten_under_set_up(table):
    table.type("check everyone death")
    table.throw("2 3 4")
    under_set_up(table, "Stop keeping")
    table.throw("3 4 5")
    assert (len(pictures(table)), counts(table)[0]) == (1, 2)
    assert not load_settings(table.folder).camera.keep
    under_set_up(table, "Forget it all", "Forget it all")
    assert (album.files_in(table.folder), counts(table)[0]) == ([], 0)


def test_the_oldest_go_first_and_the_disk_is_never_filled(tmp_path, monkeypatch):
    kept = album.Album(tmp_path, 250)
    for name in ("a.jpg", "b.clip", "c.jpg"):
        kept.add(name, bytes(100))
    kept = album.Album(tmp_path, 250)
    kept.add("d.jpg", bytes(100))
    kept.add("huge.clip", bytes(251))
    assert [path.name[10:] for path in album.files_in(tmp_path)] == ["c.jpg", "d.jpg"]
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**6))
    kept.add("e.jpg", bytes(100))
    assert album.files_in(tmp_path) == []


@pytest.fixture
def logged(table):
    handlers = logging.getLogger("fatebox").handlers
    keep_log(table.folder)
    yield table
    handlers.pop().close()


def test_the_kept_log_has_the_hardwares_words_and_nobody_elses(logged):
    logged.box.report(Fault("camera.stopped", "camera", "Check its cable."))
    logged.box.report(Fault("game.failed", "game", "Annabel broke it."))
    try:
        raise KeyError("Annabel")
    except KeyError:
        logging.getLogger("fatebox.box.parts").exception("%s failed", "Annabel")
    text = read_log(logged.folder).decode()
    assert all(words in text for words in ("Check its cable.", "[game.failed]", "KeyError"))
    assert "Annabel" not in text
