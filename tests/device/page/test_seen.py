"""The tray's pictures on the pages, and the report, on the whole simulated box."""

import io
import zipfile

from playwright.sync_api import expect

from tests.device.page.running import FROM_AFAR, simulated_box
from tests.device.page.test_virtual_table import until

LOADED = "image => image.decode().then(() => image.naturalWidth)"


def test_a_throw_is_shown_beside_its_verdict_and_in_the_story(tmp_path, visit):
    with simulated_box(tmp_path / "data", bowls={"part": "absent"}) as box:
        box.start()
        camera = box.part("camera")
        until(lambda: camera.working and camera.watch._knowing)  # what lay there by then is old
        box.move("check", who="Ann", death=True)
        box.hardware.tray.throw(["d6"] * 3, ["2", "3", "6"])
        (name,) = until(lambda: box.get("state", view="table")["move"]["pictures"])
        assert box.client(**FROM_AFAR).get(f"pictures/{name}").status_code == 401
        assert box.http.get("pictures/tally.json").status_code == 404

        tv = visit(f"{box.url}table", {"width": 1280, "height": 720})
        assert tv.locator(".stage img.seen").evaluate(LOADED) == 640
        phone = visit(f"{box.url}host#story")
        phone.get_by_role("button", name="Show the tray").click()
        assert phone.locator("dialog img.seen").evaluate(LOADED) == 640
        phone = visit(f"{box.url}host#setup")
        expect(phone.get_by_text("Of 1 reading, it asked about 0")).to_be_visible()

        with zipfile.ZipFile(io.BytesIO(box.http.get("report").content)) as report:
            assert b'"seen": 1' in report.read("fatebox-report.json")
            assert not any(box.key.encode() in report.read(each) for each in report.namelist())
