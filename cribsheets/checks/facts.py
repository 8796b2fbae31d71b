"""What a night's records say, in forms that are the same whatever the layout."""

from collections.abc import Iterator, Mapping

from cribsheets.figures import Figures, added, of_card_line, of_line, of_total
from cribsheets.model import COUNTED, Kind, NightRecords, Side
from cribsheets.rules import Rules
from cribsheets.scoring import card_figures, lines_of

Facts = Mapping[str, list[str]]
"""For each kind of fact that a night gives, the facts: whom it is about, a tab, and what it is."""

SCORED_GAMES, UNSCORED_GAMES = "scored games", "games"
TELLING_FIGURES = ("spread", "pegs", "points", "wins")
"""The figures that a player's night is known by, those that agree least by chance first."""


def facts_of(records: NightRecords, rules: Rules) -> Facts:
    """All that a night can be known again by. It is plain text, and may be stored."""
    scored, unscored = scored_games(records, rules), unscored_games(records)
    games = {SCORED_GAMES: scored, UNSCORED_GAMES: unscored}
    facts = games | figure_facts(figures_by_player(records, rules))
    return {kind: found for kind, found in facts.items() if found}


def scored_games(records: NightRecords, rules: Rules) -> list[str]:
    """Who beat whom by how much, from games and from the winners' card lines."""
    facts = [
        _game_fact(game.players, game.winners, game.game_to - max(game.pegs))
        for game in records.games
        if game.kind is Kind.PLAYED and game.pegs
    ]
    holders = {player for line in records.card_lines for player in line.holders}
    for line in records.card_lines:
        # A seat is no name, and partners' two cards tell of one game.
        is_named = bool(line.opponents) and holders.issuperset(line.opponents)
        if line.kind is Kind.PLAYED and is_named and min(line.side) in line.holders:
            spread = card_figures(line, rules)[2]
            if spread > 0:
                facts.append(_game_fact(line.side + line.opponents, line.side, spread))
    return facts


def unscored_games(records: NightRecords) -> list[str]:
    """Who beat whom, with the pegs left aside."""
    played = (game for game in records.games if game.kind is Kind.PLAYED)
    return [_game_fact(game.players, game.winners, "") for game in played]


def _game_fact(players: Side, winners: Side, margin: int | str) -> str:
    return f"{' & '.join(sorted(players))}\t{' & '.join(sorted(winners))} {margin}"


def figure_facts(figures: Mapping[str, Figures]) -> dict[str, list[str]]:
    """For each telling figure, a fact for every player who has it."""
    return {
        name: [
            f"{player}\t{figure}"
            for player, own in figures.items()
            if (figure := getattr(own, name)) is not None
        ]
        for name in TELLING_FIGURES
    }


def figures_by_player(records: NightRecords, rules: Rules) -> dict[str, Figures]:
    """Each player's night, taken at its word: by their games if they have any, else their total."""
    played: dict[str, list[Figures]] = {}
    for player, figures in _each_game(records, rules):
        played.setdefault(player, []).append(figures)
    by_games = {player: added(games) for player, games in played.items()}
    by_totals = {t.player: of_total(t, rules) for t in records.totals if t.player not in by_games}
    return by_totals | by_games


def _each_game(records: NightRecords, rules: Rules) -> Iterator[tuple[str, Figures]]:
    for game in records.games:
        if game.kind in COUNTED:
            for line in lines_of(game, rules):
                yield line.player, of_line(line)
    for card_line in records.card_lines:
        if card_line.kind in COUNTED:
            for player in card_line.holders:
                yield player, of_card_line(card_line, rules)
