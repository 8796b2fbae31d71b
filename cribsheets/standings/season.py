"""A season's nights, and the ranking of each and of them all."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property

import pandas as pd

from cribsheets.measures import BY_KEY
from cribsheets.model import COUNTED, Kind, Night, Pick, Side
from cribsheets.names import alphabetical, name_key
from cribsheets.problems import NOWHERE, Stop, counted, error, listed, quoted
from cribsheets.rules import MEASURES, Rules
from cribsheets.standings.criteria import Criterion, MoreIsBetter, WhoBeatWhom
from cribsheets.standings.meetings import Meetings
from cribsheets.standings.ranking import Ranking, Standing, rank
from cribsheets.standings.totals import Totals, by_night, player_games, sum_nights, sum_season

_SETTLE_NIGHT = "To settle it, add a game noted playoff, or record the organizer's pick."
_SETTLE_SEASON = "To settle it, record the organizer's pick."


class Season:
    """Nothing is summed or ranked until it is asked for, and then only once."""

    def __init__(
        self,
        nights: Sequence[Night],
        rules: Rules,
        guests: frozenset[str] = frozenset(),
        picks: Sequence[Pick] = (),
    ) -> None:
        self.nights = list(nights)
        self.rules = rules
        self.guests = guests
        self.picks = picks
        self._rankings: dict[Night, Ranking] = {}
        self._filed_under = cache(alphabetical)

    @cached_property
    def player_games(self) -> pd.DataFrame:
        return player_games(self.nights, self.rules)

    @cached_property
    def _sums(self) -> pd.DataFrame:
        return sum_nights(self.player_games)

    @cached_property
    def night_totals(self) -> dict[Night, dict[str, Totals]]:
        return dict(zip(self.nights, by_night(self._sums, len(self.nights)), strict=True))

    def find(self, wanted: str) -> Night:
        """The night with this ISO date or name, or the `last`."""
        for night in self.nights:
            if name_key(night.called.name) == name_key(wanted):
                return night
        if name_key(wanted) == "last" and self.nights:
            return self.nights[-1]
        names = listed((night.called.name for night in self.nights), most=40, last="or")
        remedy = f"Choose last, or {names}." if names else "There are no nights yet."
        raise Stop(error("no-such-night", NOWHERE, f"There is no night {quoted(wanted)}.", remedy))

    def through(self, night: Night) -> "Season":
        """The season as it stood after that night."""
        if night is self.nights[-1]:
            return self
        nights = self.nights[: self.nights.index(night) + 1]
        return Season(nights, self.rules, self.guests, [p for p in self.picks if p.night])

    def night_ranking(self, night: Night) -> Ranking:
        if night not in self._rankings:
            self._rankings[night] = self._rank_night(night)
        return self._rankings[night]

    @cached_property
    def ranking(self) -> Ranking:
        return self._rank_season(len(self.nights))

    @cached_property
    def previous_ranking(self) -> Ranking:
        """The standings before the last night."""
        return self._rank_season(len(self.nights) - 1)

    def _rank_night(self, night: Night) -> Ranking:
        totals = self.night_totals[night]
        games = [figures.games for figures in totals.values() if figures.games is not None]
        alike = len(games) < len(totals)
        most = max(games, default=0) if self.rules.half_games_rule and not alike else 0
        apart = {
            player: f"No place: {counted(figures.games, 'game')} is under half of {most}."
            for player, figures in totals.items()
            if figures.games and 2 * figures.games < most
        }
        order = self.rules.night_order
        if alike:
            order = tuple(dict.fromkeys("points" if m == "points_per_game" else m for m in order))
        return self._rank([night], totals, apart, order, night)

    def _rank_season(self, count: int) -> Ranking:
        totals = sum_season(self._sums, count, self.rules) if count > 0 else {}
        apart = dict.fromkeys(self.guests, "Guest: no place in the season.")
        return self._rank(
            self.nights[: max(count, 0)], totals, apart, self.rules.season_order, None
        )

    def _rank(
        self,
        nights: Sequence[Night],
        totals: Mapping[str, Totals],
        reasons: Mapping[str, str],
        order: tuple[str, ...],
        night: Night | None,
    ) -> Ranking:
        partners = _fixed_partners(nights)
        placed: dict[Side, Totals] = {}
        apart: list[Standing] = []
        for player in sorted(totals, key=self._filed_under):
            figures, reason = totals[player], reasons.get(player)
            entrant: Side = (player,)
            partner = partners.get(player)
            if partner and totals[partner] == figures and reasons.get(partner) == reason:
                if self._filed_under(partner) < self._filed_under(player):
                    continue
                entrant += (partner,)
            if figures.games == 0 or reason:
                note = reason if reason and figures.games != 0 else "No place: played no game."
                apart.append(Standing(None, entrant, figures, note))
            else:
                placed[entrant] = figures
        apart.sort(key=lambda row: (-row.totals.points, row.totals.games == 0))
        order = _with_known_start(order, placed)
        measures = list(self._measures(order, placed, nights, night))
        return rank(placed, apart, order, measures, _SETTLE_NIGHT if night else _SETTLE_SEASON)

    def _measures(
        self,
        order: Sequence[str],
        placed: Mapping[Side, Totals],
        nights: Sequence[Night],
        night: Night | None,
    ) -> Iterator[Criterion]:
        for name in order:
            yield (
                _head_to_head(nights)
                if name == "head_to_head"
                else MoreIsBetter(BY_KEY[name], placed)
            )
        stands_for = {player: entrant[0] for entrant in placed for player in entrant}
        if night and (games := [game for game in night.games if game.kind is Kind.PLAYOFF]):
            orders = [(game.winners, sum(game.losers, ())) for game in games]
            playoffs = _meetings(orders, stands_for)
            yield WhoBeatWhom("the playoff", lambda: playoffs, chains=True)
        date = night.called.date if night else None
        if (date or not night) and (picks := [p.order for p in self.picks if p.night == date]):
            orders = [
                (pick[at - 1 : at], pick[at:]) for pick in picks for at in range(1, len(pick))
            ]
            picked = _meetings(orders, stands_for)
            yield WhoBeatWhom("the organizer's pick", lambda: picked, chains=True, played=False)


def _with_known_start(order: tuple[str, ...], placed: Mapping[Side, Totals]) -> tuple[str, ...]:
    """Where the first measure is unknown for anyone, go by game points, which never are."""
    if order[0] == "head_to_head" or all(getattr(t, order[0]) is not None for t in placed.values()):
        return order
    return tuple(dict.fromkeys(("counted_points", *order[1:])))


def _head_to_head(nights: Sequence[Night]) -> WhoBeatWhom:
    @cache
    def meetings() -> Meetings:
        return Meetings((line.player, line.beaten) for n in nights for line in n.lines if line.won)

    @cache
    def unknown() -> frozenset[str]:
        unnamed = (line for night in nights for line in night.lines if not line.opponents)
        return frozenset(
            [line.player for line in unnamed if line.kind is Kind.PLAYED]
            + [total.player for night in nights for total in night.totals]
        )

    return WhoBeatWhom(MEASURES["head_to_head"], meetings, unknown)


def _meetings(results: Sequence[tuple[Side, Side]], stands_for: Mapping[str, str]) -> Meetings:
    """Results between entrants, whichever of a pair was named."""

    def entrants(players: Side) -> list[str]:
        return list({stands_for[player] for player in players if player in stands_for})

    return Meetings((one, entrants(lost)) for won, lost in results for one in entrants(won))


def _fixed_partners(nights: Sequence[Night]) -> dict[str, str]:
    """Players who were each other's partner in every game that either played."""
    seen = {(li.player, li.partner) for n in nights for li in n.lines if li.kind in COUNTED}
    seen |= {(total.player, total.partner) for night in nights for total in night.totals}
    only: dict[str, str | None] = {}
    for player, partner in seen:
        only[player] = None if player in only else partner
    return {one: other for one, other in only.items() if other and only.get(other) == one}
