"""A tray with a player at it, seen through a camera. The referee gets nothing but its frames."""

import math
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from fatebox import render
from fatebox.box.guide import Wanted
from fatebox.camera.faces import dice_for, face_from
from fatebox.camera.source import FRAME_S, HUNG, TIMEOUT_S, Camera, CameraFault, Controls, Frame
from fatebox.camera.stand_ins import Slide
from fatebox.render import BUILT, CTHULHU, SKULLS, Die, Flat, Hand, Scene, Style, Token, landing
from fatebox.render.deck import draw_back, draw_card
from fatebox.sim import tray_moves
from fatebox.sim.tray_mishaps import Mishap
from fatebox.sim.tray_moves import Fall
from fatebox.taught.dice import LONGEST_SIDE
from fatebox_rules import FUDGE_FACES
from fatebox_rules.questions import Question
from fatebox_vision.cards import BACK
from fatebox_vision.pictures import Picture, reduced

UNPLUGGED = "The camera is unplugged. Check its cable."
_LANES = (-98, 0, 98)
# The usual Cthulhu die is as green as the mat, and could hardly be seen on the virtual table.
_WITH_SYMBOLS = {"d6": SKULLS, "d12": replace(CTHULHU, body=(120, 35, 95), vein=(70, 20, 55))}
_NOISES = 2  # a still tray's frames repeat after this many
_PAUSE_FRAMES = 9  # long enough to be seen as a rest


@lru_cache(maxsize=3)
def _face(card: str) -> Picture:
    return draw_back() if card == BACK else draw_card(card)


