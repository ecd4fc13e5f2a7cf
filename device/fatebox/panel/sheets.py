"""Sheets, the board and everyone's numbers, as rows to scroll."""

from collections.abc import Iterable

from fatebox.panel.lettering import WIDTH, width
from fatebox.panel.names import names_at
from fatebox.panel.screens import Row
from fatebox.referee.sight import sight
from fatebox.referee.view import View
from fatebox.wording import percent
from fatebox_rules import Gauge, Section
from fatebox_rules.viewers import TABLE, Viewer

_PIPS, _MOST_PIPS = "●◆", 6
_BESIDE = WIDTH - 7  # the room for a name and its numbers, with a gap and a scroll bar


def pips(gauge: Gauge, place: int) -> str:
    if not (isinstance(gauge.value, int) and gauge.most and 0 <= gauge.value <= gauge.most):
        return str(gauge.value)
    if gauge.most > _MOST_PIPS:
        return f"{gauge.value}/{gauge.most}"
    return _PIPS[place % 2] * gauge.value + "○" * (gauge.most - gauge.value)


def whole_sheet(view: View, name: str, viewer: Viewer) -> list[Row]:
    """The first section's heading is the screen's own."""
    return _rows_of(sight(view, viewer).sheet(view.table.sheet(name)))[1:]


def board(view: View) -> list[Row]:
    return _rows_of(sight(view, TABLE).board)


def _rows_of(sections: Iterable[Section]) -> list[Row]:
    rows = []
    for section in sections:
        rows.append(Row(f"› {section.title.upper()}"))
        rows += [Row(line.label, line.value) for line in section.lines]
    return rows


def tokens(view: View) -> list[Row]:
    """Everyone's first two numbers, and the table's own."""
    game, table, names, rows = view.game, view.table, names_at(view), []
    for sheet in table.seats:
        notes = ["away"] if sheet.away else []
        if sheet in sight(view, TABLE).seats:
            gauges = enumerate(game.all_gauges(table, sheet)[:2])
            shown = " ".join(pips(gauge, place) for place, gauge in gauges)
            rows.append(Row(names.fit(sheet.name, _BESIDE - width(shown)), shown))
            notes.insert(0, game.all_conditions(table, sheet))
        else:
            rows.append(Row(names.brief(sheet.name), "NPC"))
        if note := ", ".join(filter(None, notes)):
            rows.append(Row(f"   {note}"))
    chances = game.chances(table) if table.options["odds"] else {}
    rows += map(Row, (*game.summary(table), *sight(view, TABLE).warnings))
    return rows + [Row(f"Next card: {name}", percent(chance)) for name, chance in chances.items()]
