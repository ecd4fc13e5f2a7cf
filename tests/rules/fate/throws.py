def throw(total):
    """Four d6 that come to this total."""
    faces = [6 if total > 0 else 1] * abs(total) + [3] * (4 - abs(total))
    return "dice " + " ".join(map(str, faces))


def hit(shifts, target="Bob"):
    """Orc's attack, up to the question of how it is absorbed."""
    return f"attack Orc target={target} bonus={shifts - 2} defence=none; {throw(0)}; skip"
