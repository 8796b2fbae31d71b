"""The message's words, as HTML with inlined styles and as plain text."""

import quopri
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import css_inline

from cribsheets.core.disk import bundled
from cribsheets.core.names import tidy
from cribsheets.mail import contents
from cribsheets.mail.contents import LetterNight
from cribsheets.mail.personal import own_line
from cribsheets.money.words import prizes_and_pots
from cribsheets.output.html import render_page
from cribsheets.output.table import Column, Row, Table
from cribsheets.records.news import event_news, milestone_news
from cribsheets.results import Report

MOST_BYTES = 90_000
"""Gmail clips a message at 102 KB. This leaves room for headers and a signature."""
_MOST_ROWS = 120
_FEWEST_ROWS = 10
_ROWS_CUT_AT_ONCE = 10
_ROWS_IN_AN_EXCERPT = 5
_CLOSING = "The attached workbook has {}. To stop these emails, reply and say so."


class Body(NamedTuple):
    fragment: str
    """The formatted message without a page round it, as it is pasted into webmail."""
    html: str
    text: str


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
            subtitle=contents.subtitle(report),
            paragraphs=self.paragraphs,
            own_lines=_own_lines(report, players),
            milestones=self._milestones,
            nights=[contents.night_results(report, night, players, most) for night in nights],
            prizes=self._prizes,
            season=contents.season_table(report, players, most),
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
