"""A report's two pages: the standings with the season's story, and the filled cards."""

from itertools import groupby
from math import ceil
from typing import NamedTuple

from cribsheets.model import COUNTED, Line, NightName, Side
from cribsheets.output.html import render_page
from cribsheets.output.paper import in_runs
from cribsheets.problems import counted, listed
from cribsheets.report import story
from cribsheets.report.chart import chart, dated_title, short_title
from cribsheets.report.figures import place_text
from cribsheets.report.filled_cards import filled_cards, result_words
from cribsheets.report.race import race
from cribsheets.report.ranking_table import ranking_table
from cribsheets.report.report import Report
from cribsheets.report.wall import fit_wall
from cribsheets.stationery import rule_words

_NIGHTS_ACROSS = 13


class _GridPart(NamedTuple):
    """As many nights as fit across a page."""

    nights: list[NightName]
    rows: list[story.GridRow]


class _CardLine(NamedTuple):
    game: str
    opponents: Side
    partner: str | None
    result: str
    detail: str
    won: bool
    peg: str = ""
    points: int | None = None
    spread: int | None = None


def standings_page(report: Report, paper: str) -> str:
    table = ranking_table(report.ranking, report.is_season, report.moves)
    subtitle, news, key = _subtitle(report), _news(report), _key(report)
    prose = [(report.club_name.upper(), 14), (report.heading, 26), (subtitle, 12), (key, 10)]
    prose += [(text, 12) for text in (news, report.provisional_words) if text]
    has_story = report.is_season and bool(report.season.nights)
    last = report.season.night_ranking(report.last_night) if has_story else None
    run = race(report) if has_story else None
    log = story.winners_log(report) if report.is_season else []
    return render_page(
        "report/standings.html",
        title=report.title,
        paper=paper,
        report=report,
        subtitle=subtitle,
        news=news,
        key=key,
        table=table,
        wall=fit_wall(table, paper, [(text, size) for text, size in prose if text]),
        last_night=last and ranking_table(last, False, {}),
        chart=run and chart(run),
        grid=_grid_parts(report) if has_story else [],
        limits=rule_words.limit_words(report.rules),
        seasons=[(name, list(wins)) for name, wins in groupby(log, lambda win: win.season)],
        big_hands=story.big_hands(report),
        sweeps=story.clean_sweeps(report),
        skunks=story.skunks(report),
        marked=story.marked_rows(report.season.nights),
        short_title=short_title,
        dated_title=dated_title,
    )


def score_cards_page(report: Report, paper: str) -> str:
    night = report.last_night if report.season.nights else None
    cards = filled_cards(report.season, night) if night else []
    lines = [[_card_line(line, at) for at, line in enumerate(card.lines, 1)] for card in cards]
    return render_page(
        "report/score-cards.html",
        title=f"Score cards for {night.called.title}" if night else "Score cards",
        paper=paper,
        report=report,
        night=night,
        pairs=in_runs(list(zip(cards, lines, strict=True)), 2),
        place_text=place_text,
    )


def _card_line(line: Line, number: int) -> _CardLine:
    game = line.round or str(number)
    shown = _CardLine(game, line.opponents, line.partner, *result_words(line), line.won)
    if line.kind not in COUNTED:
        return shown
    pegs = ", ".join(map(str, line.loser_pegs))
    return shown._replace(peg=pegs, points=line.points, spread=line.spread)


def _grid_parts(report: Report) -> list[_GridPart]:
    nights, rows = [night.called for night in report.season.nights], story.grid(report)
    across = ceil(len(nights) / ceil(len(nights) / _NIGHTS_ACROSS))
    parts = [slice(at, at + across) for at in range(0, len(nights), across)]
    return [
        _GridPart(nights[part], [story.GridRow(row.standing, row.scores[part]) for row in rows])
        for part in parts
    ]


def _subtitle(report: Report) -> str:
    if not report.season.nights:
        return "No nights have been played yet."
    players = counted(sum(len(row.players) for row in report.ranking.rows), "player")
    if not report.is_season:
        return players
    nights = counted(len(report.season.nights), "night")
    stage = "Final, after" if report.finished else "After"
    return f"{stage} {nights}, to {report.last_night.called.title} · {players}"


def _news(report: Report) -> str:
    """What a member looks for first, besides the table."""
    if champions := story.champions(report):
        return f"{'Champions' if champions[1:] else 'Champion'}: {listed(champions, most=4)}"
    if not report.season.nights:
        return ""
    night = report.last_night
    winners = [row.name for row in report.season.night_ranking(night).winners]
    news = [f"Last night’s {'winners' if winners[1:] else 'winner'}: {listed(winners, most=4)}."]
    hands = [f"{f.name} {f.figure}" for f in story.big_hands(report) if f.night == night.called]
    news = news if winners and report.is_season else []
    if hands:
        news.append(f"Big hands: {listed(hands, most=4)}.")
    return " ".join(news)


def _key(report: Report) -> str:
    """The small print that lets the sheet on the wall stand alone."""
    rules, order = report.rules, report.ranking.order
    if report.is_season:
        words, limits = rule_words.order_words(order, rules), rule_words.limit_words(rules)
    else:
        words, limits = rule_words.night_order_words(order), []
    lengths = {game.game_to for night in report.season.nights for game in night.games}
    key = [f"Ranked on {', then '.join(words)}.", *limits]
    if any(row.totals.games for row in report.ranking.rows):
        key.append("Average is game points a game.")
    if report.moves:
        key.append("▲ and ▼ are places gained and lost on the last night.")
    if any(row.shared for row in report.ranking.rows):
        playoff = "" if report.is_season else "a playoff or "
        key.append(f"= marks a shared place, which {playoff}the organizer’s pick can settle.")
    key += [rule_words.scoring_words(rules, end) for end in sorted(lengths or {rules.game_to})]
    return " ".join(key)
