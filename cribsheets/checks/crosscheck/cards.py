"""The cross-check of a night's cards: from lines as typed to games that both sides agree on.

Where they cannot be reconciled she may ask for a ruling, which gives each side the worse of their
figures. The lines then stand as if they had been typed so, and noted.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from cribsheets.checks.crosscheck import verdict
from cribsheets.checks.crosscheck.pairing import pair_up
from cribsheets.checks.crosscheck.verdict import Evidence, GameEnding, agreed
from cribsheets.checks.gathered import FIGURE_WORDS
from cribsheets.checks.totals import differences
from cribsheets.core.decisions import Decisions
from cribsheets.core.figures import Figures, added, of_card_line
from cribsheets.core.marks import with_mark
from cribsheets.core.model import (
    COUNTED,
    CardLine,
    CardTotal,
    Game,
    Kind,
    Line,
    NightName,
    NightRecords,
    Result,
    Side,
    Source,
)
from cribsheets.core.names import together
from cribsheets.core.problems import Answer, Problem, ToFill, answer, row_error
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import card_figures, lines_of, partner_of, result_of
from cribsheets.core.wording import all_listed, listed, signed

_WORSE = "worse"


def check_cards(
    called: NightName, records: NightRecords, rules: Rules, problems: list[Problem]
) -> tuple[list[Game], list[Line], set[str]]:
    """The games and lines that the cards agree on, and the players who have a line in error.

    Seats must already be names.
    """
    typed = _without_repeats(records.card_lines, problems)
    typed = _not_among_games(typed, records.games, rules, problems)
    meetings = pair_up(typed, rules, problems)
    holders = {player for line in typed for player in line.holders}
    with_only_totals = {total.player for total in records.totals} - holders
    # A line that could not be read or placed may be the very one that another game lacks.
    has_a_stray = any(len(one.lines) == 1 and not one.lines[0].readable for one in meetings)
    has_every_line = not records.lost_rows and not has_a_stray
    evidence = Evidence(records, rules)
    games: list[Game] = []
    scored: list[Line] = []
    doubted = set() if has_every_line else set(holders)
    without_cards: set[str] = set()

    for meeting in meetings:
        lines = [line for line in meeting.lines if line.kind is not Kind.RULING]
        if is_ruled := len(lines) < len(meeting.lines):
            scored += _ruled_lines(meeting.lines, rules)
        forfeits = [] if is_ruled else [line for line in lines if line.kind is Kind.FORFEIT]
        needs_every_line = has_every_line and not is_ruled and lines[0].kind is Kind.PLAYED
        owing = [p for p in meeting.missing if needs_every_line and p not in with_only_totals]
        if meeting.misnamed or not all(line.readable for line in meeting.lines):
            lines = meeting.lines  # Their errors have been reported.
        elif not lines:
            continue
        elif forfeits:
            # One card is enough for a forfeit, which counts for whoever else it names.
            ending = GameEnding(forfeits[0].says_won, margin=0)
            if not (fault := _against_a_forfeit(lines, forfeits[0], rules)):
                game = _game_of([forfeits[0], *lines], ending)
                games += [game] if game.winners else []
                counting = set(game.players) - with_only_totals
                scored += lines_of(game, rules, dict.fromkeys(counting, game) | _by_holder(lines))
                continue
            problems.append(fault)
        elif owing:
            # A card that is not there at all is one error, however many games it had.
            if not without_cards.issuperset(owing):
                problems.append(_no_mirror(lines[0], owing, holders))
            without_cards |= set(owing) - holders
        else:
            agreed, faults = verdict.ending_of(lines, evidence, rules)
            if not faults:
                game = _game_of(lines, agreed)
                games += [game] if all(game.sides) and not is_ruled else []
                own = lines_of(game, rules, _by_holder(lines))
                scored += [line._replace(beaten=()) for line in own] if is_ruled else own
                continue
            ruling = () if is_ruled else ruling_for(called, lines, rules)
            problems += (fault._replace(answers=ruling) for fault in faults)
        doubted.update(player for line in lines for player in line.players)

    order = {(line.source, line.row): at for at, line in enumerate(typed)}
    games.sort(key=lambda game: (len(game.round), game.round, order[game.source, game.row]))
    scored.sort(key=lambda line: order[line.source, line.row])
    return games, scored, doubted


def _game_of(lines: Sequence[CardLine], ending: GameEnding | None) -> Game:
    """The game that some lines tell of. The ending is the first line's, if it had one."""
    first = lines[0]
    winner = None if ending is None else int(not ending.won)
    pegs = (first.game_to - ending.margin,) if ending and ending.margin else ()
    is_walkover = first.kind is Kind.FORFEIT and winner == 0 and not first.opponents
    has_one_side = is_walkover or first.kind is Kind.SAT_OUT
    sides = (first.side,) if has_one_side else (first.side, first.opponents)
    note = "; ".join(dict.fromkeys([line.note for line in lines if line.note]))
    where = (first.source, first.row, first.kind, first.round, "")
    return Game(*where, sides, winner, pegs, first.game_to, note)


