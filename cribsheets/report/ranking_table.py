"""A ranking as a table: for the wall, the desk, the terminal and the workbook."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from cribsheets.core.measures import HEAD_TO_HEAD
from cribsheets.core.wording import capitalized, listed
from cribsheets.output.table import CENTRED, TEXT, Cell, Column, Format, Row, Table, label_cell
from cribsheets.output.terminal import WIDTH, table_lines, width_of, wrapped
from cribsheets.report import figures
from cribsheets.report.figures import PARTIAL_MARK, Figure, known_figures, place_text, ranked_on
from cribsheets.results import Report
from cribsheets.standings.ranking import Apart, Ranking, Standing, Tiebreak

PODIUM = (1, 2, 3)
PLACE = Column("Place", CENTRED, "place")
PLAYER = Column("Player", TEXT, "name")

_PARTIAL_WORDS = (
    f"{PARTIAL_MARK} Only for the nights that give it. A figure that lacks a night breaks no tie."
)
_PLAIN_MARK = "*"
"""Not every terminal has a dagger."""
_ALWAYS_MAJOR = ("points_per_game", "wins", "spread")
_WITHOUT_A_COLUMN = (HEAD_TO_HEAD, "playoff", "pick")
_MOST_NAMED = 4
_GAP = "  "


def _move_text(places: int | str) -> str:
    if isinstance(places, str):
        return places
    return f"{'▲' if places > 0 else '▼'}{abs(places)}" if places else "–"


_MOVE = Format("center", _move_text, '"▲"0;"▼"0;"–"')


def main_table(report: Report) -> Table:
    """The desk's table of the ranking that was asked for."""
    keys = figures.for_page(report.ranking, report.counts_nights)
    return _on_screen(report.ranking, keys, _every_note(report.ranking.rows), report)


def night_table(ranking: Ranking) -> Table:
    """The desk's table of one night."""
    return _on_screen(ranking, figures.for_page(ranking, False), _every_note(ranking.rows))


def site_table(ranking: Ranking, report: Report | None = None) -> Table:
    """The site's table of a night's ranking, or of a report's own. It has no title."""
    keys = figures.for_page(ranking, bool(report and report.counts_nights))
    keys = figures.without_idle_average(ranking, keys)
    return _on_screen(ranking, keys, _wall_notes(ranking.rows), report)._replace(title="")


def _on_screen(
    ranking: Ranking, keys: Sequence[str], notes: Mapping[str, str], report: Report | None = None
) -> Table:
    known = known_figures(ranking, keys, report.partial if report else None)
    moves = report.moves if report else {}
    rows = []
    for at, row in enumerate(ranking.rows):
        name = Cell(row.name, move=moves.get(row.players[0], 0), note=notes.get(row.name, ""))
        cells = [place_text(row) or "–", name, *(one.values[at] for one in known)]
        rows.append(Row(cells, _row_role(row)))
    columns = [PLACE, PLAYER, *_figure_columns(ranking, known)]
    return Table("The ranking", columns, rows, _caption(ranking, known))


def wall_table(
    report: Report, title: str, name: str, is_brief: bool = False, with_moves: bool = True
) -> Table:
    """The printed table of a report's ranking. It notes only what the figures cannot show."""
    ranking, notes = report.ranking, _wall_notes(report.ranking.rows)
    keys = figures.for_page(ranking, report.counts_nights)
    known = known_figures(ranking, figures.in_brief(ranking) if is_brief else keys, report.partial)
    rows = []
    for at, row in enumerate(ranking.rows):
        move = report.moves.get(row.players[0], "new" if row.place else None)
        who = [place_text(row) or "–", move, Cell(row.name, note=notes.get(row.name, ""))]
        role = "placed" if row.place in PODIUM[1:] else _row_role(row)
        rows.append(Row([*who, *(one.values[at] for one in known)], role))
    columns = [PLACE, Column("Move", _MOVE, "move"), PLAYER, *_figure_columns(ranking, known)]
    has_moves = with_moves and not is_brief and bool(report.moves)
    table = Table(title, columns, rows, _caption(ranking, known), name)
    return table.keeping([has_moves or column.role != "move" for column in columns])


