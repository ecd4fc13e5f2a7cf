"""`fatebox pair`, for a box with no OLED to show a code on."""

import json
from typing import Annotated, Any

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, app
from fatebox.errors import FateboxError


@app.command()
def pair(
    table: Annotated[bool, typer.Option("--table", help="For the read-only table view.")] = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Show a code that pairs one phone with the running box."""
    import segno

    from fatebox.page.keys import CODE_LASTS_S
    from fatebox.page.pairing import ROLES, TOOL
    from fatebox.store.lock import holder

    if not (running := holder(data)) or not running.url:
        raise FateboxError(f"No box is serving its page from {data}. Start one with `fatebox run`.")
    option = next(label for label, role in ROLES.items() if (role == "table") == table)
    prompt = _prompt_after(f"{running.url}api/tools/{TOOL}", {})
    if option in prompt["options"]:
        prompt = _prompt_after(f"{running.url}api/prompt", {"option": option})
    if not prompt["qr"]:
        raise FateboxError(f"{prompt['text']} {prompt['headline']}".strip())
    segno.make_qr(prompt["qr"]).terminal(compact=True)
    front = prompt["qr"].lower().rpartition("/")[0]
    print(f"Scan this, or open {front}/ and type {prompt['headline']}.")
    print(f"The code works once, within {CODE_LASTS_S // 60} minutes.")


def _prompt_after(url: str, body: object) -> Any:
    from urllib.request import ProxyHandler, Request, build_opener

    request = Request(url, json.dumps(body).encode(), {"content-type": "application/json"})
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=15) as reply:
            return json.load(reply)["host"]["prompt"]
    except OSError as error:
        raise FateboxError(f"The box did not answer: {error}. Start it again.") from error
