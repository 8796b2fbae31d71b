"""One ordinary change to a sound sheet gives the true ranking, or else a message."""

from itertools import cycle, islice
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from cribsheets.core.rules import Rules
from cribsheets.pipeline import check_sheets
from tests import invented
from tests.shapes import SHAPES

LAYOUTS = [
    "games",
    "scores",
    "cards",
    "totals",
    "grid",
    "tally of pegs",
    "tally of points",
    "names",
]
LOOSER = ["winner and loser", "skunk ticks", "points", "wins, losses and skunks"]
DAYS = ["2026-09-03", "2026-09-10"]


def two_nights(name, nights):
    """A sound sheet: a grid of both nights, or one table with a Date column."""
    if name == "grid":
        points = [dict(invented.as_grid(games)[1:]) for games in nights]
        players = dict.fromkeys(player for night in points for player in night)
        return [["Player", *DAYS], *([p, *(night.get(p, "") for night in points)] for p in players)]
    tables = [SHAPES[name].typed(games) for games in nights]
    headings = list(dict.fromkeys(heading for table in tables for heading in table[0]))
    headings.sort(key=lambda heading: heading == "Total")
    rows = [["Date", *headings]]
    for day, (own, *body) in zip(DAYS, tables, strict=True):
        rows += [
            [day, *(dict(zip(own, row, strict=True)).get(h, "") for h in headings)] for row in body
        ]
    return rows


def a_column(rows, random):
    heading, cells = random.choice(
        [
            ("Paid", [2, 5]),
            ("Town", ["Alder", "Birch"]),
            ("Dealer", invented.NAMES),
            ("", ["x", ""]),
            ("Age", [61, 78, 90]),
            ("Tickets", [0, 1]),
            ("Extra", [3, 40, 100]),
            ("", [1, 2, 100]),
        ]
    )
    at = random.randint(0, len(rows[0]))
    added = [heading, *(random.choice(cells) for _ in rows[1:])]
    # Figures that are mostly 100 are rightly taken for pegs, so such a column goes round in turn.
    if 2 * added.count(100) >= len(rows) - 1:
        added = [heading, *islice(cycle(cells), len(rows) - 1)]
    return [[*row[:at], cell, *row[at:]] for row, cell in zip(rows, added, strict=True)]


def a_row_of_sums(rows, random):
    label = random.choice(["Total", "Players", "Kitty", "Present", ""])
    at = next((at for at, h in enumerate(rows[0]) if h not in ("Date", "Round")), 0)
    worked_out = {"Total": sum, "": sum, "Kitty": lambda own: 20 * len(own)}.get(label, len)
    columns = [
        [cell for cell in column if isinstance(cell, int)] for column in zip(*rows, strict=True)
    ]
    row = [worked_out(own) if own else "" for own in columns]
    return [*rows, *[[]] * random.randint(0, 1), [*row[:at], label, *row[at + 1 :]]]


def a_note(rows, random):
    note = random.choice(
        ["Next meeting 17 Sep 2026", "Tea: Ada", "2026-09-24", "Kitty 32", "Thanks all"]
    )
    at = random.randint(0, len(rows))
    beside = [*[""] * (len(rows[0]) + 1), note]
    if random.random() < 0.5 and at < len(rows):
        return [*rows[:at], [*rows[at], "", note], *rows[at + 1 :]]
    return [*rows[:at], beside, *rows[at:]]


def a_second_table(rows, random):
    heading = random.choice(["Points", "Total", "Paid", "Score"])
    other = [["Name", heading], *([name, random.randint(1, 20)] for name in invented.NAMES[:3])]
    if random.random() < 0.5:
        return [*rows, [], *other]
    rows = [*rows, *[[""] * len(rows[0])] * len(other)]
    return [[*row, "", *(other[at] if at < len(other) else [])] for at, row in enumerate(rows)]


def a_copy(rows, random):
    copies = [[*rows, *rows[1:]], [*rows, [], *rows]]
    # With neither a round nor a figure, one row typed again is just a rematch.
    if any(isinstance(cell, int) for cell in rows[-1]):
        copies.append([*rows, rows[-1]])
    return random.choice(copies)


def a_heading_lost(rows, random):
    # An empty column that loses its heading is gone, and no reader could tell.
    filled = [at for at in range(len(rows[0])) if any(row[at] != "" for row in rows[1:])]
    at = random.choice(filled)
    return [[*rows[0][:at], "", *rows[0][at + 1 :]], *rows[1:]]


def a_date_lost(rows, random):
    day = random.choice(DAYS)
    return [["" if cell == day else cell for cell in row] for row in rows]


SLIPS = [a_column, a_row_of_sums, a_note, a_second_table, a_copy, a_heading_lost, a_date_lost]


def result(rows):
    checked = check_sheets([invented.save(Path("season.csv"), rows)], Rules())
    if checked.blockers():
        return None, checked.problems
    return [(r.players, r.place, r.totals) for r in checked.season().ranking.rows], checked.problems


@pytest.mark.parametrize("name", [*LAYOUTS, *LOOSER])
@settings(max_examples=40, phases=[Phase.generate])
@given(
    nights=st.tuples(
        *[invented.nights(pegs=range(65, 121)).filter(lambda games: len(games) > 2)] * 2
    ),
    slip=st.sampled_from(SLIPS),
    random=st.randoms(use_true_random=False),
)
def test_a_slip_gives_the_true_ranking_or_a_message(here, name, nights, slip, random):
    sound = two_nights(name, nights)
    true, before = result(sound)
    slipped = slip(sound, random)
    got, after = result(slipped)
    assert got == true or len(after) > len(before) or got is None, "\n".join(map(str, slipped))
