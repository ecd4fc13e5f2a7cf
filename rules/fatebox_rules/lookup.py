"""What can be looked up in a game: its cards, signs, conditions and outcomes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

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
    named = (([name.strip() for name in key.split("|")], text) for key, text in texts.items())
    return tuple(Topic(group, names[0], text, tuple(names[1:])) for names, text in named)


def look_up(known: Sequence[Topic], text: str) -> list[Topic]:
    """Whatever has that name; else a group; else whatever has it in its name.

    Raises Malformed, with the nearest title, where there is nothing.
    """
    wanted = {_key(text)}
    with suppress(Malformed):
        wanted.add(_key(tarot.parse_card(text)))
    names = [(topic, {_key(name) for name in (topic.title, *topic.also)}) for topic in known]
    found = (
        [topic for topic, keys in names if keys & wanted]
        or [topic for topic in known if _key(text) in (_key(topic.group), _key(topic.group)[:-1])]
        or [topic for topic in known if f"-{_key(text)}" in f"-{_key(topic.title)}"]
    )
    if found:
        return found
    title = pick(text, [topic.title for topic in known], "something to look up here")
    return [topic for topic in known if topic.title == title]


def _key(name: str) -> str:
    return slug(name[:200]).replace(",", "").removeprefix("the-")
