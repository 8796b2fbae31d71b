"""The site's pages: one for each season, night, event and member, and the links between them."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cribsheets.club.events import qualifying_ranking
from cribsheets.core.model import Night
from cribsheets.core.names import alphabetical, unaccented
from cribsheets.core.wording import capitalized, counted, listed
from cribsheets.knockout.bracket import Bracket, places_table, summary
from cribsheets.output.html import render_page
from cribsheets.output.table import TEXT, Cell, Column, Row, Table
from cribsheets.publishing.public_names import PublicNames
from cribsheets.records import member_figures
from cribsheets.records.member_figures import Headline
from cribsheets.records.news import big_hands_words
from cribsheets.records.player_seasons import PlayerSeason, player_seasons
from cribsheets.report import story
from cribsheets.report.ranking_table import site_table
from cribsheets.results import Report
from cribsheets.standings.finishes import finishes_of
from cribsheets.standings.season import Season

INDEX = "index.html"
PAGES = "pages"
"""The folder of all the others."""

_MEMBERS = f"{PAGES}/members.html"
_LONGEST_FILE_NAME = 60


class SiteEvent(NamedTuple):
    name: str
    bracket: Bracket | None
    qualifying: Season


class SiteSeason(NamedTuple):
    report: Report
    """A season that has only events has no nights."""
    events: Sequence[SiteEvent]


class _Page(NamedTuple):
    path: str
    heading: str
    subtitle: Cell
    tables: Sequence[Table]
    news: Sequence[Cell] = ()
    headlines: Sequence[Headline] = ()
    bracket: Bracket | None = None


def site_pages(seasons: Sequence[SiteSeason], names: PublicNames) -> dict[str, str]:
    """Each page by its path. The seasons are oldest first, and at least one has a night."""
    seasons = [SiteSeason(report.for_members, events) for report, events in seasons]
    return _Site(seasons, names).pages()


def mark_of(path: str) -> str:
    """The words by which the page at this path is known for the site's own."""
    return f"cribsheets: {path}"


