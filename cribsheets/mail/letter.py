"""The message's words and tables, and each member's own line, as HTML and as plain text."""

import quopri
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import css_inline

from cribsheets.core.disk import bundled
from cribsheets.core.measures import HEAD_TO_HEAD
from cribsheets.core.model import BigHand, Night
from cribsheets.core.names import tidy
from cribsheets.core.wording import counted, listed, ordinal
from cribsheets.money.words import prizes_and_pots
from cribsheets.output.html import render_page
from cribsheets.output.table import TEXT, Cell, Column, Row, Table
from cribsheets.records.news import event_news, milestone_news
from cribsheets.report.figures import (
    as_shown,
    figure,
    for_a_phone,
    known_figures,
    place_text,
    ranked_on,
)
from cribsheets.results import Report
from cribsheets.standings.ranking import Apart, Ranking, Standing
from cribsheets.stationery.house_rules import limit_words

MOST_BYTES = 90_000
"""Gmail clips a message at 102 KB. This leaves room for headers and a signature."""
_MOST_ROWS = 120
_FEWEST_ROWS = 10
_ROWS_CUT_AT_ONCE = 10
_ROWS_IN_AN_EXCERPT = 5
_CLOSING = "The attached workbook has {}. To stop these emails, reply and say so."

_MOST_ROWS_PAST_THE_CUT = 6
_MOST_HANDS = 24

_APART_ON_A_NIGHT = {Apart.NO_GAME: "no games", Apart.TOO_FEW: "too few games"}
_APART_IN_A_SEASON = {
    Apart.NO_GAME: "no games",
    Apart.GUEST: "guest",
    Apart.NOTHING_COUNTS: "nothing that counts",
    Apart.TOO_FEW: "not yet played enough",
}

_IN_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_GAP_COUNTED_IN = {"points": "point", "pegs": "peg", "wins": "win"}
_MOST_NAMED = 3
_NO_PLACE = {
    Apart.NO_GAME: "You have no games in this season's standings.",
    Apart.GUEST: "As a guest, you take no place in the season.",
    Apart.NOTHING_COUNTS: "None of your results so far adds to the season's standings.",
    Apart.TOO_FEW: "You have not yet played enough for a place in the season.",
}


class Body(NamedTuple):
    fragment: str
    """The formatted message without a page round it, as it is pasted into webmail."""
    html: str
    text: str


class LetterNight(NamedTuple):
    table: Table
    big_hands: list[BigHand]
    """The biggest first."""
    more_hands: str
    """Where the rest are, if there is no room for all."""


class _LetterParts(NamedTuple):
    title: str
    subtitle: str
    paragraphs: list[list[str]]
    own_lines: list[str]
    milestones: str
    nights: list[LetterNight]
    prizes: list[str]
    season: Table
    closing: str