def _by_holder(lines: Sequence[CardLine]) -> dict[str, Game | CardLine]:
    return {player: line for line in lines for player in line.holders}


def _ruled_lines(lines: Sequence[CardLine], rules: Rules) -> Iterator[Line]:
    """The rulings among some lines. Each is a game, won if it has points, with no head to head."""
    for line in (one for one in lines if one.kind is Kind.RULING and one.readable):
        points, _, spread = card_figures(line, rules)
        peg = line.game_to - abs(spread)
        is_a_peg = 0 <= peg < line.game_to
        loser_peg = peg if is_a_peg else None
        for player in line.holders:
            yield Line(
                source=line.source,
                row=line.row,
                kind=line.kind,
                round=line.round,
                player=player,
                partner=partner_of(player, line.side),
                opponents=line.opponents,
                won=points > 0,
                points=points,
                spread=spread,
                result=result_of(peg, line.game_to) if is_a_peg else Result.WIN,
                pegged=line.game_to if points else loser_peg,
                loser_pegs=(peg,) if is_a_peg else (),
                beaten=(),
                note=line.note,
            )


def _no_mirror(line: CardLine, owing: list[str], holders: set[str]) -> Problem:
    place = line.source.place(line.row, "partner" if owing[0] in line.side else "opponent")
    if owing[0] in holders:
        found = (
            f"{together(line.holders)} has {verdict.describe(line)} for this game, "
            f"but {owing[0]}'s card has no line for it."
        )
        return row_error("no-mirror", place, found, "Add the missing line, or correct the name.")
    have = "has" if len(owing) == 1 else "have"
    found = f"{listed(owing)} {have} no card and no totals on this night."
    remedy = "Type the card or correct the name."
    one_night = answer("The cards on several sheets are one night", date=ToFill("YYYY-MM-DD"))
    return row_error("no-mirror", place, found, remedy, one_night)


def _against_a_forfeit(
    lines: Sequence[CardLine], forfeit: CardLine, rules: Rules
) -> Problem | None:
    """An error for the first line that is neither blank nor just what a forfeit would give it."""
    for line in (one for one in lines if one.kind is not Kind.PENDING):
        won = GameEnding(forfeit.says_won, margin=0).on(line, forfeit).won
        has_the_result = line.kind in (Kind.FORFEIT, Kind.PLAYED) and line.says_won == won
        has_no_score = line.peg is None and abs(line.spread or 0) in (0, rules.forfeit_spread)
        has_the_points = line.points in (None, rules.win_points if won else 0)
        if has_the_result and has_no_score and has_the_points:
            continue
        place = line.source.place(line.row)
        there = forfeit.source.place(forfeit.row).seen_from(place)
        found = (
            f"{together(line.holders)}'s line has {verdict.describe(line)}, but "
            f"{together(forfeit.holders)}'s card ({there}) has this game "
            f"{'won' if forfeit.says_won else 'lost'} by forfeit."
        )
        remedy = (
            "Correct one of them. A forfeit has no score, and game points on the winner's card."
        )
        return row_error("cards-disagree", place, found, remedy)
    return None


def _without_repeats(lines: Sequence[CardLine], problems: list[Problem]) -> list[CardLine]:
    """The lines, of which only the first with each game number on a card is readable."""
    seen: dict[tuple[Side, str], CardLine] = {}
    kept = []
    for line in lines:
        counts = line.round and line.readable and line.kind in COUNTED
        first = seen.setdefault((line.holders, line.round), line) if counts else line
        if first is line:
            kept.append(line)
            continue
        place = line.source.place(line.row, "round")
        there = first.source.place(first.row).seen_from(place)
        found = f"{together(line.holders)} already has a game {line.round}, at {there}."
        remedy = "Correct the number or the name, or delete a line typed twice."
        problems.append(row_error("twice-in-round", place, found, remedy))
        kept.append(line._replace(readable=False))
    return kept


