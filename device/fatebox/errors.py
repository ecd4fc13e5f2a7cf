"""What goes wrong and can be mended by the user: an error passes, and a fault lasts."""

from dataclasses import dataclass, field


class FateboxError(Exception):
    """The message names the cause and the next step."""


@dataclass(frozen=True)
class Fault:
    """Something that stays wrong until it is mended. Programs go by `code`, never by `text`."""

    code: str  # "camera.missing"
    part: str  # each has one fault at a time
    text: str  # for the host: it names the part, and the next step
    cause: str = field(default="", compare=False)  # the library's own words, for log and doctor


def cause_of(error: BaseException | None) -> str:
    """The first error of its chain, which a library often wraps in vaguer ones."""
    while error and error.__cause__:
        error = error.__cause__
    return f"{type(error).__name__}: {error}" if error else ""
