"""A story as a file. What players typed stays text: never markup, and never a formula."""

import csv
import io
import json
import re
from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby

from fatebox.export.story import Story, Told
from fatebox_rules import Result
from fatebox_rules.codec import encode

JSON_FORMAT = 1
_COLUMNS = ("session", "id", "at", "move", "title", "outcome", "kind", "who", "text", "secret")
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class Format(StrEnum):
    MARKDOWN = "markdown"
    JSON = "json"
    CSV = "csv"

    @property
    def suffix(self) -> str:
        return ".md" if self is Format.MARKDOWN else f".{self}"


def as_text(story: Story, format: Format) -> str:
    if format is Format.JSON:
        whole = {"format": JSON_FORMAT, **encode(story)}
        return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"
    return _csv(story) if format is Format.CSV else "\n".join(_markdown(story)) + "\n"


def as_file(story: Story, format: Format) -> bytes:
    """Excel takes a CSV file for UTF-8 only if it starts with the byte-order mark."""
    return as_text(story, format).encode("utf-8-sig" if format is Format.CSV else "utf-8")


def _markdown(story: Story) -> Iterator[str]:
    yield f"# {_plain(story.campaign.name)}"
    for session, moves in groupby(story.moves, lambda move: move.session):
        yield f"\n## Session {session}\n"
        for move in moves:
            yield f"- **{_plain(move.title)}**{_verdict(move)}"
            for event in move.events:
                yield f"  - {_plain(event.text)}{' *(host only)*' if event.secret else ''}"


def _verdict(move: Told) -> str:
    if not move.result or move.result.word == Result().word:
        return ""
    detail = f" ({_plain(move.result.detail)})" if move.result.detail else ""
    return f" — {_plain(move.result.word)}{detail}"


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _csv(story: Story) -> str:
    """One row an event; a move with none still gets a row."""
    text = io.StringIO()
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(_COLUMNS)
    for move in story.moves:
        outcome = move.result.outcome if move.result else ""
        start = (move.session, move.id, move.at, move.move, move.title, outcome)
        events = [(e.kind, e.who or "", e.text, int(e.secret)) for e in move.events]
        rows.writerows(map(_inert, start + event) for event in events or [("", "", "", 0)])
    return text.getvalue()


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
