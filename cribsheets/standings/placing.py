"""From the totals of a night or a season to its ranking: who has a place, and by what.

Where the sheets do not give a measure, the nearest that they do give stands in for it.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cribsheets.core.figures import of_total
from cribsheets.core.measures import BY_KEY, HEAD_TO_HEAD, OF_GAME_POINTS, Totals, on_a_night
from cribsheets.core.model import COUNTED, Kind, Night, Pick, Side
from cribsheets.core.names import alphabetical
from cribsheets.core.rules import Rules
from cribsheets.core.wording import counted
from cribsheets.standings.ranking import (
    Apart,
    Criterion,
    MoreIsBetter,
    Ranking,
    Standing,
    WhoBeatWhom,
    decimals_for,
    placed_rows,
    tiers_of,
)

_Reasons = dict[str, tuple[Apart, str]]
"""For each player who gets no place, why not, and the note that says so."""

_NO_GAME = (Apart.NO_GAME, "No place: played no game.")


def order_to_apply(
    wanted: tuple[str, ...], placed: Collection[Totals], points: str
) -> tuple[str, ...]:
    """The order of the rules, or if its first measure is unknown for anyone, the nearest to it.

    `points` is the key of the game points that stand in: a season counts only some of them.
    """
    first, *rest = wanted
    if is_known(first, placed):
        return wanted
    without_points = [key for key in rest if key not in OF_GAME_POINTS]
    for order in ([points, *rest], ["pegs", "wins", *without_points], ["wins", *without_points]):
        if is_known(order[0], placed):
            return tuple(dict.fromkeys(order))
    return wanted


def is_known(key: str, placed: Collection[Totals]) -> bool:
    """Whether everyone has a value of this measure, if it needs one."""
    return key == HEAD_TO_HEAD or all(BY_KEY[key].value(totals) is not None for totals in placed)


class SetAside(NamedTuple):
    """The results that lack what the rest of a season is ranked on, and so add only attendance."""

    lacking: str
    """`points` or `pegs`."""
    players: dict[Night, list[str]]
    """Whose results those are, on each night that has any."""

    def rest_of(self, night: Night) -> Night:
        """A night without them."""
        if night not in self.players:
            return night
        players = set(self.players[night])
        lines = [line for line in night.lines if line.player not in players]
        totals = [total for total in night.totals if total.player not in players]
        return replace(night, lines=lines, totals=totals)


def set_aside(nights: Sequence[Night], rules: Rules) -> SetAside:
    """The results that must not re-rank a season. There are none if all of them lack the same."""
    figures = ["pegs", "points"] if rules.season_order[0] == "pegs" else ["points"]
    for figure in figures:
        without = {night: lacking(night, figure, rules) for night in nights}
        if any(players_of(night) - set(without[night]) for night in nights):
            return SetAside(figure, {night: without[night] for night in nights if without[night]})
    return SetAside("points", {})


def lacking(night: Night, figure: str, rules: Rules) -> list[str]:
    """The players for whom a night does not give `points` or `pegs`."""
    players = [
        total.player
        for total in night.totals
        if getattr(total, figure) is None and getattr(of_total(total, rules), figure) is None
    ]
    if figure == "pegs":
        players += [line.player for line in night.lines if line.pegged is None]
    return list(dict.fromkeys(players))


def players_of(night: Night) -> set[str]:
    """Those who played a game."""
    players = {line.player for line in night.lines if line.kind in COUNTED}
    return players | {total.player for total in night.totals}


def rank_night(
    night: Night, totals: Mapping[str, Totals], rules: Rules, picks: Sequence[Pick]
) -> Ranking:
    """A night's ranking, given each player's totals and the picks that are for that night."""
    placed, apart = _entrants([night], totals, _apart_on_a_night(totals, rules))
    order, _ = order_on_a_night(totals, rules)
    playoffs = [(g.winners, sum(g.losers, ())) for g in night.games if g.kind is Kind.PLAYOFF]
    criteria = [
        *(_criterion(key, placed, [night], rules) for key in order),
        WhoBeatWhom("playoff", "the playoff", _between(placed, playoffs), chains=True),
        _picks(picks, placed),
    ]
    to_settle = "To settle it, add a game noted playoff, or record the organizer's pick."
    return _ranking(placed, apart, criteria, order, on_a_night(rules.night_order), rules, to_settle)


def order_on_a_night(totals: Mapping[str, Totals], rules: Rules) -> tuple[tuple[str, ...], bool]:
    """The measures that a night is ranked on, and whether all who have a place have the first."""
    apart = _apart_on_a_night(totals, rules)
    placed = [own for player, own in totals.items() if player not in apart]
    order = on_a_night(rules.night_order)
    if not is_known("games", totals.values()):
        order = tuple(dict.fromkeys(BY_KEY[key].average_of or key for key in order))
    order = order_to_apply(order, placed, "points")
    return order, is_known(order[0], placed)


def rank_season(
    nights: Sequence[Night],
    totals: Mapping[str, Totals],
    aside: SetAside,
    rules: Rules,
    guests: frozenset[str],
    picks: Sequence[Pick],
) -> Ranking:
    """A season's ranking, given each player's totals and the picks that are for the season."""
    nights = [aside.rest_of(night) for night in nights]
    placed, apart = _entrants(nights, totals, _apart_in_a_season(totals, rules, guests, aside))
    order = order_to_apply(rules.season_order, placed.values(), "counted_points")
    criteria = [*(_criterion(key, placed, nights, rules) for key in order), _picks(picks, placed)]
    to_settle = "To settle it, record the organizer's pick."
    return _ranking(placed, apart, criteria, order, rules.season_order, rules, to_settle)


def _apart_on_a_night(totals: Mapping[str, Totals], rules: Rules) -> _Reasons:
    games = {player: own.games for player, own in totals.items() if own.games is not None}
    is_applied = rules.half_games_rule and len(games) == len(totals)
    most = max(games.values(), default=0)
    reasons: _Reasons = {}
    for player, played in games.items():
        if played == 0:
            reasons[player] = _NO_GAME
        elif is_applied and 2 * played < most:
            note = f"No place: {counted(played, 'game')} is under half of {most}."
            reasons[player] = Apart.TOO_FEW, note
    return reasons


def _apart_in_a_season(
    totals: Mapping[str, Totals], rules: Rules, guests: frozenset[str], aside: SetAside
) -> _Reasons:
    too_few = "No place: played {}, and a place needs {}."
    reasons: _Reasons = {}
    for player, own in totals.items():
        if own.nights == 0:
            reasons[player] = _NO_GAME
        elif player in guests:
            reasons[player] = Apart.GUEST, "Guest: no place in the season."
        elif own.games == 0:
            note = f"No place: played on no night that gives {BY_KEY[aside.lacking].words}."
            reasons[player] = Apart.NOTHING_COUNTS, note
        elif own.nights < rules.min_nights:
            note = too_few.format(counted(own.nights, "night"), rules.min_nights)
            reasons[player] = Apart.TOO_FEW, note
        elif own.games is not None and own.games < rules.min_games:
            note = too_few.format(counted(own.games, "game"), rules.min_games)
            reasons[player] = Apart.TOO_FEW, note
    return reasons


def _entrants(
    nights: Sequence[Night], totals: Mapping[str, Totals], reasons: _Reasons
) -> tuple[dict[Side, Totals], list[Standing]]:
    """The players and fixed pairs who have a place, and the rows of the others, both by name."""
    pairs = [
        (one, other)
        for one, other in _fixed_pairs(nights)
        # A night that adds only attendance, for one of the two, must not part them.
        if totals[one]._replace(nights=totals[other].nights) == totals[other]
        and reasons.get(one) == reasons.get(other)
    ]
    paired = {player for pair in pairs for player in pair}
    entrants: list[Side] = [*pairs, *((player,) for player in totals if player not in paired)]
    placed, apart = {}, []
    for entrant in sorted(entrants, key=lambda entrant: alphabetical(entrant[0])):
        player = min(entrant, key=lambda one: totals[one].nights)
        if player in reasons:
            why, note = reasons[player]
            apart.append(Standing(None, entrant, totals[player], note, apart=why))
        else:
            placed[entrant] = totals[player]
    return placed, apart


def _fixed_pairs(nights: Sequence[Night]) -> Iterable[tuple[str, str]]:
    """Those who were each other's partner in every game that either played, as first typed."""
    rows = []
    for night in nights:
        rows += [(line.player, line.partner) for line in night.lines if line.kind in COUNTED]
        rows += [(total.player, total.partner) for total in night.totals]
    only_partner: dict[str, str | None] = {}
    for player, partner in dict.fromkeys(rows):
        only_partner[player] = None if player in only_partner else partner
    pairs: dict[str, str] = {}
    for player, partner in only_partner.items():
        if partner and only_partner.get(partner) == player and partner not in pairs:
            pairs[player] = partner
    return pairs.items()


