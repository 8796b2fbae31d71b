"""A ranking's figures as every output heads and writes them."""

from collections.abc import Sequence

from cribsheets.problems import signed
from cribsheets.rules import MEASURES
from cribsheets.standings.ranking import Ranking, Standing

HEADINGS = {
    "counted_points": "Counted points",
    "points": "Game points",
    "points_per_game": "Average",
    "nights": "Nights",
    "games": "Games",
    "wins": "Wins",
    "losses": "Losses",
    "spread": "Spread",
    "plus": "Plus",
    "skunks_given": "Skunks given",
    "skunks_taken": "Skunks taken",
}


def heading(name: str) -> str:
    return HEADINGS.get(name) or MEASURES[name].capitalize()


def with_measures(usual: Sequence[str], order: Sequence[str]) -> list[str]:
    """The usual figures, and then any other that an order ranks on."""
    others = (name for name in order if name not in ("head_to_head", "counted_points"))
    return list(dict.fromkeys([*usual, *others]))


def is_limited(ranking: Ranking) -> bool:
    """Whether some of anyone's game points do not count."""
    return any(row.totals.counted_points != row.totals.points for row in ranking.rows)


def figure(ranking: Ranking, row: Standing, name: str, minus: str = "-") -> str:
    """Empty if it is unknown."""
    if name == "points_per_game":
        return ranking.average(row) or ""
    value = getattr(row.totals, name)
    if value is None:
        return ""
    return signed(value).replace("-", minus) if name == "spread" else str(value)


def known_columns(ranking: Ranking, names: Sequence[str], minus: str = "-") -> dict[str, list[str]]:
    """Each figure down the rows, less any that is unknown for everyone."""
    columns = {name: [figure(ranking, row, name, minus) for row in ranking.rows] for name in names}
    return {name: column for name, column in columns.items() if any(column)}


def place_text(row: Standing) -> str:
    return f"{row.place}{'=' if row.shared else ''}" if row.place else ""
