"""What the box raises when the cause is something that its user can mend."""


class FateboxError(Exception):
    """The message names the cause and the next step."""