def _ranking(
    placed: Mapping[Side, Totals],
    apart: Sequence[Standing],
    criteria: Sequence[Criterion],
    order: tuple[str, ...],
    wanted: tuple[str, ...],
    rules: Rules,
    to_settle: str,
) -> Ranking:
    def best_first(row: Standing) -> tuple[int, bool]:
        own = row.totals
        score = own.pegs if order[0] == "pegs" or own.points is None else own.points
        return -(score or 0), own.games == 0

    tiers, apart = tiers_of(list(placed), criteria), sorted(apart, key=best_first)
    in_order = [placed[tier.entrants[0]] for tier in tiers] + [row.totals for row in apart]
    # Neighbours must be told apart on the usual average, and on any that ranks.
    averages = [BY_KEY[key] for key in {"points_per_game", *order} if BY_KEY[key].average_of]
    decimals = max(decimals_for([m.scaled(m.value(own)) for own in in_order]) for m in averages)
    rows = placed_rows(tiers, placed, criteria, decimals, to_settle)
    went_by = tuple(
        rules.measure(criterion.key)
        for criterion in criteria[: len(order)]
        if not placed or any(criterion.is_known_for(entrant) for entrant in placed)
    )
    return Ranking([*rows, *apart], order, decimals, wanted, went_by, rules.points_name)


