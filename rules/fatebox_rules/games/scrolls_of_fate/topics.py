"""Scrolls of Fate, to look up."""

from fatebox_rules import topics

TOPICS = (
    *topics("Conditions", {
        "Staggered": "-2 to accuracy and evasion. Spend your prep timing to recover.",
        "Blinded": "-2 to active checks and attacks, and half movement. Spend your action to "
        "recover.",
        "Poisoned": "You lose HP equal to its rating as each turn starts. Spend your prep timing "
        "on an endurance test to recover.",
        "Pained": "The lowest die of each roll becomes a 1. An item or a talent cures it.",
        "Paralyzed": "Each turn loses a prep and an action timing. An item or a talent cures it.",
        "Immobilized": "Initiative 0, no movement, and only free actions. An item or a talent "
        "cures it.",
        "Downed": "At 0 HP. You cannot act or defend until healed, and a coup de grace takes you "
        "out.",
        "Taken out": "Worse than downed. Healing still wakes you, and another coup de grace kills.",
        "Dead": "Out of the game for good.",
        "Covered": "5 less damage from anyone not engaged with you, until you move or are "
        "staggered.",
        "Hidden": "Nobody can attack or engage you, until you attack.",
        "Primed": "+2 to your next attack and +5 to its damage, unless the target is aware.",
        "Flying": "+1 to active checks and attacks, and only flyers can engage you. Being engaged "
        "ends it; so does being staggered, for 20 damage.",
        "Engaged": "In close combat with someone, until either withdraws, is downed or flies off.",
        "Withdrawn": "You left close combat, and roll one die fewer until your next turn.",
    }),
    *topics("Outcomes", {
        "Success": "The dice and modifiers reached the difficulty.",
        "Failure": "The dice and modifiers fell short of the difficulty.",
        "Critical": "Two or more 6s, which always succeed. In an attack or a defence you also "
        "turn one spirit die, and an attack uses the weapon's critical rank.",
        "Fumble": "All 1s, which always fail. In an attack or a defence your highest spirit die "
        "becomes a 1, and a defender loses guard and ward against it.",
        "Hit": "The defence was not higher. Damage is rank times the highest die, plus PD or MD, "
        "less guard or ward.",
        "Miss": "The defence was higher than the attack.",
    }),
    *topics("Spirit dice", {
        "Swapping | swap": "After a roll, trade any of its dice for ready spirit dice.",
        "Exhausted": "Spent on a talent. It cannot be used until it is rolled again, each round "
        "and when a fight or scene ends.",
        "Gathering | gather | gathered": "Spend your action to turn one ready spirit die to any "
        "number.",
        "Reaction": "A talent that can be used during an attack, until its damage is dealt. It "
        "costs no timing.",
    }),
)  # fmt: skip