def ranking_tab(report: Report, name: str) -> Table:
    """The workbook's tab of a report's ranking."""
    ranking = report.ranking
    keys = figures.for_workbook(ranking, report.counts_nights)
    known = known_figures(ranking, keys, report.partial)
    rows = _tab_rows(report, ranking, [one.values for one in known], report.moves)
    title = f"{report.title}, after {report.length}" if report.is_season else report.title
    columns = _tab_columns(_figure_columns(ranking, known))
    return Table(title, columns, list(rows), _caption(ranking, known), name).without_blank_columns()


def nights_tab(report: Report) -> Table:
    """The workbook's tab of every night's ranking."""
    rankings = {night: report.season.night_ranking(night) for night in report.season.nights}
    wanted = (key for one in rankings.values() for key in figures.for_workbook(one, False))
    keys = [key for key in dict.fromkeys(wanted) if key != HEAD_TO_HEAD]
    rows = []
    went_by = defaultdict(list)
    for night, ranking in rankings.items():
        known = {one.measure.key: _cells(one) for one in known_figures(ranking, keys)}
        down = [known.get(key) or [None] * len(ranking.rows) for key in keys]
        rows += [[report.night_cell(night), *row] for row in _tab_rows(report, ranking, down, {})]
        if sentence := ranked_on(ranking):
            went_by[sentence].append(report.short_title(night))
    # What most nights went by, and then which nights went by something else.
    sentences = sorted(went_by, key=lambda sentence: -len(went_by[sentence]))
    sentences[1:] = [f"{listed(went_by[sentence])}: {sentence}" for sentence in sentences[1:]]
    headed = [Column(report.ranking.measure(key).heading) for key in keys]
    columns = [report.night_column, *_tab_columns(headed)]
    table = Table("The ranking of every night", columns, rows, " ".join(sentences), "Nights")
    return table.without_blank_columns()


def report_lines(report: Report) -> Iterator[str]:
    """A report's ranking for a terminal, with every tie told once."""
    ranking = report.ranking
    keys = figures.for_terminal(ranking, report.counts_nights)
    known = known_figures(ranking, keys, report.partial)
    yield from wrapped(report.title + (f", after {report.length}" if report.is_season else ""))
    if report.provisional:
        yield report.provisional_words
    yield from ["", *_terminal_table(ranking, known), ""]
    yield from wrapped(ranked_on(ranking, is_for_her=True))
    if any(one.mark for one in known):
        yield from wrapped(_PARTIAL_WORDS.replace(PARTIAL_MARK, _PLAIN_MARK))
    notes = []
    for row, names in _alike(ranking.rows):
        if row.place is None:
            notes.append(f"{listed(names)}: {row.wall_note}")
        elif row.shared:
            notes.append(f"{row.name}: {row.wall_note}")
        else:
            notes += [f"{row.name}: {tie.sentence}" for tie in row.tiebreaks if tie.is_ahead]
    for note in (*notes, ranking.to_settle):
        yield from wrapped(note, _GAP, first="")


def _terminal_table(ranking: Ranking, known: Sequence[Figure]) -> Iterator[str]:
    columns = [Column(f.measure.short_heading + (f.mark and _PLAIN_MARK), f.format) for f in known]
    # A place is padded so that its digits line up with those of a shared one.
    places = [place_text(row) if row.shared else f"{row.place or '-'} " for row in ranking.rows]
    rows = [
        [place, row.name, *(one.values[at] for one in known)]
        for at, (place, row) in enumerate(zip(places, ranking.rows, strict=True))
    ]
    table = Table("", [PLACE, PLAYER, *columns], rows)
    _, rule, *_ = table_lines(table.keeping([column is not PLAYER for column in table.columns]))
    # A name too long for its column takes a line of its own, above its figures.
    fits = [width_of(row.name) <= WIDTH - len(rule + _GAP) for row in ranking.rows]
    rows = [row if fit else ["", "", *row[2:]] for row, fit in zip(rows, fits, strict=True)]
    head, rule, *lines = table_lines(table._replace(rows=rows))
    yield from (head, rule)
    for row, place, fit, line in zip(ranking.rows, places, fits, lines, strict=True):
        if not fit:
            first = place.rjust(len("Place")) + _GAP
            yield from wrapped(row.name, " " * len(first), first=first)
        yield line


