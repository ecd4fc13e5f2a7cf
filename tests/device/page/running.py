"""A box on real threads, with its page on a free port of this machine."""

import json
import threading
import time
from contextlib import contextmanager
from typing import ClassVar

import httpx

from fatebox.app.assembly import assemble
from fatebox.box.loop import Box
from fatebox.box.parts import Threads
from fatebox.page.guard import COOKIE
from fatebox.page.part import fit_page
from fatebox.page.sources import PageSources
from fatebox.referee.referee import Referee
from fatebox.settings.file import Settings
from fatebox.settings.sections import PageSettings
from fatebox.sim.simulation import Simulation

PATIENCE_S = 60  # only ever spent by a test that fails
# Marks a client or a window that starts with no key.
FROM_AFAR = {"x-forwarded-for": "192.0.2.7"}

FATE_CAST = {  # each one's skills, the best first
    "Ann": "fight athletics will notice physique provoke drive lore shoot stealth",
    "Bob": "lore notice will crafts empathy shoot athletics contacts fight rapport",
    "Zoë": "stealth athletics burglary deceive fight notice drive rapport shoot will",
    "Ogre": "physique fight",
}


class Running:
    """Calls on it are the host's, with the box's own key."""

    keys: ClassVar[dict[str, str]] = {}  # each box's own, by its address

    def __init__(self, box, parts):
        self.box, self._parts = box, parts
        self.page = self.part("page")
        self.url, self.key = self.page.url, self.page.keys.own
        self.keys[self.url] = self.key
        self.link = f"{self.url}?key={self.key}"  # gives a browser the cookie, as a host's has
        self.page.step()  # the first only gives the OLED a head start, which no test waits for
        self._threads = Threads(box, parts)
        self._thread = threading.Thread(target=self._threads.run)
        self._clients = []
        self.http = self.client()

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        for client in self._clients:
            client.close()
        self._threads.stopping.set()
        self._thread.join()
        if self.page._thread:
            self.page._thread.join(PATIENCE_S)  # longer than the box waits, so the port is free
        self.box.close()

    def part(self, name):
        return next(part for part in self._parts if part.name == name)

    def client(self, **headers):
        options = {"timeout": PATIENCE_S, "trust_env": False, "verify": False}  # it is plain HTTP
        if not FROM_AFAR.keys() <= headers.keys():
            options["cookies"] = {COOKIE: self.key}
        self._clients.append(httpx.Client(base_url=f"{self.url}api/", headers=headers, **options))
        return self._clients[-1]

    def get(self, path, **query):
        return _accepted(self.http.get(path, params=query))

    def post(self, path, **body):
        return _accepted(self.http.post(path, json=body))

    def move(self, move, /, **args):
        return self.post(f"moves/{move}", args=args)

    def answer(self, value):
        asking = self.state["asking"]
        return self.post("answer", question=asking["id"], kind=asking["kind"], value=value)

    def start(self, game="dread-fate"):
        state = self.post("campaigns", game=game, sample=game != "fate")
        for who, best_first in FATE_CAST.items() if game == "fate" else ():
            skills = dict(zip(best_first.split(), (4, 3, 3, 2, 2, 2, 1, 1, 1, 1), strict=False))
            more = {"npc": True, "boxes": 4} if who == "Ogre" else {}
            state = self.move("seat", who=who, skills=skills, **more)
        return state

    def code(self, whose="Host's phone"):
        """Have the OLED show a pairing code."""
        self.post("tools/pair")
        return self.post("prompt", option=whose)["host"]["prompt"]["headline"]

    @property
    def state(self):
        return self.get("state")

    def do(self, job):
        return self.box.call(job).result(PATIENCE_S)


def bare_box(folder, sources=None, clock=time.monotonic, port=0):
    """The referee and the page, with no hardware. It pairs phones, but listens on loopback only."""
    box = Box(Referee(folder), clock)
    parts = fit_page(box, PageSettings(port=port), folder, sources or PageSources())
    parts[0].settings = PageSettings(network=True)
    return Running(box, parts)


def simulated_box(folder, seed=1, **changes):
    """The whole box, as `fatebox run --sim` puts it together."""
    settings = Settings().simulated().changed(page={"port": 0}, **changes)
    hardware = Simulation(settings, seed)
    made = assemble(folder, settings, hardware)
    running = Running(made.box, made.parts)
    running.hardware, running.panel = hardware, made.panel
    return running


@contextmanager
def listening(client, **query):
    """The states that the event stream gives, one at a time."""
    with client.stream("GET", "events", params=query) as reply:
        assert reply.status_code == 200
        lines = reply.iter_lines()
        yield (json.loads(next(lines)[6:]) for line in lines if line == "event: state")


def _accepted(reply):
    assert reply.status_code == 200, reply.text
    return reply.json()
