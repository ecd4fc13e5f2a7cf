"""The 78 cards of a tarot deck, and the ways that people name them."""

import re
from functools import lru_cache

from fatebox_rules.words import pick, slug

MAJORS = (
    "the-fool", "the-magician", "the-high-priestess", "the-empress", "the-emperor",
    "the-hierophant", "the-lovers", "the-chariot", "strength", "the-hermit", "wheel-of-fortune",
    "justice", "the-hanged-man", "death", "temperance", "the-devil", "the-tower", "the-star",
    "the-moon", "the-sun", "judgement", "the-world",
)  # fmt: skip
SUITS = ("wands", "cups", "swords", "pentacles")
RANKS = (
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "page", "knight", "queen", "king",
)  # fmt: skip
CARDS = MAJORS + tuple(f"{rank}-of-{suit}" for suit in SUITS for rank in RANKS)

_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
NUMERALS = tuple("X" * (n // 10) + _UNITS[n % 10] or "0" for n in range(len(MAJORS)))

_SYNONYMS = {
    "judgment": "judgement", "coins": "pentacles", "disks": "pentacles", "rods": "wands",
    "staves": "wands", "batons": "wands", "chalices": "cups",
    **{suit[:-1]: suit for suit in SUITS},
    **{str(number): rank for number, rank in enumerate(RANKS[:10], 1)},
}  # fmt: skip


def _key(text: str) -> str:
    words = [word for word in re.split(r"\W+", slug(text)) if word not in ("", "the", "of")]
    return " ".join(_SYNONYMS.get(word, word) for word in words)


_BY_NUMBER = {name: card for n, card in enumerate(MAJORS) for name in (str(n), NUMERALS[n].lower())}
_BY_NAME = {_key(card): card for card in CARDS} | {
    "priestess": "the-high-priestess",
    "wheel": "wheel-of-fortune",
    "hanged": "the-hanged-man",
}


@lru_cache(len(CARDS))  # each question for a card names them all
def title(card: str) -> str:
    return card.replace("-", " ").title().replace(" Of ", " of ")


def parse_card(text: str) -> str:
    """The id for `the-tower`, `Tower`, `XVI` or `3 of cups`; numbers are Rider-Waite's."""
    return _BY_NUMBER.get(slug(text)) or _BY_NAME.get(_key(text)) or pick(text, CARDS, "a card")
