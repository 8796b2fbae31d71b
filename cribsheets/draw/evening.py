"""An evening as its sheet stands: its rules, who is here, its rounds and the results still owed."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from cribsheets.club.in_force import InForce, in_force_for
from cribsheets.club.paths import event_in, find_club
from cribsheets.core.measures import HEAD_TO_HEAD
from cribsheets.core.model import CardLine, Game, Kind, Night, NightName, Record, Side
from cribsheets.core.names import alphabetical, split_partners, together
from cribsheets.core.problems import Place, Problem, Stop, answer, blockers_in, error, remark
from cribsheets.core.request import Request
from cribsheets.core.wording import listed
from cribsheets.draw.entry_books import DrawFolder, entry_number, event_of, newest_entry
from cribsheets.draw.seating.room import (
    MOVES,
    TABLE_SIZES,
    Field,
    Round,
    TimesMet,
    games_by_round,
    last_ordinary,
    played_and_ahead,
    players_in,
    rounds_of,
    tables_of,
)
from cribsheets.draw.seating_pages import cards_page, rotation_page, seating_page
from cribsheets.output.dates import night_title
from cribsheets.stationery.cards import stationery_for
from cribsheets.stationery.remembered import Remembered, remembered_in

if TYPE_CHECKING:
    from cribsheets.sheets.account import SheetAccount

SEATING_PAGE = "seating.html"
CARDS_PAGE = "cards.html"
_EXPECTED_DURING_A_NIGHT = ("not-played", "unequal-games")


@dataclass(frozen=True)
class Evening:
    """A night that is being played. Before its first draw it has only an event's entries."""

    night: NightName
    in_force: InForce
    by_the_club: bool
    """It goes by the club's rules, and not by some that were given for it."""
    field: Field
    """Who is still here, and how many sit at a table."""
    rounds: Sequence[Round] = ()
    remembered: Remembered | None = None
    """How it was drawn. None if the sheet does not say."""
    games: Sequence[Game] = ()
    sheets: Sequence["SheetAccount"] = ()
    """The cells that the games were read from."""
    warnings: Sequence[Problem] = ()

    @property
    def move(self) -> str | None:
        return self.remembered.move if self.remembered else None

    @property
    def event(self) -> str:
        """The event whose qualifying round it is, like `2026-27/Spring Cup`, if any."""
        if event_in(self.in_force.season_name):
            return self.in_force.season_name
        return self.remembered.event if self.remembered else ""

    @property
    def ranks_on_a_total(self) -> bool:
        """Whether the night's ranking favours more games, so that sitting out must be made up."""
        rules = self.in_force.rules
        first = rules.measure(rules.night_order[0])
        return not first.average_of and first.key != HEAD_TO_HEAD

    def pages(self, ahead: Sequence[Round] | None = None) -> dict[str, bytes]:
        """The cards, and the seating of the rounds ahead, by their files' names."""
        if ahead is None:
            ahead = [each for each in self.rounds if each.owing] or self.rounds[-1:]
        games = self.remembered.rounds if self.remembered else 0
        if self.move == "up" and self.ranks_on_a_total:
            games += 1  # It is not known until the end who will need the make-up round.
        stationery = stationery_for(replace(self.in_force, club_name=heading_for(self.in_force)))
        title = night_title(self.night, self.in_force.date_order)
        diagram = self.move == "rotate" and rotation_page(self.field, ahead, stationery, title)
        return {
            SEATING_PAGE: (diagram or seating_page(ahead, stationery, title)).encode(),
            CARDS_PAGE: cards_page(self.field, self.rounds, games, stationery, title).encode(),
        }

    def results_owed(self, move: str) -> list[Problem]:
        """A problem for each table that is still playing, or for a round that has no score yet."""
        played, ahead = played_and_ahead(self.rounds)
        games = games_by_round(self.games)
        owed = [
            _still_playing(each.number, table, game, move)
            for each in played
            for table, game in tables_of(games[each.number])
            if game.kind is Kind.PENDING
        ]
        if ahead and not owed and (move == "up" or not played):
            number = ahead[0].number
            tables = listed(f"Table {table.number}" for table in ahead[0].tables)
            found = f"Round {number} is still the next, with no result yet from {tables}."
            remedy = "If you have typed its scores, save this sheet and draw again from it."
            return [remark("result-owed", games[number][0].source.place(), found, remedy)]
        return owed


