"""awards.csv: the awards that the secretary gives by her own choice, a row for each winner."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from cribsheets.club.paths import AWARDS
from cribsheets.core.disk import csv_bytes
from cribsheets.core.names import split_partners, tidy
from cribsheets.core.problems import Place, Stop, error
from cribsheets.sheets.lists.names import bare_heading
from cribsheets.sheets.lists.plain_csv import read_list

if TYPE_CHECKING:
    from cribsheets.club.folder import Club

_HEADINGS = ["award", "for", "why"]
_MOST_LETTERS = 100
_MOST_LETTERS_OF_WHY = 200


class OwnAward(NamedTuple):
    title: str
    winner: str
    """A member, or anyone else."""
    why: str


def awards_bytes(awards: Iterable[OwnAward]) -> bytes:
    return csv_bytes([[heading.title() for heading in _HEADINGS], *awards])


def read_own_awards(club: "Club", season: str) -> list[OwnAward]:
    """A season's or an event's, under the members' names of today. A row in error stops."""
    path = club.season_folder(season) / AWARDS
    rows = read_list(path, _HEADINGS.__contains__) if path.exists() else []
    awards = []
    for at, (number, cells) in enumerate(rows):
        place = Place(str(path), row=number)
        title, winner, why, *more = *cells, "", ""
        is_misheaded = at == 0 and list(map(bare_heading, (title, winner, why))) != _HEADINGS
        if is_misheaded or tidy("".join(more)):
            found = "The file must have just three columns, headed Award, For and Why."
            raise Stop(error("bad-award", place, found, "Correct this row."))
        if at > 0:
            awards += awards_typed(club, title, winner, why, place)
    return awards


def awards_typed(club: "Club", title: str, who: str, why: str, place: Place) -> list[OwnAward]:
    """The award for one name, or for each member of a pair, or a stop if it cannot be printed."""
    title, who, why = tidy(title), tidy(who), tidy(why)
    if not (title and who):
        found = "An award needs a title, and someone whom it is for."
        raise Stop(error("bad-award", place, found, "Give both."))
    if max(len(title), len(who)) > _MOST_LETTERS or len(why) > _MOST_LETTERS_OF_WHY:
        found = (
            f"A certificate has room for {_MOST_LETTERS} letters of a title or a name, and "
            f"{_MOST_LETTERS_OF_WHY} of why it is given."
        )
        raise Stop(error("bad-award", place, found, "Shorten it."))
    known_as, pair = club.roster.known_as, split_partners(who)
    names = pair if all(map(known_as, pair)) else [who]
    return [OwnAward(title, known_as(name) or name, why) for name in names]
