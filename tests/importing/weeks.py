"""Three nights of four players, and what they come to under the standard rules."""

from pathlib import Path

STORED = Path("seasons/2026-27")

ONE = ("Ada,Ben,104", "Cora,Dev,88", "Ada,Cora,115", "Ben,Dev,97")
ONE_MENDED = (*ONE[:3], "Ben,Dev,87")
TWO = ("Dev,Ben,100", "Cora,Ada,99", "Dev,Cora,70", "Ben,Ada,111")
THREE = ("Ada,Dev,92", "Ben,Cora,119", "Ada,Ben,64", "Dev,Cora,108")
LEVEL = ("Ada,Ben,100", "Cora,Dev,100")
"""Ada and Cora share first place."""

POINTS_ONE = {"Ada": 2 + 2, "Ben": 2, "Cora": 3, "Dev": 0}
POINTS_TWO = {"Ada": 0, "Ben": 2, "Cora": 2, "Dev": 2 + 3}
POINTS_BOTH = {player: POINTS_ONE[player] + POINTS_TWO[player] for player in POINTS_ONE}

TOTALS = "Player,Game points,Wins,Spread"
SUMMARY = (
    TOTALS,
    f"Ada,4,2,{17 + 6 - 22 - 10}",
    f"Ben,4,2,{-17 + 24 - 21 + 10}",
    f"Cora,5,2,{33 - 6 + 22 - 51}",
    f"Dev,5,2,{-33 - 24 + 21 + 51}",
)
"""Of the first two nights."""
