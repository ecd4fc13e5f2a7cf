"""The drawn deck as a PDF at true size."""

import io
from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image

from fatebox.render.deck.cards import HEIGHT_MM, WIDTH_MM, draw_back, draw_card
from fatebox_rules.tarot import CARDS
from fatebox_vision.pictures import Picture

PER_MM = 12  # 305 dots an inch
PAGE_MM = (210, 279)  # A4's width and Letter's height, so that it fits both unscaled


def printable_pdf(cards: Sequence[str] = CARDS, dark: bool = False) -> bytes:
    """Four cards to a page between cutting marks, and a last page of backs."""
    document = io.BytesIO()
    for start in range(0, len(cards) + 4, 4):
        faces = [draw_card(card, dark, PER_MM) for card in cards[start : start + 4]]
        page = _page(faces or [draw_back(dark, PER_MM)] * 4)
        # A page at a time: all of them at once would take half a gigabyte.
        page.save(document, "PDF", resolution=25.4 * PER_MM, quality=85, append=start > 0)
    return document.getvalue()


def _page(faces: Sequence[Picture]) -> Image.Image:
    width, height = WIDTH_MM * PER_MM, HEIGHT_MM * PER_MM
    page = np.full((PAGE_MM[1] * PER_MM, PAGE_MM[0] * PER_MM, 3), 255, np.uint8)
    left, top = page.shape[1] // 2 - width, page.shape[0] // 2 - height
    reach = 8 * PER_MM
    for cut in range(3):
        x, y = left + cut * width, top + cut * height
        page[top - reach : -top + reach, x - 1 : x + 1] = 0
        page[y - 1 : y + 1, left - reach : -left + reach] = 0
    for place, face in enumerate(faces):
        x, y = left + place % 2 * width, top + place // 2 * height
        page[y : y + height, x : x + width] = face
    return Image.fromarray(cv2.cvtColor(page, cv2.COLOR_BGR2RGB))
