"""Recognising a layout from a row of headings, or from two."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cribsheets.problems import NOWHERE, Stop, all_listed, column_letter, error, quoted
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.layouts import LAYOUTS
from cribsheets.sheets.layouts.layout import Layout, Match
from cribsheets.sheets.rows.columns import Across, Columns, heading_key
from cribsheets.sheets.values import number_in

IGNORE = "ignore"

_ALL_COLUMNS = [layout.columns for layout in LAYOUTS.values()]
_KNOWN = {key for columns in _ALL_COLUMNS for key in columns.meanings}
_NAMING = {
    key
    for columns in _ALL_COLUMNS
    for key, (column, _) in columns.meanings.items()
    if column in columns.names
}
_HOW_MANY = re.compile(r"(?:# ?|(?:no\.?|num\.?|number|total) )(?:of )?([a-z ]+s)", re.IGNORECASE)
_LONGEST_HEADING = 80
_TOLD = -100
"""The distance of a heading whose meaning the secretary gave, which beats any other."""
_BARE = 50
"""The distance of a heading that takes its meaning from the names beside it."""
_LIKENESS = 75
"""How like one of ours, in per cent, an unknown heading must be to pass for a misspelling."""

Cells = Mapping[int, Cell]


class _Heading(NamedTuple):
    """One column's heading, with the ways to read it, the best first."""

    typed: str
    spellings: list[Cell]
    keys: list[tuple[str, int]]
    """Each with a distance to add."""
    told: str


def by_letter(index: int) -> str:
    """What a column with no heading is called in an answer: `column D`."""
    return f"column {column_letter(index)}"


class Recogniser:
    def __init__(self, told: Mapping[str, str]) -> None:
        """`told` says which of our columns, or which night, each of the club's headings is."""
        self._told = {heading_key(theirs): ours for theirs, ours in told.items()}
        for ours in told.values():
            if not _is_a_meaning(ours):
                titles = dict.fromkeys(one.title(c) for one in _ALL_COLUMNS for c in one.headings)
                found = f"cribsheets has no column called {quoted(ours)}."
                remedy = f"Use {IGNORE}, or one of {all_listed(titles, 'or')}."
                raise Stop(error("unknown-column", NOWHERE, found, remedy))

    def is_heading(self, text: str) -> bool:
        return any(key in _KNOWN for key, _ in self._heading([text]).keys)

    def heads_names(self, cell: Cell) -> bool:
        """Whether a cell could head a column of players."""
        return any(key in _NAMING for key, _ in self._heading([cell]).keys)

    def unheaded(self, cells: Cells, columns: Sequence[int]) -> dict[int, Cell]:
        """A heading for each blank column whose meaning was given by its letter."""
        if not self._told:
            return {}
        letters = {at: by_letter(at) for at in columns if at not in cells}
        return {at: name for at, name in letters.items() if heading_key(name) in self._told}

    def matches(self, upper: Cells, lower: Cells | None = None, told: str = "") -> list[Match]:
        """The headings as each layout would read them, the best first."""
        spellings = _stacked(upper, lower) if lower else {at: [c] for at, c in upper.items()}
        headings = {at: self._heading(ways) for at, ways in sorted(spellings.items())}
        found = [_match(layout, headings, name == told) for name, layout in LAYOUTS.items()]
        return sorted(found, key=merit, reverse=True)

    def _heading(self, spellings: list[Cell]) -> _Heading:
        typed = str(spellings[0])
        texts = [str(cell)[:_LONGEST_HEADING] for cell in spellings]
        for text in texts:
            if ours := self._told.get(heading_key(text)):
                return _Heading(typed, [ours], [(heading_key(ours), _TOLD)], ours)
        keys = []
        for text in texts:
            keys.append((heading_key(text), 0))
            if "(" in text:
                keys.append((heading_key(re.sub(r"\(.*?\)", "", text)), 0))
            if how_many := _HOW_MANY.fullmatch(text):
                keys.append((heading_key(how_many[1]), 0))
        return _Heading(typed, spellings, keys, "")


def known_count(match: Match) -> int:
    """How many headings a match knows. Any word at all may be a person, so those prove nothing."""
    across = match.layout.columns.across
    return len(match.columns) + (0 if across and across.are_people else len(match.across))


def merit(match: Match) -> tuple[bool, bool, int, bool, int]:
    is_whole = not match.missing
    # With no game numbers, a near miss is far likelier to be totals than cards.
    has_rounds = "round" not in match.missing
    return (
        is_whole,
        is_whole and not match.is_loose,
        known_count(match),
        has_rounds,
        -match.distance,
    )


def _is_a_meaning(ours: str) -> bool:
    runs = [one.across for one in _ALL_COLUMNS if one.across and not one.across.are_people]
    return heading_key(ours) in (*_KNOWN, IGNORE) or any(run.heading_of(ours) for run in runs)


