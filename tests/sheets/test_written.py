"""Sheets that a model wrote and labelled without sight of cribsheets, for invented secretaries.

The players are invented and the games simulated. The reader has since been mended to fit them, so
they guard what it reads today, and say nothing of how it does on a sheet that is new to it.
"""

import json
import re
from pathlib import Path

import pytest

from tests.sheets.answering import first_answers

WRITTEN = Path(__file__).parent / "written"
EXPECTED = json.loads((WRITTEN / "expected.json").read_bytes())
MOST_QUESTIONS = 2


def words_of(name):
    """The same for `Ames, Chuck` and `Chuck Ames`."""
    return frozenset(re.findall(r"\w+", name.casefold()))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sheet_gives_its_true_figures_after_the_first_answers(figures, name):
    true = EXPECTED[name]
    given = [WRITTEN / name, *(["--date-order", true["date_order"]] if true["date_order"] else [])]
    for _ in range(MOST_QUESTIONS):
        if not (answers := first_answers(given)):
            break
        given += answers
    got = {words_of(player): row for player, row in figures(*given).items()}
    compared = 0
    for figure in ("points", "wins", "spread"):
        if true[figure] and any(row[figure] is not None for row in got.values()):
            each = {words_of(p): n for side, n in true[figure].items() for p in side.split(" & ")}
            ours = {player: got[player][figure] or 0 if player in got else 0 for player in each}
            assert (ours, got.keys() - each.keys()) == (each, set())
            compared += 1
    assert compared
