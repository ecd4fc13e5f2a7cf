"""A restore never changes who is let in, and a backup lets nobody in."""

import shutil
import zipfile
from pathlib import Path

import pytest

from fatebox.page.keys import Keys
from fatebox.referee.referee import Referee
from fatebox.settings.file import change_setting, load_settings
from fatebox.store.archive import read_archive, write_archive
from fatebox.store.backups import make_backup, restore_newest
from fatebox.store.damage import backups
from fatebox.store.records import Applied
from fatebox_rules.viewers import HOST, TABLE

RELEASED = Path(__file__).parents[2] / "formats/1-checksums"


def keys_of(folder):
    folder.mkdir(exist_ok=True)
    return Keys(folder, lambda: 0)


def pair(folder, role):
    (keys := keys_of(folder)).open(role)
    return keys.pair(keys.offer.code, "A device")[1]


def viewers(folder, *keys):
    return [keys_of(folder).viewer_of(key) for key in keys]


@pytest.fixture
def backup(tmp_path):
    """The file, and the keys of its phone and its TV."""
    devices = pair(tmp_path / "old", "host"), pair(tmp_path / "old", "table")
    write_archive(tmp_path / "old", file := tmp_path / "backup.zip")
    return file, *devices


@pytest.mark.parametrize(("role", "viewer"), [("host", HOST), ("table", TABLE)])
def test_a_box_with_anyone_paired_keeps_just_its_own(tmp_path, backup, role, viewer):
    file, *theirs = backup
    ours, own = pair(new := tmp_path / "new", role), keys_of(new).own
    change_setting(new, "page.network", True)
    read_archive(file, new)
    assert load_settings(new).page.network
    assert viewers(new, own, ours, *theirs) == [HOST, viewer, None, None]


def test_a_box_with_nobody_paired_takes_the_backups_on_its_page(box, backup):
    file, *theirs = backup
    offered = box.get("access")["table_key"]  # as opening Set-up does
    box.http.post("restore", content=file.read_bytes()).raise_for_status()
    assert [box.page.keys.viewer_of(key) for key in (*theirs, offered)] == [HOST, TABLE, TABLE]
    box.post("access/table-key")
    assert viewers(box.page.folder, *theirs, offered) == [HOST, None, None]


def test_a_tv_that_came_in_by_the_link_counts_as_paired(box, backup):
    file, *theirs = backup
    box.get("state", key=(tv := box.get("access")["table_key"]))
    box.http.post("restore", content=file.read_bytes()).raise_for_status()
    assert [box.page.keys.viewer_of(key) for key in (tv, *theirs)] == [TABLE, None, None]


def test_the_revoked_stay_out_even_where_nobody_is_left(tmp_path, backup):
    file, *theirs = backup
    keys_of(tmp_path / "old").revoke_all()
    read_archive(file, tmp_path / "old")
    assert viewers(tmp_path / "old", *theirs) == [None, None]


def test_the_released_keys_work_in_their_folder_and_from_its_backup(tmp_path):
    keys = [line.split()[0] for line in (RELEASED / "keys.txt").read_text().splitlines()]
    folder = shutil.copytree(RELEASED, tmp_path / "data")
    (new := tmp_path / "new").mkdir()
    read_archive(RELEASED / "backup.zip", new)
    assert viewers(folder, *keys) == viewers(new, *keys) == [HOST, None, TABLE]


def test_a_backup_is_for_its_owner_alone_and_holds_no_key(tmp_path):
    folder = tmp_path / "data"
    keys = pair(folder, "host"), pair(folder, "table"), keys_of(folder).own
    with Referee(folder) as referee:
        referee.start("fate")
        as_format_1_did = f'{{"table_key":"{keys[1]}"}}'.encode()
        referee.remember(Applied("a", "b", 200, as_format_1_did))
    make_backup(folder)
    write_archive(folder, file := tmp_path / "backup.zip")
    with zipfile.ZipFile(file) as archive:
        held = b"".join(map(archive.read, archive.namelist())) + backups(folder)[0].read_bytes()
    assert not any(key.encode() in held for key in keys)
    assert {path.stat().st_mode & 0o777 for path in (file, *backups(folder))} == {0o600}


def test_an_automatic_backup_does_not_bring_back_a_replaced_table_key(tmp_path):
    old = pair(folder := tmp_path / "data", "table")
    with Referee(folder) as referee:
        referee.start("fate")
        referee.remember(Applied("a", "b", 200, f'{{"table_key":"{old}"}}'.encode()))
    (folder / "backups").mkdir()
    shutil.copy(folder / "campaigns.sqlite", folder / "backups/000001.sqlite")  # as format 1 did
    new = keys_of(folder).renew_table_key()
    restore_newest(folder, print)
    assert viewers(folder, old, new) == [None, TABLE]
