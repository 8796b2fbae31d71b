"""What people are called on a site that anyone can read: a first name and an initial."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from cribsheets.core.names import alphabetical, name_key

_AFTER_A_SURNAME = re.compile(r"jn?r|sn?r|junior|senior|ii|iii|iv|\d+", re.IGNORECASE)
_WORD = re.compile(r"[^\s,._@()\[\]\"“”]+")
_STAGES = 4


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


def short_names(players: Iterable[str]) -> dict[str, str]:
    """For each player the shortest form that is nobody else's. No form has a whole surname.

    Those whom no form tells apart are numbered.
    """
    forms = {player: _forms(player) for player in sorted(set(players), key=alphabetical)}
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


def _forms(name: str) -> list[str]:
    """`Mary S.`, `Mary A. S.`, `Mary Sm.` and `Mary Smi.`, for Mary Ann Smith."""
    before, comma, after = name.partition(",")
    is_surname_first = comma and not _AFTER_A_SURNAME.fullmatch(after.strip(" ."))
    words = _WORD.findall(f"{after} {before}" if is_surname_first else name)
    words = [word for word in words if any(map(str.isalnum, word))]
    endings = [word for word in words[1:] if _AFTER_A_SURNAME.fullmatch(word)]
    if len(words) - len(endings) < 2:
        return [name] * _STAGES
    first, *middle, surname = (words[0], *(word for word in words[1:] if word not in endings))
    initial = _start_of(surname, 1)
    forms = [[initial], [*(_start_of(word, 1) for word in middle), initial]]
    forms += [[_start_of(surname, 2)], [_start_of(surname, 3)]]
    return [" ".join([first, *form, *endings]) for form in forms]


def _start_of(word: str, most: int) -> str:
    """At most so many of a word's letters, and all of them only if it is an initial."""
    letters = "".join(filter(str.isalnum, word))
    return f"{letters[: max(1, min(most, len(letters) - 1))]}."
