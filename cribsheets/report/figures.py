"""A ranking's figures as every output heads and writes them."""

from collections.abc import Sequence

from cribsheets.measures import BY_KEY
from cribsheets.standings.ranking import Ranking, Standing


def heading(name: str) -> str:
    return BY_KEY[name].heading


def with_measures(usual: Sequence[str], order: Sequence[str]) -> list[str]:
    """The usual figures, and then any other that an order ranks on."""
    others = (name for name in order if name not in ("head_to_head", "counted_points"))
    return list(dict.fromkeys([*usual, *others]))


def is_limited(ranking: Ranking) -> bool:
    """Whether some of anyone's game points do not count."""
    return any(row.totals.counted_points != row.totals.points for row in ranking.rows)


def figure(ranking: Ranking, row: Standing, name: str, minus: str = "-") -> str:
    """A row's value of a measure as text; empty if it is unknown."""
    measure = BY_KEY[name]
    value = measure.value(row.totals)
    if value is None:
        return ""
    text = measure.written(value, ranking.decimals)
    return text.replace("-", minus)


def known_columns(ranking: Ranking, names: Sequence[str], minus: str = "-") -> dict[str, list[str]]:
    """Each figure down the rows, less any that is unknown for everyone."""
    columns = {name: [figure(ranking, row, name, minus) for row in ranking.rows] for name in names}
    return {name: column for name, column in columns.items() if any(column)}


def place_text(row: Standing) -> str:
    return f"{row.place}{'=' if row.shared else ''}" if row.place else ""
