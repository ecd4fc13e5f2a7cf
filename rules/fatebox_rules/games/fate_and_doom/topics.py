"""Fate & Doom, to look up."""

from fatebox_rules import topics

TOPICS = (
    *topics("Conditions", {
        "Doomed": "You have as many Doom dice as your pool holds. You die at 0 HP, cannot choose "
        "to use Doom dice, and once a session the host takes a d6 off one of your TNs.",
        "Dead": "At -10 HP, or at 0 for the Doomed.",
    }),
    *topics("Outcomes", {
        "Success": "The check dice came to the TN or less, after Fate and Doom dice moved it.",
        "Failure": "The check dice came to more than the TN.",
        "Damage": "The dice, any bonus and any luck, never below 0, taken off the victim's HP.",
        "Ill Fate": "Bad luck finds whoever has most Doom dice, the Doomed first. A victim who is "
        "harmed sheds a Doom die.",
        "Purified | purification": "A ritual removes Doom dice for 50 sp each, or 500 for the "
        "Doomed. Their places in the pool return next session.",
    }),
    *topics("Fate and Doom", {
        "Fate dice": "A pool that is larger the lower your attributes are, and refills each "
        "session. A die moves an Attribute Check's TN by a d6, and a Skill Check's by 3.",
        "Luck": "Your own Fate dice raise your TN, add to damage that you deal, or take from "
        "damage that you suffer.",
        "Blessing | bless": "Another's Fate dice raise your TN. Humans cannot give one.",
        "Curse": "Another's Fate dice lower your TN. Humans cannot lay one.",
        "Doom dice | doom": "Each takes a Fate die's place. Use them in real danger to be rid of "
        "them: each lowers your TN by a d6, and each after the first earns 20 XP.",
    }),
    *topics("Souls", {
        "Human": "Has luck, and cannot bless or curse.",
        "Demonic": "Can bless and curse others, and has no luck.",
        "Immortal": "Has luck, and can bless and curse. A Fate die is a d8, or 4 on a Skill Check.",
    }),
)  # fmt: skip
