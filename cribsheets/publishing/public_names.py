"""What people are called on a site that anyone can read: a first name and an initial."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from cribsheets.core.names import name_key

_AFTER_A_SURNAME = re.compile(r"jn?r|sn?r|ii|iii|iv|\d+", re.IGNORECASE)
_TITLE = re.compile(r"mrs?|ms|miss|dr|rev|sir", re.IGNORECASE)
_ASIDE = re.compile(r'\(.*?\)|\[.*?\]|["“].*?["”]')
_WORD = re.compile(r"[^\s,._@]+")
_STAGES = 4


class _Parts(NamedTuple):
    first: str
    middle: list[str]
    surname: str
    """Empty for a name of one word."""
    endings: list[str]


class PublicNames:
    def __init__(self, shown: Mapping[str, str]) -> None:
        """`shown` is what each player is called."""
        self.shown = shown
        longest_first = sorted((name for name in shown if shown[name] != name), key=len)[::-1]
        any_name = "|".join(map(re.escape, longest_first)) or "(?!)"
        self._any_name = re.compile(rf"(?<!\w)({any_name})(?!\w)(\.?)")

    def in_text(self, text: str) -> str:
        """A name, a pair or a sentence, with everyone in it called as they are on the site."""
        if text in self.shown:
            return self.shown[text]
        return self._any_name.sub(self._in_place_of, text)

    def _in_place_of(self, found: re.Match[str]) -> str:
        shown = self.shown[found[1]]
        return shown if shown.endswith(".") else shown + found[2]


def short_names(players: Iterable[str], given: Mapping[str, str]) -> dict[str, str]:
    """For each player the shortest form that is nobody else's. None spells anyone's surname.

    Some are `given` what they are to be called. Those whom no form tells apart are numbered,
    in the order given.
    """
    parts = {player: _parts(player) for player in players}
    surnames = {name_key(_letters(own.surname)) for own in parts.values()}
    forms = {player: _forms(own, surnames) for player, own in parts.items()}
    forms |= {player: [called] * _STAGES for player, called in given.items()}
    chosen: dict[str, str] = {}
    taken: set[str] = set()
    for stage in range(_STAGES):
        uses = Counter(name_key(own[stage]) for own in forms.values())
        for player, own in forms.items():
            key = name_key(own[stage])
            if player not in chosen and uses[key] == 1 and key not in taken:
                chosen[player] = own[stage]
                taken.add(key)
    numbers: Counter[str] = Counter()
    for player, (shortest, *_) in forms.items():
        if player not in chosen:
            numbers[name_key(shortest)] += 1
            chosen[player] = f"{shortest} ({numbers[name_key(shortest)]})"
    return chosen


def may_show_a_surname(name: str) -> bool:
    """Whether the first word may be the surname, as in `Smith J` and `SMITH John`, or is all."""
    first, _, surname, endings = _parts(name)
    if not surname:
        has_no_capitals = first.isalpha() and first.lower() == first.upper()
        return has_no_capitals or any(map(str.isalpha, endings))
    return "," not in name and (len(surname) == 1 or (first.isupper() and not name.isupper()))


def _parts(name: str) -> _Parts:
    before, comma, after = _ASIDE.sub(" ", name).partition(",")
    is_surname_first = comma and not _AFTER_A_SURNAME.fullmatch(after.strip(" ."))
    words = _WORD.findall(f"{after} {before}" if is_surname_first else f"{before} {after}")
    words = [word for word in words if _letters(word)] or [name]
    first, *others = words[1:] if len(words) > 2 and _TITLE.fullmatch(words[0]) else words
    endings = [word for word in others if _AFTER_A_SURNAME.fullmatch(word)]
    *middle, surname = [word for word in others if word not in endings] or [""]
    return _Parts(first, middle, surname, endings)


def _forms(name: _Parts, surnames: Collection[str]) -> list[str]:
    """`Mary S.`, `Mary A. S.`, `Mary Sm.` and `Mary Smi.`, for Mary Ann Smith."""
    surname = _letters(name.surname)
    initials = [_letters(word)[0] for word in name.middle]
    forms = [[surname[:1]], [*initials, surname[:1]]]
    for start in (surname[:2], surname[:3]):
        forms.append(forms[0] if name_key(start) in surnames else [start])
    return [
        " ".join([name.first, *(f"{part}." for part in form if part), *name.endings])
        for form in forms
    ]


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word))
