"""The words that mark a row: in a Note, or in place of a name or a score."""

import re
from collections.abc import Sequence

from cribsheets.core.model import Kind

_IN_A_NOTE = {
    Kind.UNFINISHED: r"unfinished|dnf",
    Kind.PLAYOFF: r"play[- ‐‑–]?offs?",
    Kind.RULING: r"ruling",
}
_CALLED_OFF = (
    r"void(?:ed)?|cancell?ed|postponed|abandoned|called off|not played|unplayed"
    r"|(?:never|not|didn.t) (?:finish(?:ed)?|completed?)"
)
_BYE = r"bye|s[ai]ts?[- ‐‑–]?out|sitting out"
_A_BYE = re.compile(rf"(?<!no )(?<!not a )(?<!good-)\b(?:{_BYE})\b", re.IGNORECASE)
_IN_A_CELL = {
    Kind.UNFINISHED: re.compile(
        rf"(?:{_IN_A_NOTE[Kind.UNFINISHED]}|{_CALLED_OFF})\.*", re.IGNORECASE
    ),
    Kind.SAT_OUT: re.compile(rf"\(?(?:{_BYE})\)?\.?", re.IGNORECASE),
    Kind.FORFEIT: re.compile(
        r"\(?(?:by )?(?:forfeit(?:ed|s)?|walk[- ]?over|w/o|default(?:ed)?)\)?\.?", re.I
    ),
}
_MENTIONS = {kind: re.compile(rf"\b(?:{w})\b", re.IGNORECASE) for kind, w in _IN_A_NOTE.items()}
_TIEBREAK = re.compile(r"\b(?:tie[- ‐‑–]?break(?:er|ers|s)?|decider)\b|^(?:p/?o|t/?b)$", re.I)
_VOID = re.compile(
    rf"\b(?:{_CALLED_OFF}|rescheduled|to be (?:re)?played"
    r"|(?:do(?:es)?(?: not|n.t)|not) count(?:ed)?)\b(?! from\b)"
    r"|^\W*(?:replayed|friendly|practice|no game)\b",
    re.IGNORECASE,
)
_FORFEIT = re.compile(r"\b(?:forfeit(?:ed|s)?|walk[- ]?over)\b", re.IGNORECASE)
_CONCEDED = r"(?:forfeit(?:ed|s)?|concede[ds]?|defaulted)"
_NO_RESULT = {
    Kind.FORFEIT: re.compile(rf"\b(?:{_CONCEDED}|walk[- ]?over)\b", re.IGNORECASE),
    Kind.UNFINISHED: re.compile(
        rf"\b(?:unfinished|dnf|no result(?! yet)|{_CALLED_OFF})\b(?! from\b)", re.IGNORECASE
    ),
}
_WHO_CONCEDED = re.compile(
    rf"{_CONCEDED} by ([^,;:()]+)|([^,;:()]+?) (?:forfeit(?:ed|s)|concede[ds]|defaulted)\b(?! by)",
    re.IGNORECASE,
)
_A_RESULT = re.compile(r"\b(?:won|beat|lost|awarded|skunk(?:ed)?|no[- ]show|w/o)\b", re.IGNORECASE)
_TO_COME = re.compile(
    r"(?:next (?:week|round|time|night|meeting)|fixtures|upcoming|(?:still )?to (?:come|play))\b",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"(?:all(?: players)?|every(?:one|body)|overall|mean|median|present|turn-?out|head ?count"
    r"|(?:\w+ )?(?:champions?|winners?|runners?[- ]up))[:.]?",
    re.IGNORECASE,
)
_HONOUR = re.compile(r"[^:]*\b(?:champ(?:ion)?s?|winners?|runners?[- ]up)\b[^:]*:", re.IGNORECASE)
# Where the notes of a game's two cards are shown as one, each may start with its mark.
_LEADING = re.compile(
    rf"(?:^|(?<=; ))(?:{'|'.join(_IN_A_NOTE.values())})[ .]*(?::\s*|; |$)", re.IGNORECASE
)
_NO_NAME = re.compile(r"""[-?."“”'/&+ ]+|n/a|them""")
_WHOSE_AVERAGE = "club|league|room|team|table|player|game|night(?:ly)?|week(?:ly)?|season|overall"
_TOTAL = re.compile(
    r"(?:(?:.*[ -]|sub)?totals?(?: (?:game )?(?:points|pts|games|wins|spread|players))?|sum|avg"
    rf"|(?:(?:{_WHOSE_AVERAGE}) )?average|attendance|players present"
    r"|(?:no\.?|number) of players)[:.]?"
)

