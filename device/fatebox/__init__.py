"""The box. The names exported here are the public face; every submodule is private."""

from fatebox.errors import FateboxError
from fatebox.referee.referee import Referee
from fatebox.referee.view import View

__all__ = ["FateboxError", "Referee", "View"]
