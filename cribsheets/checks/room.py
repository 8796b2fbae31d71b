"""A whole room adds up: its wins equal its losses, and its spreads come to zero.

Where opponents are named, their mirrors already prove that.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribsheets.checks.gathered import mending, place_of_figure
from cribsheets.checks.totals import unmirrored, unreachable
from cribsheets.core.figures import with_sums
from cribsheets.core.model import COUNTED, CardTotal, Kind, Line, Night
from cribsheets.core.problems import Problem, question, row_error
from cribsheets.core.rules import Rules
from cribsheets.core.wording import counted, listed, signed

_CODE = "room-not-zero"
_ONE_WIN = 2
"""A loss typed as a win parts the wins from the losses by so much."""
_NEARLY_ALL = 0.8
_MOST_SUSPECTS = 3
"""If a slip on any of more cards would explain the sum, that points to none of them."""
_A_HABIT = 2
"""So many other nights of one length show how long a club's nights are."""


class _Card(NamedTuple):
    """One player's night. None is unknown."""

    games: int | None
    wins: int | None
    spread: int | None

    @property
    def lead(self) -> int | None:
        """Its wins less its losses."""
        return None if self.games is None or self.wins is None else 2 * self.wins - self.games

    @property
    def did_well(self) -> bool:
        return (self.lead or 0) > 0 or (self.lead == 0 if self.spread is None else self.spread > 0)


_Suspect = tuple[CardTotal, int, str]
"""A total on which one usual slip would account for the room: the spread meant, and the slip."""


def unbalanced_room(night: Night, rules: Rules) -> Problem | None:
    """A problem if a night does not add up, and nothing on its sheets accounts for that."""
    lines = [line for line in night.lines if line.kind in COUNTED]
    rows: list[Line | CardTotal] = [*lines, *night.totals]
    rulings = sum(row.kind is Kind.RULING for row in rows)
    excesses = _excess_spreads(rows)
    if not night.totals:
        return _among_lines(night, excesses[0], rulings) if excesses else None
    games, wins = Counter(li.player for li in lines), Counter(li.player for li in lines if li.won)
    cards = [_Card(games[player], wins[player], None) for player in games]
    cards += [_Card(total.games, total.wins, total.spread) for total in night.totals]
    suspects = list(_suspects(night.totals, excesses, rules))
    # A ruling may have moved a true figure by any amount, or stand with none to balance it.
    if len(cards) < 2 or (rulings and not suspects):
        return None
    lead = _lead_of(cards) or 0
    if _is_of_odd_seats(lead, cards):
        # A bye that counts as a win may bring a spread too, the same for each.
        is_of_byes = lead > 0 and all(excess > 0 and excess % lead == 0 for excess in excesses)
        excesses, lead = [] if is_of_byes else excesses, 0
    if not night.lines and not suspects and _are_prize_winners(night.totals, cards):
        return None
    if excesses:
        return _spreads_are_out(night, excesses[0], suspects)
    if not lead or any(row.kind in (Kind.FORFEIT, Kind.RULING) for row in rows):
        return None
    # Games that the house rules assume may not all have been played.
    are_assumed = any(with_sums(total).games is None for total in night.records.totals)
    return None if are_assumed and abs(lead) != _ONE_WIN else _wins_are_out(night, cards)


