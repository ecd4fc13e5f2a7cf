"""Finding one's way along the moves that stand, without reading those in between.

Most moves follow the one stored just before them, so the chain is a few long runs of ids. The
index `forks` holds the first move of each run.
"""

from collections.abc import Iterator

from fatebox.store.journal import Journal, Played

_BATCH = 1000


def newest_before(journal: Journal, last: int, before: int) -> int | None:
    """The newest of the moves that lead to `last` whose id is under `before`."""
    under, *above = _run_ends(journal, last, before, most=2)
    if above and _run_start(journal, above[0] or 0) < before:
        return before - 1
    return under


def oldest_first(journal: Journal, last: int, session: int | None = None) -> Iterator[Played]:
    """The moves that lead to `last`, read only as they are wanted."""
    sql = "SELECT id FROM moves WHERE id BETWEEN ? AND ? AND (?3 IS NULL OR session = ?3)"
    for end in filter(None, _run_ends(journal, last, 0)):
        for start in range(_run_start(journal, end), end + 1, _BATCH):
            for (id,) in journal.rows(sql, start, min(end, start + _BATCH - 1), session):
                yield journal.move(id)


def _run_ends(journal: Journal, last: int, before: int, most: int = -1) -> list[int | None]:
    """Oldest first, from the newest that is under `before`, or from a None where none is."""
    step = f"SELECT iif(previous < id, previous, NULL) FROM {_fork_before(journal, 'ends.move')}"
    sql = (
        f"WITH RECURSIVE ends(move) AS (SELECT ? UNION ALL"
        f" SELECT ({step}) FROM ends WHERE move >= ?) SELECT move FROM ends ORDER BY move LIMIT ?"
    )
    return [end for (end,) in journal.rows(sql, last, before, most)]


def _run_start(journal: Journal, end: int) -> int:
    found = journal.rows(f"SELECT id FROM {_fork_before(journal, '?')}", end)
    return int(found[0][0]) if found else end


def _fork_before(journal: Journal, move: str) -> str:
    # A file that no referee has opened since the index came is searched without it.
    index = "INDEXED BY forks" if journal.rows("PRAGMA index_info(forks)") else ""
    return f"moves {index} WHERE previous IS NOT id - 1 AND id <= {move} ORDER BY id DESC LIMIT 1"
