"""What is asked or said of a ranking that may not be what the club meant."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from cribsheets.checks.room import nights_out_by_a_win
from cribsheets.core.figures import completed
from cribsheets.core.measures import BY_KEY, OF_GAME_POINTS, on_a_night
from cribsheets.core.model import COUNTED, CardTotal, Kind, Line, Night
from cribsheets.core.problems import NOWHERE, Place, Problem, answer, error, question, remark
from cribsheets.core.wording import counted, listed
from cribsheets.standings.placing import lacking, order_on_a_night, players_of
from cribsheets.standings.season import Season


def cautions(season: Season) -> Iterator[Problem]:
    """What the secretary should know of how the nights and the season are ranked."""
    for night in season.nights:
        yield from _of_the_nights_measure(night, season)
        yield from _idle_playoffs(night, season)
    yield from nights_out_by_a_win(season.nights)
    yield from _pegs_or_wins(season)
    yield from _nights_set_aside(season)
    yield from _another_measure(season)
    yield from _minimum_unknown(season)


def _of_the_nights_measure(night: Night, season: Season) -> Iterator[Problem]:
    """A problem if the sheets do not give what a night is ranked on, or give it unevenly."""
    rules = season.rules
    name, first = night.called.name, on_a_night(rules.night_order)[0]
    # Adding up every night would slow a check, and one that gives what its rules ask needs none.
    if (players := lacking(night, "points", rules)) or first == "pegs":
        (first, *_), is_known = order_on_a_night(season.night_totals[night], rules)
        if not is_known:
            found = (
                f"{name} cannot be ranked: it gives only pegs for {listed(players)}, "
                "and no pegs for some of the others."
            )
            remedy = "Give everyone's game points, or everyone's pegs."
            yield error("measure-unknown", _place_of(night, players), found, remedy)
            return
    measure, totals = BY_KEY[first], [completed(total, rules) for total in night.totals]
    unknown = [total for total in totals if total.games is None]
    if not measure.average_of:
        games = Counter(line.player for line in night.lines if line.kind in COUNTED)
        games.update({total.player: total.games for total in totals if total.games})
        most = max(games.values(), default=0)
        if short := [f"{player} ({count})" for player, count in games.items() if count < most]:
            yield remark(
                "unequal-games",
                (night.lines or night.totals)[0].source.place(),
                f"{name} is ranked on total {measure.words}, but {listed(short)} played "
                f"fewer than {most} games.",
                "Add any games that are missing, or play a make-up round.",
            )
    elif 0 < len(unknown) < len(totals):
        words = BY_KEY[measure.average_of].words
        yield question(
            "measure-unknown",
            unknown[0].source.place(unknown[0].row, "games"),
            f"{name} is ranked on total {words}, because the games played by "
            f"{listed(total.player for total in unknown)} are not known.",
            "To rank it on the average, give everyone's number in a Games column.",
            about=name,
            right=f"Rank it on total {words}",
        )


def _pegs_or_wins(season: Season) -> Iterator[Problem]:
    """A question where pegs stand in for game points, and the wins would rank differently."""
    tallies = [total for night in season.nights for total in night.totals if total.by_game]
    if not any(total.points is None for total in tallies):
        return
    nights = (night for night in season.nights if lacking(night, "points", season.rules))
    rankings = chain([season.ranking], map(season.night_ranking, nights))
    for ranking in (one for one in rankings if one.order[0] == "pegs" != one.wanted[0]):
        wins = [row.totals.wins or 0 for row in ranking.rows if row.place]
        if wins != sorted(wins, reverse=True):
            yield question(
                "pegs-or-wins",
                tallies[0].source.place(),
                "These scores give each player's wins and pegs, and the two rank differently. "
                "Which does the club go by?",
                "In a club, choose that in the house rules.",
                answer("By wins", rules="wins"),
                right="By pegs",
            )
            return


def _nights_set_aside(season: Season) -> Iterator[Problem]:
    """A question for each night that adds only attendance to the season."""
    aside = season.set_aside
    words = BY_KEY[aside.lacking].words
    remedy = "Type that night's games or cards in its place."
    if aside.lacking == "points":
        remedy += ' If the club ranks on pegs, put preset = "pegs" in its house rules.'
    for night, players in aside.players.items():
        whose = f" for {listed(players)}" if players_of(aside.rest_of(night)) else ""
        found = (
            f"{night.called.name} gives no {words}{whose}, so it adds nothing but "
            f"attendance to a season that has {words}."
        )
        place, right = _place_of(night, players), "It counts only as attendance"
        yield question("no-game-points", place, found, remedy, about=night.called.name, right=right)


def _another_measure(season: Season) -> Iterator[Problem]:
    """A question if the rules ask for more than game points, and the season cannot go by it."""
    wanted = season.rules.season_order[0]
    if wanted in ("points", "counted_points") or not season.nights:
        return
    used = season.ranking.order[0]
    if used != wanted:
        words = BY_KEY["points" if used in OF_GAME_POINTS else used].words
        found = f"The season is ranked on {words}: some nights do not give {BY_KEY[wanted].words}."
        remedy, right = "Type those nights' games or cards.", f"Rank it on {words}"
        yield question("measure-unknown", NOWHERE, found, remedy, about=wanted, right=right)


def _minimum_unknown(season: Season) -> Iterator[Problem]:
    """A question about those who have a place though they may be short of `min_games`."""
    needed = season.rules.min_games
    if not needed:
        return
    doubtful = [
        row.name
        for row in season.ranking.rows
        if row.place and row.totals.games is None and _fewest_games(row.players[0], season) < needed
    ]
    if doubtful:
        found = (
            f"A place needs {counted(needed, 'game')}, but some nights do not say how many were "
            f"played. It is not held against {listed(doubtful)}."
        )
        remedy = "Give those nights a Games column, or use min_nights in the house rules."
        right = "Give them a place"
        yield question("measure-unknown", NOWHERE, found, remedy, about="min_games", right=right)


def _fewest_games(player: str, season: Season) -> int:
    """The games that a player is sure to have played."""
    nights = [night[player] for night in season.added_totals.values() if player in night]
    return sum(max(own.wins or 0, 1) if own.games is None else own.games for own in nights)


def _place_of(night: Night, players: list[str]) -> Place:
    """The table that holds the first of these players' results."""
    records: list[CardTotal | Line] = [*night.totals, *night.lines]
    return next(record.source.place() for record in records if record.player == players[0])


def _idle_playoffs(night: Night, season: Season) -> Iterator[Problem]:
    """A question for each playoff whose players were not level."""
    playoffs = [game for game in night.games if game.kind is Kind.PLAYOFF]
    if not playoffs:
        return
    before = replace(night, games=[])
    rows = Season([before], season.rules).night_ranking(before).rows
    places = {player: row.place for row in rows for player in row.players}
    for game in playoffs:
        level = {places.get(player) for player in game.players}
        if len(level) > 1 or None in level:
            yield question(
                "idle-playoff",
                game.source.place(game.row, "note" if "note" in game.source.columns else "round"),
                f"{listed(game.players)} were not level, so this playoff does not order them.",
                "Check the names. If it was an ordinary game, change its note or its round.",
                about=f"{listed(sorted(game.players))} on {night.called.name}",
                right="It earns nothing, and orders nobody",
            )