def nights_out_by_a_win(nights: Sequence[Night]) -> Iterator[Problem]:
    """A question for totals with no number of games, if the other nights show them one win out."""
    # If everyone plays the same number, half are wins. Where people come and go, that says nothing.
    wins = {night: sum(t.wins or 0 for t in night.totals) for night in nights if _is_plain(night)}
    tables = {night: len(night.totals) // 2 for night in wins}
    rounds = Counter(wins[one] // tables[one] for one in wins if not wins[one] % tables[one])
    usual, times = max(rounds.items(), key=lambda pair: pair[1], default=(0, 0))
    uneven = [night for night in wins if wins[night] % tables[night]]
    out = [night for night in uneven if abs(wins[night] - usual * tables[night]) == 1]
    # An odd room's wins also go by what the club does about byes.
    others = [night for night in uneven if night not in out[:1] and len(night.totals) % 2 == 0]
    if times >= _A_HABIT and len(out) == 1 and not others:
        night = out[0]
        yield question(
            _CODE,
            place_of_figure(night.totals[0], "wins")._replace(row=None),
            f"{night.called.name} has {counted(wins[night], 'win')}, but the usual "
            f"{counted(usual, 'round')} at {tables[night]} tables make {usual * tables[night]}.",
            "Count the wins on each card again.",
            about=night.called.name,
            right="Not everyone played the same number of games",
        )


def _is_plain(night: Night) -> bool:
    """Whether a night is a whole room's totals, with their wins and no number of games."""
    totals = night.totals
    if night.lines or night.is_several_nights or len(totals) < 2:
        return False
    is_whole = sum(total.spread or 0 for total in totals) == 0
    return is_whole and all(
        t.kind is Kind.PLAYED and t.wins is not None and t.games is None for t in totals
    )


def _lead_of(cards: Sequence[_Card]) -> int | None:
    """The room's wins less its losses, if every card gives both."""
    leads = [card.lead for card in cards]
    return None if None in leads else sum(filter(None, leads))


def _excess_spreads(rows: Sequence[Line | CardTotal]) -> list[int]:
    """What the spreads come to, and then without any rulings. Empty if that may be 0."""
    if any(row.spread is None for row in rows):
        return []
    excess = sum(row.spread or 0 for row in rows)
    ruled = sum(row.spread or 0 for row in rows if row.kind is Kind.RULING)
    # A forfeit's spread is a house rule's, and may have nobody on the other side.
    forfeited = sum(row.spread or 0 for row in rows if row.kind is Kind.FORFEIT)
    if excess in (0, ruled, forfeited, ruled + forfeited):
        return []
    return list(dict.fromkeys((excess, excess - ruled)))


def _is_of_odd_seats(lead: int, cards: Sequence[_Card]) -> bool:
    """Whether wins and losses differ alike in every round: by byes, or by tables of three."""
    seats, left_over = divmod(abs(lead), max(card.games or 1 for card in cards))
    leaves_pairs = len(cards) % 2 == 1 or seats % 2 == 0
    return not left_over and leaves_pairs and 2 * seats < len(cards)


def _are_prize_winners(totals: Sequence[CardTotal], cards: Sequence[_Card]) -> bool:
    """Whether these did too well to be a whole room, even with one slip."""
    if all(card.spread is not None for card in cards):
        is_ahead = sum(card.spread or 0 for card in cards) > 0
    elif all(total.by_game and total.wins == total.games for total in totals):
        return False  # The losses were left blank.
    else:
        is_ahead = sum(card.lead or 0 for card in cards) > _ONE_WIN
    did_well = sum(card.did_well for card in cards) >= _NEARLY_ALL * len(cards)
    return is_ahead and did_well and _lead_of(cards) != 0


def _not_every_card(night: Night, figure: str, found: str, remedy: str) -> Problem:
    first = night.totals[0]
    return question(
        _CODE,
        place_of_figure(first, figure)._replace(row=None),
        found,
        remedy,
        about=night.called.name,
        about_all=first.source.shape,
        right="Not every card is typed",
    )


def _spreads_are_out(night: Night, excess: int, suspects: Sequence[_Suspect]) -> Problem:
    remedy = "If every card is typed, one of them is wrong. To find it, type the cards' lines too."
    problem = _not_every_card(night, "spread", _spreads_found(night, excess), remedy)
    if not 0 < len(suspects) <= _MOST_SUSPECTS:
        return problem
    mends = (mending(night.called, total, "spread", meant) for total, meant, _ in suspects)
    where = listed(
        f"{total.player}'s (row {total.row}: {slip} it would be {signed(meant)})"
        for total, meant, slip in suspects
    )
    return problem._replace(
        place=place_of_figure(suspects[0][0], "spread"),
        remedy=f"If every card is typed, one of them is wrong. Look first at {where}.",
        answers=(*mends, *problem.answers),
    )


def _wins_are_out(night: Night, cards: Sequence[_Card]) -> Problem:
    wins = sum(card.wins or 0 for card in cards)
    losses = sum(card.games or 0 for card in cards) - wins
    found = (
        f"{night.called.name} has {counted(wins, 'win')} and {counted(losses, 'loss', 'losses')}, "
        "but every game has one of each."
    )
    remedy = "If every card is typed, count the wins on each again."
    if any(total.by_game for total in night.totals):
        remedy = "Check each game. Type every loss, and leave blank a game that was not played."
    return _not_every_card(night, "wins", found, remedy)


def _spreads_found(night: Night, excess: int) -> str:
    return f"The spreads of {night.called.name} add up to {signed(excess)}, not to 0."


def _among_lines(night: Night, excess: int, rulings: int) -> Problem | None:
    left = unmirrored(night.lines)
    # A ruling on one card leaves its opponent's line with nothing to balance it.
    if len(left) <= rulings:
        return None
    shown = listed(f"{li.player}'s {signed(li.spread or 0)} (row {li.row})" for li in left)
    found = _spreads_found(night, excess)
    remedy = f"Look first at the lines that no other mirrors: {shown}."
    place = left[0].source.place(None, "spread")
    if rulings:
        return question(_CODE, place, found, remedy, about=night.called.name)
    return row_error(_CODE, place, found, remedy)


def _suspects(
    totals: Sequence[CardTotal], excesses: Sequence[int], rules: Rules
) -> Iterator[_Suspect]:
    for total in totals if excesses else ():
        # A spread is borne out by a plus and a minus that were typed too, or by its games.
        has_both = "plus" in total.source.columns and "minus" in total.source.columns
        is_borne_out = total.by_game or (has_both and None not in (total.plus, total.minus))
        if is_borne_out or total.kind is Kind.RULING:
            continue
        typed = total.spread or 0
        for meant in sorted(typed - excess for excess in excesses):
            slip = "with the other sign" if typed == -meant else "with its digits swapped"
            is_usual = typed == -meant or sorted(str(typed)) == sorted(str(meant))
            mended = total._replace(spread=meant, minus=None, pegs=None)
            if is_usual and not unreachable(mended, rules):
                yield total, meant, slip
