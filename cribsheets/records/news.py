"""The news of a night: a paragraph for a newsletter, and who has passed a milestone."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cribsheets.core.measures import BY_KEY, HEAD_TO_HEAD, Measure, Totals
from cribsheets.core.model import Night
from cribsheets.core.names import alphabetical
from cribsheets.core.wording import all_listed, counted, listed
from cribsheets.knockout.bracket import FORFEIT
from cribsheets.results import Report
from cribsheets.standings.finishes import (
    career_key,
    career_totals,
    career_words,
    finishes_by,
    finishes_of,
)
from cribsheets.standings.ranking import Ranking, Standing

_PLACES = {1: "first", 2: "second", 3: "third"}
"""The places that are told of."""
_MOST_NAMED = 6
_MOST_HANDS = 12


class Milestone(NamedTuple):
    night: Night
    player: str
    total: int
    unit: str
    """Such as `career points`."""


def news_paragraph(report: Report) -> str:
    """The news of the last night of a season, on one line."""
    report = report.for_members
    if report.event:
        return " ".join(event_news(report))
    night = report.season.nights[-1]
    ranking = report.season.night_ranking(night)
    sentences = [
        *([_opening(report, night), *_first_few(ranking)] if ranking.has_a_winner else ()),
        *_big_hands(night),
        *_leaders(report),
        milestone_news(report),
    ]
    return " ".join(filter(None, sentences))


def event_news(report: Report) -> Iterator[str]:
    """The sentences on an event: who won its final, and who led any qualifying round."""
    event = report.event
    assert event is not None
    bracket = event.fixed
    if bracket and bracket.is_finished:
        final = bracket.matches[-1]
        games = {"": "", FORFEIT: " by forfeit"}.get(final.games, f" {final.games}")
        yield f"{final.winner} won {event.name}, beating {final.loser}{games} in the final."
        if third := [one.player for one in bracket.places if one.place == 3 and one.seed]:
            yield f"{all_listed(third)} reached the semi-finals."
    elif bracket:
        left = [one.player for one in bracket.places if one.place is None]
        yield f"Still in {event.name} are {listed(left, most=_MOST_NAMED)}."
    else:
        yield f"No match of {event.name} has been played yet."
    if report.season.nights and (leaders := report.ranking.winners):
        field = counted(sum(len(row.players) for row in report.ranking.rows), "player")
        card = _card(leaders[0].totals, report.ranking, with_games=False)
        said = f"{_names(leaders)} led the qualifying round of {field}"
        yield f"{said}, with {card}." if card and len(leaders) == 1 else f"{said}."
    for night in report.season.nights:
        yield from _big_hands(night)


def _opening(report: Report, night: Night) -> str:
    played = sum(totals.nights for totals in report.season.night_totals[night].values())
    players, title = counted(played, "player"), report.night_title(night)
    club = report.club_name or "The cribbage club"
    if night.called.date is None:
        return f"{club} had {players} for {title}."
    return f"{club} had {players} {'in' if night.is_month else 'on'} {title}."


def _first_few(ranking: Ranking) -> Iterator[str]:
    places = _first_places(ranking)
    games_differ = len({row.totals.games for rows in places.values() for row in rows}) > 1
    for place, rows in places.items():
        verb = "shared" if len(rows) > 1 else "took"
        # Those who share a place are level on what ranks, but not always on the rest.
        cards = {_card(row.totals, ranking, games_differ) for row in rows}
        card = cards.pop() if len(cards) == 1 else leading_figure(ranking, rows[0].totals)
        said = f"{_names(rows)} {verb} {_PLACES[place]} place"
        yield f"{said} with {card}." if card else f"{said}."


def _card(totals: Totals, ranking: Ranking, with_games: bool) -> str:
    """`12 game points and 5 wins, plus 94`, less whatever is unknown."""
    figures = []
    if ranking.order[0] == "pegs" and totals.pegs is not None:
        figures.append(counted(totals.pegs, "peg"))
    elif totals.points is not None:
        figures.append(counted(totals.points, "game point"))
    if totals.wins is not None:
        figures.append(counted(totals.wins, "win"))
    text = listed(figures)
    if with_games and totals.games:
        text += f" from {counted(totals.games, 'game')}"
    if totals.spread:
        text += f", {'plus' if totals.spread > 0 else 'minus'} {abs(totals.spread)}"
    return text


def _big_hands(night: Night) -> Iterator[str]:
    if not night.big_hands:
        return
    biggest_first = sorted(night.big_hands, key=lambda hand: -hand.points)
    held = [f"{hand.player} held a {hand.points}" for hand in biggest_first[:_MOST_HANDS]]
    if more := len(biggest_first) - len(held):
        held.append(f"others held {more} more")
    yield f"{'Big hands' if len(held) > 1 else 'A big hand'}: {all_listed(held)}."


def big_hands_words(nights: Sequence[Night], most: int) -> str:
    """`Big hands: Ada 29 and Ben 24.`, or nothing if there were none."""
    hands = sorted((hand for night in nights for hand in night.big_hands), key=lambda h: -h.points)
    held = listed((f"{hand.player} {hand.points}" for hand in hands), most)
    return f"Big hands: {held}." if hands else ""


def _leaders(report: Report) -> Iterator[str]:
    """A sentence on who leads the season, unless that is only the night's result again."""
    ranking = report.season.ranking
    first, *later = report.season.nights
    if not ranking.winners or (not later and report.season.night_ranking(first).has_a_winner):
        return
    leaders, *behind = _first_places(ranking).values()
    if report.finished:
        verb = "won"
    else:
        verb = "leads" if [len(row.players) for row in leaders] == [1] else "lead"
    sentence = f"After {report.length}, {_names(leaders)} {verb} the season"
    sentence += _with_figure(ranking, leaders)
    if behind:
        chasing = [_names(rows) + _with_figure(ranking, rows) for rows in behind]
        sentence += f", ahead of {', and '.join(chasing)}"
    yield f"{sentence}."


