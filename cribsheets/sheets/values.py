"""Numbers, and yes and no, as people type them."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from cribsheets.core.model import FULL_GAME
from cribsheets.sheets.files.cells import Cell

_DASHES = str.maketrans(dict.fromkeys("−–—‒‐‑", "-"))
# Three noughts after a comma or a point may be thousands, so they are not taken for decimals.
_NUMBER = re.compile(r"(?:'|by )?([+-]?) ?([0-9]{1,9})(?:[.,](?:0{1,2}|0{4,})?)?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]+)?e\+[0-9]{1,2}")
_TWO_SCORES = re.compile(
    r"(?:[wl] ?)?(\d{1,3}) ?(?:[-/:]|to|vs?) ?(\d{1,3})(?: ?\(?(?:sk?|\*+)\)?)?"
)
_ENDS = (61, *range(121, 150))
"""What a winner's score may be."""
_CARD = re.compile(
    r"(?P<points>\d{1,3}) ?[/-] ?(?P<wins>\d{1,3})"
    r"(?:[ ,/(]+(?P<sign>[+-]|plus|minus)? ?(?P<spread>\d{1,4})\)?"
    r"|(?P<joined>[+-]\d{1,4})|[ ,]*(?P<level>even))?"
)
_LINE = re.compile(r"(?:([wls]|won|lost)(?: by)? ?\(?([+-]?)|(\d)[ /,(]+([+-])) ?(\d{1,3})\)?\*?")
_NAME, _SCORE = r"[^\W\d][^\d,:;]{0,60}?", r"\d{1,3}"
_BOTH = rf"(?P<own>{_SCORE}) ?(?:[-–/:]|to) ?(?P<theirs>{_SCORE})"
_VERB = r"(?:(?P<lost>lost to)|(?P<won>beat|bt|def|defeated|d|over|skunked|lurched)|vs?)"
_VERSUS = r" +(?:v|-v-|(?i:vs|versus))\.? +"
_BULLET = r"(?:\d+[.)] |[-•*] |(?:table|board) \d+ ?[-:] )?"
_SENTENCES = [
    re.compile(rf"{_BULLET}(?P<one>{_NAME}) {form}\)?[.!]?", re.IGNORECASE)
    for form in (
        rf"{_VERB}\.? (?P<other>{_NAME})(?: by)?[ ,:(]+{_BOTH}",
        rf"\(?(?P<own>{_SCORE})\)?(?: ?[-–,;/]| {_VERB}\.?)? "
        rf"(?P<other>{_NAME}) \(?(?P<theirs>{_SCORE})",
        rf"{_BOTH} (?P<other>{_NAME})",
        rf"{_VERB}\.? (?P<other>{_NAME}) by (?P<margin>{_SCORE})(?: holes?| pegs?| points?)?",
    )
]
# A few words in brackets or after a dash. More names or figures might be another game.
_REMARK = re.compile(
    r"(?<=[\d)])(?: ?[(,;–—-] ?| (?=(?i:skunk|lurch))| ?(?=\*))"
    r"([^\d()][^\d()A-Z]{0,40}|[A-Z!]+)\)?[.!]?$"
)
_NAME_AND_MORE = re.compile(rf"[A-Z].* [a-z]+|[a-z]+ [A-Z].*|.* {_VERB} .*|.*\([^)]*")
_DITTO = re.compile(r"""-?(?:["“”„〃]|['’,]{2}|(?i:ditto|same|as above)|do|D[Oo](?=[.-]))[.-]?""")
_RESULT_WORDS = {
    word: sort
    for sort, words in {
        "won": "w win won winner beat",
        "lost": "l loss lost lose loser",
        "skunk": "s sk skunk lurch *",
        "skunked": "skunked lurched",
        "suffered": "got was were",
        "whom": "them him her",
        "": "i we a with by to double",
    }.items()
    for word in words.split()
}
_RUN_TOGETHER = {"ws": "w sk", "sw": "w sk", "ls": "l sk", "sl": "l sk"}
_EACH_GAME = re.compile(r"(?:[023x-][ ,]+){2,}[023x-]")
_YES = frozenset({"yes", "y", "true", "1", "x", "✓", "✔", "☑", "✅"})
_NO = frozenset({"no", "n", "false", "0"})
_ONE_NUMBER = re.compile(r"(\D*)(\d{1,2})(\D*)")
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_SPELT = {
    word: number
    for words in (_CARDINALS, _ORDINALS)
    for number, word in enumerate(words.split(), 1)
}