def _figure_columns(ranking: Ranking, known: Sequence[Figure]) -> list[Column]:
    order = figures.order_shown(ranking)
    major = [*order, *_ALWAYS_MAJOR, figures.points_shown(ranking)[0]]
    columns = []
    for measure, form, _, mark in known:
        role = "first" if measure.key in order[:1] else "" if measure.key in major else "minor"
        columns.append(Column(measure.heading + mark, form, role))
    return columns


def _cells(one: Figure) -> list[Cell | None]:
    """A figure's cells, each with its format, since nights differ in their decimals."""
    return [None if value is None else Cell(value, one.format) for value in one.values]


def _row_role(row: Standing) -> str:
    return "apart" if row.place is None else "top" if row.place == 1 else ""


def _caption(ranking: Ranking, known: Sequence[Figure]) -> str:
    """What the ranking went by, and what any mark on a heading means."""
    partly = _PARTIAL_WORDS if any(one.mark for one in known) else ""
    return " ".join(filter(None, (ranked_on(ranking), partly)))


def _tab_columns(figure_columns: Sequence[Column]) -> list[Column]:
    who = [Column("Place"), PLAYER, Column("Number")]
    return [*who, *figure_columns, Column("Move", _MOVE), Column("Note", TEXT)]


def _tab_rows(
    report: Report, ranking: Ranking, down: Sequence[Sequence[Any]], moves: Mapping[str, int]
) -> Iterator[list[Any]]:
    """A row for each player, so that each of a pair can be looked up."""
    for at, row in enumerate(ranking.rows):
        clauses = ["shared place"] if row.shared else []
        clauses += [f"ahead on {tie.words}" for tie in _ties_unseen(row)]
        note = capitalized("; ".join(clauses)) if row.place else row.wall_note
        own = [cells[at] for cells in down]
        for player in row.players:
            number = label_cell(report.numbers.get(player, ""))
            yield [row.place, player, number, *own, moves.get(player), note or None]


def _ties_unseen(row: Standing) -> list[Tiebreak]:
    """What put a row above the next place, if no figure shows that. So a tie is told once."""
    return [tie for tie in row.tiebreaks if tie.is_ahead and tie.key in _WITHOUT_A_COLUMN]


def _every_note(rows: Sequence[Standing]) -> dict[str, str]:
    """By name, what decided each tie, and why some have no place."""
    ties = {row.name: f"{row.name}: {row.note}" for row in rows if row.place and row.note}
    return _wall_notes(rows) | ties


def _wall_notes(rows: Sequence[Standing]) -> dict[str, str]:
    """By name, ties that no figure broke, and why some have no place."""
    notes: dict[str, str] = {}
    for why in Apart:
        apart = [row for row in rows if row.apart is why]
        named, reasons = listed((r.name for r in apart), _MOST_NAMED), {r.wall_note for r in apart}
        reason = reasons.pop() if len(reasons) == 1 else "No place: did not play enough."
        notes |= {row.name: f"{named} – {reason}" for row in apart}
    for row, names in _alike(rows):
        named = listed(names, most=_MOST_NAMED)
        for tie in _ties_unseen(row):
            others = listed(tie.others, most=_MOST_NAMED)
            how = f"{tie.words}, {tie.figures}" if tie.figures else tie.words
            notes |= dict.fromkeys(names, f"{named} ahead of {others} on {how}.")
    return notes


def _alike(rows: Sequence[Standing]) -> Iterator[tuple[Standing, tuple[str, ...]]]:
    """The first row and all the names of each place, and of each reason for having none."""
    for _, group in groupby(rows, key=lambda row: row.place or row.wall_note):
        first, *others = group
        yield first, (first.name, *(row.name for row in others))
