"""Who has won each of a season's awards. Those who are level share one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from cribsheets.club.season_lists import read_own_awards
from cribsheets.core.measures import plain_number, shown
from cribsheets.core.names import name_key, split_partners
from cribsheets.core.problems import NOWHERE, Problem, Stop, error, remark
from cribsheets.core.wording import all_listed, counted, quoted
from cribsheets.records.news import leading_figure, leading_measure
from cribsheets.records.player_seasons import PlayerSeason, night_measure, player_seasons
from cribsheets.results import Report
from cribsheets.standings.ranking import Ranking, Standing

if TYPE_CHECKING:
    from cribsheets.club.events import Event
    from cribsheets.club.folder import Club

AWARD_KEYS = ("award", "player", "figure", "title", "why")
OWN, WOODEN_SPOON = "own", "wooden_spoon"
_PLACES = {
    1: ("champion", "Champion"),
    2: ("runner_up", "Runner-up"),
    3: ("third_place", "Third place"),
}
_AVERAGE_DECIMALS = 2


class Merit(NamedTuple):
    """What one player has to show for an award."""

    figure: int | Fraction | None
    """None for one of her own."""
    words: str
    """Such as `18 game points on 3 September 2026`."""


class Award(NamedTuple):
    key: str
    title: str
    winners: Mapping[str, Merit]

    @property
    def by_merit(self) -> list[tuple[str, str]]:
        """The names of those who have the same to show for it, and the words for that."""
        names: dict[str, list[str]] = {}
        for player, merit in self.winners.items():
            names.setdefault(merit.words, []).append(player)
        return [(all_listed(players), words) for words, players in names.items()]

    def worded(self, words: str) -> str:
        """A merit as it follows a name. Her own words stand as she typed them."""
        return f"with {words}" if words and self.key != OWN else words

    def is_called(self, typed: str) -> bool:
        """Whether this is its key or its title."""
        return typed == self.key or name_key(typed) == name_key(self.title)


@dataclass(frozen=True)
class Awards:
    report: Report
    given: list[Award]
    undecided: list[str]
    """The titles of those that the sheets cannot decide."""
    warnings: list[Problem]

    @property
    def occasion(self) -> str:
        """`Season 2026-27`, `November 2026`, or the dates of sheets that are no club's."""
        report, nights = self.report, self.report.season.nights
        if report.event:
            return f"{report.event.name}, season {report.event.season}"
        if report.stretch:
            return (
                f"{report.stretch}, season {report.season_name}"
                if report.season_name
                else report.stretch
            )
        if report.season_name:
            return f"season {report.season_name}"
        return " to ".join(dict.fromkeys(map(report.night_title, (nights[0], nights[-1]))))

    @property
    def undecided_words(self) -> str:
        if not self.undecided:
            return ""
        titles = all_listed((title.lower() for title in self.undecided), last="or")
        return f"The sheets do not say enough to decide {titles}."

    def script_rows(self) -> list[dict[str, object]]:
        """A row for each award and winner, under `AWARD_KEYS`."""
        rows = (
            (award.key, player, plain_number(merit.figure), award.title, merit.words)
            for award in self.given
            for player, merit in award.winners.items()
        )
        return [dict(zip(AWARD_KEYS, row, strict=True)) for row in rows]

    def chosen(self, only: Sequence[str], without: Sequence[str] = ()) -> "Awards":
        """Just some of them, each named by its title or its key. With no `only`, all the rest."""
        for name in (*only, *without):
            if not any(award.is_called(name) for award in self.given):
                raise Stop(no_such_award(name, [one.title for one in self.given], "the awards won"))
        wanted = (one for one in self.given if not only or any(map(one.is_called, only)))
        return replace(self, given=[one for one in wanted if not any(map(one.is_called, without))])


def no_such_award(typed: str, titles: Iterable[str], among: str) -> Problem:
    known = all_listed((f'"{title}"' for title in dict.fromkeys(titles)), last="or")
    remedy = f"Choose {known}." if known else "There are none yet."
    return error("no-such-award", NOWHERE, f"{quoted(typed)} is not one of {among}.", remedy)


_Players = Mapping[str, PlayerSeason]
_Merits = Mapping[str, Merit | None]
"""What each player who is in the running has to show. None is unknown."""