def _match(layout: Layout, headings: Mapping[int, _Heading], is_told: bool) -> Match:
    wanted = layout.columns
    fits: dict[str, list[tuple[int, int]]] = {}
    across, unwanted, bare_scores = {}, set(), []
    last_name = ""
    seats = _seats_by_their_scores(wanted, headings)
    for at, heading in headings.items():
        if heading_key(heading.told) == IGNORE:
            unwanted.add(at)
        elif at in seats:
            fits.setdefault(seats[at], []).append((_BARE, at))
        elif wanted.across and (named := _told_as_one_of(wanted.across, heading)):
            across[at] = named
        elif meaning := _meaning(wanted, heading, last_name):
            column, distance = meaning
            fits.setdefault(column, []).append((distance, at))
            if column in wanted.names:
                last_name = column
        elif wanted.across and (named := _one_of(wanted.across, heading, is_told)):
            across[at] = named
        elif any(key == "score" for key, _ in heading.keys):
            bare_scores.append(at)
    for at, column in _whose_scores(wanted, fits, bare_scores):
        fits[column] = [(_BARE, at)]
    best = {column: min(found) for column, found in fits.items()}
    doubled = {
        at: column
        for column, found in fits.items()
        for distance, at in sorted(found)[1:]
        if distance == best[column][0]
    }
    return Match(
        layout,
        headings={at: heading.typed for at, heading in headings.items()},
        columns={column: at for column, (_, at) in best.items()},
        across=across,
        doubled=doubled,
        unwanted=frozenset(unwanted),
        distance=sum(distance for distance, _ in best.values()),
        is_told=is_told,
        meant={at: heading.told for at, heading in headings.items() if heading.told},
    )


def _seats_by_their_scores(wanted: Columns, headings: Mapping[int, _Heading]) -> dict[int, str]:
    """Sides under her own headings, known by their scores: Red, Red score, Blue, Blue score."""
    if not wanted.scores or wanted.winner:
        return {}
    keys = {heading_key(heading.typed): at for at, heading in headings.items() if not heading.told}
    pairs = [
        (at, keys[score])
        for key, at in keys.items()
        for score in dict.fromkeys(
            (f"{key}score", f"{key}sscore", f"{key.removesuffix('name')}score")
        )
        if score in keys and keys[score] != at
    ]
    is_known = all(heading_key(headings[at].typed) in wanted.meanings for at, _ in pairs)
    if is_known or not 2 <= len(pairs) <= len(wanted.scores):
        return {}
    seats: dict[int, str] = {}
    for (name_at, score_at), (name, score) in zip(pairs, wanted.scores.items(), strict=False):
        seats |= {name_at: name, score_at: score}
    return seats


def _meaning(wanted: Columns, heading: _Heading, after: str) -> tuple[str, int] | None:
    """The column that a heading stands for, and how distant a name for it that is."""
    for key, handicap in heading.keys:
        if column := wanted.after_a_name.get((after, key)):
            return column, _BARE + handicap
        if key in wanted.meanings:
            column, distance = wanted.meanings[key]
            return column, distance + handicap
    return None


def _told_as_one_of(across: Across, heading: _Heading) -> Cell | None:
    """A column that was said to be just `Night`, or the like, goes by its own heading."""
    return heading.typed if heading_key(heading.told) == across.what else None


def _one_of(across: Across, heading: _Heading, is_told: bool) -> Cell | None:
    """What the heading of one of a run of columns names."""
    for spelling in heading.spellings:
        if named := across.heading_of(spelling):
            return named
    number = number_in(heading.spellings[-1])
    return across.numbered.format(number) if is_told and number and across.numbered else None


def _whose_scores(
    wanted: Columns, fits: Mapping[str, list[tuple[int, int]]], bare: list[int]
) -> list[tuple[int, str]]:
    """Columns headed just Score go with the names, in order. A winner can do without one."""
    named = sorted((name for name in wanted.scores if name in fits), key=lambda n: min(fits[n])[1])
    lacking = [wanted.scores[name] for name in named if wanted.scores[name] not in fits]
    if len(bare) < len(lacking):
        lacking = [score for score in lacking if score != wanted.scores.get(wanted.winner)]
    return list(zip(bare, lacking, strict=True)) if len(bare) == len(lacking) else []


def _stacked(upper: Cells, lower: Cells) -> dict[int, list[Cell]]:
    """Each column's ways to be read, where a heading above may span several below it."""
    spellings: dict[int, list[Cell]] = {}
    above: Cell = ""
    for at in sorted({*upper, *lower}):
        above = upper.get(at, above)
        below = lower.get(at, "")
        joined = [f"{above} {below}"] if above and below else []
        spellings[at] = [cell for cell in (*joined, below, upper.get(at)) if cell]
    return spellings


def misspelt(match: Match) -> Iterator[tuple[int, str]]:
    """Each unread column whose heading is much like one that the table lacks, with that one."""
    lacking = {
        key: column
        for key, (column, _) in match.layout.columns.meanings.items()
        if column not in match.columns
    }
    for at, heading in match.unread.items():
        key = heading_key(heading[:_LONGEST_HEADING])
        if len(key) > 3 and key not in _KNOWN:
            from rapidfuzz import fuzz, process

            as_long = [known for known in lacking if abs(len(known) - len(key)) <= 2]
            if near := process.extractOne(key, as_long, scorer=fuzz.ratio, score_cutoff=_LIKENESS):
                yield at, lacking[near[0]]
