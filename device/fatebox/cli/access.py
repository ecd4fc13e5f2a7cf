"""Letting in from a terminal: `fatebox key` for a script, and `fatebox pair` for a phone."""

from typing import Annotated

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, app
from fatebox.errors import FateboxError
from fatebox.store.lock import holder
from fatebox.store.own_key import own_key

_ADVICE = "Start it again."


@app.command()
def key(
    new: Annotated[bool, typer.Option("--new", help="Replace it; the old one stops.")] = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Print the box's own key, which gives a script the host's rights. The box may be running."""
    print(own_key(data, renew=new))


@app.command()
def pair(
    table: Annotated[bool, typer.Option("--table", help="For the read-only table view.")] = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Show a code that pairs one phone with the running box."""
    import segno

    from fatebox.app.running_box import ask_box
    from fatebox.page.keys import CODE_LASTS_S
    from fatebox.page.pairing import ROLES, TOOL

    if not (running := holder(data)) or not running.url:
        raise FateboxError(f"No box is serving its page from {data}. Start one with `fatebox run`.")
    option = next(label for label, role in ROLES.items() if (role == "table") == table)
    prompt = ask_box(data, running, f"tools/{TOOL}", _ADVICE, {})["host"]["prompt"]
    if option in prompt["options"]:
        prompt = ask_box(data, running, "prompt", _ADVICE, {"option": option})["host"]["prompt"]
    if not prompt["qr"]:
        raise FateboxError(f"{prompt['text']} {prompt['headline']}".strip())
    segno.make_qr(prompt["qr"]).terminal(compact=True)
    front = prompt["qr"].lower().rpartition("/")[0]
    print(f"Scan this, or open {front}/ and type {prompt['headline']}.")
    print(f"The code works once, within {CODE_LASTS_S // 60} minutes.")
