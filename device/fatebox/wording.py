"""Wording that the terminal and the OLED share."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    """Never rounds a mere likelihood to a certainty."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{float(chance):.0%}"
