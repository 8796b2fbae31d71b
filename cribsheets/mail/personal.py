"""A member's own line: where they stand, how they moved, and who is next to catch."""

from cribsheets.problems import counted, listed
from cribsheets.report.figures import figure
from cribsheets.report.report import Report
from cribsheets.rules import MEASURES
from cribsheets.standings.ranking import Ranking, Standing

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def own_line(report: Report, player: str) -> str:
    row = _row_of(player, report.ranking)
    if row is None or row.totals.games == 0:
        return "You have no games in this season's standings."
    if row.place is None:
        points = counted(row.totals.points, "point")
        season = f"You have {points}; as a guest, you take no place in the season."
    else:
        parts = [_place(report.ranking, row, player), _move(report.moves.get(player))]
        season = ", ".join(filter(None, [*parts, _gap(report.ranking, row)])) + "."
    return season + _on_the_night(report, player)


def _row_of(player: str, ranking: Ranking) -> Standing | None:
    return next((row for row in ranking.rows if player in row.players), None)


def _place(ranking: Ranking, row: Standing, player: str) -> str:
    who = " and ".join(["You", *(partner for partner in row.players if partner != player)])
    level = [other for other in ranking.rows if other.place == row.place and other is not row]
    place = ordinal(row.place or 0)
    return f"{who} are joint {place} with {_names(level)}" if level else f"{who} are {place}"


def _move(places: int | None) -> str:
    if not places:
        return ""
    far = abs(places)
    number = _SMALL[far] if far < len(_SMALL) else far
    return f"{'up' if places > 0 else 'down'} {number} {'place' if far == 1 else 'places'}"


def _gap(ranking: Ranking, row: Standing) -> str:
    """How far it is to those just above, or for a leader to those just below."""
    leads, own = row.place == 1, row.place or 0
    places = [r.place for r in ranking.rows if r.place and r.place != own]
    near = min(places, default=0) if leads else max(place for place in places if place < own)
    others = [other for other in ranking.rows if other.place == near]
    if not others:
        return ""
    side, measure = f"{'ahead of' if leads else 'behind'} {_names(others)}", ranking.order[0]
    if measure == "head_to_head":
        return side
    mine, theirs = getattr(row.totals, measure), getattr(others[0].totals, measure)
    if mine == theirs:
        return f"{side} only on a tiebreak"
    if measure in ("points", "counted_points"):
        limited = any(getattr(r.totals, measure) != r.totals.points for r in (row, *others))
        return f"{counted(abs(mine - theirs), 'counted point' if limited else 'point')} {side}"
    figures = f"{figure(ranking, row, measure)} to {figure(ranking, others[0], measure)}"
    return f"{side} on {MEASURES[measure]}, {figures}"


def _on_the_night(report: Report, player: str) -> str:
    row = _row_of(player, report.season.night_ranking(report.last_night))
    if row is None or row.place is None:
        return ""
    return f" On the night you came {'joint ' * row.shared}{ordinal(row.place)}."


def _names(rows: list[Standing]) -> str:
    return listed((row.name for row in rows), most=3)