def awards_of(report: Report, club: "Club | None") -> Awards:
    """The awards as the season stands, and then her own. Guests win none but those."""
    report = report.for_members
    awards = {name_key(award.title): award for award in _worked_out(report)}
    warnings: list[Problem] = []
    # Hers belong to the whole season, and not to a part of it or to sheets that she names.
    if club and report.season_name and not report.stretch:
        for own in _her_own(club, report.season_name, warnings):
            if (usual := awards.get(name_key(own.title))) and usual.winners:
                warnings.append(_replaced(usual))
            awards[name_key(own.title)] = own
    given = [award for award in awards.values() if award.winners]
    undecided = [award.title for award in awards.values() if not award.winners]
    return Awards(report, given, undecided, warnings)


def _worked_out(report: Report) -> Iterator[Award]:
    """Each award that the results give. One that they cannot decide has no winners."""
    season, event = report.season, report.event
    for place, (key, title) in _PLACES.items():
        if winners := _in_the_bracket(event, place) if event else _placed(season.ranking, place):
            yield Award(key, title, winners)
    players = {p: own for p, own in player_seasons(season).items() if p not in season.guests}
    for key in ["best_hand"] if event else _KINDS:
        title, merits_of = _KINDS[key]
        merits = merits_of(report, players)
        known = {player: merit for player, merit in merits.items() if merit is not None}
        most = max((merit.figure or 0 for merit in known.values()), default=0)
        if len(known) < len(merits):
            yield Award(key, title, {})
        elif most > 0:
            yield Award(key, title, {p: f for p, f in known.items() if f.figure == most})
    if event:
        return
    for name, champion in () if report.stretch else report.titles:
        winners = dict.fromkeys(split_partners(champion), Merit(1, "a win in the final"))
        yield Award("event_champion", f"{name} champion", winners)
    yield from _wooden_spoon(report)


def _in_the_bracket(event: "Event", place: int) -> dict[str, Merit]:
    """Those who took a place, once the final is played. The losing semi-finalists share third."""
    if not (event.fixed and event.champion):
        return {}
    beaten = event.fixed.matches[-1].loser
    words = (f"a win over {beaten} in the final", "a place in the final", "a place in a semi-final")
    sides = [one.player for one in event.fixed.places if one.place == place and one.seed]
    return {p: Merit(place, words[place - 1]) for side in sides for p in split_partners(side)}


def _placed(ranking: Ranking, place: int) -> dict[str, Merit]:
    rows = (row for row in ranking.rows if row.place == place)
    return {player: _merit(ranking, row) for row in rows for player in row.players}


def _merit(ranking: Ranking, row: Standing, *more: str) -> Merit:
    """The figure that the season is ranked on. By head to head alone, there is only the place."""
    measure = leading_measure(ranking)
    figure = measure.value(row.totals) if measure else None
    words = all_listed(filter(None, (leading_figure(ranking, row.totals), *more)))
    return Merit(row.place if figure is None else figure, words)


def _regulars(ranking: Ranking) -> list[Standing]:
    """Those with a place who had over half as many games as the busiest, or else nights."""
    rows = [row for row in ranking.rows if row.place]
    has_games = all(row.totals.games is not None for row in rows)
    played = [row.totals.games or 0 if has_games else row.totals.nights for row in rows]
    most = max(played, default=0)
    return [row for row, count in zip(rows, played, strict=True) if 2 * count > most]


def _wooden_spoon(report: Report) -> Iterator[Award]:
    """For the last of the regulars, if below third place."""
    ranking = report.season.ranking
    regulars = _regulars(ranking)
    if not regulars or regulars[-1].place in _PLACES:
        return
    last = [row for row in regulars if row.place == regulars[-1].place]
    is_last_of_all = all((row.place or 0) <= (last[0].place or 0) for row in ranking.rows)
    place = "last place" if is_last_of_all else "last place among the regulars"
    winners = {p: _merit(ranking, row, place) for row in last for p in row.players}
    # A month's total does not tell how many nights went into it.
    is_unknown = report.season.months and any(row.totals.games is None for row in regulars)
    yield Award(WOODEN_SPOON, "Wooden spoon", {} if is_unknown else winners)


