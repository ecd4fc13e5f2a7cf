"""A character's aspects and consequences as things on the sheet, and the scene's board."""

from dataclasses import asdict, dataclass, replace
from itertools import groupby
from typing import Any

from fatebox_rules import HIDDEN, Args, Call, Choice, Kind, Line, Refused, Section, Thing
from fatebox_rules.games.fate import aspects, harm, zones
from fatebox_rules.games.fate.ladder import rated, skill_name
from fatebox_rules.games.fate.model import (
    CONCEPT,
    CONSEQUENCES,
    LASTING,
    MILD,
    PERSONAL,
    SITUATION,
    TROUBLE,
    Aspect,
    Character,
    Contest,
    Fate,
    FateTable,
)
from fatebox_rules.games.fate.stunts import STUNT


@dataclass(frozen=True)
class _Aspects(Kind):
    """They are kept with the table's aspects, where invoking and compelling find them."""

    kept_as: str = LASTING
    on_sheet = False

    def held(self, table: FateTable, who: Character) -> list[Thing]:
        own = table.aspects_on(who, self.kept_as)
        return [Thing(each.name, self.id, {"hidden": each.hidden}, id=each.id) for each in own]

    def put(self, play: Fate, who: Character, thing: Thing, old: Thing | None) -> None:
        table = play.table
        aspect = _aspect(table, old) if old else None
        if not aspect:
            aspects.check_place(table, self.kept_as, who)
        aspects.check_new(table, thing.name, but=aspect)
        if aspect:
            aspect.name, aspect.hidden = thing.name, thing.hidden
            aspect.id = play.ids.kept(aspect.id)
        else:
            aspects.place(table, Aspect(thing.name, self.kept_as, who.id, thing.hidden))

    def drop(self, play: Fate, who: Character, thing: Thing) -> None:
        aspects.remove(play.table, _aspect(play.table, thing))


class _Consequences(Kind):
    """One slot of each severity. A new name goes to one that was taken and has none yet."""

    on_sheet = False

    def held(self, table: FateTable, who: Character) -> list[Thing]:
        return [_consequence(table, who, severity) for severity in who.consequences]

    def displaced(self, table: FateTable, who: Character, values: Args) -> Thing | None:
        severity = values["severity"]
        return _consequence(table, who, severity) if severity in _unnamed(table, who) else None

    def put(self, play: Fate, who: Character, thing: Thing, old: Thing | None) -> None:
        table, severity = play.table, thing["severity"]
        was = old or self.displaced(table, who, thing.values)
        if severity in who.consequences and not (was and was["severity"] == severity):
            raise Refused(
                f"{who.name}'s {severity} slot is filled. Change what is in it, or pick another "
                "severity.",
                typed="Use relearn to rename it.",
            )
        if old and old["severity"] != severity:
            self.drop(play, who, old)
        aspect = _in_slot(table, who, severity)
        aspects.check_new(table, thing.name, but=aspect)
        aspect = aspect or harm.suffer(table, who, severity, thing.name)
        aspect.name, aspect.id = thing.name, play.ids.kept(was.id) if was else ""
        aspect.hidden = thing.hidden or (aspect.hidden and not old)

    def drop(self, play: Fate, who: Character, thing: Thing) -> None:
        who.consequences.remove(thing["severity"])
        play.table.aspects = play.table.standing

    def describe(self, who: Any, thing: Thing) -> str:
        return str(thing["severity"])


def _aspect(table: FateTable, thing: Thing) -> Aspect:
    return next(aspect for aspect in table.standing if aspect.name == thing.name)


def _in_slot(table: FateTable, who: Character, severity: str) -> Aspect | None:
    return next(iter(table.aspects_on(who, severity)), None)


def _consequence(table: FateTable, who: Character, severity: str) -> Thing:
    """A slot that a correction filled has no aspect yet."""
    aspect = _in_slot(table, who, severity)
    name = aspect.name if aspect else f"{who.name}'s {severity}"
    hidden = {"hidden": True} if aspect and aspect.hidden else {}
    id = aspect.id if aspect else f"{who.id}.{severity}"
    return Thing(name, "consequence", {"severity": severity, **hidden}, id=id)


def _unnamed(table: FateTable, who: Character) -> list[str]:
    """The severities of their consequences that have no name yet."""
    names = {severity: _consequence(table, who, severity).name for severity in who.consequences}
    return [severity for severity, name in names.items() if harm.STAND_IN.fullmatch(name)]


