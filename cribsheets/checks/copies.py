"""Leaving out a table that is a copy of another, where nothing says that they are two nights."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from cribsheets.checks.comparison import is_named_as_a_night
from cribsheets.checks.facts import unscored_games
from cribsheets.checks.lookalikes import Fingerprint, Lookalikes
from cribsheets.checks.remedies import leaving_out
from cribsheets.model import Kind
from cribsheets.problems import Problem, error
from cribsheets.rules import Rules
from cribsheets.scoring import card_figures
from cribsheets.sheets.parts import NightPart

_ENOUGH_TO_TELL = 3
"""With fewer rows than this, two sheets may agree by chance."""


class _Contents:
    """A part, in the forms by which a copy of it is known. Each is worked out only if needed."""

    def __init__(self, part: NightPart, rules: Rules) -> None:
        self.part = part
        self._rules = rules

    @cached_property
    def scores(self) -> Counter[str]:
        """Each player's margins, which are the same for games and for cards, or their totals."""
        records = self.part.records
        if self.part.is_totals:
            # Game points and wins alone agree too often: a summary's check weighs those.
            scored = [t for t in records.totals if t.spread is not None or t.pegs is not None]
            return Counter(f"{t.player}\t{t.points} {t.wins} {t.spread or t.pegs}" for t in scored)
        scores = []
        for game in records.games:
            if game.kind is Kind.PLAYED and game.pegs:
                margin = game.game_to - max(game.pegs)
                scores += [f"{p}\t{margin if p in game.winners else -margin}" for p in game.players]
        for line in records.card_lines:
            if line.kind is Kind.PLAYED:
                spread = card_figures(line, self._rules)[2]
                scores += [f"{player}\t{spread}" for player in line.holders]
        return Counter(scores)

    @cached_property
    def winners(self) -> list[str]:
        """Who beat whom, row by row."""
        return unscored_games(self.part.records)

    @cached_property
    def seatings(self) -> Counter[str]:
        games = self.part.records.games
        return Counter(f"{game.round}\t{sorted(game.players)}" for game in games if game.round)

    @cached_property
    def fingerprint(self) -> Fingerprint:
        return Fingerprint([*self.scores, *self.winners])


def without_copies(
    parts: Sequence[NightPart], rules: Rules, problems: list[Problem]
) -> list[NightPart]:
    """The parts, less each that mostly repeats an earlier one of its night, or an unnamed one."""
    if len({part.source for part in parts}) <= 1:
        return list(parts)
    any_unnamed = not all(is_named_as_a_night(part.called) for part in parts)
    by_night: dict[str, list[_Contents]] = {}
    index: Lookalikes[_Contents] = Lookalikes()
    copies = set()
    for new in (_Contents(part, rules) for part in parts if _rows(part) >= _ENOUGH_TO_TELL):
        same_night = by_night.setdefault(new.part.called.name, [])
        rivals = [*same_night, *index.like(new.fingerprint)] if any_unnamed else same_night
        if original := next((rival for rival in rivals if _is_copy(new, rival)), None):
            problems.append(_duplicate(new.part, original.part))
            copies.add(new.part)
            continue
        same_night.append(new)
        if any_unnamed:
            index.add(new, new.fingerprint)
    return [part for part in parts if part not in copies]


def _rows(part: NightPart) -> int:
    records = part.records
    return len(records.totals) if part.is_totals else len(records.games) + len(records.card_lines)


def _is_copy(new: _Contents, old: _Contents) -> bool:
    names = new.part.called, old.part.called
    is_one_night = names[0].name == names[1].name
    # Two nights that each bear a date or a week are for `repeats` to weigh against chance.
    are_two_nights = not is_one_night and all(map(is_named_as_a_night, names))
    if are_two_nights or new.part.source is old.part.source:
        return False
    if _mostly(new.scores, old.scores):
        return True
    # Two files of one night with the same draw are versions, whatever scores they have.
    are_versions = is_one_night and new.part.source.file != old.part.source.file
    if are_versions and _mostly(new.seatings, old.seatings):
        return True
    # With no scores, only the very same rows tell.
    is_unscored = bool(new.winners) and not (new.scores and old.scores)
    return is_unscored and new.winners == old.winners


def _mostly(one: Counter[str], other: Counter[str]) -> bool:
    return (one & other).total() > min(one.total(), other.total()) / 2


def _duplicate(copy: NightPart, original: NightPart) -> Problem:
    return error(
        "duplicate-sheet",
        copy.source.place(),
        f"Most of these results are also in {original.source.place()}, and would count twice.",
        "Use just the newer one, or give each night its date.",
        *leaving_out(copy.source),
    )