class _Site:
    def __init__(self, seasons: Sequence[SiteSeason], names: PublicNames) -> None:
        self.reports = [report for report, _ in seasons if report.season.nights]
        self.latest = self.reports[-1]
        self.events = [(report, event) for report, events in seasons for event in events]
        self.finishes = {one.season_name: finishes_of(one.season) for one in self.reports}
        self.names = names
        self.members = sorted(set().union(*self.finishes.values()), key=self._in_order)
        self._paths: dict[tuple[str, ...], str] = {}
        self._uses: Counter[str] = Counter()
        self._member_paths = {name: self._path("member", name) for name in self.members}

    def pages(self) -> dict[str, str]:
        pages = [self._season(report) for report in reversed(self.reports)]
        pages += [self._night(one, night) for one in self.reports for night in one.season.nights]
        pages += [self._event(report, event) for report, event in self.events]
        played = player_seasons(self.latest.season)
        pages += [self._member(name, played.get(name, PlayerSeason())) for name in self.members]
        everyone = Table("", [Column("Member", TEXT, "name")], [[name] for name in self.members])
        pages.append(_Page(_MEMBERS, "Members", Cell("All who have played"), [everyone]))
        menu = {"Standings": INDEX}
        menu |= {one.name: f"{INDEX}#{one.name.lower()}" for one in pages[0].tables if one.name}
        menu["Members"] = _MEMBERS
        return {page.path: self._written(page, menu) for page in pages}

    def _in_order(self, player: str) -> tuple[list[str], str]:
        return alphabetical(self.names.in_text(player))

    def _path(self, kind: str, *names: str) -> str:
        """A page's own path, in letters that every disk and host takes."""
        if (kind, *names) not in self._paths:
            plain = unaccented(self.names.in_text(" ".join(names))).replace("'", "")
            stem = "-".join([kind, *re.findall("[a-z0-9]+", plain)])[:_LONGEST_FILE_NAME]
            self._uses[stem] += 1
            number = f"_{self._uses[stem]}" if self._uses[stem] > 1 else ""
            self._paths[kind, *names] = f"{PAGES}/{stem}{number}.html"
        return self._paths[kind, *names]

    def _season_link(self, report: Report, words: str = "") -> Cell:
        path = INDEX if report is self.latest else self._path("season", report.season_name)
        return Cell(words or report.heading, link=path if report.season.nights else "")

    def _night_link(self, report: Report, night: Night, words: str = "") -> Cell:
        return Cell(words or report.dated_title(night), link=self._path("night", night.called.name))

    def _season(self, report: Report) -> _Page:
        last, news = report.last_night, []
        if report.champions:
            news.append(Cell(report.champion_words))
        elif report.is_season and (winners := _winners(report, last)):
            words = f"{report.night_title(last)}: won by {winners}"
            news.append(self._night_link(report, last, words))
        nights = [
            [self._night_link(report, night), _winners(report, night)]
            for night in reversed(report.season.nights)
        ]
        # The index has the events of a new season too, which may come before its first night.
        events = [
            [self._event_link(of, event), event.bracket and event.bracket.champion]
            for of, event in self.events
            if of is report or (report is self.latest and not of.season.nights)
        ]
        earlier = [
            [self._season_link(one, one.season_name), listed(one.champions)]
            for one in reversed(self.reports[:-1] if report is self.latest else [])
        ]
        tables = [
            site_table(report.ranking, report),
            _list("Nights", "Night", "First place", nights),
            _list("Events", "Event", "Champion", events),
            _list("Seasons", "Season", "Champion", earlier)._replace(title="Past seasons"),
            story.big_hands(report)._replace(name=""),
        ]
        subtitle = Cell(f"{capitalized(report.stage)}, to {report.night_title(last)}")
        path = self._season_link(report).link
        return _Page(path, report.heading, subtitle, [one for one in tables if one.rows], news)

    def _night(self, report: Report, night: Night) -> _Page:
        table = site_table(report.season.night_ranking(night))
        hands = big_hands_words([night], sys.maxsize)
        news = [Cell(hands)] if hands else []
        path, heading = self._night_link(report, night).link, report.night_title(night)
        return _Page(path, f"Results for {heading}", self._season_link(report), [table], news)

    def _event_link(self, report: Report, event: SiteEvent) -> Cell:
        return Cell(event.name, link=self._path("event", report.season_name, event.name))

    def _event(self, report: Report, event: SiteEvent) -> _Page:
        bracket, news, tables = event.bracket, [], []
        if bracket:
            news = [Cell(summary(bracket))]
            if bracket.champion:
                news.insert(0, Cell(f"Champion: {bracket.champion}"))
                tables.append(places_table(bracket))
            elif not bracket.played:
                news.append(Cell("No match has a result, so the seeds may yet change."))
        if event.qualifying.nights:
            table = site_table(qualifying_ranking(event.qualifying))
            tables.append(table._replace(title="The qualifying round"))
        path = self._event_link(report, event).link
        subtitle = self._season_link(report, f"Season {report.season_name}")
        return _Page(path, event.name, subtitle, tables, news, bracket=bracket)

    def _member(self, player: str, own: PlayerSeason) -> _Page:
        report, every = self.latest, sys.maxsize
        nights = member_figures.nights_table(report, own, every)
        nights = _linked(nights, [self._night_link(report, one.night) for one in own.nights])
        seasons = member_figures.seasons_table(report, player, self.finishes, every)
        played_in = [one for one in self.reports if player in self.finishes[one.season_name]]
        seasons = _linked(seasons, list(map(self._season_link, played_in)))
        met = member_figures.players_table(own, every)
        tables = [nights, met._replace(rows=sorted(met.rows, key=lambda r: self._in_order(r[0])))]
        tables += [seasons] if report.season_name else []
        honours = member_figures.honours(report, player, own)
        of_season = f"Season {report.season_name}" if report.season_name else report.heading
        return _Page(
            self._member_paths[player],
            player,
            self._season_link(report, of_season)
            if own.nights
            else Cell(counted(len(played_in), "season")),
            [table for table in tables if table.rows],
            [Cell(honours)] if honours else [],
            member_figures.headlines_of(report, player, own),
        )

    def _written(self, page: _Page, menu: dict[str, str]) -> str:
        """A page as HTML. All its words pass through here, to be given their public names."""
        up, public = "" if page.path == INDEX else "../", self.names.in_text

        def shown(cell: Any) -> Any:
            cell = Cell(cell) if isinstance(cell, str) else cell
            if not isinstance(cell, Cell) or not isinstance(cell.value, str):
                return cell
            link = cell.link or self._member_paths.get(cell.value)
            link = up + link if link and link != page.path else ""
            return cell._replace(value=public(cell.value), note=public(cell.note), link=link)

        def shown_row(row: Any) -> Row:
            cells, role = row if isinstance(row, Row) else (row, "")
            return Row(list(map(shown, cells)), role)

        tables = [
            one._replace(rows=list(map(shown_row, one.rows)), caption=public(one.caption))
            for one in page.tables
        ]
        return render_page(
            "publishing/page.html",
            page=page._replace(heading=public(page.heading), tables=tables),
            shown=shown,
            club=public(self.latest.club_name) or "Cribbage",
            look=self.latest.look if page.path == INDEX else replace(self.latest.look, logo=b""),
            menu={words: up + path for words, path in menu.items()},
            mark=mark_of(page.path),
        )


def _winners(report: Report, night: Night) -> str:
    return listed(row.name for row in report.season.night_ranking(night).winners)


def _list(name: str, what: str, who: str, rows: Sequence[Sequence[Any]]) -> Table:
    return Table(name, [Column(what, TEXT, "name"), Column(who, TEXT)], rows, name=name)


def _linked(table: Table, links: Sequence[Cell]) -> Table:
    """The table, with each row's first cell leading where one of these does."""
    rows = zip(table.cells, links, strict=True)
    return table._replace(rows=[[to._replace(value=row[0]), *row[1:]] for row, to in rows])
