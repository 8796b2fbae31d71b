"""Players' names: which spellings are one person, and which merely look alike."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import permutations

MAX_NAME_LENGTH = 100
_LETTERS_TO_GO_BY = 3
_LETTERS_FOR_TWO_SLIPS = 11
_LETTERS_INDEXED = 9

# Control characters, and the invisible ones that come along when a name is pasted.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060"
    r"\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
# A tablet or a word processor changes these as they are typed.
_AUTOCORRECTED = str.maketrans("’‘ʼ‐‑–", "'''---")
_STROKED = str.maketrans("łøđħı", "lodhi")
"""Letters that Unicode does not part into a plain one and an accent."""
# A slash within angle brackets, as in <b>Al</b>, joins nobody.
_JOINER = re.compile(r"[&+]|/(?![^<]*>)|\sand\s", re.IGNORECASE)


def tidy(typed: str) -> str:
    """Text as it is shown: on one line, with single spaces and nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", typed).split()))


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """The same for every spelling that differs only in case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKC", tidy(name).translate(_AUTOCORRECTED)).casefold()
    return unicodedata.normalize("NFKC", folded)


@lru_cache(maxsize=16384)
def alphabetical(name: str) -> tuple[list[str], str]:
    """A sort key that files É with E, and 2 before 10."""
    parts = re.split(r"(\d+)", unaccented(name))
    return [part.zfill(12) if part.isdigit() else part for part in parts], name


def split_partners(typed: str) -> list[str]:
    """The names in a cell: one, or partners joined by &, +, / or `and`."""
    text = tidy(typed)
    if " & " in text:
        return text.split(" & ")
    parts = [part.strip() for part in _JOINER.split(text)]
    return parts if all(parts) and not text.startswith("=") else [text]


def together(players: Iterable[str]) -> str:
    """`Ada & Ben`."""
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
        """The members whose names this could be short for, as Bob is for Bob K and Bob Tate."""
        members = dict.fromkeys(self.names.values())
        return [member for member in members if is_short_for(typed, member)]


def alike(names: Sequence[str], others: Sequence[str]) -> dict[str, list[str]]:
    """For each name that has any, the others who may be the same person. This is the one rule.

    Either may be a first name, initials or a part of the other, have its words in another order,
    or have a slip of the keys.
    """
    # Only names that share a key are compared, so the work grows just as the club does.
    by_spelling: dict[str, list[int]] = {}
    by_short_form: dict[str, list[int]] = {}
    for at, other in enumerate(others if names else ()):
        for key in _spellings(other):
            by_spelling.setdefault(key, []).append(at)
        for key in _short_forms(other):
            by_short_form.setdefault(key, []).append(at)
    found = {}
    for name in names:
        spellings = _spellings(name)
        near = {at for key in spellings | _short_forms(name) for at in by_spelling.get(key, ())}
        near |= {at for key in spellings for at in by_short_form.get(key, ())}
        candidates = (others[at] for at in sorted(near) if others[at] != name)
        if matches := [other for other in candidates if _are_alike(name, other)]:
            found[name] = matches
    return found


def _are_alike(name: str, other: str) -> bool:
    from rapidfuzz.distance import OSA

    own, theirs = _words(name), _words(other)
    letters = "".join(own)
    is_a_slip = (
        OSA.distance(letters, "".join(theirs)) <= 1 + (len(letters) >= _LETTERS_FOR_TWO_SLIPS)
        or OSA.distance("".join(sorted(own)), "".join(sorted(theirs))) <= int(len(own) > 1)
        or (
            len(own) == 1
            and len(letters) > _LETTERS_TO_GO_BY
            and OSA.distance(letters, theirs[0]) <= 1
        )
    )
    if is_a_slip and not _differ_on_purpose(own, theirs):
        return True
    return is_short_for(name, other) or is_short_for(other, name)


def _spellings(name: str) -> set[str]:
    """Keys of which two names share one if they are a slip apart, or have a word and an initial."""
    words = _words(name)
    letters = "".join(words)
    # A name that is two slips from a long one is at most two letters shorter.
    keys = _with_letters_dropped(letters, 1 + (len(letters) >= _LETTERS_FOR_TWO_SLIPS - 2))
    keys |= _with_letters_dropped("".join(sorted(words)), 1)
    return keys | {f"{word} {other[:1]}" for word, other in permutations(words, 2)}


def _short_forms(name: str) -> set[str]:
    """Keys for the single words that could stand for a name."""
    words = _words(name)
    first = words[0]
    beginnings = (first[:end] for end in range(_LETTERS_TO_GO_BY, len(first)))
    forms = {form[:_LETTERS_INDEXED] for form in (*words, *beginnings, _initials(words))}
    return forms | _with_letters_dropped(first, 1)


def _with_letters_dropped(text: str, most: int) -> set[str]:
    """The start of a text, whole and without up to so many of its letters."""
    forms = {text[:_LETTERS_INDEXED]}
    for _ in range(most):
        forms |= {form[:at] + form[at + 1 :] for form in forms for at in range(len(form))}
    return forms


def surname_of(name: str) -> str:
    """The surname in `Bette Gale` or `Gale, Bette`, in lower case. Empty if there is none."""
    words = [word for word in _words(name) if word not in ("jr", "sr")] or [""]
    surname = words[0] if re.match(r"[^ ]+,", name) else words[-1]
    return surname if len(words) > 1 and len(surname) > 1 and surname.isalpha() else ""


def is_short_for(name: str, other: str) -> bool:
    """Whether a name is another's initials, or some of its words or of their beginnings."""
    short, whole = _words(name), _words(other)
    if len(short) > len(whole) or sorted(short) == sorted(whole):
        return False
    if len(whole) > 1 and "".join(short) == _initials(whole) and name.isupper():
        return True
    if len(short) == 1 and len(short[0]) >= _LETTERS_TO_GO_BY and short[0].isalpha():
        return short[0] in whole or (whole[0].startswith(short[0]) and whole[0].isalpha())
    left = list(whole)
    for word in sorted(short, key=len, reverse=True):
        fitting = [one for one in left if one == word or (word.isalpha() and one.startswith(word))]
        if not fitting:
            return False
        left.remove(min(fitting, key=len))
    return any(word in whole and len(word) > 1 and word.isalpha() for word in short)


@lru_cache(maxsize=16384)
def _words(name: str) -> list[str]:
    return re.findall(r"\w+", unaccented(name_key(name)).replace("'", "")) or [name]


def _initials(words: Sequence[str]) -> str:
    return "".join(word[:1] for word in words)


def unaccented(name: str) -> str:
    """The name in lower case, with é as e and ł as l."""
    if name.isascii():
        return name.lower()
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(char for char in letters.translate(_STROKED) if not unicodedata.combining(char))


def _differ_on_purpose(one: Sequence[str], other: Sequence[str]) -> bool:
    """Numbers and initials do, and in a name of two characters one is half the name."""
    if "".join(one) == "".join(other):
        return False
    for pattern in (r"\d+", r"\b\w\b"):
        own, others = (sorted(re.findall(pattern, " ".join(name))) for name in (one, other))
        if own and others and own != others:
            return True
    return max(len("".join(one)), len("".join(other))) < _LETTERS_TO_GO_BY
