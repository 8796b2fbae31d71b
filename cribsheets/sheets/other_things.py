"""The words by which a column, a row or a tab plainly holds something other than results."""

import re
from collections.abc import Iterable
from functools import lru_cache

from cribsheets import marks
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import month_called, without_dates
from cribsheets.sheets.values import number_in, plain, won_or_lost, yes_or_no

_MONEY = (
    "dues|fees?|subs|subscriptions?|paid|pay|payments?|payouts?|owe[sd]?|owing|money|cash|cost"
    "|kitty|pot|stakes?|prizes?|winnings|raffle|takings|tickets?|balance|amount|entry|entries"
    "|donations?|accounts?|finances?|expenses|treasurer|50 50"
)
_PEOPLE = (
    "phones?|telephone|tel|mobile|cell|address(?:es)?|e ?mails?|town|city|state|county|zip"
    "|postcode|age|born|birthdays?|dob|joined|contacts?|rota|attendance|register"
)
_AT_THE_TABLE = (
    "dealer|dealt|deal|first crib|crib|cut|scorer|judge|witness|host|venue|room|seat|table|board"
    "|time|minutes|mins|duration|hand|hands|pegging|initials|id|no|number|year|season|director|organi[sz]er"
    "|(?:checked|entered|typed|signed|scored|submitted) by"
)
_DERIVED = (
    "rank|ranking|place|pos|position|av(?:era)?ge?|mean|best|high(?:est)?|low(?:est)?|max|min"
    "|percent|pct|rating|handicap|behind|lead|running|cumulative|streak|count|nights|weeks"
)
_WORKED_OUT = (
    f"{_DERIVED}|played|games|wins|won|losses|lost|skunks?|spread|margin|diff|difference"
    "|totals?|sum"
)
_OTHER_COLUMN = re.compile(rf"\b(?:{_MONEY}|{_PEOPLE}|{_AT_THE_TABLE}|{_WORKED_OUT})\b|[$£€%#]")
_NOT_A_RESULT = re.compile(rf"\b(?:{_MONEY}|{_PEOPLE}|{_AT_THE_TABLE})\b|[$£€%#]")
_LISTS = (
    f"{_MONEY}|phones?|telephones?|address(?:es)?|e ?mails?|contacts?|birthdays?|rota|attendance"
    "|register|members?|membership|roster|quiz|seating|teas?|entrants|refreshments?"
    "|schedule|fixtures|past|previous|history|honou?rs"
)
_OTHER_LIST = re.compile(rf"\b(?:{_LISTS})\b")
_ONLY_AN_OTHER_LIST = re.compile(
    rf"(?:(?:{_LISTS}|lists?|numbers|nos|details|funds?|book|sheet|club|annual|weekly|and|the) ?)+"
)
_SUMMARY = re.compile(
    r"\b(?:standings?|summary|league|leader ?board|rankings?|overall|season|stats)\b"
)
_SO_FAR = re.compile(r"\b(?:standings|overall|so far|to date|cumulative)\b")
_FOOTER = re.compile(
    rf"\b(?:{_MONEY}|players|present|attendance|attended|count|head ?count|tables|turn ?out"
    r"|numbers?|high(?:est)?|low(?:est)?|best|top|max|min|mean|median|check)\b"
)
_SMALL_WORDS = ("no", "of", "the", "night", "nightly", "weekly", "score", "head", "in", "fund")
_ALSO_NAMES = ("kitty", "max", "min", "cash", "best", "low", "high", "price", "sub", "count")
LABELS = ("week", "night", "round", "game", "date", "v", "vs", "beat", "bt", "note", "notes")
_NAME = re.compile(r"[^\W\d_][^\d:@?!=]*")
_MOST_WORDS_IN_A_PAIR = 5


@lru_cache(maxsize=4096)
def is_other_column(heading: str) -> bool:
    """Whether a heading is of something else, or of something worked out from the results."""
    return bool(_OTHER_COLUMN.search(_words(heading)))


def is_no_result(heading: str) -> bool:
    """Whether a heading is of something else altogether: a fee, a town, a dealer."""
    return bool(_NOT_A_RESULT.search(_words(heading)))


def is_derived(heading: str) -> bool:
    """Whether a heading is of a place, an average or the like, which no result rests on."""
    return bool(re.search(rf"\b(?:{_DERIVED})\b", _words(heading)))


def is_other_list(name: str) -> bool:
    """Whether a tab's name or a title is that of a list of dues, addresses or the like."""
    return bool(_OTHER_LIST.search(_words(name)))


def is_only_an_other_list(name: str) -> bool:
    """Whether a name says that and no more: `Raffle takings 2026`, but not `Members' cup`."""
    return is_other_list(name) and bool(_ONLY_AN_OTHER_LIST.fullmatch(without_dates(name)))


def is_summary(name: str) -> bool:
    """Whether a tab's name or a title is that of the club's own standings."""
    return bool(_SUMMARY.search(_words(name)))


def says_so_far(name: str) -> bool:
    """Whether a name is that of several nights' sums, which a league's weekly sheet is not."""
    return bool(_SO_FAR.search(_words(name)))


def is_footer(label: str) -> bool:
    """Whether a row's label is of the sort that stands under the players."""
    return bool(_FOOTER.search(_words(label)))


def is_only_a_footer(label: str) -> bool:
    """Whether a label is of that sort and could be nobody's name, as Kitty and Max could."""
    words = [word for word in _words(label).split() if word not in _SMALL_WORDS]
    return bool(words) and all(map(is_footer, words)) and _words(label) not in _ALSO_NAMES


@lru_cache(maxsize=4096)
def could_be_a_name(cell: Cell) -> bool:
    if not isinstance(cell, str) or not _NAME.fullmatch(cell):
        return False
    is_an_answer = yes_or_no(cell) is not None or won_or_lost(cell) is not None
    is_a_mark = marks.in_place_of_a_result(cell) or marks.marked_by(cell) or month_called(cell)
    is_a_label = is_other_column(cell) or is_footer(cell) or cell.lower().strip(".") in LABELS
    is_short = len(cell.split()) <= _MOST_WORDS_IN_A_PAIR
    return is_short and not (is_an_answer or is_a_mark or is_a_label)


def are_names(cells: Iterable[Cell]) -> bool:
    """Whether most of a column's filled cells could be names."""
    filled = [cell for cell in cells if cell]
    return 2 * sum(map(could_be_a_name, filled)) > len(filled)


def are_results(cells: Iterable[Cell]) -> bool:
    """Whether most of a column's filled cells are figures, or W and L."""
    filled = [str(cell) for cell in cells if cell]
    results = [
        text for text in filled if number_in(text) is not None or won_or_lost(text) is not None
    ]
    return 2 * len(results) > len(filled)


def _words(text: str) -> str:
    return re.sub(r"[^\w$£€%#]+|_", " ", plain(text))
