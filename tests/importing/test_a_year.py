"""A secretary's year with one workbook, against a few dictionaries.

She adds, mends, deletes and redates nights, mistypes names, renames and reuses the file, changes
the club, undoes, and answers truthfully.
"""

import copy
import datetime
import json
import random
import shutil
import tempfile
from pathlib import Path

from click.testing import CliRunner
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from cribsheets.cli import main
from cribsheets.core.problems import blockers_in
from cribsheets.core.request import Request
from cribsheets.importing.import_ import plan_import
from tests import naive
from tests.invented import Played

NAMES = ["Arlo Finch", "Bette Gale", "Cosmo Hart", "Dina Ives", "Ezra Judd", "Faye Knox"]
SLIPS = [
    lambda name: name.split()[0],
    lambda name: f"{name[0]} {name.split()[1]}",
    lambda name: name[:-2] + name[-1] + name[-2],
    lambda name: ", ".join(reversed(name.split())),
]
STAKE = 12
POOL = f'currency = "$"\n[[pools]]\nname = "Kitty"\nstake = {STAKE}\nplaces = [1]\n'
seeds = st.integers(0, 10**6)


class Year(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.club = self.folder / "club"
        CliRunner().invoke(main, ["init", str(self.club), "--season", "2026-27"])
        (self.club / "seasons/2026-27/rules.toml").write_text(POOL, encoding="utf-8")
        self.days = (str(datetime.date(2026, 9, 1) + datetime.timedelta(n)) for n in range(60))
        self.file = "season.csv"
        self.book, self.imported, self.stored = {}, {}, {}
        """The games of each date: in her file, as it last came in, and in the club."""
        self.slips, self.past = {}, []

    def teardown(self):
        shutil.rmtree(self.folder)

    def run(self, *args, status=0):
        result = CliRunner().invoke(main, [*args, "--club", str(self.club)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stdout

    def snapshot(self):
        return copy.deepcopy((self.file, self.imported, self.stored))

    def save(self):
        lines = ["Date,Round,Winner,Loser,Loser's score"]
        for date, games in self.book.items():
            for game in games:
                winner = self.slips.get((date, game.round, game.winners[0]), game.winners[0])
                lines.append(f'{date},{game.round},"{winner}",{game.losers[0]},{game.peg}')
        for old in (self.club / "inbox").iterdir():
            old.unlink()
        (self.club / "inbox" / self.file).write_text("\n".join(lines), encoding="utf-8")

    def truthful(self, problem):
        """The answer that is true."""
        for answer in problem.answers:
            name, choice = answer.choices[0]
            if name in ("replace", "remove", "moved"):
                return answer
            if name == "same" and choice[0] in (slip(choice[1]) for slip in SLIPS):
                return answer
        raise AssertionError(f"She was asked what she cannot answer: {problem}")

    def bring_in(self, before, moved=()):
        """Import her file. While a question is open, the club stays as it was."""
        self.save()
        request, options = Request(club=self.club), []
        while asked := blockers_in(plan_import(request).problems):
            self.run("import", *options, status=1)
            self.standings_and_payouts_agree()
            answer = self.truthful(asked[0])
            request, options = request.answered(answer), [*options, *answer.options]
        if "Nothing new" not in self.run("import", *options):
            self.past.append(before)
        shares_a_night = moved or self.imported.keys() & self.book.keys()
        for date in self.imported.keys() - self.book.keys() if shares_a_night else ():
            self.stored.pop(date, None)
        self.stored |= {d: games for d, games in self.book.items() if self.imported.get(d) != games}
        self.imported = copy.deepcopy(self.book)

    def new_night(self, rng, players=None):
        date = next(self.days)
        rng = random.Random(f"{date} {rng.random()}")
        players = rng.sample(NAMES, players or rng.choice((4, 6)))
        games = []
        for number in (1, 2, 3):
            rng.shuffle(players)
            tables = zip(players[::2], players[1::2], strict=True)
            games += [Played(number, (a,), (b,), rng.randint(65, 120)) for a, b in tables]
        self.book[date] = games

    @initialize(seed=seeds)
    def first_nights(self, seed):
        before, rng = self.snapshot(), random.Random(seed)
        self.new_night(rng, players=len(NAMES))
        self.new_night(rng)
        self.bring_in(before)
        self.past.clear()

    @rule(
        seed=seeds,
        edits=st.lists(
            st.sampled_from(["add", "mend", "delete", "redate", "mistype"]), min_size=1, max_size=3
        ),
        renamed=st.booleans(),
    )
    def a_week(self, seed, edits, renamed):
        before, rng, moved = self.snapshot(), random.Random(seed), []
        # A file under a new name is known only by the nights that it still has.
        for edit in edits[:1] if renamed else edits:
            date = rng.choice(list(self.book))
            at = rng.randrange(len(self.book[date]))
            game = self.book[date][at]
            if edit == "add":
                self.new_night(rng)
            elif edit == "mend":
                mended = game._replace(peg=65 + (game.peg + 7) % 55)
                self.book[date] = [*self.book[date][:at], mended, *self.book[date][at + 1 :]]
            elif edit == "delete" and len(self.book) > 1 and date not in moved:
                del self.book[date]
            elif edit == "redate" and date in self.imported:
                moved.append(next(self.days))
                self.book[moved[-1]] = self.book.pop(date)
            elif edit == "mistype":
                self.slips[date, game.round, game.winners[0]] = rng.choice(SLIPS)(game.winners[0])
        if renamed and len(self.imported) > 1:
            self.file = f"season {seed}.csv"
        self.bring_in(before, moved)

    @rule(seed=seeds)
    def reuse_the_file(self, seed):
        before, self.book = self.snapshot(), {}
        self.new_night(random.Random(seed))
        self.bring_in(before)

    @precondition(lambda self: len(self.stored) > 1)
    @rule(seed=seeds)
    def remove_a_night_in_the_club(self, seed):
        self.past.append(self.snapshot())
        date = random.Random(seed).choice(list(self.stored))
        self.run("night", "remove", date)
        del self.stored[date]

    @precondition(lambda self: self.past)
    @rule(again=st.booleans())
    def undo(self, again):
        """She takes a change back. Then she imports her file again, or goes back to its last."""
        file = self.file
        self.run("undo")
        self.file, self.imported, self.stored = self.past.pop()
        if not (again and file == self.file and self.imported.keys() & self.book.keys()):
            self.book = copy.deepcopy(self.imported)
        self.standings_and_payouts_agree()
        self.bring_in(self.snapshot())

    @invariant()
    def standings_and_payouts_agree(self):
        if not self.stored:
            return
        true = naive.figures([game for games in self.stored.values() for game in games])
        rows = json.loads(self.run("standings", "--format", "json"))
        assert {
            row["player"]: {key: row[key] for key in true[row["player"]]} for row in rows
        } == true
        owed = set()
        for date, games in self.stored.items():
            places = naive.places(games)
            winners = [player for player, place in places.items() if place == 1]
            owed |= {(date, player, STAKE * len(places) / len(winners)) for player in winners}
        paid = json.loads(self.run("money", "--format", "json"))
        assert {(row["night"], row["player"], row["amount"]) for row in paid} == owed


def test_a_year_of_changes_keeps_the_club_true(no_reports):
    run_state_machine_as_test(Year, settings=settings(max_examples=6, stateful_step_count=8))