@lru_cache(maxsize=1 << 14)
def plain(text: str) -> str:
    """Lower case, with ordinary dashes and digits."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES).casefold().strip()


@lru_cache(maxsize=4096)
def whole_number(text: str) -> int | None:
    """`79`, `79,0`, `+07`, `−7`, `by 7`, or an accountant's `(7)` or `7-`."""
    if any(unicodedata.category(char) == "No" for char in text):
        return None  # 9² is a 9 with a footnote, not 92
    text = re.sub(r"^\((.*)\)$|^([0-9.,]+)-$", r"-\1\2", plain(text))
    if _SCIENTIFIC.fullmatch(text):
        text = f"{float(text.replace(',', '.')):.12g}"
    match = _NUMBER.fullmatch(text)
    return int(match[1] + match[2]) if match else None


@lru_cache(maxsize=4096)
def yes_or_no(text: str) -> bool | None:
    word = plain(text).rstrip(".!")
    if word in _YES:
        return True
    return False if word in _NO else None


@lru_cache(maxsize=4096)
def won_or_lost(text: str) -> bool | None:
    """True for `W` and its like, and False for `L`."""
    letter = letter_in(text)
    return letter != "L" if letter else None


def count_in(cell: object) -> int | None:
    """The number of a heading such as `2`, `#2`, `(2)` or `2nd`."""
    bare = r"^[#(]|(?<=\d)(?:st|nd|rd|th|\))$"
    return number_in(re.sub(bare, "", cell) if isinstance(cell, str) else cell)


def series_in(labels: Mapping[int, Cell]) -> list[int]:
    """Where three or more labels differ only by a count from 1, as in `S1, S2, S3`."""
    alike: dict[tuple[str, str], dict[int, int]] = {}
    for at, label in labels.items():
        text = numbered(label)
        if match := _ONE_NUMBER.fullmatch(f"#{_SPELT[text]}" if text in _SPELT else text):
            alike.setdefault((match[1], match[3]), {})[at] = int(match[2])
    runs = (own for words, own in alike.items() if words not in (("", ""), ("+", ""), ("-", "")))
    counts = (own for own in runs if list(own.values()) == list(range(1, len(own) + 1)))
    return sorted(at for own in counts if len(own) > 2 for at in own)


def numbered(cell: object) -> str:
    """A label in lower case, with `Game Two` and `Second game` each as `game 2`."""
    text = plain(cell) if isinstance(cell, str) else ""
    first, _, second = text.partition(" ")
    if first in _SPELT and first not in _CARDINALS.split():
        first, second = second, first
    return f"{first} {_SPELT[second]}" if second in _SPELT else text


def could_be_a_figure(word: str) -> bool:
    """Whether a word in lower case may be meant as a number, as `six`, `nil` and `o` are."""
    is_spelt = word in _SPELT or word in ("nil", "zero", "nought", "none", "o", "i")
    return is_spelt or any(map(str.isdigit, word))


def number_in(cell: object) -> int | None:
    """The whole number that a cell of any kind holds."""
    return whole_number(cell) if isinstance(cell, str) else None


@lru_cache(maxsize=4096)
def two_scores(text: str) -> tuple[int, int] | None:
    """The two of `121-104`, as typed, where one of them ends a game."""
    match = _TWO_SCORES.fullmatch(plain(text))
    scores = (int(match[1]), int(match[2])) if match else (0, 0)
    return scores if max(scores) in _ENDS or min(scores) > min(_ENDS) else None


class Said(NamedTuple):
    """A game's result in words."""

    letter: str = ""
    """`W`, `L`, or `S` for a win by a skunk. Empty if the words are no result."""
    skunk: str = ""
    """`skunk` or `double`, whether it was given or taken."""
    is_either_way: bool = False
    """It is just `skunked`, which is taken for a loss unless the words beside it say not."""


@lru_cache(maxsize=4096)
def result_in(text: str) -> Said:
    """What such as `W*`, `won with a skunk`, `skunked them` or `was lurched by` says."""
    text = plain(text).rstrip(".!")
    words = re.findall(r"\w+|[^\s(),:-]", _RUN_TOGETHER.get(text, text))
    are_initials = sum(len(word) == 1 and word != "*" for word in words) > 1 and len(text) < 6
    if are_initials or set(words) <= {"*"} or not _RESULT_WORDS.keys() >= set(words):
        return Said()
    sorts = {_RESULT_WORDS[word] for word in words}
    skunk = (
        "" if sorts.isdisjoint(("skunk", "skunked")) else "double" if "double" in words else "skunk"
    )
    is_a_verb = "skunked" in sorts or "beat" in words
    if is_a_verb and ("suffered" in sorts or words[-1] == "by"):
        return Said("L", skunk)
    if "lost" in sorts:
        return Said() if "won" in sorts else Said("L", skunk)
    if "skunked" in sorts and sorts.isdisjoint(("won", "whom")):
        return Said("L", skunk, is_either_way=True)
    return (
        Said("S", skunk)
        if skunk
        else Said("W" if "won" in sorts and "suffered" not in sorts else "")
    )