@dataclass(frozen=True)
class Letter:
    report: Report
    own_subject: str = ""
    own_words: str = ""

    @property
    def usual_subject(self) -> str:
        club = tidy(self.report.club_name) or "Cribbage"
        if event := self.report.event:
            return f"{club}: {event.name}, {'the results' if event.champion else 'so far'}"
        if self.report.stretch:
            return f"{club}: standings for {self.report.stretch}"
        return f"{club}: standings after {self.report.night_title(self.report.last_night)}"

    @property
    def subject(self) -> str:
        return tidy(self.own_subject) or self.usual_subject

    @property
    def paragraphs(self) -> list[list[str]]:
        """The secretary's own words: the lines of each paragraph."""
        words = "\n".join(map(tidy, self.own_words.splitlines())).strip()
        return [paragraph.split("\n") for paragraph in re.split(r"\n{2,}", words) if paragraph]

    def body(self, players: Sequence[str] = ()) -> Body:
        """The message for these members, or for all alike, with as many rows as will fit."""
        _, body = self._fitted(players, self._rows_for_all)
        return body

    def excerpt(self, players: Sequence[str]) -> list[str]:
        """Lines of the plain text, few enough to read over before saying yes."""
        parts = self._parts(players, _ROWS_IN_AN_EXCERPT)
        lines = _opening_lines(parts)
        for table in [*(night.table for night in parts.nights), parts.season]:
            lines += _table_lines(table._replace(caption=""))
        return [*lines, "[and so on]"]

    @cached_property
    def _rows_for_all(self) -> int:
        """Where to start fitting each member's copy, which is hardly longer."""
        rows, _ = self._fitted((), min(len(self.report.ranking.rows), _MOST_ROWS))
        return rows

    @cached_property
    def _milestones(self) -> str:
        if self.report.event:
            return " ".join(event_news(self.report))
        return milestone_news(self.report.whole or self.report, self.report.latest_nights)

    @cached_property
    def _prizes(self) -> list[str]:
        treasury = self.report.treasury
        return prizes_and_pots(treasury, self.report.latest_nights) if treasury else []

    @cached_property
    def _styles(self) -> str:
        return (bundled("templates") / "mail" / "message.css").read_text(encoding="utf-8")

    def _fitted(self, players: Sequence[str], most: int) -> tuple[int, Body]:
        """The most rows of each table that fit, and the message with that many."""
        while True:
            body = self._written(self._parts(players, most))
            if most <= _FEWEST_ROWS or _size_in_the_post(body) <= MOST_BYTES:
                return most, body
            most = max(_FEWEST_ROWS, most - _ROWS_CUT_AT_ONCE)

    def _written(self, parts: _LetterParts) -> Body:
        unstyled = render_page("mail/message.html", letter=parts).strip()
        fragment = css_inline.inline_fragment(unstyled, self._styles, load_remote_stylesheets=False)
        html = render_page("mail/page.html", subject=self.subject, fragment=fragment)
        return Body(fragment, html, "\n".join(_text_lines(parts)) + "\n")

    def _parts(self, players: Sequence[str], most: int) -> _LetterParts:
        report, nights = self.report, self.report.latest_nights
        attached = "the standings and the ranking of every night"
        if report.event:
            nights, attached = [], "the qualifying round in full"
        return _LetterParts(
            title=tidy(report.club_name) or "Cribbage standings",
            subtitle=subtitle(report),
            paragraphs=self.paragraphs,
            own_lines=_own_lines(report, players),
            milestones=self._milestones,
            nights=[night_results(report, night, players, most) for night in nights],
            prizes=self._prizes,
            season=season_table(report, players, most),
            closing=_CLOSING.format(attached),
        )


def _own_lines(report: Report, players: Sequence[str]) -> list[str]:
    if len(players) == 1:
        return [own_line(report, players[0])]
    return [f"{player}: {own_line(report, player)}" for player in players]


def _size_in_the_post(body: Body) -> int:
    encoded = quopri.encodestring((body.html + body.text).encode())
    return len(encoded) + encoded.count(b"\n")  # Each line's end is two bytes there.


def _text_lines(parts: _LetterParts) -> Iterator[str]:
    yield from _opening_lines(parts)
    for night in parts.nights:
        yield from _table_lines(night.table)
        yield from _hand_lines(night)
    if parts.prizes:
        yield from ["PRIZES", *parts.prizes, ""]
    yield from _table_lines(parts.season)
    yield parts.closing


def _opening_lines(parts: _LetterParts) -> list[str]:
    lines = [parts.title, parts.subtitle, ""]
    for paragraph in [*parts.paragraphs, parts.own_lines]:
        if paragraph:
            lines += [*paragraph, ""]
    if parts.milestones:
        lines += [parts.milestones, ""]
    return lines


def _table_lines(table: Table) -> list[str]:
    """A line for each row, not columns: mail programs seldom use letters of one width."""
    if not table.rows:
        return []
    lines = [table.title.upper()]
    lines += [
        "..." if row.role == "gap" else _row_line(row, table.columns) for row in table.written
    ]
    if table.caption:
        lines.append(table.caption)
    return [*lines, ""]


def _hand_lines(night: LetterNight) -> list[str]:
    if not night.big_hands:
        return []
    lines = ["BIG HANDS", "; ".join(f"{hand.player} {hand.points}" for hand in night.big_hands)]
    if night.more_hands:
        lines.append(night.more_hands)
    return [*lines, ""]


def _row_line(row: Row, columns: Sequence[Column]) -> str:
    """`3. Ada (down 2): pts 4, wins 2`."""
    place, name, *cells = row.cells
    line = f"{_place_before_a_name(place.value)} {name.value}"
    if name.remark:
        line += f" ({name.remark})"
    elif name.move:
        line += f" ({'up' if name.move > 0 else 'down'} {abs(name.move)})"
    headed = zip(columns[2:], cells, strict=True)
    if figures := [f"{_mid_line(str(c.heading))} {cell.value}" for c, cell in headed if cell.value]:
        line += f": {', '.join(figures)}"
    return f"{line} <-- you" if row.role == "own" else line


