"""A host, a TV and four phones make characters and fight. The host answers nothing of theirs."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fatebox.referee.awaiting import awaited
from tests.device.page.nginx import nginx

PHONE, TV = {"width": 360, "height": 740}, {"width": 1280, "height": 720}
NAMES = ("Ann", "Bob", "Cy", "Zoë")
# The foe, how the fight begins, and the button that attacks.
FIGHTS = {
    "dread-fate": ({"dedication": 30}, "start-fight", "Death"),
    "fate": ({"boxes": 6}, "start-conflict", "Attack"),
    "fate-and-doom": ({"hp": 200}, "start-fight", "Damage"),
    "five-dice-of-fate": ({"life": 90, "armor": 0}, "start-fight", "Attack"),
    "scrolls-of-fate": ({"hp": 200}, "start-fight", "Attack"),
}


class Table:
    def __init__(self, box, visit, port):
        self.box, self.throws = box, 0
        box.post("tools/join")
        self.host = visit(f"{box.url}host", PHONE)
        self.tv = visit(f"{box.url}table?key={box.get('access')['table_key']}", TV)
        expect(self.tv.get_by_alt_text("The QR code for players")).to_be_visible()
        self.picture(self.tv, "tv-join")
        self.picture(self.host, "host-code")
        link = box.state["host"]["prompt"]["qr"]
        # Each has an address, and so cookies, of its own.
        self.phones = {
            name: visit(f"http://127.0.0.{place}:{port}/{link.rpartition('/')[2]}", PHONE, {})
            for place, name in enumerate(NAMES, 2)
        }

    @property
    def view(self):
        return self.box.box.state.view

    def picture(self, page, name):
        """With FATEBOX_PICTURES set to a folder, each screen is kept to be looked at."""
        if folder := os.environ.get("FATEBOX_PICTURES"):
            path = Path(folder, f"{self.view.game.id}-{name}.png")
            if not path.exists():
                page.screenshot(path=path, full_page=not page.locator("dialog").count())
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name

    def changing(self, page, selector):
        """Tap, and wait for the table to change."""
        with page.expect_response(lambda reply: _changes_the_table(reply.request)) as sent:
            tap(page, selector)
        assert sent.value.status == 200, sent.value.text()

    def join(self, name):
        phone = self.phones[name]
        phone.locator("input[name=who]").fill(name)
        self.picture(phone, "lobby")
        tap(phone, "button:text-is('Make a character')")
        self.changing(self.host, f"button:text-is('Let {name} in')")

    def make(self, name):
        phone = self.phones[name]
        for place, step in enumerate(self.view.game.making_steps, 1):
            phone.locator(f"h2:text-is('{step.title}') ~ .row .primary").wait_for()
            self.picture(phone, f"step-{place}")
            label = phone.locator("form .primary").text_content()
            if label == "Take your seat" or (step.move != "seat" and not step.fields):
                self.changing(phone, "form .primary")
                self.play_out()
            else:
                tap(phone, "form button:text-matches('^(Next|Finish)$')")
        phone.locator("main.play").wait_for()

    def play_out(self):
        """The tray takes the dice, each phone its own choices, and the host only the foe's."""
        box = self.box
        while question := (view := self.view).question:
            waiting = awaited(view.open, box.box.state.passed)
            if question.kind == "dice":
                self.throws += 1
                is_foes = question.who == "Ogre"
                faces = [
                    2 + (self.throws + n) % 3 + (0 if is_foes else 1) for n in range(question.count)
                ]
                box.answer(faces)
            elif waiting:
                phone = self.phones[view.table.name_of(waiting[0])]
                phone.evaluate(_SHOWS, view.seq)
                self.picture(phone, f"asked-{question.label}")
                self.picture(self.tv, "tv-asked")
                way = "button:text-is('No thanks')" if question.optional else ".option >> nth=0"
                self.changing(phone, f".stage.called >> {way}")
            else:
                assert question.optional or question.who in ("Ogre", None)
                box.answer(None if question.optional else next(iter(question.options)))

    def attack(self, name, button):
        phone = self.phones[name]
        phone.evaluate(_SHOWS, self.view.seq)
        self.picture(phone, "play")
        pressed = f".pressed button:text-is('{button}')"
        buttons = self.view.game.buttons_at(self.view.table)
        if next(each for each in buttons if each.label == button).ask:
            tap(phone, pressed)
            pressed = "dialog .submit button"
            phone.locator(pressed).wait_for()
            self.picture(phone, "form")
        self.changing(phone, pressed)
        assert self.view.open.call.by == self.view.table.id_of(name)
        self.play_out()


_SHOWS = """async (seq) => {
  const { live } = await import("/static/js/live.js");
  for (let tries = 0; live.state.seq < seq && tries < 3000; tries++) {
    await new Promise((done) => setTimeout(done, 20));
  }
}"""


def _changes_the_table(request):
    return request.method == "POST" and not request.url.endswith(("/draft", "/entering"))


def tap(page, selector):
    """Not a click, which would wait out the half second in which a page takes no second tap."""
    page.locator(selector).dispatch_event("click")


@pytest.fixture
def proxy(box, tmp_path, own_port):
    port = own_port("proxy")
    listen = " ".join(f"listen 127.0.0.{place}:{port};" for place in range(1, 2 + len(NAMES)))
    passing = f"proxy_pass {box.url}; proxy_set_header Host $http_host;"
    with nginx(tmp_path, f"server {{ {listen} location / {{ {passing} }} }}", port):
        yield port


@pytest.mark.parametrize("game", FIGHTS)
def test_four_phones_make_characters_and_fight(box, visit, proxy, game):
    foe, begin, button = FIGHTS[game]
    box.post("campaigns", game=game)
    table = Table(box, visit, proxy)
    for name in NAMES:
        table.join(name)
    box.post("prompt", option="Done")
    for name in NAMES:
        table.make(name)
    box.move("seat", who="Ogre", npc=True, **foe)
    box.move(begin)
    table.play_out()
    waiting = set(NAMES)
    for _ in range(4 * len(NAMES)):
        if (up := box.state["up"]) in waiting:
            table.attack(up, button)
            waiting.remove(up)
        elif up == "Ogre" and game in ("fate", "scrolls-of-fate"):
            box.move("attack", who="Ogre", target="Ann", bonus=4)
            table.play_out()
        elif waiting:
            box.move("next")
            table.play_out()
        if not waiting and up == "Ogre":
            break
    assert not waiting
    expect(table.tv.locator(".seats .seat")).to_have_count(len(NAMES))
    players = {sheet.id for sheet in table.view.table.players}
    steps = [step for move in box.do(lambda: list(box.box.referee.story())) for step in move.steps]
    chosen = [s for s in steps if getattr(s, "kind", "") == "choice" and s.value]
    assert all(step.by == step.who_id for step in chosen if step.who_id in players)

    ann = table.phones["Ann"]
    for tab in ("story", "own-sheet"):
        tap(ann, f"nav a[href='#{tab}']")
        ann.locator(f"main.{tab} .card").first.wait_for()
        table.picture(ann, tab)
    tap(ann, "button:text-is('Change a number')")
    ann.locator("dialog .stepper button:text-is('+')").first.dispatch_event("click")
    tap(ann, "dialog button:text-is('Ask the host')")
    tap(table.host, "nav a[href='#setup']")
    table.host.locator(".requests button:text-is('Allow')").wait_for()
    table.picture(table.host, "host-request")
    table.changing(table.host, ".requests button:text-is('Allow')")
    expect(ann.locator(".requests")).to_contain_text("Allowed")
    assert table.view.last.call.move == "set"
