"""From words for the eye to words for the ear."""

import re
from collections.abc import Iterable, Sequence

from fatebox_rules import listed

_FUDGE = {"+": "plus", "-": "minus", "0": "blank"}
_SPOKEN = (
    (r"(?<!\w)[−-](?=\d)|\s[−-]\s(?=\d)", " minus "),
    (r"\+", " plus "),
    (r"\bvs\b\.?", "against"),
    (r"✓", " passes,"),
    (r"✗", " fails,"),
    (r"→", " to "),
    (r"×", " times "),
    (r"=", " makes "),
    (r"(?<=\d)/(?=\d)", " of "),
    (r"\b(\d*)d(\d+)\b", r"\1 D \2"),
    (r"\b(HP|hp)\b", "hit points"),
    (r"\bTN\b", "target"),
    (r"^Tie$", "It is a tie"),
    (r"[(:;·—]", ", "),
    (r"[)\[\]<>“”\"*_|\\]", " "),  # an engine would read these out, or take them for markup
    (r"\s+", " "),
    (r"\s*,[\s,]*", ", "),
)


def sentence(text: str) -> str:
    """With signs and short forms written out."""
    for pattern, words in _SPOKEN:
        text = re.sub(pattern, words, text)
    text = text.strip(" ,.")
    if not text:
        return ""
    return text[0].upper() + text[1:] + ("" if text[-1] in "!?" else ".")


def faces(shown: Sequence[str], kinds: Sequence[str]) -> str:
    """Each number has its article, without which a row of them runs together."""

    def spoken(face: str, kind: str) -> str:
        if face in _FUDGE and kind != "d10":
            return _FUDGE[face]
        article = "an" if face.startswith("8") or face in ("11", "18") else "a"
        return f"{article} {face}" if face.isdecimal() else face

    return listed(map(spoken, shown, kinds))


def phrases(sentence: str, names: Iterable[str]) -> list[str]:
    """A sentence cut at names and pauses, into pieces that can be prepared ahead."""
    longest_first = sorted(map(re.escape, names), key=len, reverse=True)
    name = "|".join(longest_first) or "(?!)"
    return _pieces(re.split(rf"(?i)(?<!\w)({name})(?!\w)|[,.!?](?!\w)", sentence))


def around_numbers(phrase: str) -> list[str]:
    """Smaller pieces still, for a phrase whose numbers were not foreseen."""
    return _pieces(re.split(r"(\d+)", phrase))


def _pieces(cut: Iterable[str | None]) -> list[str]:
    return [piece.strip().lower() for piece in cut if piece and re.search(r"\w", piece)]