def _place_before_a_name(place: str) -> str:
    if not place:
        return "-"
    return place if place.endswith("=") else f"{place}."


def _mid_line(heading: str) -> str:
    """`Wins` as `wins`, but a name like `GRPs` as it is."""
    return heading.lower() if heading == heading.capitalize() else heading


def subtitle(report: Report) -> str:
    if report.event:
        return f"{report.event.name}, {report.night_title(report.last_night)}"
    if report.stretch:
        return f"{report.length} of season {report.season_name}"
    season = f"Season {report.season_name}, after" if report.season_name else "After"
    return f"{season} {report.length}"


def night_results(report: Report, night: Night, own: Collection[str], most: int) -> LetterNight:
    """A night's big hands and first `most` rows, and the reader's own wherever it stands."""
    ranking = report.season.night_ranking(night)
    table = _table(f"Results for {report.night_title(night)}", report, ranking, own, most)
    table = _with_foot(table, _set_aside(report, night))
    hands = night.big_hands
    shown = sorted(hands, key=lambda hand: -hand.points)[:_MOST_HANDS]
    return LetterNight(table, shown, " ".join(_more(len(hands) - len(shown))))


def season_table(report: Report, own: Collection[str], most: int) -> Table:
    """The season's first `most` rows, and the reader's own wherever it stands."""
    title = report.heading if report.stretch or report.event else "Season standings"
    table = _table(title, report, report.ranking, own, most)
    if "counted_points" not in report.ranking.order:
        return table
    return _with_foot(table, limit_words(report.rules))


def _table(title: str, report: Report, ranking: Ranking, own: Collection[str], most: int) -> Table:
    known = known_figures(ranking, for_a_phone(ranking))
    is_season = report.is_season and ranking is report.ranking
    own_rows = [at for at, row in enumerate(ranking.rows) if not set(row.players).isdisjoint(own)]
    past_the_cut = [at for at in own_rows if at >= most][:_MOST_ROWS_PAST_THE_CUT]
    shown = [*range(min(most, len(ranking.rows))), *past_the_cut]
    remarks = _APART_IN_A_SEASON if is_season else _APART_ON_A_NIGHT
    rows = []
    for at in shown:
        standing = ranking.rows[at]
        if at >= most and at - 1 not in shown:
            rows.append(Row([None, "…", *(None for _ in known)], "gap"))
        name = Cell(
            standing.name,
            remark=remarks[standing.apart] if standing.apart else "",
            move=report.moves.get(standing.players[0], 0) if is_season else 0,
        )
        cells = [place_text(standing), name, *(one.values[at] for one in known)]
        rows.append(Row(cells, "own" if at in own_rows else ""))
    columns = [Column("#", TEXT), Column("Player", TEXT, "name")]
    columns += [Column(f.measure.phone_heading or f.measure.heading, f.format) for f in known]
    foot = [*_more(len(ranking.rows) - len(shown)), ranked_on(ranking)]
    if any(one.measure.key == "points_per_game" for one in known[1:]):
        foot.append("Avg is game points a game.")
    return Table(title, columns, rows, " ".join(foot))


def _with_foot(table: Table, sentences: Sequence[str]) -> Table:
    return table._replace(caption=" ".join([table.caption, *sentences]).strip())


def _more(count: int) -> list[str]:
    return [f"The attached workbook has {count:,} more."] if count else []


def _set_aside(report: Report, night: Night) -> list[str]:
    """Why the night, or part of it, leaves the season as it was."""
    aside = report.season.set_aside
    if night not in aside.players:
        return []
    lacking = report.ranking.measure(aside.lacking).words
    return [f"Results that give no {lacking} add nothing to the season."]


def own_line(report: Report, player: str) -> str:
    """A sentence about the player's season, and one about the night if they had a place in it."""
    if report.event:
        row = _row_of(player, report.ranking)
        if row is None or row.place is None:
            return "You have no place in the qualifying round."
        return f"{_place(report.ranking, row, row.place, player)} in the qualifying round."
    return f"{_in_the_season(report, player)} {_on_the_night(report, player)}".strip()


