"""Matching what people type, and wording what they read."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence

from fatebox_rules.errors import Malformed

_APOSTROPHES = str.maketrans("‘’`´", "''''")
_MOST_LISTED = 24


def fold(text: str) -> str:
    """The same for any letter case, spacing and way of composing accents."""
    return " ".join(unicodedata.normalize("NFKC", text.translate(_APOSTROPHES)).casefold().split())


def slug(text: str) -> str:
    """`Yellow Sign`, `yellow_sign` and `yellów-sign` are all `yellow-sign`."""
    bare = (c for c in unicodedata.normalize("NFD", fold(text)) if not unicodedata.combining(c))
    return "".join(bare).replace(" ", "-").replace("_", "-")


def find(text: str, words: Iterable[str]) -> str | None:
    """The one word that the text means, accents counting only where they tell two apart."""
    words = list(words)
    for same in (fold, slug):
        wanted = same(text)
        if len(found := [word for word in words if same(word) == wanted]) == 1:
            return found[0]
    return None


def pick(text: str, words: Sequence[str], what: str) -> str:
    """Like `find`, but says what was expected where nothing matches."""
    if (found := find(text, words)) is not None:
        return found
    slugs = {slug(word): word for word in words}
    if close := difflib.get_close_matches(slug(text[:80]), slugs, 1, 0.7):
        advice = f"Did you mean {slugs[close[0]]}?"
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
