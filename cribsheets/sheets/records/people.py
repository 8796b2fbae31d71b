"""The names on the sheets: one spelling for each person, and where each is first met."""

from collections import Counter
from collections.abc import Iterable

from cribsheets.core.model import Side
from cribsheets.core.names import Roster, name_key, split_partners
from cribsheets.core.problems import Place, Problem, question
from cribsheets.core.wording import quoted
from cribsheets.sheets.files.cells import Cell


class People:
    """Everyone whom some cells name. All are given at once, so that the best spelling is shown."""

    def __init__(self, cells: Iterable[Cell], roster: Roster) -> None:
        self.roster = roster
        self.sides: dict[Cell, Side] = {}
        """Cells that have been read as names before, and were sound."""
        self.first_seen: dict[str, Place] = {}
        self.aliases_used: dict[str, Place] = {}
        """The names that the roster turned into a member's own."""
        spellings: Counter[str] = Counter()
        for cell, count in Counter(cells).items():
            if isinstance(cell, str):
                spellings.update(dict.fromkeys(self._split(cell), count))
        self.times: Counter[str] = Counter()
        self._shown: dict[str, str] = {}
        # The spelling shown is in mixed case if any is, and then the commonest.
        for name in sorted(spellings, key=lambda n: (n.islower(), n.isupper(), -spellings[n], n)):
            self._shown.setdefault(name_key(name), name)
            self.times[self.spelt(name)] += spellings[name]

    def spelt(self, name: str) -> str:
        return self.roster.known_as(name) or self._shown.get(name_key(name), name)

    def named_in(self, cell: str) -> Side:
        return tuple(map(self.spelt, self._split(cell)))

    def meet(self, cell: str, side: Side, place: Place, problems: list[Problem]) -> None:
        """Note a cell that has been read as names, and ask about `Bob & Sue Smith`."""
        self.sides[cell] = side
        for typed, name in zip(self._split(cell), side, strict=True):
            self.first_seen.setdefault(name, place)
            if name_key(typed) != name_key(name):
                self.aliases_used.setdefault(typed, place)
        if " " not in side[0] and " " in side[-1] and not self.roster.known_as(side[0]):
            found = f"{quoted(cell)} is read as {side[0]}, with no surname, and {side[1]}."
            remedy = f"If {side[0]} has a surname, type it too."
            problems.append(question("no-surname", place, found, remedy, about=cell))

    def is_player(self, cell: Cell) -> bool:
        """Whether a cell names only people who are in the results or on the roster."""
        if not isinstance(cell, str):
            return False
        return all(n in self.first_seen or self.roster.known_as(n) for n in self.named_in(cell))

    def is_familiar(self, cell: str) -> bool:
        """Whether a cell names someone who also stands elsewhere."""
        return any(self.times[n] > 1 or self.roster.known_as(n) for n in self.named_in(cell))

    def _split(self, cell: str) -> list[str]:
        return [cell] if self.roster.known_as(cell) else split_partners(cell)