def letter_in(text: str) -> str:
    """`W`, `L`, or `S` for a win by a skunk, however it was spelt. Empty for any other text."""
    return result_in(text).letter


def says_skunked(text: str) -> bool:
    """Whether a result is a loss by a skunk."""
    return letter_in(text) == "L" and bool(result_in(text).skunk)


def speaks_of_a_skunk(text: str) -> bool:
    return bool(re.search("skunk|lurch", plain(text)))


def card_in(text: str) -> dict[str, int] | None:
    """A card in one cell, as newspapers print it: game points/wins, and perhaps the spread."""
    if _EACH_GAME.fullmatch(plain(text)):  # As in `2 0 3 2`.
        games = [int(game) for game in re.findall(r"\d", plain(text))]
        card = {"points": sum(games), "wins": sum(map(bool, games))}
        # Unless a loss is 0, a dash or a cross may be one, or a game sat out.
        card |= {"games": len(games)} if 0 in games or not re.search("[x-]", plain(text)) else {}
        return card if games else None
    if both := re.fullmatch(r"(\d{1,3}) ?\((\d\d?)\)", plain(text)):  # As in `12 (5)`.
        points, wins = map(int, both.groups())
        return {"points": points, "wins": wins} if 2 * wins <= points <= 4 * wins else None
    match = _CARD.fullmatch(plain(text))
    if match is None:
        return None
    card = {"points": int(match["points"]), "wins": int(match["wins"])}
    if match["spread"] or match["joined"] or match["level"]:
        sign = -1 if match["sign"] in ("-", "minus") else 1
        card["spread"] = sign * int(match["spread"] or match["joined"] or 0)
    return card


def line_in(text: str) -> dict[str, str] | None:
    """The cells that `W 12`, `L 104` or `2 (+12)` would fill on a card."""
    match = _LINE.fullmatch(plain(text))
    if match is None:
        return None
    letter, sign, points, its_sign, figure = match.groups()
    if letter:
        return {"won": "L" if letter_in(letter) == "L" else "W", "figure": f"{sign}{figure}"}
    return {"points": points, "figure": f"{its_sign}{figure}"}


def game_in(text: str) -> tuple[str, ...]:
    """The winner, the loser, both scores and any remark of `Ada beat Ben 121-99 (close)`."""
    text, *remark = _REMARK.split(text)[:2]
    match = next(filter(None, (form.fullmatch(text) for form in _SENTENCES)), None)
    said = match.groupdict() if match else {}
    if said.get("margin") and (said["won"] or said["lost"]):
        said |= {"own": FULL_GAME, "theirs": FULL_GAME - int(said["margin"])}
    if not two_scores(scores := f"{said.get('own')}-{said.get('theirs')}"):
        return ()
    if any(_NAME_AND_MORE.fullmatch(said[side]) for side in ("one", "other")):
        return ()  # There is no player called `Ada narrowly`.
    is_ahead = int(said["own"]) > int(said["theirs"])
    if said.get("won") or (is_ahead and not said.get("lost")):
        return said["one"], said["other"], scores, *remark
    return said["other"], said["one"], scores, *remark


@lru_cache(maxsize=4096)
def side_in(cell: Cell, seat: int) -> Cell:
    """The first or second side of `Ada v Ben`. Any other cell is a first side with no second."""
    # A capital V may be an initial, so it parts the sides only if nothing else does.
    ways = (re.split(_VERSUS, str(cell)), str(cell).split(" V "))
    sides = next((way for way in ways if len(way) == 2), None)
    return sides[seat - 1] if sides else cell if seat == 1 else ""


@lru_cache(maxsize=4096)
def is_ditto(cell: object) -> bool:
    """Whether a cell says that it is the same as the one above."""
    return isinstance(cell, str) and bool(_DITTO.fullmatch(cell))


@lru_cache(maxsize=4096)
def has_a_sign(text: str) -> bool:
    """Whether a text is a number that was typed with a plus or a minus."""
    number = whole_number(text)
    return number is not None and (number < 0 or plain(text).startswith("+"))


@lru_cache(maxsize=4096)
def is_dash(text: str) -> bool:
    """A line struck through a box, or `n/a`, to say that nothing belongs there."""
    return bool(text) and plain(text).strip("-") in ("", "n/a")
