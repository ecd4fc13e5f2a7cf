"""What can be looked up in a game: its cards, signs, conditions and outcomes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from fatebox_rules import tarot
from fatebox_rules.errors import Malformed
from fatebox_rules.words import pick, slug


@dataclass(frozen=True)
class Topic:
    group: str  # the menu that it sits in: "Conditions"
    title: str
    text: str  # a sentence or three
    also: Sequence[str] = ()  # other words that find it


def topics(group: str, texts: Mapping[str, str]) -> tuple[Topic, ...]:
    """A key is a title, and may go on with other words that find it: `Downed | down`."""
    split = (([name.strip() for name in key.split("|")], text) for key, text in texts.items())
    return tuple(Topic(group, names[0], text, tuple(names[1:])) for names, text in split)


def named(known: Sequence[Topic], name: str) -> list[Topic]:
    """Whatever has exactly that name."""
    key = _key(name)
    return [topic for topic in known if key in map(_key, (topic.title, *topic.also))]


def look_up(known: Sequence[Topic], text: str) -> list[Topic]:
    """Whatever has that name; else a card, as in `XVI`; else a group; else a name's beginning.

    Raises Malformed, with the nearest title, where there is nothing.
    """
    key, cards = _key(text), []
    with suppress(Malformed):
        cards = named(known, tarot.parse_card(text))
    return (
        named(known, text)
        or cards
        or [topic for topic in known if key in (_key(topic.group), _key(topic.group)[:-1])]
        or [topic for topic in known if f"-{key}" in f"-{_key(topic.title)}"]
        or named(known, pick(text, [topic.title for topic in known], "something to look up here"))
    )


@lru_cache(1024)
def _key(name: str) -> str:
    return slug(name[:200]).replace(",", "").removeprefix("the-")