class SimulatedTray(Camera):
    """A player's moves, from any thread. They queue up, and take time on the clock."""

    overhead = True

    def __init__(
        self,
        clock: Callable[[], float],
        seed: int = 0,
        styles: Mapping[str, Style] | None = None,
        scene: Scene | None = None,
    ) -> None:
        """`styles` are by kind of die; `scene` is the tray, lamp and camera to begin with."""
        self.truth: list[tuple[str, ...]] = []  # each throw's faces, or each card
        self.plugged, self.hung = True, False  # a hung one seems to be there, and sends nothing
        self._clock, self._rng, self._styles = clock, Random(seed), styles or {}
        self._lock = threading.RLock()
        self._now = self._last = scene or BUILT  # in view, and once every move is over
        self._coming: deque[tuple[float, Scene]] = deque()
        self._cards: dict[int, tuple[str, Flat]] = {}  # by lane
        self._slide: Slide | None = None
        self._filming = False
        self._sent: Picture | None = None
        self._drawn: tuple[Scene | None, dict[int, Picture]] = (None, {})
        self._frames, self._heard_at = 0, clock()

    @property
    def busy(self) -> bool:
        with self._lock:
            return bool(self._coming) and self._coming[-1][0] > self._clock()

    def play(self, question: Question, cocked: bool = False, symbols: bool = False) -> None:
        """Throw or turn what is asked, fairly; dice that no camera reads are left to the knob.

        With `symbols`, skull dice or the Cthulhu die are thrown where the question names them.
        """
        marked = symbols and question.faces and question.faces != FUDGE_FACES
        style = _WITH_SYMBOLS.get(question.die) if marked else None
        with self._lock:
            if question.kind == "card":
                self.turn(self._rng.choice(sorted(question.options)))
            elif question.dice and all(places := [dice_for(kind) for kind in question.dice]):
                dice = [kind for kinds in places for kind in kinds]
                self.throw(dice, cocked=cocked, style=style, roles=question.roles)
                shown = iter(self.truth.pop())
                self.truth.append(
                    tuple(face_from([next(shown) for _ in kinds]) for kinds in places)
                )

    def offer(self, wanted: Wanted) -> None:
        """Put down what a lesson waits for."""
        if wanted.kind == "card":
            self.turn(wanted.face)
            return
        style = _WITH_SYMBOLS.get(wanted.kind) if wanted.symbols else None
        self.throw([wanted.kind] * wanted.count, [wanted.face] * wanted.count, style=style)

    def throw(
        self,
        kinds: Sequence[str],
        faces: Sequence[str] | None = None,
        cocked: bool = False,
        keep: bool = False,
        style: Style | None = None,
        roles: Sequence[str] = (),
        mishap: Mishap | None = None,
    ) -> None:
        """Pick up the dice that lie there, unless they are kept, and throw.

        Of dice that have `roles`, those of the last one are red.
        """
        with self._lock:
            if not keep:
                self._take_away(cards=False)
            tray = self._last.tray
            around: list[Die | Token] = [*self._last.dice, *self._last.tokens]
            styled = [(kind, style or self._styles.get(kind, Style())) for kind in kinds]
            last = next(filter(None, reversed(roles)), None)
            for place in (place for place, role in enumerate(roles) if role == last):
                styled[place] = kinds[place], Style((30, 30, 150), (240, 240, 240))
            dice = landing.thrown(self._rng, styled, around, tray)
            if faces:
                dice = [replace(die, face=face) for die, face in zip(dice, faces, strict=True)]
            if cocked:
                dice[0] = landing.leaning(self._rng, dice[0], [*around, *dice[1:]], tray)
            self.let_fall(mishap(self._rng, self._last, dice) if mishap else Fall(dice))

    def turn(self, *cards: str) -> None:
        """Lay up to three cards at once, beside those that lie there while there is room."""
        with self._lock:
            laid = [card for card, _ in self._cards.values()]
            full = len(laid) + len(cards) > len(_LANES) or not set(laid).isdisjoint(cards)
            self._take_away(cards=full)
            free = [lane for lane in _LANES if lane not in self._cards]
            for card, lane in zip(cards, free[: len(cards)], strict=True):
                x, y, spin = (self._rng.uniform(-most, most) for most in (3, 25, 7))
                flat = Flat(_face(card), lane + x, y, spin + self._rng.choice((0, 180)))
                self._cards[lane] = card, flat
                self.truth.append((card,))
            flats = tuple(flat for _, flat in self._cards.values())
            self._reach(replace(self._last, flats=flats), free[0], 0)

    def sweep(self) -> None:
        with self._lock:
            self._take_away(cards=True)
            if self._slide:
                self._queue([])

    def nudge(self, millimetres: float = 6) -> None:
        """A hand pushes a die towards the middle."""
        with self._lock:
            if dice := self._last.dice:
                die = dice[0]
                pushed = replace(
                    die, x=die.x - math.copysign(millimetres, die.x), spin=die.spin + 20
                )
                self._reach(replace(self._last, dice=(pushed, *dice[1:])), pushed.x, die.y)

    def hand(self, in_view: bool) -> None:
        """A hand rests over the tray, and hides what is under it."""
        with self._lock:
            coming = replace(self._last, hand=Hand(0, 130))
            self._queue([coming, replace(self._last, hand=Hand(0, 20) if in_view else None)])

    def wave(self, shadow_only: bool = False) -> None:
        with self._lock:
            self._queue(tray_moves.wave(self._last, shadow_only))

    def light(self, brightness: float) -> None:
        with self._lock:
            self._queue(
                [replace(self._last, light=replace(self._last.light, brightness=brightness))]
            )

    def knock(self, millimetres: float = 12) -> None:
        with self._lock:
            was = self._last.camera
            knocked = replace(was, x=was.x + millimetres, y=was.y + millimetres / 3)
            shaken = replace(knocked, turn=was.turn + 2, blur=3)
            self._queue([replace(self._last, camera=camera) for camera in (shaken, knocked)])

    def plug(self, plugged: bool) -> None:
        self.plugged = plugged

    def show(self, picture: Picture) -> None:
        """A photograph takes the tray's place, as a new throw, until the next move."""
        self._replace_with(Slide(picture), filming=False)

    def film(self, picture: Picture) -> None:
        """The next frame from another camera, which takes the tray's place until the next move."""
        with self._lock:
            if self._slide and self._filming:
                self._slide.picture = reduced(picture, LONGEST_SIDE)
            else:
                self._replace_with(Slide(picture, sliding=0), filming=True)

    def picture(self) -> Picture:
        """What someone at the table sees now, whatever the state of the camera."""
        slide = self._slide
        return slide.picture if slide else self._render(0)

    def open(self, controls: Controls) -> None:
        self._heard_at = self._clock()

    def capture(self) -> Frame | None:
        if not self.plugged:
            raise CameraFault(UNPLUGGED)
        if self.hung:
            if self._clock() - self._heard_at >= TIMEOUT_S:
                raise CameraFault(HUNG)
            return None
        self._frames, self._heard_at, slide = self._frames + 1, self._clock(), self._slide
        if slide and self._filming:  # a frame shown twice would look like a rest
            sent, self._sent = self._sent, slide.picture
            if sent is self._sent:
                return None
        return slide.frame() if slide else Frame(self._render(self._frames % _NOISES))

    def let_fall(self, fall: Fall) -> None:
        """Throw so that the dice come to rest just so."""
        with self._lock:
            self.truth.append(tuple(die.face for die in fall.dice))
            self._queue(tray_moves.tumble(self._last, fall, self._rng))

    def _replace_with(self, slide: Slide, filming: bool) -> None:
        with self._lock:
            self._coming.clear()
            self._now = self._last = replace(self._last, dice=(), flats=(), hand=None)
            self._cards, self._slide, self._filming = {}, slide, filming

    def _render(self, noise: int) -> Picture:
        with self._lock:
            while self._coming and self._coming[0][0] <= self._clock():
                self._now = self._coming.popleft()[1]
            if self._drawn[0] is not self._now:
                self._drawn = self._now, {}
            scene, pictures = self._now, self._drawn[1]
            passing = not pictures and self._coming and self._coming[0][1] is not scene
        if passing:  # drawn outside the lock, so that no move waits for a picture
            return tray_moves.glimpse(scene)
        if noise not in pictures:
            pictures[noise] = render.render(scene, noise)
        return pictures[noise]

    def _take_away(self, cards: bool) -> None:
        """The dice, and perhaps the cards."""
        before = self._last
        after = replace(before, dice=(), flats=() if cards else before.flats)
        if things := before.dice or (before.flats if cards else ()):
            self._reach(after, things[0].x, things[0].y)
        if cards and self._cards:
            self._cards = {}
            self._queue([self._last] * _PAUSE_FRAMES)

    def _reach(self, after: Scene, x: float, y: float) -> None:
        self._queue(tray_moves.reach(self._last, replace(after, hand=None), x, y))

    def _queue(self, scenes: Sequence[Scene]) -> None:
        if self._slide:  # the tray comes back into view first
            scenes = [*[self._last] * _PAUSE_FRAMES, *scenes]
        start = max(self._clock(), self._coming[-1][0] if self._coming else float("-inf"))
        self._coming.extend((start + FRAME_S * n, scene) for n, scene in enumerate(scenes, 1))
        self._last, self._slide = scenes[-1], None
