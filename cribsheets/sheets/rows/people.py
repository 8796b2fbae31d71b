"""The names on the sheets: one spelling for each person, and a warning for near misses."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cribsheets.model import Side
from cribsheets.names import Roster, alike, name_key, split_partners
from cribsheets.problems import Place, Problem, listed, warning
from cribsheets.sheets.cell import Cell


class People:
    def __init__(self, cells: Iterable[Cell], roster: Roster) -> None:
        """Given every cell that holds names, so that the spelling shown is not just the first."""
        self.roster = roster
        self.sides: dict[Cell, Side] = {}
        """Cells that have been read as names before, and were sound."""
        self.first_seen: dict[str, Place] = {}
        spellings: Counter[str] = Counter()
        for cell, count in Counter(cells).items():
            if isinstance(cell, str):
                spellings.update(dict.fromkeys(self._split(cell), count))
        self._times: Counter[str] = Counter()
        self._shown: dict[str, str] = {}
        for name in sorted(spellings, key=lambda n: (n.islower(), n.isupper(), -spellings[n], n)):
            self._shown.setdefault(name_key(name), name)
            self._times[self.spelt(name)] += spellings[name]

    def spelt(self, name: str) -> str:
        return self.roster.known_as(name) or self._shown.get(name_key(name), name)

    def named_in(self, cell: str) -> Side:
        return tuple(map(self.spelt, self._split(cell)))

    def is_familiar(self, cell: str) -> bool:
        """Whether a cell names someone who also stands elsewhere."""
        return any(self._times[n] > 1 or self.roster.known_as(n) for n in self.named_in(cell))

    def _split(self, cell: str) -> list[str]:
        return [cell] if self.roster.known_as(cell) else split_partners(cell)

    def similar_names(self) -> Iterator[Problem]:
        """A warning at the rarer of two alike names, which is the likelier slip."""
        everyone = list(dict.fromkeys([*self.roster.names.values(), *self.first_seen]))
        everyone.sort(key=lambda name: (not self.roster.known_as(name), -self._times[name]))
        rank = {name: at for at, name in enumerate(everyone)}
        strangers = [name for name in self.first_seen if not self.roster.known_as(name)]
        for name, near in alike(strangers, everyone).items() if strangers else ():
            if commoner := [other for other in near if rank[other] < rank[name]]:
                yield warning(
                    "similar-names",
                    self.first_seen[name],
                    f"{name} is very like {listed(commoner)}. They count as different players.",
                    "If they are one person, spell the name the same way everywhere.",
                )
