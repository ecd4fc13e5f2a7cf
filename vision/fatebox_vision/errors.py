"""What the readers raise."""


class VisionError(Exception):
    """A picture, lesson or taught file cannot be used; the message says why and what to do."""