def _her_own(club: "Club", season: str, warnings: list[Problem]) -> list[Award]:
    """Those that she has given. If their file is damaged there are none, and a warning says why."""
    try:
        rows = read_own_awards(club, season)
    except Stop as stop:
        fault = stop.problems[0]
        remedy = f"{fault.remedy} Until then, your own awards are left out."
        warnings.append(remark(fault.code, fault.place, fault.found, remedy))
        return []
    by_title: dict[str, tuple[str, dict[str, Merit]]] = {}
    for row in rows:
        _, winners = by_title.setdefault(name_key(row.title), (row.title, {}))
        winners[row.winner] = Merit(None, row.why)
    return [Award(OWN, title, winners) for title, winners in by_title.values()]


def _replaced(award: Award) -> Problem:
    found = f"By the results, {award.title} goes to {all_listed(award.winners)}."
    remedy = "Your own award of that title stands in its place, unless you remove it."
    return remark("award-replaced", NOWHERE, found, remedy)


def _best_average(report: Report, players: _Players) -> _Merits:
    """The average of each who has a place by the club's minimums, or with none, each regular."""
    ranking, rules = report.season.ranking, report.season.rules
    has_minimums = rules.min_games or rules.min_nights
    rows = [row for row in ranking.rows if row.place] if has_minimums else _regulars(ranking)
    placed = {player for row in rows for player in row.players}
    among = ", among the regulars" if len(rows) < sum(bool(r.place) for r in ranking.rows) else ""
    merits: dict[str, Merit | None] = dict.fromkeys(p for p in players if p in placed)
    for player in merits:
        totals = report.season.totals[player]
        if totals.games and (average := totals.points_per_game) is not None:
            figure, games = shown(average, _AVERAGE_DECIMALS), counted(totals.games, "game")
            merits[player] = Merit(average, f"{figure} game points a game, over {games}{among}")
    return merits


def _best_attendance(report: Report, players: _Players) -> _Merits:
    nights = counted(len(report.season.nights), "night")
    return {
        player: None if (came := own.attendance) is None else Merit(came, f"{came} of {nights}")
        for player, own in players.items()
    }


def _best_night(report: Report, players: _Players) -> _Merits:
    measure = night_measure(report.season)
    merits: dict[str, Merit | None] = dict.fromkeys(players)
    for player, own in players.items():
        if best := own.best_night(measure):
            score, when = measure.value(best.totals), report.night_title(best.night)
            merits[player] = Merit(score, f"{measure.in_a_sentence(score, 0)} on {when}")
    return merits


def _most_nights_won(report: Report, players: _Players) -> _Merits:
    return {p: _count(own.nights_won, "night won", "nights won") for p, own in players.items()}


def _longest_streak(report: Report, players: _Players) -> _Merits:
    return {p: _count(own.longest_streak, "win", "wins in a row") for p, own in players.items()}


def _most_skunks(report: Report, players: _Players) -> _Merits:
    return {p: _count(own.totals.skunks_given, "skunk", "skunks") for p, own in players.items()}


def _most_big_hands(report: Report, players: _Players) -> _Merits:
    return {p: _count(len(own.big_hands), "big hand", "big hands") for p, own in players.items()}


def _best_hand(report: Report, players: _Players) -> _Merits:
    merits = {}
    for player, own in players.items():
        if own.big_hands:
            night, points = max(own.big_hands, key=lambda held: held[1])
            merits[player] = Merit(points, f"a hand of {points} on {report.night_title(night)}")
    return merits


def _count(number: int | None, one: str, many: str) -> Merit | None:
    return None if number is None else Merit(number, counted(number, one, many))


_KINDS: dict[str, tuple[str, Callable[[Report, _Players], _Merits]]] = {
    "best_average": ("Best average", _best_average),
    "best_attendance": ("Best attendance", _best_attendance),
    "best_night": ("Best night", _best_night),
    "most_nights_won": ("Most nights won", _most_nights_won),
    "longest_winning_streak": ("Longest winning streak", _longest_streak),
    "most_skunks": ("Most skunks", _most_skunks),
    "most_big_hands": ("Most big hands", _most_big_hands),
    "best_hand": ("Best hand", _best_hand),
}
"""Each award that goes to the highest figure: its title, and everyone's figure."""
