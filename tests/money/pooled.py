"""Sheets and rules for tests of the pools."""

from pathlib import Path

NAMES = ["Ada", "Ben", "Cyril", "Dora", "Edith", "Frank", "Gwen", "Harold"]
GAMES = ("Winner,Loser,Loser's score", "Ada,Ben,80", "Cyril,Dora,110")
"""Ada (a skunk), Cyril, Dora, Ben."""


def pool(*lines, name="Kitty"):
    return "\n".join(["[[pools]]", f'name = "{name}"', *lines, ""])


def write_rules(*parts, path="rules.toml"):
    Path(path).write_text("\n".join(['currency = "$"', *parts]), encoding="utf-8")
    return path


def club_rules(*parts, season="2026-27"):
    return write_rules(*parts, path=f"seasons/{season}/rules.toml")


def in_order(players, date="2026-09-03"):
    """A grid on which these players finish in this order."""
    return [f"Player,{date}", *(f"{name},{60 - at}" for at, name in enumerate(players))]


def numbered(count):
    return [f"Member {number}" for number in range(1, count + 1)]


def brief(prizes):
    """Rows of prizes as `1st Ada 10; lowest Ben 2`."""
    return "; ".join(f"{row['prize']} {row['player']} {row['amount']:g}" for row in prizes)


def sums(accounts):
    keys = ("players", "brought_in", "taken", "paid", "kept", "carried")
    return [tuple(row[key] for key in keys) for row in accounts]
