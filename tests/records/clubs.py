"""Clubs typed straight into their folders."""

from pathlib import Path

HEADINGS = "Round,Winner,Loser,Loser's score,Big hands"

AUTUMN = {
    "2026-09-03": ["1,Ada,Ben,80,Ada 24", "1,Cyril,Dot,110", "2,Ada,Cyril,100", "2,Ben,Dot,120"],
    "2026-09-30": ["2,Ben,Ada,50,Ben 29", "1,Ada,Cyril,115", "3,Cyril,Ben,101"],
    "2026-10-01": ["1,Ben,Dot,111,Ben 24", "2,Dot,Ada,119", "2,Ben,Cyril,91"],
}
"""Game points by night: Ada 5 2 0, Ben 2 3 4, Cyril 2 2 0, Dot 0 - 2."""
LAST_YEAR = {"2025-10-02": ["1,Dot,Ada,70", "2,Dot,Eve,100", "3,Ada,Eve,100"]}
"""Game points: Dot 5, Ada 2, Eve 0."""
ROSTER = ["Name", "Ada", "Ben", "Cyril", "Dot", "Eve"]


def write(path, *lines):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("\n".join(lines) + "\n", encoding="utf-8")


def keep_club(seasons, roster=ROSTER, rules=None, settings="", folder=Path()):
    """A club of these seasons, the last being current. A night may bring its own headings."""
    *_, current = seasons
    write(
        folder / "club.toml", "format = 2", 'name = "Riverside"', f'season = "{current}"', settings
    )
    write(folder / "players.csv", *roster)
    for season, nights in seasons.items():
        write(folder / "seasons" / season / "rules.toml", (rules or {}).get(season, ""))
        for date, rows in nights.items():
            headed = [HEADINGS, *rows] if rows[0][0].isdigit() else rows
            write(folder / "seasons" / season / f"{date}.csv", *headed)


def two_seasons(**details):
    keep_club({"2025-26": LAST_YEAR, "2026-27": AUTUMN}, **details)


def column(rows, key):
    return {row["player"]: row[key] for row in rows}
