"""Backups, campaigns and taught things, from the host's page alone."""

import io
import zipfile

from playwright.sync_api import expect

from fatebox.store import damage
from fatebox.taught.decks import UNTAUGHT, deck_shelf
from fatebox_rules.viewers import HOST
from tests.device.page.running import FROM_AFAR, bare_box
from tests.device.page.test_access import paired
from tests.device.page.test_browser import button, tap
from tests.host import read_story


def names(box, **query):
    return [each["name"] for each in box.get("campaigns", **query)]


def test_a_backup_moves_everything_to_a_new_box_and_leaves_who_is_let_in(box, tmp_path):
    box.post("campaigns", game="dread-fate", name='Zoë: "R’lyeh"/2', sample=True)
    (box.page.folder / "large").write_bytes(bytes(range(256)) * 2000)
    old_phone, revoked = paired(box), paired(box)
    file = box.http.get("backup")
    assert 'filename="Zoe Rlyeh 2 - Fatebox backup' in file.headers["content-disposition"]
    with bare_box(tmp_path / "new") as new:
        new.start("fate")
        phone = paired(new)
        assert phone.post("restore", content=file.content[:-9]).status_code == 409
        assert names(new) == ["Fate 1"]
        assert phone.post("restore", content=file.content).json()["seats"] == box.state["seats"]
        assert phone.get("games").status_code == 200
        assert new.page.keys.viewer_of(old_phone.cookies["fatebox_key"]) is None
        assert read_story(tmp_path / "new/set-aside/1", "", None, HOST).campaign.game == "fate"
    box.http.delete("access/pairings/2")
    box.http.post("restore", content=file.content).raise_for_status()
    assert revoked.get("state").status_code == 401


def test_only_the_host_may_send_a_large_file(box):
    for client in (box.client(**FROM_AFAR), paired(box, "TV or player")):
        assert client.post("restore", content=bytes(70_000)).status_code == 413
    assert "not a Fatebox backup" in box.http.post("restore", content=bytes(70_000)).text
    assert list(box.page.folder.glob(".*")) == []


def test_a_campaign_is_put_away_resumed_and_deleted(box):
    box.post("campaigns", game="dread-fate", name="Arkham", sample=True)
    box.post("campaigns", game="dread-fate", name="Dunwich", sample=True)
    box.move("note", text="The Whateleys")
    story = box.get("export", format="json")
    listed = box.get("campaigns")[0]
    assert (listed["session"], listed["played_at"]) == (1, story["moves"][-1]["at"])
    assert listed["players"] == [seat["name"] for seat in box.state["seats"]]

    assert box.post("campaigns/2/put-away")["campaign"]["name"] == "Arkham"
    assert (names(box), names(box, put_away=True)) == (["Arkham"], ["Arkham", "Dunwich"])
    box.post("campaigns/2/resume")
    assert box.get("export", format="json") == story

    assert box.http.delete("campaigns/2").json()["campaign"]["name"] == "Arkham"
    assert names(box, put_away=True) == ["Arkham"]
    with zipfile.ZipFile(io.BytesIO(box.http.get("backup").content)) as later:
        assert b"Whateleys" not in later.read("campaigns.sqlite")
        assert "losses.json" not in later.namelist()
    aside = box.page.folder / "set-aside/1"
    assert damage.is_good(aside / "campaigns.sqlite")
    assert len(read_story(aside, "Dunwich", None, HOST).moves) == len(story["moves"])
    assert box.start()["campaign"]["id"] == 3


def test_it_all_works_by_thumb(box, visit, tmp_path):
    deck_shelf(box.page.folder).save("Old", UNTAUGHT)
    box.post("campaigns", game="dread-fate", name="Arkham", sample=True)
    page = visit(f"{box.link}#setup", {"width": 360, "height": 740})

    def download(link):
        with page.expect_download() as got:
            page.get_by_role("link", name=link).click()
        got.value.save_as(file := tmp_path / got.value.suggested_filename)
        return file

    backup = download("Download a backup")
    tap(page, "More for Old")
    deck = download("Export")
    page.get_by_role("dialog").get_by_role("button", name="Rename").click()
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill("Thoth 🃏")
    tap(page, "Save")
    expect(page.get_by_role("dialog")).to_be_hidden()  # no thumb reaches the page behind it
    expect(button(page, "More for Thoth 🃏")).to_be_visible()
    page.get_by_label("Import a die or deck").set_input_files(deck)
    tap(page, "Import")
    expect(button(page, "More for Old")).to_be_visible()
    assert [(t["name"], t["in_use"]) for t in box.get("taught")] == [
        ("Old", True),
        ("Thoth 🃏", False),
    ]

    tap(page, "More for Arkham", "Delete", "Delete it")
    expect(button(page, "More for Arkham")).to_be_hidden()
    page.get_by_label("Restore a backup").set_input_files(backup)
    tap(page, "Restore it")
    expect(button(page, "More for Arkham")).to_be_visible()
    expect(button(page, "More for Thoth 🃏")).to_be_hidden()


def test_a_paired_tv_at_the_bare_address_gets_the_table_view(box, visit):
    tv = visit(f"{box.url}P{box.code('TV or player')}", headers=FROM_AFAR)
    tv.wait_for_url("**/table")
    tv.goto(box.url)
    tv.wait_for_url("**/table")
