"""A member's own line: where they stand, how they moved, and who is next to catch."""

from cribsheets.core.measures import HEAD_TO_HEAD
from cribsheets.core.model import Night
from cribsheets.core.wording import counted, listed, ordinal
from cribsheets.report.figures import as_shown, figure
from cribsheets.results import Report
from cribsheets.standings.ranking import Apart, Ranking, Standing

_IN_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_GAP_COUNTED_IN = {"points": "point", "pegs": "peg", "wins": "win"}
_MOST_NAMED = 3
_NO_PLACE = {
    Apart.NO_GAME: "You have no games in this season's standings.",
    Apart.GUEST: "As a guest, you take no place in the season.",
    Apart.NOTHING_COUNTS: "None of your results so far adds to the season's standings.",
    Apart.TOO_FEW: "You have not yet played enough for a place in the season.",
}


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
