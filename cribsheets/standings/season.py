"""A season's nights, and the ranking of each and of them all."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from cribsheets.core.measures import NO_TOTALS, Totals
from cribsheets.core.model import Night, Pick, session_order
from cribsheets.core.names import name_key
from cribsheets.core.problems import NOWHERE, Stop, answer, error
from cribsheets.core.rules import Rules
from cribsheets.core.wording import counted, listed, quoted
from cribsheets.standings import totals
from cribsheets.standings.placing import SetAside, rank_night, rank_season, set_aside
from cribsheets.standings.ranking import Ranking

_MOST_NIGHTS_NAMED = 40


class Season:
    """Nothing is summed or ranked until it is asked for, and then only once.

    The nights keep the order in which they are given, but for the sessions of one day.
    """

    def __init__(
        self,
        nights: Sequence[Night],
        rules: Rules,
        guests: frozenset[str] = frozenset(),
        picks: Sequence[Pick] = (),
    ) -> None:
        self.nights: list[Night] = []
        for _, sessions in groupby(nights, key=lambda night: night.called.day):
            self.nights += sorted(sessions, key=lambda night: session_order(night.called.session))
        self.rules = rules
        self.guests = guests
        self.picks = picks
        self._rankings: dict[Night, Ranking] = {}

    def find(self, wanted: str) -> Night:
        """The night with this name, the only one on this ISO date, or the `last`."""
        key = name_key(wanted)
        for night in self.nights:
            if name_key(night.called.name) == key:
                return night
        if key == "last" and self.nights:
            return self.nights[-1]
        fitting = [
            night
            for night in self.nights
            if key
            in map(name_key, (night.called.day, f"{night.called.day} {night.called.session}"))
        ]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            names = [night.called.name for night in fitting]
            found = f"{quoted(wanted)} has {counted(len(names), 'session')}: {listed(names)}."
            answers = [answer(night.called.title, night=night.called.name) for night in fitting]
            raise Stop(error("which-night", NOWHERE, found, "Choose one of them.", *answers))
        known = listed((night.called.name for night in self.nights), _MOST_NIGHTS_NAMED, last="or")
        remedy = f"Choose last, or {known}." if known else "There are no nights yet."
        raise Stop(error("no-such-night", NOWHERE, f"There is no night {quoted(wanted)}.", remedy))

    def through(self, night: Night) -> "Season":
        """The season as it stood after that night."""
        if night is self.nights[-1]:
            return self
        nights = self.nights[: self.nights.index(night) + 1]
        return Season(nights, self.rules, self.guests, self._picks_of_nights)

    def stretch(self, nights: Iterable[Night], is_period: bool = True) -> "Season":
        """Some of the nights as a season of their own, with no minimums and no `best_nights`.

        A period drops its worst nights by `period_best_nights`; any other stretch drops none.
        """
        best_nights = self.rules.period_best_nights if is_period else None
        changes = {"best_nights": best_nights, "min_games": 0, "min_nights": 0}
        rules = Rules(self.rules.preset, **(self.rules.changes | changes))
        chosen = set(nights)
        in_order = [night for night in self.nights if night in chosen]
        return Season(in_order, rules, self.guests, self._picks_of_nights)

    def without_notes(self) -> "Season":
        """The same results, with nothing that was typed as a note."""
        nights = [night.without_notes() for night in self.nights]
        if nights == self.nights:
            return self
        bare = Season(nights, self.rules, self.guests, self.picks)
        # No note adds to a sum, and they are a good part of the work.
        bare.night_totals = dict(zip(nights, self.night_totals.values(), strict=True))
        return bare

    def night_ranking(self, night: Night) -> Ranking:
        """The ranking of one of the nights."""
        if night not in self._rankings:
            picks = [pick for pick in self.picks if pick.is_for(night.called)]
            ranking = rank_night(night, self.night_totals[night], self.rules, picks)
            is_one_night = not any(total.several_nights for total in night.totals)
            self._rankings[night] = replace(ranking, has_a_winner=is_one_night)
        return self._rankings[night]

    @cached_property
    def ranking(self) -> Ranking:
        picks = [pick for pick in self.picks if not pick.night]
        return rank_season(self.nights, self.totals, self.set_aside, self.rules, self.guests, picks)

    @cached_property
    def totals(self) -> dict[str, Totals]:
        """Each player's totals for the whole season."""
        nights = self._by_player.items()
        return {player: totals.sum_season(own, self.rules, self.months) for player, own in nights}

    @cached_property
    def previous_ranking(self) -> Ranking:
        """The standings before the last night."""
        # Unlike `through`, it keeps the season's pick, or two who were level all along would move.
        before = Season(self.nights[:-1], self.rules, self.guests, self.picks)
        # Its sums are already here, and adding up every game again would double a report's work.
        before.night_totals = {night: self.night_totals[night] for night in before.nights}
        return before.ranking

    @cached_property
    def night_totals(self) -> dict[Night, dict[str, Totals]]:
        """Each player's totals on each night."""
        return totals.sum_nights(self.nights, self.rules) if self.nights else {}

    @cached_property
    def added_totals(self) -> dict[Night, dict[str, Totals]]:
        """What each night adds to each player's season: its totals, unless they are set aside."""
        added = dict(self.night_totals)
        for night, players in self.set_aside.players.items():
            own = added[night]
            added[night] = own | {p: NO_TOTALS._replace(nights=own[p].nights) for p in players}
        return added

    @cached_property
    def set_aside(self) -> SetAside:
        return set_aside(self.nights, self.rules)

    @property
    def nights_without_points(self) -> list[Night]:
        """The nights that add only attendance, for some of their players or for all."""
        return list(self.set_aside.players)

    def counting_nights(self, player: str) -> set[int]:
        """The numbers of the nights whose game points count for a player."""
        return set(
            totals.points_that_count(self._by_player.get(player, {}), self.rules, self.months)
        )

    @cached_property
    def partial(self) -> dict[str, dict[str, int | Fraction]]:
        """By player and measure, each figure that only some nights give, over just those nights.

        They are for pages to show. They break no tie.
        """
        known = {player: totals.partly_known(own) for player, own in self._by_player.items()}
        return {player: values for player, values in known.items() if values}

    def running(self, key: str) -> dict[str, list[float]]:
        """Each player's season figure for a measure, as it stood after each night."""
        figures = {}
        for player, own in self._by_player.items():
            nights = [own.get(number) for number in range(len(self.nights))]
            figures[player] = totals.running(nights, key, self.rules, self.months)
        return figures

    @cached_property
    def _by_player(self) -> dict[str, dict[int, Totals]]:
        """What each night adds to each player who came, by the night's number."""
        players: dict[str, dict[int, Totals]] = {}
        for number, night in enumerate(self.added_totals.values()):
            for player, own in night.items():
                players.setdefault(player, {})[number] = own
        return players

    @property
    def _picks_of_nights(self) -> list[Pick]:
        return [pick for pick in self.picks if pick.night]

    @cached_property
    def months(self) -> set[int]:
        """The numbers of the nights that stand for whole months."""
        return {number for number, night in enumerate(self.nights) if night.is_several_nights}
