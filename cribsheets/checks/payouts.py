"""The questions that hold up a night's payouts: who is in each pool, and what decides a prize."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cribsheets.checks.gathered import place_of
from cribsheets.checks.night import check_night
from cribsheets.checks.who import meanings_of, visitor_on
from cribsheets.core.decisions import Decisions
from cribsheets.core.figures import Figures, of_line, of_total
from cribsheets.core.model import COUNTED, Hold, Kind, Mark, NightName, NightRecords, PoolMarks
from cribsheets.core.names import alike, name_key, together
from cribsheets.core.pools import FINES, Pool, pool_key, prize_called
from cribsheets.core.problems import Answer, Problem, ToFill, answer, question
from cribsheets.core.rules import Rules
from cribsheets.core.wording import listed, quoted
from cribsheets.sheets import pool_marks
from cribsheets.sheets.pool_marks import amount_in, marks_under, says_in
from cribsheets.sheets.words import is_heading

CODES = ("bad-mark", "marked-but-absent", "marks-without-pool", "zero-or-away", "prize-undecided")
"""Those of the questions that hold up only the payouts."""

_EVERY_ZERO = "0 in a grid"
_AWAY, _PLAYED = "away", "played"
_NEEDS = {
    FINES: ("skunks_taken", "the skunks that each player took"),
    "most_skunks": ("skunks_given", "the skunks that each player gave"),
    "won_every_game": ("losses", "each player's wins and games"),
    "won_no_game": ("wins", "each player's wins"),
}
"""The figure that a fine or a prize goes by, and the words for it."""

_NOBODY = "nobody"
_A_HABIT = 2
_MEANINGS = {"in": True, "out": False}


@dataclass
class PoolNight:
    """A night whose pools are being checked."""

    called: NightName
    records: NightRecords
    rules: Rules
    decided: Decisions
    problems: list[Problem]
    holds: list[Hold] = field(default_factory=list)

    @property
    def pools(self) -> list[Pool]:
        """Those that may run on it. Totals of several nights have none."""
        if any(total.whole_month or total.several_nights for total in self.records.totals):
            return []
        date = self.called.date
        return [pool for pool in self.rules.pools if date is None or pool.covers(date)]

    def entries_of(self, marks: PoolMarks) -> list[Pool]:
        """The entries of the pool that a column names: those that may run, or else all."""
        entries = [pool for pool in self.rules.pools if pool.key == pool_key(marks.pool)]
        return [pool for pool in entries if pool.covers(self.called.date or pool.starts)] or entries

    def unmarked(self, columns: Iterable[PoolMarks]) -> list[Pool]:
        """The pools that none of some columns names."""
        marked = {pool_key(marks.pool) for marks in columns}
        return [pool for pool in self.rules.pools if pool.key not in marked]

    def ask(self, asked: Problem, pools: Iterable[Pool], outlasts_season: bool = False) -> None:
        """Hold up some pools for a question. One that an earlier night has put is not repeated."""
        asked = asked._replace(stops=False)
        running = self.pools
        keys = [pool.key for pool in pools if pool in running]
        if not self.decided.accepts(asked):
            self.holds += [Hold(key, asked, outlasts_season) for key in keys]
        earlier = (subject_of(one) for one in self.problems if one.code == asked.code)
        if keys and subject_of(asked) not in earlier:
            self.problems.append(asked)


def subject_of(asked: Problem) -> object:
    """The same for questions about money that are asked as one."""
    return asked.code, asked.about or asked.answers[:1] or asked.found


def away_for_a_zero(night: PoolNight, unmarked: list[Pool]) -> set[str]:
    """Those whose 0 in a grid is an absence. One that is in doubt is asked about."""
    pools = [p for p in unmarked if p.stake or p.places or p.one_in or "lowest" in dict(p.prizes)]
    away = set()
    for total in night.records.totals if pools and night.records.is_only_totals else ():
        if total.points != 0 or not total.is_bare or total.source.layout != "grid":
            continue
        player, when = total.player, night.called.name
        subject = f"0 of {player} on {when}"
        said = night.decided.answer_to(subject) or night.decided.answer_to(_EVERY_ZERO)
        if said == _AWAY:
            away.add(player)
        elif said != _PLAYED:
            asked = question(
                "zero-or-away",
                total.source.place(total.row, "points"),
                f"{player} has 0 for {when}. Whoever was away neither pays in nor wins.",
                "Leave the cell blank for an absence, and it will not count as a night either.",
                answer("A 0 always means away", answer=(_EVERY_ZERO, _AWAY)),
                answer(f"{player} was away that night", answer=(subject, _AWAY)),
                answer(f"{player} played that night", answer=(subject, _PLAYED)),
                about=_EVERY_ZERO,
                right="A 0 always means played",
            )
            night.ask(asked, pools)
    return away


def ask_about_prizes(night: PoolNight) -> None:
    """Ask before a pool is paid without a fine or a prize that the sheets cannot decide."""
    wanted = [(pool, prize) for pool in night.pools for prize, _ in pool.prizes]
    wanted += [(pool, FINES) for pool in night.pools if pool.per_skunk]
    figures = _figures_of(night) if any(what in _NEEDS for _, what in wanted) else []
    for pool, what in wanted:
        if what.startswith("hand_") and not night.rules.big_hands:
            why = "the house rules do not note big hands"
            remedy = "Switch big hands on in the house rules, or take the prize out."
        elif what in _NEEDS and any(getattr(own, _NEEDS[what][0]) is None for own in figures):
            why = f"the sheets of {night.called.name} do not give {_NEEDS[what][1]}"
            remedy = "Type the games, or add those figures to the totals."
        else:
            continue
        asked = question(
            "prize-undecided",
            place_of(night.records),
            f"In {pool.name}, {prize_called(what)} cannot be decided: {why}.",
            remedy,
            about=f"{what} in {pool.name}",
            right="Leave it out whenever that is so",
        )
        night.ask(asked, [pool])


def _figures_of(night: PoolNight) -> list[Figures]:
    """What each line and total adds. Nothing, where every game has a score and so gives all."""
    records = night.records
    scores = [game.pegs for game in records.games if game.kind in COUNTED]
    scores += [
        (line.spread or line.peg or 0,) if line.kind is Kind.PLAYED else ()
        for line in records.card_lines
        if line.kind in COUNTED
    ]
    if all(map(any, scores)) and all(total.is_foot for total in records.totals):
        return []
    sound = check_night(night.called, records, night.rules, night.decided, [])
    return [*map(of_line, sound.lines), *(of_total(one, night.rules) for one in sound.totals)]


def with_marks_settled(
    called: NightName,
    records: NightRecords,
    rules: Rules,
    decided: Decisions,
    problems: list[Problem],
    runs: Counter[str] | None = None,
) -> NightRecords:
    """A night's records with her answers applied to its marks. The rest are asked about.

    `runs` keeps count of how many nights in a row each pool has been marked.
    """
    if not rules.pools:
        return records
    night = PoolNight(called, records, rules, decided, problems)
    typed = dict.fromkeys(records.pool_marks)
    columns = [marks for one in typed if (marks := _with_its_pool(one, night))]
    who = _players_named([marks for marks in columns if night.entries_of(marks)], night)
    columns = [_settled(marks, who, night) for marks in columns]
    away = away_for_a_zero(night, night.unmarked(columns))
    ask_about_prizes(night)
    if runs is not None:
        _ask_about_no_marks(columns, runs, night)
    return replace(records, pool_marks=columns, holds=night.holds, away=away)


def _ask_about_no_marks(columns: Sequence[PoolMarks], runs: Counter[str], night: PoolNight) -> None:
    """Ask about each pool that has no marks on this night, if the nights before had some."""
    marked = [marks for marks in columns if marks.players or marks.in_doubt]
    runs.update({pool_key(marks.pool) for marks in marked})
    if any(marks.in_doubt for marks in columns):
        return
    for pool in (one for one in night.unmarked(marked) if one in night.pools):
        asked = question(
            "bad-mark",
            place_of(night.records),
            f"Nobody is marked for {pool.name} on {night.called.name}, unlike the nights before.",
            "Type the marks, and import the sheet again.",
            about=f"{pool.name} on {night.called.name}",
            # With no column everyone is in, and with an empty one nobody.
            right="Everyone was in" if pool in night.unmarked(columns) else "Nobody was in",
        )
        if runs[pool.key] >= _A_HABIT:
            night.ask(asked, [pool])
        if runs[pool.key] < _A_HABIT or night.decided.accepts(asked):
            runs[pool.key] = 0


def _with_its_pool(marks: PoolMarks, night: PoolNight) -> PoolMarks | None:
    """A column under its pool's name, if that is known. None if it is no pool's."""
    heading, names = marks.pool, {pool.key: pool.name for pool in night.rules.pools}
    if pool_key(heading) in names:
        return marks._replace(pool=names[pool_key(heading)])
    words, is_astray, _ = heading.partition(pool_marks.OTHER_NIGHT)
    when = f" on {night.called.name}" if is_astray else ""
    subject = marks_under(heading + when)
    pools = night.unmarked(() if is_astray else night.records.pool_marks)
    free = {pool.key: pool.name for pool in pools}
    if (said := pool_key(night.decided.answer_to(subject))) in names or not free:
        return marks._replace(pool=free[said]) if said in free else None
    offered = [free[pool_key(words)]] if pool_key(words) in free else list(free.values())
    ways = [answer(f"They say who is in {name}{when}", answer=(subject, name)) for name in offered]
    asked = question(
        "marks-without-pool",
        marks.source.place(column="heading"),
        f"The marks under {quoted(heading)} may say who is in {listed(offered, last='or')}.",
        "If they do, give them a list of names, the pool's name as a heading, and a night's date.",
        *(() if heading.endswith(pool_marks.NO_NAMES) else ways),
        about=heading if pool_key(words) in names else words,
        right="They are for no pool",
    )
    night.ask(asked, [pool for pool in pools if pool.name in offered], marks.in_doubt)
    return None if night.decided.accepts(asked) else marks


def _players_named(columns: Sequence[PoolMarks], night: PoolNight) -> dict[str, str]:
    """The player whom each name is, or an empty text for nobody. The others are asked about."""
    decided, when, played = night.decided, night.called.name, sorted(night.records.own_players)
    visitor = visitor_on(night.called, "")
    known = {_NOBODY: ""} | {name_key(player.removesuffix(visitor)): player for player in played}
    known |= {name_key(player): player for player in played}
    names = dict.fromkeys(name for one in columns for cell in one.cells for name in cell.players)
    who = {name: known[name_key(name)] for name in names if name_key(name) in known}
    strangers = [name for name in names if name not in who]
    if not strangers:
        return who
    matches: dict[str, tuple[str, str]] = {}
    for name, near in (dict.fromkeys(strangers, ()) | alike(strangers, played)).items():
        fits = [one for one in near if name_key(name) in name_key(one).split()] or near
        tonight, always = f"marked on {when} as {name}", f"marked as {name}"
        said = [decided.answer_to(tonight), *meanings_of(name, night.called, decided, alias=when)]
        # What a mark's name has meant on other nights holds unless it now fits several.
        said += [decided.answer_to(always)] if len(fits) < 2 else []
        meant = [known[one] for one in map(name_key, said) if one in known]
        if meant or (is_heading(name) and not fits):
            who[name] = meant[0] if meant else ""
        elif len(fits) == 1:
            matches[name] = (tonight if decided.answer_to(always) else always, fits[0])
        else:
            ways = {f"It is {one}": one for one in sorted(fits, key=lambda one: one in who)}
            ways |= {f"{name} did not play": _NOBODY, "It is another player": ToFill("NAME")}
            found = f"{name} is marked for a pool, but the results of {when} have no such name."
            answers = [answer(label, answer=(tonight, one)) for label, one in ways.items()]
            _ask_who([name], found, answers, columns, night)
    if matches:
        lines = [f"{name} may be {player}." for name, (_, player) in matches.items()]
        found = "\n".join([f"The marks of {when} have names that its results do not.", *lines])
        right = tuple(("answer", match) for match in matches.values())
        wrong = tuple(("answer", (f"marked on {when} as {name}", _NOBODY)) for name in matches)
        answers = [Answer("That is right", right), Answer(f"{listed(matches)} did not play", wrong)]
        _ask_who(list(matches), found, answers, columns, night)
    return who


def _ask_who(
    names: list[str], found: str, ways: list[Answer], columns: Sequence[PoolMarks], night: PoolNight
) -> None:
    """Ask who some names are, for each pool whose column has one of them."""
    remedy = "Type each name as it stands in the results."
    for marks in columns:
        if rows := [cell.row for cell in marks.cells if not set(cell.players).isdisjoint(names)]:
            place = marks.source.place(rows[0], "player")
            asked = question("marked-but-absent", place, found, remedy, *ways, right=None)
            night.ask(asked, night.entries_of(marks), marks.in_doubt)


def _settled(marks: PoolMarks, who: Mapping[str, str], night: PoolNight) -> PoolMarks:
    """A column with those whom it puts in, and only the cells that are still in doubt."""
    if not night.entries_of(marks):
        return marks._replace(in_doubt=True)
    players, doubts = set(marks.players), []
    for cell in marks.cells:
        is_in = _is_in(cell, marks, night) if any(who.get(n, n) for n in cell.players) else False
        if is_in is None:
            doubts.append(cell)
        elif is_in:
            players.update(who[name] for name in cell.players if who.get(name))
            doubts += [Mark(cell.row, (name,), "yes") for name in cell.players if name not in who]
    return marks._replace(players=frozenset(players), cells=tuple(doubts), in_doubt=bool(doubts))


def _is_in(cell: Mark, marks: PoolMarks, night: PoolNight) -> bool | None:
    """Whether a cell puts its players in. None, and a question, if that is not known."""
    pools = night.entries_of(marks)
    # A pair's row may hold the stake of each, or of both.
    if says_in(cell.typed, [pool.stake * n for pool in pools for n in (1, len(cell.players))]):
        return True
    name, subject = together(cell.players), f"mark {cell.typed}"
    found = f"{name} has {quoted(cell.typed)} under {marks.pool}. What does that mean?"
    if cell.typed == pool_marks.IN_AND_OUT:
        subject = f"{name} in {marks.pool} on {night.called.name}"
    elif amount_in(cell.typed):
        subject += f" in {marks.pool}"
        found += f" The stake is {pools[-1].stake}, and that is what anyone who is in pays."
    if (is_in := _MEANINGS.get(night.decided.answer_to(subject))) is None:
        remedy = "If it is not the same for all who have it, type yes or no for each."
        ways = [answer(f"It means {way}", answer=(subject, way)) for way in _MEANINGS]
        place = marks.source.place(cell.row, "mark")
        asked = question("bad-mark", place, found, remedy, *ways, right=None)
        night.ask(asked, pools, marks.in_doubt)
    return is_in
