"""Each player's own season: nights, streaks, and the record against and with each other player."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from cribsheets.core.measures import BY_KEY, Measure, Totals, summed
from cribsheets.core.model import COUNTED, CardTotal, Kind, Line, Night
from cribsheets.core.names import alphabetical
from cribsheets.standings.season import Season


class NightPlayed(NamedTuple):
    night: Night
    place: int | None
    shared: bool
    totals: Totals
    is_several: bool
    """It is a month, or other totals of several nights."""


@dataclass
class WonAndLost:
    """Games won and lost, by the other player's name."""

    won: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)

    @property
    def games(self) -> Counter[str]:
        return self.won + self.lost


@dataclass
class PlayerSeason:
    """None is a figure that the sheets do not give."""

    nights: list[NightPlayed] = field(default_factory=list)
    results: list[bool | None] = field(default_factory=list)
    """Whether each game was won, in the order played. None is a night that has only totals."""
    against: WonAndLost = field(default_factory=WonAndLost)
    alongside: WonAndLost = field(default_factory=WonAndLost)
    games_with_opponents: int = 0
    big_hands: list[tuple[Night, int]] = field(default_factory=list)

    @property
    def totals(self) -> Totals:
        """Over every night played, even one that adds only attendance to the standings."""
        return summed(played.totals for played in self.nights)

    @property
    def attendance(self) -> int | None:
        return None if self._has_several else len(self.nights)

    @property
    def nights_won(self) -> int | None:
        return None if self._has_several else sum(played.place == 1 for played in self.nights)

    @property
    def longest_streak(self) -> int | None:
        """The most wins in a row. It runs on from one night to the next that the player came to."""
        if None in self.results:
            return None
        return max((len(list(run)) for won, run in groupby(self.results) if won), default=0)

    @property
    def current_streak(self) -> int | None:
        """The wins since the last loss."""
        for wins, won in enumerate(reversed(self.results)):
            if not won:
                return None if won is None else wins
        return len(self.results)

    def best_night(self, measure: Measure) -> NightPlayed | None:
        """The night with the most of a measure, and of equal nights the first."""
        if self._has_several or any(measure.value(one.totals) is None for one in self.nights):
            return None
        return max(self.nights, key=lambda played: measure.value(played.totals), default=None)

    @property
    def _has_several(self) -> bool:
        return any(played.is_several for played in self.nights)


def night_measure(season: Season) -> Measure:
    """What a night's score is: game points, or pegs where the season goes by those."""
    return BY_KEY["pegs" if season.ranking.order[0] == "pegs" else "points"]


def player_seasons(season: Season) -> dict[str, PlayerSeason]:
    """The season of everyone who played a game, in alphabetical order."""
    players: dict[str, PlayerSeason] = defaultdict(PlayerSeason)
    for night in season.nights:
        for player, played in _nights_played(season, night):
            players[player].nights.append(played)
        _add_games(night, players)
        for total in night.totals:
            players[total.player].results += _results_in(total)
        for hand in night.big_hands:
            players[hand.player].big_hands.append((night, hand.points))
    in_order = sorted(players, key=alphabetical)
    return {player: players[player] for player in in_order if players[player].nights}


def _nights_played(season: Season, night: Night) -> Iterator[tuple[str, NightPlayed]]:
    several = {t.player for t in night.totals if t.whole_month or t.several_nights}
    for row in season.night_ranking(night).rows:
        if not row.totals.nights:
            continue
        for player in row.players:
            yield player, NightPlayed(night, row.place, row.shared, row.totals, player in several)


def _add_games(night: Night, players: dict[str, PlayerSeason]) -> None:
    # At a table of three, the two losers have no result against each other.
    winners_of_three = {(g.source, g.row): g.winners for g in night.games if len(g.sides) > 2}
    lines: dict[str, list[Line]] = defaultdict(list)
    for line in night.lines:
        if line.kind in COUNTED:
            lines[line.player].append(line)
    for player, own_lines in lines.items():
        own = players[player]
        own.results += [line.won for line in _in_order_played(own_lines)]
        for line in own_lines:
            if line.partner:
                (own.alongside.won if line.won else own.alongside.lost)[line.partner] += 1
            if line.kind is Kind.RULING or not line.opponents:
                continue
            own.games_with_opponents += 1
            if line.won:
                own.against.won.update(line.opponents)
            else:
                where = (line.source, line.row)
                own.against.lost.update(winners_of_three.get(where, line.opponents))


def _in_order_played(lines: Sequence[Line]) -> Sequence[Line]:
    """One player's games by round, or as they were typed unless every one is numbered."""
    if not all(line.round.isdecimal() for line in lines):
        return lines
    return sorted(lines, key=lambda line: int(line.round))


def _results_in(total: CardTotal) -> Sequence[bool | None]:
    """Whether each of a total's games was won, where it was typed game by game."""
    if total.games == 0:
        return []
    entries = [entry for entry in total.by_game if entry]
    if not entries:
        return [None]
    if entries[0] in ("W", "L"):
        return [entry == "W" for entry in entries]
    # A loser has no game points and a minus spread, but does have some pegs.
    scored = [int(entry) > 0 for entry in entries]
    pegged_out = [int(entry) == total.game_to for entry in entries]
    return scored if sum(scored) == total.wins else pegged_out
