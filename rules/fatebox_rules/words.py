"""Matching what people type, and wording what they read."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

from fatebox_rules.errors import Malformed

_APOSTROPHES = str.maketrans("‘’`´", "''''")
_MOST_LISTED = 24
# Joiners shape emoji and some scripts, so they stay between two characters that are not Latin.
_IDLE_JOINERS = re.compile(
    "(?<![^\0-\u024f])[\u200c\u200d]+|[\u200c\u200d]+(?![^\0-\u024f])"
    "|(?<![^\0-\u024f])[\ufe00-\ufe0f]+"
)
_JOINERS = "\u200c\u200d"
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0"  # letters and marks that draw nothing


def as_seen(text: str) -> str:
    """Without the invisible characters that come along when text is pasted."""
    if text.isascii():
        return text
    drawn = (c for c in text if c in _JOINERS or unicodedata.category(c) != "Cf")
    return _IDLE_JOINERS.sub("", "".join(c for c in drawn if c not in _BLANKS))


def fold(text: str) -> str:
    """The same for any letter case, spacing and way of composing accents."""
    if text.isascii():  # most is, and every name is folded at every look-up
        return " ".join(text.replace("`", "'").lower().split())
    plain = unicodedata.normalize("NFKC", as_seen(text).translate(_APOSTROPHES))
    return " ".join(plain.casefold().split())


def slug(text: str) -> str:
    """`Yellow Sign`, `yellow_sign` and `yellów-sign` are all `yellow-sign`."""
    if not (bare := fold(text)).isascii():
        apart = unicodedata.normalize("NFD", bare)
        bare = "".join(c for c in apart if not unicodedata.combining(c))
    return bare.replace(" ", "-").replace("_", "-")


def find(text: str, words: Iterable[str]) -> str | None:
    """The one word that the text means, accents counting only where they tell two apart."""
    words = list(words)
    if text in words:
        return text
    for same in (fold, slug):
        wanted = same(text)
        if len(found := [word for word in words if same(word) == wanted]) == 1:
            return found[0]
    return None


def nearest(text: str, words: Iterable[str]) -> str | None:
    """The word that the text is likely a slip for."""
    slugs = {slug(word): word for word in words}
    close = difflib.get_close_matches(slug(text[:80]), slugs, 1, 0.7)
    return slugs[close[0]] if close else None


def pick(text: str, words: Sequence[str], what: str) -> str:
    """Like `find`, but says what was expected where nothing matches."""
    if (found := find(text, words)) is not None:
        return found
    if close := nearest(text, words):
        advice = f"Did you mean {close}?"
    elif not words:
        advice = "There are none."
    elif len(words) > _MOST_LISTED:
        advice = f"Expected one like {listed(words[:3], 'or')}."
    else:
        advice = f"Expected {listed(words, 'or')}."
    raise Malformed(f"{quoted(text)} is not {what}. {advice}")


def quoted(value: object) -> str:
    """Someone's input, made short and printable for an error message."""
    text = "".join(c if c.isprintable() else "?" for c in str(value)[:41])
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = [*words] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
