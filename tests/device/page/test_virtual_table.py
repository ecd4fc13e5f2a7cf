"""The virtual table in Chromium, on the whole simulated box in real time."""

import io
import time

import cv2
import pytest
from PIL import Image
from playwright.sync_api import expect

from fatebox.page.guard import MOST_PHOTO_BYTES
from fatebox.render import Die, Scene, render
from fatebox.render.deck import drawn_deck
from fatebox_rules import slug
from tests.device.page.running import PATIENCE_S, simulated_box
from tests.device.page.test_browser import button, tap

DESK = {"width": 1280, "height": 800}
HOLD_MS = 2000  # long, so that a busy machine stretches no tap into a hold
NOTE_AUDIO = """() => {
    const resume = AudioContext.prototype.resume;
    AudioContext.prototype.resume = function () { return resume.call((window.audio = this)); };
}"""
LIT_PIXELS = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, 128, 64);
    return Array.from({ length: 128 * 64 }, (_, place) => (data[place * 4 + 3] ? 1 : 0)).join("");
}"""


@pytest.fixture
def box(tmp_path):
    drawn_deck()  # made once, here, where no wait can run out on a busy machine
    with simulated_box(tmp_path / "data", buttons={"hold_s": HOLD_MS / 1000}) as running:
        camera = running.part("camera")
        until(lambda: camera.working and camera.watch._knowing)  # what lay there by then is old
        yield running


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def settled(box, question):
    """The state once the camera has answered, or has asked the host."""

    def moved_on():
        state = box.state
        return (state["seq"] != question or state["host"]["reading"]) and state

    return until(moved_on)


def shows_the_oled(page, box):
    pixels = box.hardware.oled.picture().convert("L").tobytes()
    lit = "".join("01"[bool(pixel)] for pixel in pixels)
    return "1" in lit and page.locator("canvas").evaluate(LIT_PIXELS) == lit


def held_by_clicking(page, name, milliseconds):
    """On the page's own clock, so that a busy machine makes no click longer."""
    button(page, name).hover()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 10)
    with page.expect_response("**/virtual/press") as pressed:
        page.mouse.down()
        page.clock.run_for(milliseconds)
        page.mouse.up()
    page.clock.resume()
    return pressed.value.request.post_data_json["held"]


def test_a_newcomers_evening(box, visit):
    """One long test, because starting the camera and teaching it a deck are what costs."""
    page = visit(box.url, DESK)
    page.evaluate(NOTE_AUDIO)
    page.get_by_role("button", name="Dread Fate").click()
    coach = page.locator(".coach")
    expect(coach).to_contain_text("Press Turn, Death or Cthulhu")
    until(lambda: shows_the_oled(page, box))

    # The Tower calls for a Turn, Death and Cthulhu, all for the one whom the knob picked.
    tap(page, "Turn the knob right")
    until(lambda: page.evaluate("window.audio?.state") == "running")
    with page.expect_response(lambda reply: "/api/speech/" in reply.url and reply.ok):
        tap(page, "Turn")
    expect(page.locator(".spoken")).to_contain_text("Bob")
    expect(coach).to_have_text("Now turn a card for Bob: tap the tray.")
    for suit, title in (("Majors", "The Tower"), ("Cups", "Two of Cups")):
        question = box.state["seq"]
        tap(page, "Pick a card", suit)
        page.keyboard.press("ArrowDown")  # looks, and turns nothing
        tap(page, title)
        assert settled(box, question)["move"]["answers"][-1]["value"] == slug(title)
    for throw in ("Throw 3 d6", "Throw 1 d12"):
        question = box.state["seq"]
        tap(page, throw)
        if settled(box, question)["seq"] == question:  # in doubt, which the host settles
            box.answer(list(box.hardware.tray.truth[-1]))
    answers = box.state["move"]["answers"][:4]
    told = [a["value"] if a["kind"] == "dice" else [a["value"]] for a in answers]
    assert list(map(sorted, told)) == list(map(sorted, box.hardware.tray.truth))
    assert [answer["source"] for answer in answers].count("camera") >= 3
    expect(page.locator(".recap .verdict")).to_have_text("Failure")
    until(lambda: shows_the_oled(page, box))

    # Enter is the knob, whatever was clicked last, and the top line follows the menu.
    page.keyboard.press("Enter")
    until(lambda: coach.text_content() == box.panel.advice != "")
    assert len(box.hardware.tray.truth) == 4
    assert not held_by_clicking(page, "Back", HOLD_MS - 150)

    box.start()
    until(lambda: all(sensor.counter.watched for sensor in box.part("bowls").sensors))
    box.move("lose", who="Cy", fate=1)
    expect(coach).to_contain_text("Cy: 1 fate to the bowl")
    tap(page, "Drop a token in the Fate bowl")
    until(lambda: [chore["done"] for chore in box.state["chores"]] == [True])

    page.keyboard.press("2")
    expect(button(page, "Throw 3 d6")).to_be_visible()
    question = box.state["seq"]
    own = Scene([Die("d6", face, x, 10, 20) for face, x in (("6", -50), ("3", 0), ("5", 50))])
    photo = {"name": "mine.jpg", "mimeType": "image/jpeg"}
    page.set_input_files("[type=file]", photo | {"buffer": b"not a picture"})
    expect(page.locator(".toast")).to_contain_text("JPEG")
    jpeg = cv2.imencode(".jpg", render(own))[1].tobytes()
    page.set_input_files("[type=file]", photo | {"buffer": jpeg})
    assert sorted(settled(box, question)["move"]["answers"][0]["value"]) == ["3", "5", "6"]

    box.move("check", who="everyone", death=True)
    box.answer([2, 2, 2])
    assert held_by_clicking(page, "Back", HOLD_MS + 150)  # which drops the whole move
    until(lambda: box.state["asking"] is None)

    box.post("tools/teach-die")
    box.post("prompt", option=until(lambda: box.state["host"]["prompt"]["options"])[0])
    tap(page, "Put down the dice")
    until(lambda: box.state["host"]["prompt"]["headline"] == "Which face?")
    box.http.delete("prompt")

    tap(page, "Use a webcam")  # Chromium's make-believe one
    until(lambda: box.hardware.tray.picture().shape[:2] == (960, 1280))
    tap(page, "Use a webcam")
    until(lambda: box.hardware.tray.picture().shape[:2] == (864, 1536))

    page.get_by_label("Camera cable").click()
    until(lambda: "unplugged" in box.state["host"]["faults"].get("camera", ""))
    page.get_by_label("Screen cable").click()
    until(lambda: "1" not in page.locator("canvas").evaluate(LIT_PIXELS))
    expect(coach).to_contain_text("The screen's cable is out")

    assert box.http.post("virtual/photo", content=bytes(MOST_PHOTO_BYTES + 1)).status_code == 413
    Image.new("RGB", (6000, 5000)).save(png := io.BytesIO(), "PNG", compress_level=1)
    assert "smaller copy" in box.http.post("virtual/photo", content=png.getvalue()).text