EITHER = " or "
"""What stands between the two cards' versions of a score: `98 or 89`."""

MARKED = frozenset(_IN_A_NOTE)
"""The kinds that a Note can give its row."""


def hinted_by(note: str) -> Kind | None:
    """The kind that a Note speaks of, whether or not it marks its row. Postponed is unfinished."""
    words = [*_MENTIONS.items(), (Kind.UNFINISHED, _VOID), (Kind.FORFEIT, _FORFEIT)]
    found = [(match.start(), kind) for kind, word in words if (match := word.search(note))]
    return min(found)[1] if found else None


def why_no_result(note: str) -> Kind | None:
    """The kind that a Note gives a game whose scores show no result: a forfeit, or unfinished."""
    return next((kind for kind, words in _NO_RESULT.items() if words.search(note)), None)


def who_conceded(note: str) -> str:
    """The Ben of `Ben conceded` or `forfeited by Ben`. Empty if a Note has no such words."""
    match = _WHO_CONCEDED.search(re.sub(r" [-–—] ", ", ", note))
    return (match[1] or match[2]).strip(" .") if match else ""


def speaks_of_a_result(note: str) -> bool:
    return bool(_A_RESULT.search(note))


def speaks_of_a_bye(text: str) -> bool:
    return bool(_A_BYE.search(text))


def announces_a_winner(text: str) -> bool:
    """Whether a text is such as `Runner-up:` or `A Grade champion: Ada`."""
    return bool(_HONOUR.match(text))


def is_to_come(caption: str) -> bool:
    """Whether a caption is such as `Next week`, and may stand over games that are yet to be."""
    return bool(_TO_COME.match(caption))


def is_a_footer(name: str) -> bool:
    """Whether a name is such as `Mean` or `Champion`, and so more likely a label."""
    return bool(_FOOTER.fullmatch(name))


def marked_by(note: str) -> Kind | None:
    """The kind that a Note gives its row: it is just the word, or the word, a colon and more."""
    start = note.partition(":")[0].strip(" .")
    return next((kind for kind, word in _MENTIONS.items() if word.fullmatch(start)), None)


def names_a_playoff(round_: str) -> bool:
    """Whether a round is called a playoff or a tiebreak."""
    return bool(_MENTIONS[Kind.PLAYOFF].search(round_) or _TIEBREAK.search(round_))


def is_total(text: str) -> bool:
    """Whether a label, in lower case, is that of a row of sums."""
    return bool(_TOTAL.fullmatch(text))


def is_no_name(text: str) -> bool:
    """Whether a cell, in lower case, holds only a dash or the like where a name belongs."""
    return bool(_NO_NAME.fullmatch(text))


def is_absent(text: str) -> bool:
    """Whether a cell, in lower case, says that its player was not there."""
    return text in ("a", "abs", "absent", "away", "dnp", "n/a", "x")


def is_no_points(text: str) -> bool:
    """Whether a cell of game points, in lower case, marks a loss as a card does."""
    return text in ("x", "/", "\\", "l")


def voids_a_row(text: str) -> bool:
    """Whether a cell says that its row should not count as played, in words that mark nothing."""
    return bool(_VOID.search(text) or _FORFEIT.match(text))


def with_mark(kind: Kind, note: str) -> str:
    """A Note that gives its row this kind, and then says the rest."""
    return f"{kind}: {note}" if note else str(kind)


def without_mark(note: str) -> str:
    """What a Note says besides the word that marks its row."""
    return _LEADING.sub("", note)


def worse_spreads(cells: Sequence[str], game_to: int) -> tuple[int, int] | None:
    """Each of two sides' worse spread, if their score cells give two ways that a game ended."""
    versions = [cell.split(EITHER) for cell in cells]
    if len(cells) != 2 or max(map(len, versions)) != 2:
        return None
    spreads = []
    for scores in ([own[0] for own in versions], [own[-1] for own in versions]):
        pegs = [int(score) for score in scores if re.fullmatch(r"[0-9]{1,3}", score)]
        if len(pegs) != 2 or not min(pegs) < max(pegs) == game_to:
            return None
        spreads.append(pegs[0] - pegs[1])
    return min(spreads), -max(spreads)


def in_place_of_a_result(text: str) -> Kind | None:
    """The kind that a cell gives its row by saying `bye`, `forfeit` or `unfinished`."""
    return next((kind for kind, word in _IN_A_CELL.items() if word.fullmatch(text)), None)