def _with_figure(ranking: Ranking, rows: Sequence[Standing]) -> str:
    figure = leading_figure(ranking, rows[0].totals)
    return f" with {figure}" if figure else ""


def _first_places(ranking: Ranking) -> dict[int, list[Standing]]:
    by_place = groupby(ranking.rows, key=lambda row: row.place or 0)
    return {place: list(rows) for place, rows in by_place if place in _PLACES}


def _names(rows: Sequence[Standing]) -> str:
    return listed((row.name for row in rows), most=_MOST_NAMED)


def leading_measure(ranking: Ranking) -> Measure | None:
    """The first figure that a ranking went by."""
    return next((one for one in ranking.went_by if one.key != HEAD_TO_HEAD), None)


def leading_figure(ranking: Ranking, totals: Totals) -> str:
    """That figure in words, such as `58 game points`. It is empty where it is unknown."""
    measure = leading_measure(ranking)
    value = measure.value(totals) if measure else None
    if measure is None or value is None:
        return ""
    if measure.key == "counted_points" and not ranking.points_name and value != totals.points:
        return counted(value, "counted point")
    return measure.in_a_sentence(value, ranking.decimals)


def milestones_passed(report: Report) -> list[Milestone]:
    """Those reached in this season, by night, and then the highest first."""
    past, season = report.past, report.season
    if past is None or not past.milestones or past.faults:
        return []
    earlier = list(past.seasons.values())
    key = career_key([*earlier, finishes_of(season)], season.rules)
    unit = career_words(key, season.rules)
    passed = []
    for player, running in season.running(key).items():
        if BY_KEY[key].value(season.totals[player]) is None:
            continue
        brought = past.brought_forward.get(player, 0)
        before = BY_KEY[key].value(career_totals(finishes_by(player, earlier), key, brought))
        for total in past.milestones:
            if before < total <= before + running[-1]:
                at = next(at for at, so_far in enumerate(running) if before + so_far >= total)
                passed.append(Milestone(season.nights[at], player, total, unit))
    return sorted(
        passed,
        key=lambda one: (season.nights.index(one.night), -one.total, alphabetical(one.player)),
    )


def milestone_news(report: Report, nights: Collection[Night] = ()) -> str:
    """`Ada has reached 1,000 career points.` It tells of these nights, or else of the last."""
    nights = nights or report.season.nights[-1:]
    names: dict[str, list[str]] = {}
    for one in milestones_passed(report):
        if one.night in nights:
            names.setdefault(f"{one.total:,} {one.unit}", []).append(one.player)
    return " ".join(
        f"{all_listed(who)} {'has' if len(who) == 1 else 'have'} reached {total}."
        for total, who in names.items()
    )
