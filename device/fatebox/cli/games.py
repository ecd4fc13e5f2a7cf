"""`fatebox games`: which games there are, and whether one keeps the box's contract."""

import json
import tempfile
import traceback
from pathlib import Path
from typing import Annotated

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, Json, games
from fatebox.games.catalogue import added_games, all_games, broken_games, find_game


@games.command("list")
def list_games(as_json: Json = False, data: Data = DEFAULT_DATA) -> None:
    """Show each game, the package that brought it, and why any does not load."""
    rows = [{"id": game.id, "title": game.title} for game in all_games()]
    rows += [{"id": id, "error": str(error)} for id, error in broken_games().items()]
    for row in rows:
        point = added_games().get(row["id"])
        row["package"] = point.dist.name if point and point.dist else "fatebox"
        text = f"{row['id']}: {row.get('title') or row['error']} ({row['package']})"
        print(json.dumps(row) if as_json else text)


@games.command()
def check(
    id: Annotated[str, typer.Argument(metavar="ID", help="The game to check.")],
    seeds: Annotated[int, typer.Option(min=1, max=10_000, help="How many evenings to play.")] = 3,
    steps: Annotated[int, typer.Option(min=1, max=100_000, help="The length of each.")] = 150,
    data: Data = DEFAULT_DATA,
) -> None:
    """Play a game at random: take moves back, restart, draw every display, save characters.

    It plays in a folder that is thrown away, so nothing stored is touched.
    """
    from fatebox.app import game_checks

    game = find_game(id)
    game_checks.check_declarations(game)
    for run, counted in (
        (game_checks.check_taking_back, "changes were undone and redone"),
        (game_checks.check_displays, "screens were drawn"),
        (game_checks.check_saving, "characters were saved and brought in"),
    ):
        total = 0
        for seed in range(seeds):
            with tempfile.TemporaryDirectory() as scratch:
                try:
                    total += run(Path(scratch), game, seed, steps)
                except game_checks.CheckFailed as failed:
                    traceback.print_exception(failed.__cause__)
                    raise
        print(f"{total} {counted}.", flush=True)
    print(f"{game.title} passes.")
