"""The aid on a card: pegs over their spreads, parted at the skunk lines."""

from typing import NamedTuple

from cribsheets.rules import Rules
from cribsheets.scoring import Band, bands


class Stretch(NamedTuple):
    band: Band
    marks: list[tuple[int, int]]
    """Some of the band's pegs, each with its spread."""


def ruler(rules: Rules, large: bool = False) -> list[Stretch]:
    stretches = []
    for band in bands(rules.game_to, rules):
        step = (band.highest_peg - band.lowest_peg + 1) // 30 * (10 if large else 5)
        pegs = range(band.highest_peg, band.lowest_peg - 1, -step)
        stretches.append(Stretch(band, [(peg, rules.game_to - peg) for peg in pegs]))
    return stretches