def _still_playing(number: int, table: int, game: Game, move: str) -> Problem:
    who = " v ".join(together(side) for side in game.sides)
    found = f"Table {table} still owes its result for round {number}: {who}."
    remedy = "Type the scores, or unfinished in place of one, and save the sheet."
    # Nobody may move while a table is playing, but under `stay` nobody has to.
    problem = remark if move == "stay" else error
    return problem("result-owed", game.source.place(game.row), found, remedy)


def heading_for(in_force: InForce) -> str:
    """The name at the top of an evening's pages: the club's, after that of any event."""
    return " · ".join(filter(None, (event_in(in_force.season_name), in_force.club_name)))


def for_its_event(request: Request, sheet: Path) -> Request:
    """The request, for the event that the sheet is of, unless it names one itself."""
    club = find_club(request.club)
    if club is None or event_in(request.season):
        return request
    return replace(request, season=event_of(newest_entry(sheet), club) or request.season)


def new_evening(request: Request) -> Evening:
    """An evening that has yet to be drawn."""
    in_force, entries = in_force_for(request), []
    if in_force.club and event_in(in_force.season_name):
        from cribsheets.club.events import read_event  # This loads pandas.

        event = read_event(in_force.club, in_force.season_name)
        entries = [tuple(split_partners(entrant)) for entrant in event.entries]
    by_the_club = bool(in_force.club and not request.rules and not request.overrides)
    night = _named(NightName(""), request, in_force)
    return Evening(night, in_force, by_the_club, field_of(entries, 2))


def evening_in(sheet: Path, request: Request) -> Evening:
    """The evening in a sheet, or in the newest workbook of a draw's folder."""
    # These load pandas, which a first draw does without.
    from cribsheets.checking import check, chosen_night

    request = for_its_event(request, sheet)
    sheet, in_force = newest_entry(sheet), in_force_for(request)
    remembered = remembered_in(sheet)
    by_the_club = bool(in_force.club and not request.rules) and (
        remembered is None or DrawFolder(sheet.parent).note(sheet).by_the_club
    )
    if remembered and remembered.move not in MOVES:
        remembered = None
    if remembered and not request.rules and not by_the_club:
        in_force = replace(in_force, rules=remembered.rules_with(request.overrides))

    checked = check(replace(request, sheets=(sheet,)), in_force)
    problems = during_a_night(checked.problems)
    if blockers_in(problems):
        raise Stop(*problems)
    night = chosen_night(checked.unchecked, request, in_force)
    games = games_seated(night)
    lines = (line for line in night.records.card_lines if not _is_a_ruled_game(line))
    by_player: list[Record] = [*lines, *night.totals]
    if by_player:
        source = by_player[0].source
        found = f"This sheet is in the {source.layout} layout, which does not say who sat where."
        remedy = "Go on from the draw's entry workbook, or from a sheet with a row for each game."
        raise Stop(error("not-by-table", source.place(), found, remedy))

    if by_the_club:
        problems = [problem for problem in problems if problem.code != "other-rules"]
    if games and not request.game_to:
        in_force = replace(in_force, rules=replace(in_force.rules, game_to=games[-1].game_to))
    empty_seats = remembered.empty_seats if remembered else {}
    rounds = [one._replace(empty_seat=empty_seats.get(one.number)) for one in rounds_of(games)]
    if remembered:
        rounds = _with_further_games(rounds, games, remembered)
    return Evening(
        night=_named(night.called, request, in_force),
        in_force=in_force,
        by_the_club=by_the_club and not request.overrides,
        field=_field(rounds, remembered),
        rounds=rounds,
        remembered=remembered,
        games=games,
        sheets=checked.sheets,
        warnings=[*problems, *_not_the_newest(sheet)],
    )


def _with_further_games(
    rounds: Sequence[Round], games: Sequence[Game], remembered: Remembered
) -> list[Round]:
    """The rounds, in which one that was never drawn is a make-up if it leaves anyone out."""
    # Winners may go on moving up for more rounds than were planned.
    last = len(rounds) if remembered.move == "up" else remembered.rounds
    drawn = {
        number
        for number, own in games_by_round(games).items()
        if number <= last and any(game.round and game.table for game in own)
    }
    marked: list[Round] = []
    for each in rounds:
        here, before = set(players_in(each.sides)), set(players_in(last_ordinary(marked).sides))
        is_further = each.number not in drawn and not before <= here
        marked.append(each._replace(make_up=True) if is_further else each)
    return marked


