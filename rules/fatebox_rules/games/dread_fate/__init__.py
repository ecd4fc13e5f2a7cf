"""Dread Fate, a variant of Dread by captcorajus: tarot Turns, Death dice and the Cthulhu die."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from fatebox_rules import (
    NONE,
    ORDER_MOVES,
    Args,
    Bowl,
    Call,
    Choice,
    Flag,
    Game,
    Gauge,
    Gravity,
    Line,
    Number,
    Section,
    Shortcut,
    hold_ids,
)
from fatebox_rules.games.dread_fate import campaign, checks, host, questionnaire, things, tokens
from fatebox_rules.games.dread_fate.model import (
    ALIVE,
    CAPS,
    CATATONIC,
    DEAD,
    FATE,
    HOMICIDAL,
    PARANOID,
    SANITY,
    SKULL_DIE,
    TOKENS_OF_A_COLOUR,
    WALKING_DEAD,
    Character,
    DreadTable,
)
from fatebox_rules.games.dread_fate.prepared import Prepared
from fatebox_rules.games.dread_fate.rolls import CTHULHU_DIE
from fatebox_rules.games.dread_fate.topics import TOPICS


class _Psychosis(Choice):
    """`none` is no psychosis."""

    def bind(self, value: Any, table: Any) -> Any:
        return None if value == "none" else value


def _bowl(token: str) -> Bowl:
    return Bowl(
        token, token.title(), lambda table: table.pools[token], lambda n: Call("pools", {token: n})
    )


def _check(label: str, parts: Args, hold: Shortcut | None = None) -> Shortcut:
    return Shortcut(label, "check", parts, hold=hold, aim="target")


class DreadFate(Game[DreadTable, Character]):
    id = "dread-fate"
    title = "Dread Fate"
    rank = 1
    odds_tell_of_foes = False
    table_type = DreadTable
    sheet_type = Character
    table_version = 2
    topics = TOPICS
    preparing = Prepared()
    advancing = ("raise",)
    own_moves = (
        checks.check, host.lose, host.gain, host.pools, host.remove, things.tell_insight,
        tokens.suspect, questionnaire.deal, questionnaire.ask, questionnaire.answer,
        questionnaire.share,
        things.give, *ORDER_MOVES,
        campaign.seat, host.put_back, host.discard,
        campaign.end_session, campaign.start_session, campaign.raise_score,
    )  # fmt: skip
    correctable = (
        Number(FATE, "Fate", 0, TOKENS_OF_A_COLOUR),
        Number(SANITY, "Sanity", 0, TOKENS_OF_A_COLOUR),
        Number("fate_total", "Fate total", 0, TOKENS_OF_A_COLOUR),
        Number("survival", "Survival points", 0, campaign.MOST_SURVIVAL),
        Choice("status", "Status", (ALIVE, WALKING_DEAD, DEAD)),
        _Psychosis("psychosis", "Psychosis", ("none", HOMICIDAL, PARANOID, CATATONIC)),
        Number("dedication", "NPC Dedication", 0, host.MOST_DEDICATION),
    )
    own_options = (
        Flag("sanity_returns", "Sanity 0 becomes 1", default=True),
        Number("attack_cost", "Dedication a hit", 0, 10, default=1),
    )
    kinds = things.KINDS
    gravities = {
        "no-gain": Gravity.BOOKKEEPING,
        "sign": Gravity.NEWS,
        "insight": Gravity.NEWS,
        "psychosis": Gravity.NEWS,
        "deck": Gravity.NEWS,
    }
    buttons = (
        _check("Turn", {"turn": 1}, _check("Dodge", {"death": True, "target": NONE})),
        _check("Death", {"death": True}, _check("Sanity", {SANITY: True})),
        _check("Cthulhu", {"cthulhu": True}, Shortcut("Next", "next", {"npcs": True})),
    )
    bowls = (_bowl(FATE), _bowl(SANITY))
    symbol_dice = (SKULL_DIE, CTHULHU_DIE)
    sample_seats = tuple(Call("seat", {"who": name}) for name in ("Ann", "Bob", "Cy", "Zoë"))

    def gauges(self, table: DreadTable, sheet: Character) -> Sequence[Gauge]:
        if sheet.npc:
            return (Gauge("Dedication", sheet.dedication),)
        return (
            *(Gauge(token.title(), sheet.has(token), cap) for token, cap in CAPS.items()),
            Gauge("Survival", sheet.survival),
        )

    def condition(self, table: DreadTable, sheet: Character) -> str:
        return sheet.condition

    def show_table(self, table: DreadTable) -> dict[str, Any]:
        deck = table.deck
        return {
            "pools": dict(table.pools),
            "deck": {"left": deck.left, "discards": list(deck.discards), "gone": list(deck.gone)},
        }

    def summary(self, table: DreadTable) -> Sequence[str]:
        pools = f"Pools: {table.pools[FATE]} fate, {table.pools[SANITY]} sanity"
        return (pools, f"Deck: {table.deck.left} left")

    def board(self, table: DreadTable) -> Sequence[Section]:
        owed = [
            Line(who.name, str(count), Call("insight", {"who": who.name}))
            for who in table.players
            if (count := things.insights_owed(table, who))
        ]
        sections = (
            Section("Insights owed", owed),
            Section("Paranoia", list(tokens.paranoids_targets(table))),
            Section("Questionnaires", list(questionnaire.progress(table))),
        )
        return [section for section in sections if section.lines]

    def sections(self, table: DreadTable, sheet: Character) -> Sequence[Section]:
        lasting = [] if sheet.npc else [Line("Fate total", str(sheet.fate_total))]
        return [Section("Each session", lasting)]

    def chances(self, table: DreadTable) -> Mapping[str, Fraction]:
        return {"major": table.deck.chance_of_major(), "death": table.deck.chance_of_death()}

    def warnings(self, table: DreadTable) -> Sequence[str]:
        past_caps = [
            f"{who.name} has more than {cap} {token}"
            for who in table.players
            for token, cap in CAPS.items()
            if who.has(token) > cap
        ]
        return past_caps + [
            f"The table needs more than {TOKENS_OF_A_COLOUR} {token} tokens"
            for token, pool in table.pools.items()
            if pool + sum(who.has(token) for who in table.players) > TOKENS_OF_A_COLOUR
        ]

    def up(self, table: DreadTable) -> str | None:
        return who.name if (who := table.up) else None

    def admit(self, card: str) -> Call:
        return Call("put-back", {"card": card})

    def upgrade(self, stored: dict[str, Any], version: int) -> None:
        """Version 1 held names, had no `begun`, and showed an answer to all or to the host."""
        stored["begun"] = bool(stored.get("seats"))
        hold_ids(stored, "order")
        for sheet in stored.get("seats", ()):
            for thing in sheet.get("things", ()):
                questionnaire.keep_audience(thing)

    def upgrade_call(self, call: Call) -> Call:
        """In format 1, an insight was told aloud unless it was hidden."""
        if call.move == "insight" and not call.stamp:
            return replace(call, args={"hidden": False, **call.args})
        return call


GAME = DreadFate()
