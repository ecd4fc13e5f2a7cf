"""The host's page and the table view in Chromium, at a phone's size."""

import pytest
from playwright.sync_api import expect

from fatebox.box.state import Proposal
from fatebox.games.catalogue import all_games
from tests.device.page.running import FROM_AFAR, bare_box


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    for name in names:
        button(page, name).click()


def word(page):
    return page.locator(".stage .word")


def throw_by_hand(page, box):
    """Answer with each question's last face or first option, until only offers are left."""
    while (asking := box.state["asking"]) and not asking["optional"]:
        with page.expect_response("**/api/answer"):
            if asking["kind"] == "dice":
                expect(page.locator(".slot.empty")).to_have_count(asking["count"])
                for _ in range(asking["count"]):
                    page.locator(".pad .keys button").last.click()
                tap(page, "Confirm")
            else:
                tap(page, asking["options"][0]["label"])


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_a_character_and_a_roll_in_each_game(box, visit, game):
    page = visit(box.url)
    page.locator(f"[data-game={game.id}]").click()
    if game.unasked:  # it needs no seats, so its Play tab asks for none
        expect(page.locator(".dock")).to_be_visible()
        page.get_by_role("link", name="Sheets").click()
    tap(page, "Seat a character")
    sheet = page.get_by_role("dialog")
    sheet.get_by_role("textbox", name="Name").fill("Mary Ann")
    sheet.locator(".submit button").click()
    expect(sheet).to_be_hidden()
    page.get_by_role("link", name="Play").click()
    throw_by_hand(page, box)

    if game.unasked:  # a throw is nobody's until a seat is picked
        page.get_by_role("button", name="Mary Ann").click()
        expect(page.locator(".seats .seat")).to_have_attribute("aria-pressed", "true")

    shortcut = game.buttons[0] if game.buttons[0].ask else game.buttons[1]
    starts_it = f"moves/{shortcut.move}" if shortcut.ask else "buttons/*"
    with page.expect_response(f"**/api/{starts_it}"):
        page.locator(".dock").get_by_text(shortcut.label, exact=True).click()
        if shortcut.ask:
            expect(sheet.locator(".odds")).to_contain_text("%")
            sheet.locator(".submit button").click()
    throw_by_hand(page, box)

    move = box.state["move"]
    assert (move["move"], move["args"]["who"]) == (shortcut.move, "Mary Ann")
    assert any(answer["kind"] == "dice" for answer in move["answers"])
    expect(word(page)).to_have_text(move["result"]["word"])
    for tab in ("Play", "Sheets", "Story", "Set-up"):
        page.get_by_role("link", name=tab).click()
        expect(page.get_by_role("link", name=tab)).to_have_attribute("aria-current", "page")
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_reading_is_corrected_before_and_after_it_stands(box, visit):
    box.start()
    question = box.move("check", who="Ann", death=True)["seq"]
    doubt = Proposal(question, ("2", "1", "5"), frozenset({1}), "A die is cocked")
    box.do(lambda: setattr(box.box, "proposal", doubt))
    page = visit(box.url)
    expect(page.get_by_text("A die is cocked")).to_be_visible()
    expect(button(page, "Die 2: 1, in doubt")).to_have_attribute("aria-pressed", "true")
    tap(page, "4", "Confirm")
    expect(word(page)).to_have_text("Success")

    tap(page, "Correct the last answer", "Die 3: 5", "1", "Confirm")
    expect(word(page)).to_have_text("Failure")
    assert [answer["value"] for answer in box.state["move"]["answers"]] == [["2", "4", "1"]]


def test_two_phones_and_the_table_view_keep_in_step(box, visit):
    box.start()
    one, two, tv = visit(box.url), visit(box.url), visit(box.url + "table")
    one.get_by_role("button", name="Bob").click()
    tap(one, "Turn", "Turn", "Cthulhu")
    for page in (two, tv):
        expect(page.locator(".eyebrow")).to_have_text("Bob: Turn 2 and Cthulhu")
    tap(two, "Cups", "Two of Cups")
    expect(one.get_by_text("Bob turns Two of Cups")).to_be_visible()
    tap(one, "Majors", "Strength")
    expect(word(two)).not_to_have_text("Turn")
    tap(two, "Tentacle", "Confirm")
    for page in (one, two, tv):
        expect(word(page)).to_have_text("Failure")

    markup = "<img src=x onerror=alert(1)>".replace("=", " ")
    box.move("seat", who=markup)
    box.move("note", text="The butler did it", secret=True)
    expect(one.get_by_text("The butler did it")).to_be_visible()
    expect(tv.locator(".seat").last).to_contain_text(markup)
    expect(tv.locator(".stage")).to_contain_text(f"{markup} joins the table")
    assert "butler" not in tv.content()


