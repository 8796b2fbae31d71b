"""All the checks of one night. What fails one is left out, so that the rest is sound."""

from collections.abc import Iterator
from dataclasses import replace

from cribsheets.checks.crosscheck.cards import check_cards
from cribsheets.checks.crosscheck.seats import with_seats_named
from cribsheets.checks.games import identical_rows, short_games, without_clashes
from cribsheets.checks.room import room_sum
from cribsheets.checks.totals import check_totals
from cribsheets.model import BigHand, Kind, Line, Night, NightName, NightRecords
from cribsheets.problems import Problem, row_error, warning
from cribsheets.rules import Rules
from cribsheets.scoring import lines_of


def check_night(
    called: NightName, records: NightRecords, rules: Rules, problems: list[Problem]
) -> Night:
    """The night with what is sound in it. The records that were given stay as they are."""
    before = len(problems)
    games = without_clashes(records, problems)
    clashes = len(records.games) - len(games)
    records = replace(records, lost_rows=records.lost_rows + clashes)
    lines = [line for game in games for line in lines_of(game, rules)]
    doubted: set[str] = set()
    if records.card_lines:
        records = with_seats_named(records, problems)
        cards = check_cards(records, rules, problems)
        games, lines, doubted = games + cards.games, lines + cards.lines, cards.doubted
    totals = check_totals(records, lines, doubted, rules, problems) if records.totals else []
    lines = _without_overruled(lines, {total.player for total in totals})
    is_whole = not records.lost_rows and len(problems) == before
    if is_whole and (records.card_lines or totals):
        problems += room_sum(called, lines, totals)
    problems += identical_rows(records.games)
    problems += short_games(called, records, lines)
    players = {line.player for line in lines} | {total.player for total in totals}
    if is_whole and games and not players:
        found = f"{called.name} has playoffs and nothing else, so they settle nothing."
        remedy = "Type them with the games of their night, or give both the same date."
        problems.append(warning("idle-playoff", games[0].source.place(), found, remedy))
    if is_whole and rules.big_hands:
        players.update(p for game in games if game.kind is Kind.PLAYOFF for p in game.players)
        problems += _unknown_holders(records.big_hands, players)
    hands = [hand for hand in records.big_hands if hand.player in players and rules.big_hands]
    return Night(called, games, lines, totals, hands, records)


def _without_overruled(lines: list[Line], by_total: set[str]) -> list[Line]:
    """Whoever goes by a total, as under a judge's ruling, has no lines that count."""
    return [line for line in lines if line.player not in by_total] if by_total else lines


def _unknown_holders(hands: list[BigHand], players: set[str]) -> Iterator[Problem]:
    for hand in hands:
        if hand.player not in players:
            yield row_error(
                "bad-big-hand",
                hand.source.place(hand.row, "big_hands"),
                f"{hand.player} is given a hand of {hand.points}, but did not play that night.",
                "Type the name as it stands in the results.",
            )