def games_seated(night: Night) -> list[Game]:
    """A night's games, with those that a ruling has turned into a line for each side's card."""
    ruled: dict[int, Game] = {}
    for line in filter(_is_a_ruled_game, night.records.card_lines):
        where = (line.source.whole, line.row, Kind.RULING, line.round, "")
        sides = (line.side, line.opponents)
        game = ruled.setdefault(line.row, Game(*where, sides, None, (), line.game_to, line.note))
        if line.won:
            ruled[line.row] = game._replace(winner=int(line.side != game.sides[0]))
    games = [*night.games, *ruled.values()]
    return sorted(games, key=lambda game: game.row) if ruled else games


def _is_a_ruled_game(line: CardLine) -> bool:
    return line.kind is Kind.RULING and line.source.whole.layout == "scores"


def during_a_night(problems: Iterable[Problem]) -> list[Problem]:
    """The problems, less those that every night has until it is over. Most questions can wait."""
    return [
        problem._replace(stops=False) if _can_wait(problem) else problem
        for problem in problems
        if problem.code not in _EXPECTED_DURING_A_NIGHT
    ]


def _can_wait(problem: Problem) -> bool:
    """Whether a question leaves the sheet readable, as it stands or but for a name."""
    choices = {name for one in problem.answers for name, _ in one.choices}
    return problem.outcome == "question" and not choices.isdisjoint(("accept", "same", "new"))


def _not_the_newest(sheet: Path) -> list[Problem]:
    newest = newest_entry(sheet.parent)
    if not entry_number(sheet) or newest.name == sheet.name:
        return []
    found = f"{newest.name} is newer, and whatever was typed only there is not carried over."
    from_the_newest = answer("If you typed results in it, draw again from it", after=str(newest))
    return [remark("older-entry", Place(str(sheet)), found, "", from_the_newest)]


def _named(in_the_sheet: NightName, request: Request, in_force: InForce) -> NightName:
    """The sheet's date and session, or else those that were given, or else today."""
    date = in_the_sheet.date
    if not date and request.decided.date:
        from cribsheets.sheets.dates import given_date

        date = given_date(request.decided.date, in_force.date_order)
    night = NightName.on(date or datetime.date.today())
    session = in_the_sheet.session or request.decided.session
    return night.in_session(session) if session else night


def _field(rounds: Sequence[Round], remembered: Remembered | None) -> Field:
    """Those who are still here, with fixed pairs as they last sat, and the size of most tables."""
    latest_first = [side for each in reversed(rounds) for side in each.sides]
    if remembered:
        # One of the two is enough, in case the other's spelling has been mended in the sheet.
        paired = set(players_in(remembered.pairs))
        fixed = {side for side in latest_first if paired.intersection(side)}
        size = remembered.table_size
    else:
        partners = TimesMet(rounds).partnered
        fixed = {side for side in latest_first if all(len(partners[one]) == 1 for one in side)}
        sizes = Counter(len(table.seats) for each in rounds for table in each.tables)
        size = next((size for size, _ in sizes.most_common() if size in TABLE_SIZES), 2)
    # They are those of the last round, or everyone on a sheet that does not note who sits out.
    ordinary = [each for each in rounds if not each.make_up] or rounds
    if remembered or any(each.resting for each in ordinary):
        ordinary = ordinary[-1:]
    unlisted = set(players_in(side for each in ordinary for side in each.sides))
    entrants: list[Side] = []
    for side in latest_first:
        if side in fixed and unlisted.issuperset(side):
            entrants.append(side)
        else:
            entrants += [(player,) for player in side if player in unlisted]
        unlisted -= set(side)
    return replace(field_of(entrants, size), anchors=remembered.anchors if remembered else ())


def field_of(entrants: Sequence[Side], table_size: int) -> Field:
    """The entrants in alphabetical order, at tables of this size unless they are all pairs."""
    if entrants and all(len(side) == 2 for side in entrants):
        table_size = 4
    return Field(sorted(entrants, key=lambda side: alphabetical(side[0])), table_size)
