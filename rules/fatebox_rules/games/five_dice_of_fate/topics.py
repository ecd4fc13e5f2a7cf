"""5 Dice of Fate, to look up."""

from fatebox_rules import topics

TOPICS = (
    *topics("Outcomes", {
        "Failure": "No successes. The flubs that are left say how heavy the consequence is.",
        "Barely": "1 success. It works, with a real consequence for you.",
        "Narrowly": "2 successes. It works, with a minor consequence for you.",
        "Got it": "3 successes. It works cleanly.",
        "Nailed it": "4 successes. It works, with a minor consequence for your foes.",
        "Heroic": "5 successes. It works, with a real consequence for your foes.",
        "Legendary": "Every die shows 6. You tell what happens, and your next roll has three free "
        "successes.",
        "Rebuttal | yes | yes but | no": "Two dice settle it. Two successes are a yes with style, "
        "one is a yes at a cost, and none is a no with a consequence.",
    }),
    *topics("Dice", {
        "Success": "A 4, 5 or 6. A 6 also cancels a flub.",
        "Flub": "A 1. Each that no 6 cancels takes a success away.",
        "Helping | help | assist": "Each helper adds a die, up to five in all. In a fight it "
        "costs their next turn.",
        "First Blow": "2d6 each, and one roll for the baddies. Play goes clockwise from the "
        "highest.",
        "Death roll | back up | still down | nothing": "Two dice on a fallen character's turn. "
        "Any 6 brings them back at 1 life, two 1s kill, and all else changes nothing.",
    }),
    *topics("Conditions", {
        "Fallen | down": "At 0 life. You cannot act, and make a death roll each turn until healed.",
        "Stable": "Fallen, in a fight that has ended. You stay at 0 life until healed or hurt.",
        "Dead": "Two 1s on a death roll.",
        "Concentrating | concentration": "Holding a spell bars other actions. When you are hurt, "
        "a d6 keeps it on 4 or more.",
        "Skips a turn": "You helped someone in a fight, and your next turn pays for it.",
        "Free successes": "Won by a legendary roll, and added to your next one.",
    }),
    *topics("Baddies", {
        "Minion": "Has no armor, always rolls one die, and attacks once a round.",
        "Mini-boss": "Life is a d6 plus the number of players. Armor is their levels added up.",
        "Boss": "Life is a d6 for each player. Armor is their levels plus a d6. Attacks twice a "
        "round.",
    }),
)  # fmt: skip