def _in_the_season(report: Report, player: str) -> str:
    ranking = report.ranking
    row = _row_of(player, ranking)
    if row is None or row.place is None:
        return _no_place(row)
    clauses = [
        _place(ranking, row, row.place, player),
        _move(report.moves.get(player, 0)),
        _gap(ranking, row, row.place),
    ]
    sentence = ", ".join(clause for clause in clauses if clause) + "."
    if report.stretch:
        return f"For {report.stretch}, {sentence[0].lower()}{sentence[1:]}"
    return sentence


def _no_place(row: Standing | None) -> str:
    if row is None or row.apart is None:
        return _NO_PLACE[Apart.NO_GAME]
    has_points = row.totals.games != 0 and row.totals.points is not None
    if row.apart is not Apart.GUEST or not has_points:
        return _NO_PLACE[row.apart]
    points = counted(row.totals.points or 0, "point")
    return f"You have {points}; as a guest, you take no place in the season."


def _row_of(player: str, ranking: Ranking) -> Standing | None:
    return next((row for row in ranking.rows if player in row.players), None)


def _place(ranking: Ranking, row: Standing, place: int, player: str) -> str:
    partners = [partner for partner in row.players if partner != player]
    who = " and ".join(["You", *partners])
    if level := [other for other in ranking.rows if other.place == place and other is not row]:
        return f"{who} are joint {ordinal(place)} with {_names(level)}"
    return f"{who} are {ordinal(place)}"


def _move(places: int) -> str:
    if not places:
        return ""
    far = abs(places)
    number = _IN_WORDS[far] if far < len(_IN_WORDS) else far
    return f"{'up' if places > 0 else 'down'} {number} {'place' if far == 1 else 'places'}"


def _gap(ranking: Ranking, row: Standing, place: int) -> str:
    """How far it is to those just above, or for a leader to those just below."""
    others = _neighbours(ranking, place)
    if not others:
        return ""
    side = f"{'ahead of' if place == 1 else 'behind'} {_names(others)}"
    if ranking.order[0] == HEAD_TO_HEAD:
        return side
    measure = ranking.measure(as_shown(ranking, ranking.order)[0])
    mine, theirs = measure.value(row.totals), measure.value(others[0].totals)
    if mine is None or theirs is None:
        return side
    if mine == theirs:
        return f"{side} only on a tiebreak"
    if measure.key == "counted_points":
        return f"{_counted_points(abs(mine - theirs), ranking, [row, *others])} {side}"
    if unit := _GAP_COUNTED_IN.get(measure.key):
        return f"{counted(abs(mine - theirs), unit)} {side}"
    own_figure, their_figure = (figure(ranking, one, measure.key) for one in (row, others[0]))
    return f"{side} on {measure.words}, {own_figure} to {their_figure}"


def _neighbours(ranking: Ranking, place: int) -> list[Standing]:
    """Those in the next place up, or from first place the next down."""
    places = {row.place for row in ranking.rows if row.place}
    if place == 1:
        nearest = min(places - {1}, default=0)
    else:
        nearest = max(other for other in places if other < place)
    return [row for row in ranking.rows if row.place == nearest]


def _counted_points(gap: int, ranking: Ranking, rows: list[Standing]) -> str:
    if ranking.points_name:
        # A club's own name has no known singular, but for the usual s.
        name = ranking.points_name.strip()
        return counted(gap, name.removesuffix("s"), name)
    all_count = not any(row.totals.has_dropped_points for row in rows)
    return counted(gap, "point" if all_count else "counted point")


def _on_the_night(report: Report, player: str) -> str:
    places = []
    for night in report.latest_nights:
        row = _row_of(player, report.season.night_ranking(night))
        if row and row.place:
            place = f"joint {ordinal(row.place)}" if row.shared else ordinal(row.place)
            places.append(place + _which_session(night))
    if not places:
        return ""
    return f"{_occasion(report.last_night)} you came {listed(places)}."


def _which_session(night: Night) -> str:
    if not night.called.is_session:
        return ""
    session = night.called.session
    return f" (session {session})" if session.isdecimal() else f" ({session})"


def _occasion(night: Night) -> str:
    if night.is_month:
        return "For the month"
    return "On the day" if night.called.is_session else "On the night"


def _names(rows: list[Standing]) -> str:
    return listed((row.name for row in rows), most=_MOST_NAMED)
