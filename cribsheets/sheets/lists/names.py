"""Lists of people, such as a membership list or a sign-up sheet: their headings and their names."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cribsheets.names import name_key

Cells = Mapping[int, object]
Row = tuple[int, Cells]

_NAMES = {
    "name": (
        r"(your|full|yourfull|players?|members?|pair|team|whatisyour)?names?|firstandlastname",
        r"players?|members?|pairs?",
    ),
    "reversed": (r"(name)?(last|sur)(name)?first(name)?",),
    "first": (r"first(name)?|f(ore)?name|given(names?)?|christianname",),
    "last": (r"last(name)?|lname|surname|familyname",),
}
NAME_COLUMNS = tuple(_NAMES)
_ROWS_ABOVE_HEADINGS = 30


class NameList(NamedTuple):
    """A kind of list, known by the columns that it may have beside the names."""

    others: Mapping[str, Sequence[str]]
    """Patterns for each column's heading, in bare letters. An earlier one is a better fit."""

    def columns(self, cells: Cells) -> dict[str, int]:
        texts = {at: str(cell).casefold().replace("#", "no") for at, cell in cells.items()}
        keys = [
            (at, re.sub(unwanted, "", text))
            for unwanted in (r"[\W_]", r"\(.*\)|[\W_]")
            for at, text in texts.items()
        ]
        columns: dict[str, int] = {}
        for name, patterns in {**_NAMES, **self.others}.items():
            fits = (at for pattern in patterns for at, key in keys if re.fullmatch(pattern, key))
            if (at := next(fits, None)) is not None:
                columns[name] = at
        return columns

    def is_heading(self, cell: object) -> bool:
        return bool(self.columns({0: cell}))

    def table(self, rows: Sequence[Row]) -> tuple[dict[str, int], list[Row]] | None:
        """The columns, and the rows under their headings. None if no column holds names."""
        found = [(at, self.columns(row[1])) for at, row in enumerate(rows[:_ROWS_ABOVE_HEADINGS])]
        named = [one for one in found if one[1].keys() & {"name", "reversed", "first"}]
        if not named:
            return None
        # A title such as Members may stand alone above the headings.
        at, columns = max(named, key=lambda one: (len(rows[one[0]][1]) > 1, len(one[1])))
        # The headings may come again, on each page.
        return columns, [row for row in rows[at + 1 :] if self.columns(row[1]) != columns]


def whole_name(typed: Mapping[str, str]) -> str:
    """A name, from whichever of `NAME_COLUMNS` were filled."""
    if "reversed" in typed:
        last, _, first = typed["reversed"].partition(",")
        return f"{first} {last}".strip()
    name, last = typed.get("name", ""), typed.get("last", "")
    if "first" in typed and (last or not name):
        name = typed["first"]
    elif f" {name_key(name)}".endswith(f" {name_key(last)}"):
        # Beside a Surname, a column headed Name may hold the first name or the whole.
        return name
    return f"{name} {last}".strip()
