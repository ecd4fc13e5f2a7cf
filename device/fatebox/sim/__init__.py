"""Simulated hardware: the lowest layer is faked, so the real drivers run."""
