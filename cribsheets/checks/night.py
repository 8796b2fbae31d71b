"""All the checks of one night. What fails one is left out, so that the rest is sound."""

from collections.abc import Iterator
from dataclasses import replace

from cribsheets.checks import games as rows
from cribsheets.checks import proportion
from cribsheets.checks.gathered import mended
from cribsheets.checks.room import unbalanced_room
from cribsheets.checks.totals import check_totals
from cribsheets.core.decisions import Decisions
from cribsheets.core.model import Kind, Night, NightName, NightRecords
from cribsheets.core.problems import Problem, question, row_error
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import lines_of


def check_night(
    called: NightName,
    records: NightRecords,
    rules: Rules,
    decided: Decisions,
    problems: list[Problem],
) -> Night:
    """The night with what is sound in it. Its records are those given, as her answers mend them."""
    records = rows.with_notes_settled(called, records, decided, problems)
    records = proportion.without_tiny_pegs(called, records, decided, problems)
    problems += proportion.lone_low_peg(called, records)
    records = rows.without_repeats(called, records, decided, problems)
    if decided.answers:
        records = replace(records, totals=[mended(called, one, decided) for one in records.totals])
    faults: list[Problem] = []
    night = _sound_part(called, records, rules, decided, faults)
    problems += faults
    # Whatever was left out would only be reported again, as a sum that is off or a stranger.
    if not faults and not night.records.lost_rows:
        problems += _faults_of_the_whole(night, rules)
    for doubt in () if faults else proportion.figures_out_of_proportion(night, rules):
        # Its row may be in doubt already, as a kitty or the like.
        others = (one for one in problems if one.outcome == "question" and one.code != doubt.code)
        if all(one.place[:3] != doubt.place[:3] or decided.accepts(one) for one in others):
            problems.append(doubt)
    problems += rows.games_without_results(called, night.lines)
    problems += rows.footers_read_as_games(records.games)
    problems += proportion.short_games(called, night.records, night.lines)
    return night


def _sound_part(
    called: NightName,
    records: NightRecords,
    rules: Rules,
    decided: Decisions,
    problems: list[Problem],
) -> Night:
    """The games, lines and totals that agree with each other, and their players' big hands."""
    games = rows.without_clashes(records, problems)
    records = replace(records, lost_rows=records.lost_rows + len(records.games) - len(games))
    lines = [line for game in games for line in lines_of(game, rules)]
    doubted: set[str] = set()
    if records.card_lines:
        # Most clubs type no cards, and need not wait for these to load.
        from cribsheets.checks.crosscheck.cards import check_cards, with_rulings
        from cribsheets.checks.crosscheck.pairing import with_seats_named

        records = with_rulings(called, with_seats_named(records, problems), rules, decided)
        card_games, card_lines, doubted = check_cards(called, records, rules, problems)
        games += card_games
        lines += card_lines
    totals = check_totals(records, lines, doubted, rules, problems) if records.totals else []
    # Whoever goes by a total, as under a judge's ruling, has no lines that count.
    if by_total := {total.player for total in totals}:
        lines = [line for line in lines if line.player not in by_total]
    players = by_total | {line.player for line in lines}
    players.update(*(game.players for game in games if game.kind is Kind.PLAYOFF))
    hands = [hand for hand in records.big_hands if rules.big_hands and hand.player in players]
    return Night(called, games, lines, totals, hands, records)


def _faults_of_the_whole(night: Night, rules: Rules) -> Iterator[Problem]:
    """What can be judged only when nothing of a night is missing."""
    needs_balancing = night.records.card_lines or night.totals
    if needs_balancing and (room := unbalanced_room(night, rules)):
        yield room
    if night.games and not night.lines and not night.totals:
        found = f"{night.called.name} has playoffs and nothing else, so they settle nothing."
        remedy = "Type them with the games of their night, or give both the same date."
        place = night.games[0].source.place()
        yield question("idle-playoff", place, found, remedy, about=night.called.name)
    holders = {hand.player for hand in night.big_hands}
    for hand in night.records.big_hands:
        if rules.big_hands and hand.player not in holders:
            found = f"{hand.player} is given a hand of {hand.points}, but did not play that night."
            remedy = "Type the name as it stands in the results."
            yield row_error("bad-big-hand", hand.source.place(hand.row, "big_hands"), found, remedy)
