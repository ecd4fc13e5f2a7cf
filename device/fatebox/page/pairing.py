"""Pairing on the box's own screen: whoever can see the OLED may join."""

import re
from collections.abc import Callable

from fatebox.box.guide import Prompt, Tool
from fatebox.page.keys import Keys, Role

TOOL = "pair"
_TITLE = "Pair a phone"
ROLES: dict[str, Role] = {"Host's phone": "host", "TV or player": "table"}
_DONE, _AGAIN, _FORGET, _KEEP, _REALLY = "Done", "Pair another", "Forget all", "Keep", "Forget"
_CLOSED = (
    "The page is closed to phones. Run `fatebox settings set page.network true`, "
    "and start the box again."
)


def pairing_tool(keys: Keys, address: Callable[[], str]) -> Tool:
    """`address` gives `host:port` on the home network, or nothing while the page is closed."""
    return Tool(TOOL, _TITLE, lambda: _Pairing(keys, address()))


class _Pairing:
    def __init__(self, keys: Keys, address: str) -> None:
        self._keys, self._address = keys, address
        self._chosen = ""

    def prompt(self) -> Prompt | None:
        if self._chosen == _DONE:
            return None
        if not self._address:
            return Prompt(_TITLE, text=_CLOSED, options=(_DONE,))
        if self._chosen == _FORGET:
            return Prompt(_TITLE, "Forget all?", "Each must pair again.", (_KEEP, _REALLY))
        if self._chosen in ROLES:
            return self._code()
        paired = f"Phones paired: {len(self._keys.pairings())}"
        return Prompt(_TITLE, "Whose?", paired, (*ROLES, _FORGET))

    def choose(self, option: str) -> None:
        self._keys.close()
        if option in ROLES:
            self._keys.open(ROLES[option])
        elif option == _REALLY:
            self._keys.revoke_all()
        self._chosen = option

    def close(self) -> None:
        self._keys.close()

    def _code(self) -> Prompt:
        keys = self._keys
        if keys.locked_s:
            return Prompt(_TITLE, f"Wait {keys.locked_s} s", "Too many wrong codes.", (_DONE,))
        if not (offer := keys.offer):
            return Prompt(
                _TITLE, "Paired" if keys.joined else "Too late", keys.joined, (_DONE, _AGAIN)
            )
        # Capitals pack tighter: this fits 25 modules, which the OLED draws two pixels each.
        link = f"http://{self._address}/P{offer.code}".upper()
        where = "is the code at\n" + re.sub(r"^\d+\.\d+\.", r"\g<0>\n", self._address)
        return Prompt(_TITLE, offer.code, where, (_DONE,), qr=link)
