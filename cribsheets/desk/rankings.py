"""Rankings as the desk's tables show them."""

from cribsheets.model import Night
from cribsheets.report.ranking_table import RankingTable, ranking_table
from cribsheets.report.report import Report
from cribsheets.standings.ranking import Ranking
from cribsheets.standings.season import Season


def season_table(report: Report) -> RankingTable:
    return ranking_table(report.ranking, True, report.moves)


def night_table(season: Season, night: Night) -> RankingTable:
    return table_of_a_night(season.night_ranking(night))


def table_of_a_night(ranking: Ranking) -> RankingTable:
    return ranking_table(ranking, False, {})