def _criterion(
    key: str, placed: Mapping[Side, Totals], nights: Sequence[Night], rules: Rules
) -> Criterion:
    if key != HEAD_TO_HEAD:
        return MoreIsBetter(rules.measure(key), placed)
    wins = ((line.player, line.beaten) for night in nights for line in night.lines if line.won)
    unnamed = (line for night in nights for line in night.lines if not line.opponents)
    unknown = {line.player for line in unnamed if line.kind is Kind.PLAYED}
    unknown |= {total.player for night in nights for total in night.totals}
    return WhoBeatWhom(key, BY_KEY[key].words, wins, unknown)


def _picks(picks: Sequence[Pick], placed: Iterable[Side]) -> WhoBeatWhom:
    results = [((p,), pick.order[at + 1 :]) for pick in picks for at, p in enumerate(pick.order)]
    words = "the organizer's pick"
    return WhoBeatWhom("pick", words, _between(placed, results), chains=True, played=False)


def _between(
    entrants: Iterable[Side], results: Iterable[tuple[Side, Side]]
) -> Iterator[tuple[str, set[str]]]:
    """Some players' results as those of their entrants, whichever of a pair was named."""
    stands_for = {player: entrant[0] for entrant in entrants for player in entrant}
    for sides in results:
        winners, losers = ({stands_for[p] for p in side if p in stands_for} for side in sides)
        yield from ((winner, losers) for winner in winners)
