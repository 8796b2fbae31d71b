"""Names that may not be one person's: a bye, Guest, garbled letters, two membership numbers."""

import re
from collections.abc import Iterator, Mapping, Sequence

from cribsheets.core import marks
from cribsheets.core.decisions import BYE, VISITOR
from cribsheets.core.model import CardLine, Kind, MemberNumber, NightRecords
from cribsheets.core.names import Roster, alike, name_key
from cribsheets.core.problems import Answer, Place, Problem, ToFill, answer, question
from cribsheets.core.wording import listed, quoted
from cribsheets.sheets.dating import NightPart

_PLACEHOLDER = re.compile(
    r"\(?(?:an? )?(?:guests?|visitors?|subs?|substitute|stand[- ]?in|fill[- ]?in|spare|reserve"
    r"|unknown|anon(?:ymous)?|no[- ]?show|no name|nobody|absent|dummy|ghost|tb[acd]|xx+"
    r"|new player|someone|(?:a\.? ?n\.? )?other|none|alone|away|dnp|drawn?|tied?|scratched"
    r"|no (?:one|opponent|partner)|bye (?:week|round))(?: player)?(?: ?#?\d{1,2})?\)?[.?]?"
    r"|(?:e\.g\.|example)\W.*|.*\((?:forfeit|absent|no[- ]?show|ghost|dummy)\w*\)"
)
_GARBLED = re.compile(
    r"[\ufffd‡ˆ‰‹›†•˜™ƒ„…§¿¯¾¸¨©®]"  # no name has these
    r"|[a-z][ŽŠŒŸ]"  # a capital within a word
    r"|[ÃÂÅ][^\x00-\x7fÀ-ÿ]"  # UTF-8, read a byte at a time
    r"|[a-z][–—?“”‘][a-z]|[a-z]{3}’[a-rt-z]"  # punctuation within a word
    r"|[bcdfgjkmpt]š[bdfghjlmnr]"  # a Mac's ö
)


def odd_name(
    name: str, place: Place, roster: Roster, nights: Sequence[NightRecords]
) -> Problem | None:
    """A question if a name is Guest or the like, or is garbled."""
    if is_a_placeholder(name):
        answers = [answer("It is another visitor on each night", same=(name, VISITOR))]
        if name in possible_byes(nights, roster):
            answers.append(_as_a_bye(name))
        return several_people(name, place, *answers)
    if not _GARBLED.search(name) or roster.known_as(name):
        return None
    near = alike([name], list(dict.fromkeys(roster.names.values()))).get(name, [])
    return question(
        "garbled-name",
        place,
        f"{quoted(name)} looks garbled, as a plain CSV file can make accented letters.",
        "Save the sheet again as a workbook, or as CSV UTF-8.",
        *(answer(f"It is {member}", same=(name, member)) for member in near),
        answer("It should be spelt", same=(name, ToFill("NAME"))),
        about=name,
    )


def is_a_placeholder(name: str) -> bool:
    """Whether a name is Guest, Sub or the like, or speaks of a game, as `postponed` does."""
    return bool(_PLACEHOLDER.fullmatch(name_key(name)) or marks.hinted_by(name))


def several_people(name: str, place: Place, *answers: Answer) -> Problem:
    """The question about a placeholder."""
    found = f"{quoted(name)} may be several people, or nobody."
    remedy = "Type each one's own name. If nobody came to play, type forfeit."
    one = "It is always one person"
    return question("not-a-name", place, found, remedy, *answers, about=name, right=one)


def likely_byes(
    places: Mapping[str, Place], roster: Roster, nights: Sequence[NightRecords]
) -> dict[str, Problem]:
    """A question for each of these names that is no member's, and loses every game on 0."""
    # Most sheets have no game that was lost on 0, and need not be gone through player by player.
    if not any(
        any(game.pegs == (0,) for game in night.games) or not all(map(_has_pegs, night.card_lines))
        for night in nights
    ):
        return {}
    results = list(_results_in(nights))
    real = {player for player, won, pegged in results if won or pegged}
    return {
        name: question(
            "not-a-player",
            places[name],
            f"{name} loses every game without pegging a hole.",
            "",
            _as_a_bye(name),
            about=name,
            right=f"{name} is a player",
        )
        for name, _, _ in results
        if name in places and name not in real and not roster.known_as(name)
    }


def possible_byes(nights: Sequence[NightRecords], roster: Roster) -> set[str]:
    """The names that nothing shows to be somebody's."""
    named = {p for night in nights for record in night.every_record() for p in record.players}
    results = _results_in(nights)
    real = {p for p, won, pegged in results if won or (pegged and not is_a_placeholder(p))}
    return {name for name in named - real if not roster.known_as(name)}


def _as_a_bye(name: str) -> Answer:
    return answer("It is a bye, and earns nothing", same=(name, BYE))


def _results_in(nights: Sequence[NightRecords]) -> Iterator[tuple[str, bool, bool]]:
    """Each player in each game that was played, whether they won, and whether the loser pegged."""
    for records in nights:
        for game in (one for one in records.games if one.kind is Kind.PLAYED):
            yield from ((p, p in game.winners, game.pegs != (0,)) for p in game.players)
        for line in (one for one in records.card_lines if one.kind is Kind.PLAYED):
            pegged = _has_pegs(line)
            yield from ((p, line.says_won == (p in line.side), pegged) for p in line.players)


def _has_pegs(line: CardLine) -> bool:
    return line.peg != 0 and abs(line.spread or 0) != line.game_to


def two_numbers(parts: Sequence[NightPart], roster: Roster) -> Iterator[Problem]:
    """A question for each name that has two membership numbers, and so may be two members."""
    typed: dict[str, dict[str, MemberNumber]] = {}
    for part in parts:
        for player, entry in part.records.numbers.items():
            typed.setdefault(player, {}).setdefault(_number_key(entry.number), entry)
    for player, entries in typed.items():
        on_roster = roster.numbers.get(player)
        numbers = {key: entry.number for key, entry in entries.items()}
        if on_roster:
            numbers = {_number_key(on_roster): on_roster, **numbers}
        if len(numbers) > 1:
            entry = entries[list(numbers)[-1]]
            yield question(
                "two-numbers",
                entry.source.place(entry.row, "number"),
                f"{player} has the numbers {listed(numbers.values())}, and may be two members.",
                "If so, add an initial to one name. If not, correct the number.",
                about=player,
                right="It is one person",
            )


def _number_key(number: str) -> str:
    return re.sub(r"\W", "", name_key(number)).lstrip("0")
