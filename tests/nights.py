"""Seasons for tests of the outputs, and a way to read a page's tables back."""

import datetime
import html
import io
import random
import re
from pathlib import Path

from PIL import Image

from cribsheets.core.decisions import Decisions
from cribsheets.core.disk import csv_bytes
from cribsheets.core.problems import blockers_in
from cribsheets.core.rules import Rules
from cribsheets.pipeline import check_sheets
from cribsheets.results import Report
from cribsheets.sheets.context import Context

LONG_NAME = "Wilhelmina Featherstonehaugh-Cholmondely"
ODD_NAMES = ["=1*7", "<b>Al", "@home", "NA", "李明", "#N"]
HEADINGS = "Date,Round,Winner,Loser,Loser's score,Big hands,Note"

THREE_NIGHTS = (
    HEADINGS,
    "2026-09-03,1,Ada,Ben,80,Ada 24,",
    "2026-09-03,1,Cyril,Dora,110,,",
    "2026-09-03,2,Ada,Cyril,100,,",
    "2026-09-03,2,Ben,Dora,120,,",
    "2026-09-10,1,Ben,Ada,50,Ben 29,",
    "2026-09-10,2,Ben,Cyril,115,,",
    "2026-09-10,3,Cyril,Ada,101,,",
    "2026-09-17,1,Ben,Dora,111,,",
    "2026-09-17,1,Ada,Cyril,,,unfinished: the lights went out",
    "2026-09-17,2,Dora,Ada,119,,",
    "2026-09-17,2,Cyril,Ben,91,,",
)
"""Game points by night: Ada 5 0 0, Ben 2 5 2, Cyril 2 2 2, Dora 0 - 2."""


def names(count):
    first = ["Ada", "Ben", "Cyril", "Dora", "Edith", "Harold", "Kathleen", "Margaret", "Norman"]
    last = ["Lund", "Okafor", "Whitcombe", "Marsh", "Pettigrew", "Nye", "Abernathy"]
    return [LONG_NAME, *(f"{first[n % 9]} {last[n % 7]}" for n in range(count - 1))]


def a_logo():
    """A PNG that is three times as wide as it is tall."""
    png = io.BytesIO()
    Image.new("RGB", (90, 30), "red").save(png, "PNG")
    return png.getvalue()


def random_games(players, nights, rounds=5, seed=1, side=1):
    chance, rows = random.Random(seed), []
    for week in range(nights):
        date = datetime.date(2026, 9, 3) + datetime.timedelta(weeks=week)
        for round_ in range(1, rounds + 1):
            sides = [" & ".join(players[at : at + side]) for at in range(0, len(players), side)]
            chance.shuffle(sides)
            for winner, loser in zip(sides[::2], sides[1::2], strict=False):
                rows.append([date, round_, winner, loser, chance.randint(70, 120), "", ""])
    return rows


def report_of(folder, *sheets, rules=None, accept=(), **fields):
    """A report on sheets, each a list of typed lines or of rows of games."""
    paths = [Path(folder) / f"sheet-{number}.csv" for number in range(len(sheets))]
    for path, rows in zip(paths, sheets, strict=True):
        typed = isinstance(rows[0], str)
        path.write_bytes(
            "\n".join(rows).encode() if typed else csv_bytes([HEADINGS.split(","), *rows])
        )
    decided = Decisions(accepted=frozenset((code, "") for code in accept))
    checked = check_sheets(paths, rules or Rules(), Context(decided))
    season = checked.season(skip_bad_rows=fields.pop("skip_bad_rows", False))
    usual = {"is_season": len(season.nights) != 1, "left_out": blockers_in(checked.problems)}
    return Report(season, **usual | fields)


def words(markup):
    """What a reader sees."""
    markup = re.sub(r"<(style|title)>.*?</\1>", "", markup, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def table_rows(markup, after=""):
    """The cells of the first table that follows some piece of markup."""
    table = re.search(r"<table.*?</table>", markup[markup.index(after) :], re.DOTALL)[0]
    return [
        [words(cell) for cell in re.findall(r"<t[hd]\b.*?</t[hd]>", row, re.DOTALL)]
        for row in re.findall(r"<tr.*?</tr>", table, re.DOTALL)
    ]