def _not_among_games(
    lines: list[CardLine], games: Sequence[Game], rules: Rules, problems: list[Problem]
) -> list[CardLine]:
    """The lines, of which none is readable whose game is typed on a row of its own."""
    if not games:
        return lines
    by_round: dict[tuple[str, str], Line] = {}
    by_spread: dict[tuple[str, int | None], Line] = {}
    for game in (game for game in games if game.kind in COUNTED):
        for scored in lines_of(game, rules):
            if scored.round:
                by_round[scored.player, scored.round] = scored
            elif game.kind is Kind.PLAYED:
                by_spread[scored.player, scored.spread] = scored
    reported: set[tuple[Source, int]] = set()
    kept = []
    for line in lines:
        player, (_, _, spread) = line.holders[0], card_figures(line, rules)
        # A ruling's spread is no game's own, so another game may have it by chance.
        alike = None if line.kind is Kind.RULING else by_spread.get((player, spread))
        twin = by_round.get((player, line.round)) or alike
        kept.append(line._replace(readable=False) if twin else line)
        if twin and (twin.source, twin.row) not in reported:
            reported.add((twin.source, twin.row))
            place = line.source.place(line.row)
            found = f"{player} already has this game, at {twin.source.place(twin.row)}."
            problems.append(row_error("twice-in-round", place, found, "Type each game once."))
    return kept


def ruling_for(called: NightName, lines: Sequence[CardLine], rules: Rules) -> tuple[Answer, ...]:
    """The answer that rules on one game's lines, if they can be ruled on."""
    if not (ruled := _worse_lines(lines, rules)):
        return ()
    spreads = {together(sorted(line.side)): card_figures(line, rules)[2] for line in ruled}
    each = ", ".join(f"{side} {signed(spread)}" for side, spread in spreads.items())
    label = f"Give each the worse figure, as a ruling ({each})"
    return (answer(label, answer=(_subject(called, lines, rules), _WORSE)),)


def with_rulings(
    called: NightName, records: NightRecords, rules: Rules, decided: Decisions
) -> NightRecords:
    """The records, with the rulings that she has asked for. Seats must already be names."""
    if _WORSE not in map(str.casefold, decided.answers.values()):
        return records
    ruled = {
        (line.source, line.row): line
        for meeting in pair_up(records.card_lines, rules, [])
        if decided.answer_to(_subject(called, meeting.lines, rules)) == _WORSE
        for line in _worse_lines(meeting.lines, rules)
    }
    lines = [ruled.get((line.source, line.row), line) for line in records.card_lines]
    players = {player for line in ruled.values() for player in line.holders}
    totals = [
        _added_again(one, records.card_lines, lines, rules) if one.player in players else one
        for one in records.totals
    ]
    return replace(records, card_lines=lines, totals=totals)


def _subject(called: NightName, lines: Sequence[CardLine], rules: Rules) -> str:
    """What a ruling is remembered by. It has the figures, so it lapses when one is changed."""
    claims = (
        f"{together(sorted(li.holders))} {signed(card_figures(li, rules)[2])}" for li in lines
    )
    game = f"game {min(line.round for line in lines)}".strip()
    return f"{game} of {all_listed(sorted(claims))} on {called.name}"


def _worse_lines(lines: Sequence[CardLine], rules: Rules) -> list[CardLine]:
    """A game's lines as ruled. Empty unless each is sound by itself, and they disagree."""
    first = lines[0]
    endings = []
    for line in lines:
        is_alike = line.readable and line.kind is Kind.PLAYED and line.game_to == first.game_to
        if not is_alike or (own := agreed([line], rules)) is None:
            return []
        endings.append(own.on(line, first))
    if len(set(endings)) == 1:
        return []
    ruled = []
    for line in lines:
        worst = min((one.on(line, first) for one in endings), key=lambda one: one.spread)
        ruled.append(_ruled(line, worst, rules))
    return ruled


def _ruled(line: CardLine, ending: GameEnding, rules: Rules) -> CardLine:
    """A line with this ending in whichever cells it has, and a Note of what the card said."""
    was = f"the card had {signed(card_figures(line, rules)[2])}"
    return line._replace(
        kind=Kind.RULING,
        won=None if line.won is None else ending.won,
        peg=None if line.peg is None else line.game_to - ending.margin,
        points=None if line.points is None else ending.points(line.game_to, rules),
        spread=None if line.spread is None else ending.spread,
        note=with_mark(Kind.RULING, "; ".join(filter(None, (was, line.note)))),
    )


def _added_again(
    total: CardTotal, typed: Sequence[CardLine], ruled: Sequence[CardLine], rules: Rules
) -> CardTotal:
    """A total in which each figure that was the sum of the typed lines is that of the ruled."""

    def sums(lines: Sequence[CardLine]) -> Figures:
        own = (line for line in lines if total.player in line.holders and line.kind in COUNTED)
        return added(of_card_line(line, rules) for line in own)

    if total.kind is Kind.RULING or total.by_game:
        return total
    wrong, after = differences(total, sums(typed)), sums(ruled)
    names = (name for name in FIGURE_WORDS if getattr(total, name) is not None)
    figures: dict[str, Any] = {name: getattr(after, name) for name in names if name not in wrong}
    return total._replace(**figures)
