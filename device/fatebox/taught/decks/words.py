"""What one file's name says about its card, in English, French, Spanish, Italian or German."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from fatebox_rules.tarot import MAJORS, NUMERALS, RANKS, SUITS
from fatebox_rules.words import slug
from fatebox_vision.cards import BACK


def _meanings(meant: Sequence[str], lines: str) -> dict[str, str]:
    rows = zip(meant, lines.strip().splitlines(), strict=True)
    return {word: meaning for meaning, line in rows for word in line.split()}


MAJOR_WORDS = _meanings(
    MAJORS,
    """
    fool mat fou fol folie loco matto mato narr
    magician magus juggler bateleur magicien mago bagatto magier
    priestess popess papess papesse papisa sacerdotisa papessa hohepriesterin
    empress imperatrice emperatriz herrscherin
    emperor empereur emperador imperatore herrscher
    hierophant pope pape papa hierofante sacerdote
    lovers lover amoureux enamorados enamorado amantes amanti innamorati liebenden
    chariot carro wagen
    strength fortitude lust force fuerza forza kraft
    hermit hermite ermite ermitano eremita eremit
    wheel fortune roue rueda fortuna ruota schicksal schicksals
    justice adjustment justicia giustizia gerechtigkeit
    hanged hangman pendu colgado appeso gehangte
    death mort muerte morte tod nameless sansnom sinnombre
    temperance art templanza temperanza massigkeit
    devil diable diablo diavolo teufel
    tower maison tour torre turm
    star stars etoile estrella stella stelle stern
    moon lune luna mond
    sun soleil sol sole sonne
    judgement judgment aeon jugement juicio giudizio gericht
    world universe monde mundo mondo welt
    """,
)
SUIT_WORDS = _meanings(
    SUITS,
    """
    wands wand rods staves staffs batons baton clubs bastos bastoni stabe wa
    cups cup chalices coupes coupe copas coppe kelche cu
    swords sword epees epee espadas spade schwerter sw
    pentacles pentacle pents pent coins coin disks discs deniers denier oros denari munzen pe
    """,
)
RANK_WORDS = _meanings(
    (*RANKS, "prince"),
    """
    ace as asso ass ac
    two deux dos due zwei
    three trois tres tre drei
    four quatre cuatro quattro vier
    five cinq cinco cinque funf
    six seis sei sechs
    seven sept siete sette sieben
    eight huit ocho otto acht
    nine neuf nueve nove neun
    ten dix diez dieci zehn
    page knave jack princess valet sota paje fante bube pa
    knight cavalier chevalier caballo caballero cavaliere ritter kn
    queen reine reyne reina regina konigin qu
    king roi roy rey re konig ki
    prince
    """,
)
BACK_WORDS = {"back", "backs", "reverse", "verso", "dorso", "reverso", "ruckseite"}
_TRUMP_WORDS = {"major", "majors", "maj", "trump", "trumps", "atout", "mayor", "mayores", "ar"}
_FILLERS = {"the", "of", "high", "man", "card", "tarot", "le", "la", "el", "de", "dieu", "arcana"}
_KNOWN = {*MAJOR_WORDS, *SUIT_WORDS, *RANK_WORDS, *BACK_WORDS, *_TRUMP_WORDS, *_FILLERS}
_ROMAN = {numeral.lower(): number for number, numeral in enumerate(NUMERALS)}
_ROMAN |= {name.replace("iv", "iiii").replace("ix", "viiii"): n for name, n in _ROMAN.items()}
_INITIALS = {"w": "wands", "b": "wands", "c": "cups", "s": "swords", "e": "swords"}
_INITIALS |= {"p": "pentacles", "d": "pentacles"}
_COURT_INITIALS = {"j": "page", "h": "knight", "q": "queen", "k": "king"}


@dataclass(frozen=True)
class Clue:
    """A card and any number beside it, a suit with a rank or a number, or a number alone."""

    card: str | None = None
    suit: str | None = None
    rank: str | None = None
    number: int | None = None
    trump: bool = False  # the number is said to be a Major's
    french: bool = False  # of a scheme that numbers Justice 8 and Strength 11


def words_of(name: str) -> list[str]:
    name = re.sub(r"(sans|sin)-(nom|nombre)\b", r"\1\2", slug(name).replace(".", "-"))
    return [part for word in re.findall(r"[a-z]+|[0-9]+", name) for part in _split(word) or [word]]


@lru_cache(maxsize=4096)
def _split(word: str) -> tuple[str, ...] | None:
    """`aceofcups` and `wakn` as the known words that make them up."""
    if word in _KNOWN:
        return (word,)
    for cut in range(min(len(word) - 2, 14), 1, -1) if len(word) <= 40 else ():
        if word[:cut] in _KNOWN and (rest := _split(word[cut:])):
            parts = (word[:cut], *rest)
            # Two-letter codes come only as suit then rank, or `paper` would be a card.
            short = [part for part in parts if len(part) == 2 and part not in _FILLERS]
            if not short or (len(word) == 4 and parts[0] in SUIT_WORDS and parts[1] in RANK_WORDS):
                return parts
    return None


def clue_of(stem: Sequence[str], folders: Sequence[str]) -> Clue | None:
    """From the words of a file's name and of its folders. Words count for more than numbers."""
    if coded := _coded([word for word in stem if word != "tarot"]):
        return coded
    everything = [*stem, *folders]
    suit = next((SUIT_WORDS[word] for word in everything if word in SUIT_WORDS), None)
    rank = next((RANK_WORDS[word] for word in everything if word in RANK_WORDS), None)
    major = next((MAJOR_WORDS[word] for word in everything if word in MAJOR_WORDS), None)
    if suit and rank:
        return Clue(suit=suit, rank=rank)
    numbers = _numbers(stem) or _numbers(folders)
    if suit and (number := _rank_number(stem) or _rank_number(folders)):
        return Clue(suit=suit, number=number)
    if major:
        return Clue(card=major, number=numbers[0] if numbers else None)
    if BACK_WORDS.intersection(everything):
        return Clue(card=BACK)
    if not numbers or (len(stem) == 2 and stem[0] == "z"):
        return None
    return Clue(number=numbers[0], trump=bool(_TRUMP_WORDS.intersection(everything)))