def test_a_page_catches_up_after_the_box_has_restarted(tmp_path, visit):
    with bare_box(tmp_path) as box:
        box.start()
        page = visit(box.url)
        expect(page.get_by_text("Zoë joins the table")).to_be_visible()
        box.box.referee.move("note", {"text": "While you were out"})
    expect(page.get_by_text("Looking for the box")).to_be_visible()
    with bare_box(tmp_path, port=box.http.base_url.port) as box:
        expect(page.get_by_text("Looking for the box")).to_be_hidden()
        box.move("note", text="Welcome back")
        expect(page.get_by_text("Welcome back")).to_be_visible()


def test_a_phone_is_refused_until_it_pairs_and_again_once_revoked(box, visit):
    box.post("campaigns", game="dread-fate", name="Innsmouth")
    phone = visit(box.url, headers=FROM_AFAR)
    phone.get_by_label("The code on its screen").fill("000000")
    tap(phone, "Pair")
    expect(phone.get_by_text("The box is showing no code")).to_be_visible()
    assert "Innsmouth" not in phone.content()

    phone.goto(f"{box.url}P{box.code()}")  # where the QR code leads
    expect(phone.get_by_role("heading", name="Innsmouth")).to_be_visible()

    host = visit(box.url + "#setup")
    tap(host, "Done", "Revoke Linux computer", "Shut it out")
    expect(phone.get_by_role("heading", name="Pair this device")).to_be_visible()

    phone.get_by_label("The code on its screen").fill(box.code("TV or player"))
    tap(phone, "Pair")
    expect(phone).to_have_url(box.url + "table")
    expect(phone.get_by_role("heading", name="Innsmouth")).to_be_visible()


def test_the_keyboard_alone_seats_someone_and_makes_a_check(box, visit):
    page = visit(box.url)

    def press(target):
        expect(target).to_be_visible()
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    press(page.locator("[data-game=dread-fate]"))
    press(button(page, "Seat a character").first)
    expect(page.get_by_role("textbox", name="Name")).to_be_focused()
    for key in (*"Ann", "Tab", "Tab", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    press(button(page, "Death"))
    for name in ("2", "3", "1", "Confirm"):
        press(button(page, name))
    expect(word(page)).to_have_text("Failure")
    assert box.state["seats"][0]["sheet"]["fate"] == 3  # of the 4 that the arrow key gave

    press(button(page, "Lose tokens"))
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(button(page, "Lose tokens")).to_be_focused()


def test_a_sheet_is_edited_and_the_story_exported_and_tested(box, visit):
    box.start("fate")
    page = visit(box.link + "#sheets")
    tap(page, "Seat Ann later")
    expect(page.get_by_role("article").nth(1)).to_have_accessible_name("Ann")
    tap(page, "Edit Ann", "More Fight")
    page.get_by_label("Type one for Skills").fill("Sailing")
    page.keyboard.press("Enter")
    page.locator(".submit button").click()
    expect(page.get_by_role("article").nth(1)).to_contain_text("Stealth, Sailing")
    assert box.state["seats"][1]["sheet"]["skills"]["fight"] == 5

    box.move("overcome", who="Ann", skill="fight")
    box.answer([6, 6, 6, 1])
    box.post("decline", question=box.state["seq"])
    box.move("note", text="The end")
    page.get_by_role("link", name="Story").click()
    page.get_by_text("Are the dice fair?").click()
    expect(page.get_by_text("Too few throws to tell: 4 of the 30")).to_be_visible()
    page.get_by_text("Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Markdown").click()
    assert "  - The end" in download.value.path().read_text()
