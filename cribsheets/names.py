"""Players' names: which spellings are one person, and which merely look alike."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

MAX_NAME_LENGTH = 100

# Control characters, and the invisible ones that come along when a name is pasted.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060"
    r"\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
# A tablet or a word processor changes these as they are typed.
_AUTOCORRECTED = str.maketrans("’‘ʼ‐‑–", "'''---")
# A slash within angle brackets, as in <b>Al</b>, joins nobody.
_JOINER = re.compile(r"[&+]|/(?![^<]*>)|\sand\s", re.IGNORECASE)


def tidy(typed: str) -> str:
    """Text as it is shown: on one line, with single spaces and nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", typed).split()))


def name_key(name: str) -> str:
    """The same for every spelling that differs only in case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKC", tidy(name).translate(_AUTOCORRECTED)).casefold()
    return unicodedata.normalize("NFKC", folded)


def alphabetical(name: str) -> tuple[list[str], str]:
    """A sort key that files É with E, and 2 before 10."""
    parts = re.split(r"(\d+)", _unaccented(name))
    return [part.zfill(12) if part.isdigit() else part for part in parts], name


def split_partners(typed: str) -> list[str]:
    """The names in a cell: one, or partners joined by &, +, / or `and`."""
    text = tidy(typed)
    if " & " in text:
        return text.split(" & ")
    parts = [part.strip() for part in _JOINER.split(text)]
    return parts if all(parts) and not text.startswith("=") else [text]


def together(players: Iterable[str]) -> str:
    return " & ".join(players)


@dataclass(frozen=True)
class Roster:
    """Who a club knows."""

    names: Mapping[str, str] = field(default_factory=dict)
    """Each player's own name, by the `name_key` of that name and of each of its aliases."""
    guests: frozenset[str] = frozenset()
    numbers: Mapping[str, str] = field(default_factory=dict)
    """The membership number of each player who has one."""

    def known_as(self, typed: str) -> str | None:
        return self.names.get(name_key(typed))

    def fitting(self, typed: str) -> list[str]:
        """The members whose names this is a part of, as Bob is of Bob K and of Bob Tate."""
        short = _words(typed)
        members = dict.fromkeys(self.names.values())
        return [member for member in members if _is_short_for(short, _words(member))]


@lru_cache(maxsize=4096)
def _words(name: str) -> list[str]:
    return re.findall(r"[\w']+", name_key(name))


def _is_short_for(short: list[str], whole: list[str]) -> bool:
    """Whether it is one of the words, or the first and then the start of the last."""
    if len(short) == 1:
        return len(whole) > 1 and short[0] in whole
    if len(short) != 2 or len(whole) < 2 or short == whole:
        return False
    return short[0] == whole[0] and whole[-1].startswith(short[1])


def alike(names: Sequence[str], others: Sequence[str]) -> dict[str, list[str]]:
    """For each name that has any, the others that may be the same person typed differently."""
    forms = [_forms(other) for other in others]
    as_typed = [letters for letters, _ in forms]
    in_order = [words for _, words in forms]
    found: dict[str, list[str]] = {}
    for name in names:
        letters, words = _forms(name)
        near = _within(letters, as_typed, slips=1) | _within(words, in_order, slips=0)
        matches = [
            others[index]
            for index in sorted(near)
            if others[index] != name and not _told_apart(letters, as_typed[index])
        ]
        if matches:
            found[name] = matches
    return found


def _within(text: str, choices: Sequence[str], slips: int) -> set[int]:
    """Which of the choices are at most so many slips of the fingers from a text."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = process.extract(text, choices, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return {index for _, _, index in near}


def _unaccented(name: str) -> str:
    if name.isascii():
        return name.lower()
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))


def _forms(name: str) -> tuple[str, str]:
    """A name's bare letters, as typed and with its words in order."""
    words = re.findall(r"\w+", _unaccented(name)) or [name]
    return "".join(words), "".join(sorted(words))


def _told_apart(one: str, other: str) -> bool:
    """Numbers differ on purpose, and in a name of two characters one is half the name."""
    if one == other:
        return False
    numbers, other_numbers = re.findall(r"\d+", one), re.findall(r"\d+", other)
    numbered = bool(numbers and other_numbers) and numbers != other_numbers
    return numbered or max(len(one), len(other)) < 3
