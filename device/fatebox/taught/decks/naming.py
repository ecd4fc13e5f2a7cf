"""Which file shows which card, judged from all their names together."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from fatebox.errors import FateboxError
from fatebox.taught.decks.words import MAJOR_WORDS, RANK_WORDS, SUIT_WORDS, Clue, clue_of, words_of
from fatebox_rules.errors import Refused
from fatebox_rules.tarot import CARDS, MAJORS, RANKS, SUITS, parse_card
from fatebox_rules.words import listed, quoted, slug

_COURT = "A suit's 11th card is taken as its page, the 12th its knight (else --swap page,knight)."
_COURT_GUESSES = {"page": [_COURT], "knight": [_COURT]}


@dataclass(frozen=True)
class Hints:
    """What the owner says, having seen the contact sheet."""

    suits: tuple[str, ...] | None = None  # their order, where files are numbered straight through
    fool: int | None = None  # the number of its file
    swaps: tuple[tuple[str, str], ...] = ()  # of two cards, two ranks or two suits


@dataclass
class Naming:
    files: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by card
    strays: list[str] = field(default_factory=list)
    guesses: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # and its cards


def parse_hints(suits: str | None, fool: int | None, swaps: Sequence[str]) -> Hints:
    order = None
    if suits is not None:
        order = tuple(SUIT_WORDS.get(word, word) for word in words_of(suits))
        if sorted(order) != sorted(SUITS):
            raise FateboxError(f"--suits takes all four suits, such as {','.join(SUITS)}.")
    return Hints(order, fool, tuple(_pair(swap) for swap in swaps))


def _pair(text: str) -> tuple[str, str]:
    names = [slug(name) for name in text.split(",")]
    advice = "--swap takes two cards, ranks or suits, such as strength,justice or page,knight."
    if len(names) != 2:
        raise FateboxError(f"{quoted(text)} is not a pair. {advice}")
    for kind in (SUIT_WORDS, RANK_WORDS):
        if all(kind.get(name) in (*SUITS, *RANKS) for name in names):
            return kind[names[0]], kind[names[1]]
    try:
        return parse_card(names[0]), parse_card(names[1])
    except Refused as error:
        raise FateboxError(f"{error} {advice}") from error


def name_files(paths: Sequence[str], hints: Hints) -> Naming:
    clues = _clues(paths)
    naming = Naming()

    def place(path: str, card: str, *guesses: str) -> None:
        for pair in hints.swaps:
            card = _swapped(card, *pair)
        naming.files[card].append(path)
        for guess in guesses:
            naming.guesses[guess].add(card)

    ranks = {clue.rank for clue in clues.values()}
    numbered = {}
    for path, clue in clues.items():
        if clue.card:
            place(path, clue.card)
        elif clue.suit:
            rank, guesses = _rank(clue, thoth="prince" in ranks and "king" not in ranks)
            place(path, f"{rank}-of-{clue.suit}", *guesses)
        elif clue.number is not None:
            numbered[path] = clue.number
    named = set(naming.files)
    trumps = {path: number for path, number in numbered.items() if clues[path].trump}
    if len(named) > 2 and not trumps:  # among named cards, a bare number can only be a Major's
        numbered = {path: number for path, number in numbered.items() if number <= len(MAJORS)}
    french = any(clue.french for clue in clues.values()) or "marse" in slug(" ".join(paths[:1]))
    numbered = trumps or numbered
    if hints.fool is None:
        hints = replace(hints, fool=_fool_by_the_named(clues.values(), numbered.values()))
    for path, (card, guesses) in _by_number(numbered, hints, french).items():
        if trumps or card not in named:
            place(path, card, *guesses)
    placed = {path for files in naming.files.values() for path in files}
    naming.strays = [path for path in paths if path not in placed]
    return naming


def _clues(paths: Sequence[str]) -> dict[str, Clue]:
    words = {}
    for path in paths:
        pure = PurePosixPath(path)
        words[path] = words_of(pure.stem), [w for up in pure.parts[-2::-1] for w in words_of(up)]
    # "Sun and Moon Tarot" or "RWS1909" in every name is the deck's, not the card's.
    counts = Counter(word for stem, folders in words.values() for word in {*stem, *folders})
    common = {
        word
        for word, count in counts.items()
        if count >= max(8, 0.7 * len(paths)) and (word in MAJOR_WORDS or word.isdigit())
    }
    clues = {}
    for path, (stem, folders) in words.items():
        for word in common:
            holder = folders if word in folders else stem
            if word in holder:
                holder.remove(word)  # once: the Sun of that deck is still the Sun
        if clue := clue_of(stem, folders):
            clues[path] = clue
    return clues


def _fool_by_the_named(clues: Collection[Clue], numbers: Collection[int]) -> int | None:
    """Where only some Majors have names that are known, those show how the rest are numbered."""
    named = {clue.card: clue.number for clue in clues if clue.card in MAJORS}
    last = len(MAJORS)
    if (fool := named.get(MAJORS[0])) is not None:
        return fool if fool <= last else None
    offsets = {
        number - MAJORS.index(card)
        for card, number in named.items()
        if card and number is not None and card not in ("strength", "justice")
    }
    if offsets == {0}:
        return last if last in numbers and 0 not in numbers else 0
    fool_has_no_number = MAJORS[0] in named and 1 in numbers
    return 0 if fool_has_no_number and not offsets else None


def _rank(clue: Clue, thoth: bool) -> tuple[str, list[str]]:
    if clue.number is not None:
        return RANKS[clue.number - 1], _COURT_GUESSES.get(RANKS[clue.number - 1], [])
    if thoth and clue.rank in ("prince", "knight"):
        guess = "Princes are taken as knights, and knights as kings (else --swap knight,king)."
        return {"prince": "knight", "knight": "king"}[clue.rank], [guess]
    if clue.rank == "prince":
        return "knight", ["Princes are taken as knights (else --swap page,knight)."]
    return str(clue.rank), []


def _by_number(
    numbered: Mapping[str, int], hints: Hints, french: bool
) -> dict[str, tuple[str, list[str]]]:
    """Files numbered straight through: the Majors, then each suit from ace to king."""
    general = []
    if len(numbered) in (len(MAJORS), len(CARDS)) and min(numbered.values()) > len(CARDS):
        in_order = sorted(numbered, key=numbered.__getitem__)
        numbered = {path: number for number, path in enumerate(in_order)}
        general.append("The numbers are a camera's, so the files are taken in order from the Fool.")
    numbered = {path: number for path, number in numbered.items() if number <= len(CARDS)}
    if not numbered:
        return {}
    fool = hints.fool
    first = 0 if fool == 0 or 0 in numbered.values() else 1
    if fool is None and first == 0:
        fool = 0
    elif fool is None:
        fool = len(MAJORS) if french else 1
        general.append(f"No file is numbered 0, so {fool} is taken as the Fool (else --fool N).")
    suits = hints.suits or SUITS
    order = [_swapped(card, "strength", "justice") if french else card for card in MAJORS[1:]]
    order += [f"{rank}-of-{suit}" for suit in suits for rank in RANKS]
    order.insert(max(0, fool - first), MAJORS[0])
    eighth, eleventh = ("Justice", "Strength") if french else ("Strength", "Justice")
    found = {}
    for path, number in numbered.items():
        if number - first >= len(order):
            continue
        card = order[number - first]
        guesses = general + _COURT_GUESSES.get(card.split("-")[0], [])
        if card in ("strength", "justice"):
            guesses.append(
                f"Major 8 is taken as {eighth}, 11 as {eleventh} (else --swap strength,justice)."
            )
        if card not in MAJORS and hints.suits is None:
            guesses.append(f"The suits are taken in the order {listed(suits)} (else --suits).")
        found[path] = card, guesses
    return found


def _swapped(card: str, one: str, other: str) -> str:
    trade = {one: other, other: one}
    if card in trade or card not in CARDS or card in MAJORS:
        return trade.get(card, card)
    return "-of-".join(trade.get(part, part) for part in card.split("-of-"))