def _likely_severity(table: FateTable, args: Args) -> str:
    if not (who := args.get("who")):
        return MILD
    free = (severity for severity in CONSEQUENCES if severity not in who.consequences)
    return next(iter([*_unnamed(table, who), *free]), MILD)


KINDS = (
    STUNT,
    _Aspects("concept", "High concept", (HIDDEN,), "High concept", CONCEPT),
    _Aspects("trouble", "Trouble", (HIDDEN,), "Trouble", TROUBLE),
    _Aspects("aspect", "Aspect", (HIDDEN,)),
    _Consequences(
        "consequence",
        "Consequence",
        (Choice("severity", "Severity", list(CONSEQUENCES), default=_likely_severity),),
    ),
)


def sections(table: FateTable, sheet: Character) -> list[Section]:
    best_first = sorted(sheet.skills, key=lambda skill: -sheet.skills[skill])
    skills = [
        Line(rated(rating), ", ".join(map(skill_name, alike)))
        for rating, alike in groupby(best_first, sheet.skill)
    ]
    if sheet.rating:
        skills.append(Line(rated(sheet.rating), "All others" if skills else "Everything"))
    if sheet.unavailable:
        skills.append(Line("Unavailable", ", ".join(map(skill_name, sheet.unavailable))))
    waiting = {
        "Stunts to name": sheet.stunts - len(sheet.having(STUNT.id)),
        "Points owed": sheet.owed,
        "Changes": sheet.changes,
        "Skill raises": sheet.raises,
        "New concepts": sheet.concepts,
    }
    due = [Line(label, str(count)) for label, count in waiting.items() if count > 0]
    on_them = table.aspects_on(sheet, SITUATION)
    scene = [Line(aspect.name, _free(table, aspect), secret=aspect.hidden) for aspect in on_them]
    return [Section("Skills", skills), Section("This scene", scene), Section("Due", due)]


def board(table: FateTable) -> list[Section]:
    """The scene's aspects, consequences, and whatever else holds a free invocation."""
    in_play = [
        _on_the_board(table, aspect)
        for aspect in table.public
        if aspect.kind not in PERSONAL or aspect.free or aspect.host_free or not aspect.on
    ]
    boosts = [Line(who.name, str(who.boosts)) for who in table.seats if who.boosts]
    pool = []
    if table.options["host_pool"] and (table.conflict or table.contest or table.host_spent):
        pool.append(Line("Fate points", str(table.host_points), Call("host-points")))
    parts = [
        Section("Aspects in play", in_play, Call("aspect")),
        Section("Boosts", boosts),
        Section("The host", pool),
    ]
    return [section for section in parts if section.lines]


def _on_the_board(table: FateTable, aspect: Aspect) -> Line:
    args = {"aspect": aspect.key}
    on = aspect.on and f"on {table.name_of(aspect.on)}"
    zone = f"in {zones.name_of(table, aspect.zone)}" if aspect.zone else ""
    told = "; ".join(filter(None, [on, zone, _free(table, aspect)]))
    return Line(aspect.name, told, Call("set-aspect", args), Call("drop-aspect", args))


def _free(table: FateTable, aspect: Aspect) -> str:
    holders = [*table.by_name(aspect.free).items(), ("host", aspect.host_free)]
    free = ", ".join(f"{name} {number}" for name, number in holders if number)
    return f"free: {free}" if free else ""


def in_names(table: FateTable) -> dict[str, Any]:
    """The table as the API shows it."""

    def shown(aspect: Aspect) -> dict[str, Any]:
        on, free = aspect.on and table.name_of(aspect.on), table.by_name(aspect.free)
        fields = asdict(replace(aspect, on=on, free=free))
        del fields["id"]
        return fields

    fight, contest = table.conflict, table.contest
    if fight:
        acted, moved = (list(map(table.name_of, ids)) for ids in (fight.acted, fight.moved))
        fight = replace(fight, sides=table.by_name(fight.sides), acted=acted, moved=moved)
    if contest:
        contest = Contest(table.by_name(contest.skills), table.by_name(contest.victories))
    return {
        "aspects": {aspect.key: shown(aspect) for aspect in table.public},
        "conflict": fight,
        "contest": contest,
        "challenge": table.challenge,
        "host_points": table.host_points,
    }
