"""The ready party and foes, making a character on a phone, and saving and bringing in one."""

from typing import Any

from fatebox_rules import MakingStep, Malformed, Preparing, learning, made
from fatebox_rules.games.dread_fate.model import ALIVE, Character, Dread, DreadTable
from fatebox_rules.games.dread_fate.questionnaire import ANSWER
from fatebox_rules.games.dread_fate.things import INSIGHT, ITEM


def _answers(answers: dict[str, str]) -> dict[str, dict[str, object]]:
    """A trade is known to all."""
    return {
        name: {"kind": ANSWER.id, "text": text, "readers": "table" if name == "Trade" else "player"}
        for name, text in answers.items()
    }


class Prepared(Preparing[DreadTable, Character]):
    ready = (
        *made("Edith", {}, _answers({
            "Trade": "Night nurse at the county asylum",
            "Fear": "That the patient in room 9 is right",
            "Keepsake": "A ring of keys, one of which fits nothing",
        })),
        *made("Silas", {"fate": 4, "sanity": 2}, _answers({
            "Trade": "Salvage diver",
            "Fear": "Still water, since the wreck of the Marigold",
            "Keepsake": "His brother's knife",
        })),
        *made("Nora", {}, _answers({
            "Trade": "Reporter, lately dismissed",
            "Fear": "Being believed too late",
            "Keepsake": "A photograph with one face too many",
        })),
        *made("Amos", {"fate": 2, "sanity": 4}, _answers({
            "Trade": "Keeper of the parish records",
            "Fear": "His own name in next year's register",
            "Keepsake": "A lantern that he never lets go out",
        })),
        *made("Cultist", {"dedication": 1}, _answers({"Wants": "To be noticed by what he serves"})),
        *made("Ghoul", {"dedication": 2}, _answers({"Weakness": "Will not cross lamplight"})),
        *made("Tall Man", {"dedication": 4}, _answers({"Weakness": "Must answer any question"})),
        *made("The Drowned", {"dedication": 6}, _answers({
            "Wants": "Back what the divers took",
            "Weakness": "Slows as it dries",
        })),
    )  # fmt: skip

    making = (
        MakingStep("Your character", "You begin with 3 fate and 3 sanity.", ("who",)),
        MakingStep(
            "Tempt fate",
            "Roll the Cthulhu die up to three times, and say now how many. The Elder Sign adds "
            "1 fate and the Eye 1 sanity, but Cthulhu takes one of either.",
            ("rolls",),
        ),
        learning("What you carry", "Add anything that you have with you.", ITEM),
    )  # fmt: skip

    def rest(self, sheet: Character) -> None:
        """As for a new session. Lost Dedication does not return."""
        sheet.things = [thing for thing in sheet.things if thing.kind != INSIGHT.id]
        sheet.status, sheet.psychosis = ALIVE, None
        if not sheet.npc:
            sheet.dedication = 0  # a file that has some is read as an NPC's
            sheet.fate, sheet.sanity = max(sheet.fate_total, 1), max(sheet.sanity, 1)

    def reword(self, words: dict[str, Any]) -> None:
        if words.get("rolls"):
            raise Malformed("Creation rolls are made at the table. Seat them there, and save them.")

    def join(self, play: Dread, sheet: Character) -> None:
        if sheet.npc:  # as `seat` makes one, whatever a file left out
            sheet.fate = sheet.sanity = sheet.fate_total = 0
            sheet.dedication = max(sheet.dedication, 1)
        sheet.fate_total = max(sheet.fate_total, sheet.fate)

    def enter(self, play: Dread, sheet: Character) -> None:
        """One who was driven off still has no Dedication."""
