"""The ranking, worked out the slow and obvious way. It shares no code with the product."""

from fractions import Fraction
from typing import NamedTuple

FORFEIT = None
"""In place of a game's peg."""

KEPT = {
    "games": {"games", "wins", "points", "spread", "pegs", "skunks_given", "opponents"},
    "skunk ticks": {"games", "wins", "points", "skunks_given", "opponents"},
    "winners": {"games", "wins", "points", "opponents"},
    "points": {"points"},
    "own pegs": {"games", "wins", "pegs"},
}
"""What each way of keeping a night can tell."""
FIGURES = ("games", "wins", "points", "spread", "pegs", "skunks_given")


class House(NamedTuple):
    """House rules, under their own names."""

    win_points: int = 2
    skunk_points: int = 3
    double_skunk: int = 3
    forfeit_spread: int = 0
    season_order: tuple = ("counted_points", "wins", "spread", "head_to_head")
    min_night_points: int = 0
    best_nights: int | None = None
    min_games: int = 0
    min_nights: int = 0


USUAL = House()


def figures(games):
    """Each player's games, wins, game points and spread under the default rules."""
    usual = ("games", "wins", "points", "spread")
    return {player: {key: row[key] for key in usual} for player, row in night(games).items()}


def night(games, house=USUAL, kept="games"):
    """Each player's figures. Those that this way of keeping a night cannot tell are None."""
    table = {}
    for game in games:
        spread = house.forfeit_spread if game.peg is FORFEIT else 121 - game.peg
        is_skunk = game.peg is not FORFEIT and game.peg <= 90 and kept != "winners"
        is_double = is_skunk and game.peg <= 60 and kept != "skunk ticks"
        points = house.skunk_points if is_skunk else house.win_points
        for player in game.winners + game.losers:
            row = table.setdefault(player, dict.fromkeys(FIGURES, 0))
            row["games"] += 1
            if player in game.winners:
                row["wins"] += 1
                row["points"] += house.double_skunk if is_double else points
                row["spread"] += spread
                row["pegs"] += 121
                row["skunks_given"] += is_skunk
            else:
                row["spread"] -= spread
                row["pegs"] += game.peg or 0
    return {
        player: {key: row[key] if key in KEPT[kept] else None for key in FIGURES}
        for player, row in table.items()
    }


def places(games, season=False):
    """Each player's place under the default rules, or None."""
    table = night(games)
    most = max(row["games"] for row in table.values())
    placed = [player for player in table if season or 2 * table[player]["games"] >= most]
    order = ("points" if season else "points_per_game", "wins", "spread", "head_to_head")
    return _places(table, placed, order, games)


def season(nights, house):
    """Each player's figures and place, given each night as the way it was kept and its games."""
    adding = _nights_that_add(nights, house)
    table = {}
    for player in {player for _, games in nights for player in night(games)}:
        rows = [night(games, house, kept).get(player) for kept, games in adding]
        rows = [row for row in rows if row]
        own = {key: _sum([row[key] for row in rows]) for key in FIGURES}
        own["nights"] = sum(player in night(games) for _, games in nights)
        own["counted_points"] = None
        if own["points"] is not None:
            enough = [row["points"] for row in rows if row["points"] >= house.min_night_points]
            own["counted_points"] = sum(sorted(enough, reverse=True)[: house.best_nights])
        table[player] = own
    placed = [
        player
        for player, own in table.items()
        if own["nights"] >= house.min_nights
        and (own["games"] is None or own["games"] >= max(house.min_games, 1))
    ]
    order = house.season_order
    if any(_value(table[player], order[0]) is None for player in placed):
        has_points = all(table[player]["points"] is not None for player in placed)
        order = ("counted_points", *order[1:]) if has_points else ("pegs", "wins", *order[1:])
    known = [game for kept, games in adding if "opponents" in KEPT[kept] for game in games]
    unknown = {p for kept, games in adding if "opponents" not in KEPT[kept] for p in night(games)}
    return table, _places(table, placed, order, known, unknown)


def _nights_that_add(nights, house):
    for needed in ("pegs", "points") if house.season_order[0] == "pegs" else ("points",):
        if giving := [(kept, games) for kept, games in nights if needed in KEPT[kept]]:
            return giving
    return nights


def _sum(values):
    return None if None in values else sum(values)


def _value(row, measure):
    divided = {"points_per_game": "points", "win_rate": "wins"}.get(measure)
    if not divided:
        return row[measure]
    return None if None in (row[divided], row["games"]) else Fraction(row[divided], row["games"])


def _places(table, placed, order, games, opponents_unknown=frozenset()):
    def entrant_of(player):
        def sides(who):
            return {frozenset(s) for g in games for s in (g.winners, g.losers) if who in s}

        if player in opponents_unknown:
            return (player,)
        side, *others = sides(player)
        fixed = not others and all(sides(partner) == {side} for partner in side)
        return tuple(sorted(side)) if fixed else (player,)

    def ahead(one, other):
        def wins(a, b):
            return sum(a[0] in game.winners and b[0] in game.losers for game in games)

        return wins(one, other) > wins(other, one)

    def settle(level):
        for one in level:
            rest = [other for other in level if other != one]
            if rest and all(ahead(one, other) for other in rest):
                return [[one], *settle(rest)]
            if rest and all(ahead(other, one) for other in rest):
                return [*settle(rest), [one]]
        return [level]

    def parted(level, measure):
        if measure == "head_to_head":
            return [level] if any(e[0] in opponents_unknown for e in level) else settle(level)
        values = {entrant: _value(table[entrant[0]], measure) for entrant in level}
        if None in values.values():
            return [level]
        best_first = sorted(set(values.values()), reverse=True)
        return [[entrant for entrant in level if values[entrant] == best] for best in best_first]

    groups = [list({entrant_of(player) for player in placed})]
    for measure in order:
        groups = [group for level in groups for group in parted(level, measure)]
    result, place = dict.fromkeys(table), 1
    for group in groups:
        result.update({player: place for entrant in group for player in entrant})
        place += len(group)
    return result