def _rank_number(words: Sequence[str]) -> int | None:
    """The number before `of cups`, or else the first after `cups`; others count files or shots."""
    at = next((index for index, word in enumerate(words) if word in SUIT_WORDS), 0)
    before, after = _numbers(words[:at])[::-1], _numbers(words[at:])
    numbers = before + after if at and words[at - 1] in ("of", "de", "di") else after + before
    return next((number for number in numbers if 1 <= number <= len(RANKS)), None)


def _numbers(words: Sequence[str]) -> list[int]:
    digits = [int(word) for word in words if word.isdigit() and len(word) < 9]
    return digits or [_ROMAN[word] for word in words if word in _ROMAN]


def _coded(words: Sequence[str]) -> Clue | None:
    """Names of an initial and a number: `m00`, `c03`, `a22`, `T8`, `1B`, `HC`."""
    match words:
        case ["tt"]:
            return Clue(card=MAJORS[0])
        case ["m" | "a" | "t" as scheme, number] if number.isdigit() and len(number) < 3:
            return Clue(number=int(number), trump=True, french=scheme != "m")
        case [one, other] if one.isdigit() != other.isdigit():
            number, initial = sorted((one, other))
            if initial in _INITIALS and len(number) < 3 and 1 <= int(number) <= len(RANKS):
                return Clue(suit=_INITIALS[initial], number=int(number))
        case [pair] if len(pair) == 2 and pair[0] in _COURT_INITIALS and pair[1] in "bcps":
            return Clue(suit=_INITIALS[pair[1]], rank=_COURT_INITIALS[pair[0]])
    return None
