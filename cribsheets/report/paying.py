"""A club's payouts, as they stand after a change to it."""

from cribsheets.club.folder import Club
from cribsheets.money.news import PrizeNews, is_noted, prize_news
from cribsheets.money.treasury import Treasury, treasury_of
from cribsheets.problems import Stop
from cribsheets.report.checking import check_club
from cribsheets.report.report import Report
from cribsheets.request import Request


def prizes_after(club: Club, changed: str | None, report: Report | None) -> list[PrizeNews]:
    """What is new in the season that was changed, and in the one that the report is on."""
    news = []
    for season in dict.fromkeys([club.find_season(changed), club.find_season()]):
        if not (report and season == report.season_name) and is_noted(club, season):
            news.append(_news_of(club, season))
    if report:
        news.append(prize_news(club, report.season_name, report.treasury))
    return [one for one in news if one]


def note_prizes(club: Club, season: str) -> None:
    """Note what has been paid so far, if pools were put in the rules by hand since it last was."""
    if club.rules(season).pools and not is_noted(club, season):
        _news_of(club, season)


def club_treasury(club: Club, season: str) -> Treasury | None:
    """A season's pools, even before its first night. The caller holds the club's lock."""
    checked = check_club(club, Request(season=season))
    return treasury_of(checked.season(), checked.carried_in, checked.finished, provisional=False)


def _news_of(club: Club, season: str) -> PrizeNews | None:
    try:
        return prize_news(club, season, club_treasury(club, season))
    except Stop:
        return None  # Its errors are told by whatever reports on it.
