"""The message's words, as HTML with inlined styles and as plain text."""

import quopri
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import css_inline

from cribsheets.disk import bundled
from cribsheets.mail import contents
from cribsheets.mail.contents import BigHands, Row, Table
from cribsheets.mail.personal import own_line
from cribsheets.names import tidy
from cribsheets.output.html import render_page
from cribsheets.report.report import Report

MOST_BYTES = 90_000
"""Gmail clips a message at 102 KB. This leaves room for headers and a signature."""
_FEWEST_ROWS = 10
_MOST_ROWS = 120
_CLOSING = "The attached workbook has every night in full. To stop these emails, reply and say so."


class Body(NamedTuple):
    fragment: str
    """The formatted message without a page round it, as it is pasted into webmail."""
    html: str
    text: str


class _Parts(NamedTuple):
    title: str
    subtitle: str
    paragraphs: list[list[str]]
    own_lines: list[str]
    tables: list[Table]
    hands: BigHands
    closing: str


@dataclass(frozen=True)
class Letter:
    report: Report
    own_subject: str = ""
    own_words: str = ""

    @property
    def subject(self) -> str:
        club = tidy(self.report.club_name) or "Cribbage"
        usual = f"{club}: standings after {self.report.last_night.called.title}"
        return tidy(self.own_subject) or usual

    def body(self, players: Sequence[str] = ()) -> Body:
        """The message for these members, or for all alike, with as many rows as will fit."""
        return self._fitted(players, self._rows_for_all)[1]

    def excerpt(self, players: Sequence[str]) -> str:
        """The plain text, short enough to read over before saying yes."""
        return "\n".join(_text(self._parts(players, _FEWEST_ROWS), cut_short=True))

    @cached_property
    def _rows_for_all(self) -> int:
        return self._fitted((), min(len(self.report.ranking.rows), _MOST_ROWS))[0]

    @cached_property
    def _styles(self) -> str:
        return (bundled("templates") / "mail" / "message.css").read_text(encoding="utf-8")

    def _fitted(self, players: Sequence[str], rows: int) -> tuple[int, Body]:
        while True:
            parts = self._parts(players, rows)
            plain = render_page("mail/message.html", letter=parts).strip()
            inlined = css_inline.inline_fragment(plain, self._styles, load_remote_stylesheets=False)
            html = render_page("mail/page.html", subject=self.subject, fragment=inlined)
            body = Body(inlined, html, "\n".join(_text(parts)) + "\n")
            if rows <= _FEWEST_ROWS or _size_in_the_post(body) <= MOST_BYTES:
                return rows, body
            rows = max(_FEWEST_ROWS, (rows - 1) // 10 * 10)

    def _parts(self, players: Sequence[str], rows: int) -> _Parts:
        report = self.report
        words = "\n".join(map(tidy, self.own_words.splitlines())).strip()
        tables = [
            contents.night_table(report, players),
            contents.season_table(report, players, rows),
        ]
        return _Parts(
            title=tidy(report.club_name) or "Cribbage standings",
            subtitle=contents.after(report),
            paragraphs=[part.split("\n") for part in re.split(r"\n{2,}", words) if part],
            own_lines=[f"{p}: " * (len(players) > 1) + own_line(report, p) for p in players],
            tables=[table for table in tables if table.rows],
            hands=contents.big_hands(report),
            closing=_CLOSING,
        )


def _size_in_the_post(body: Body) -> int:
    encoded = quopri.encodestring((body.html + body.text).encode())
    return len(encoded) + encoded.count(b"\n")


def _text(parts: _Parts, cut_short: bool = False) -> Iterator[str]:
    """A line for each row, not columns: mail programs seldom use letters of one width."""
    yield from (parts.title, parts.subtitle, "")
    for lines in filter(None, [*parts.paragraphs, parts.own_lines]):
        yield from (*lines, "")
    for table in parts.tables:
        yield table.title.upper()
        for row in table.rows:
            yield from ["..."] * row.after_gap
            yield _text_row(row, table.headings)
        if table.foot and not cut_short:
            yield table.foot
        yield ""
    if cut_short:
        yield "[and so on]"
        return
    if parts.hands.nights:
        yield "BIG HANDS"
        for night, hands in parts.hands.nights:
            yield f"{night}: {'; '.join(f'{hand.player} {hand.points}' for hand in hands)}"
        yield from filter(None, [parts.hands.foot])
        yield ""
    yield parts.closing


def _text_row(row: Row, headings: Sequence[str]) -> str:
    place = row.place if row.place.endswith("=") else f"{row.place}." if row.place else "-"
    move = f"{'up' if row.move > 0 else 'down'} {abs(row.move)}" if row.move else ""
    aside = f" ({row.remark or move})" if row.remark or move else ""
    figures = ", ".join(f"{h.lower()} {f}" for h, f in zip(headings, row.figures, strict=True) if f)
    return f"{place} {row.name}{aside}: {figures}{' <-- you' * row.own}"
