"""What must hold for each move, with any number of players."""

from collections import Counter
from itertools import combinations, pairwise, product
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cribsheets.draw.seating.couples import round_robin
from cribsheets.draw.seating.moves import up_round
from cribsheets.draw.seating.night import DrawPlan, draw_night, games_short
from cribsheets.draw.seating.room import Field, Round, SeatedTable

seeds = st.integers(0, 10**6)
EVERY_SIZE = range(2, 41)


def field_of(singles, size=2, pairs=0):
    fixed = [(f"A{n}", f"B{n}") for n in range(pairs)]
    return Field([(f"P{n}",) for n in range(singles)] + fixed, size)


def drawn(field, move, rounds, seed=1, so_far=(), make_up=False):
    return draw_night(field, DrawPlan(move, rounds, seed, make_up), so_far).rounds


def played(rounds, seed=0):
    chance = Random(seed)

    def finished(table):
        return table if table.over else table._replace(over=True, winner=chance.randrange(2))

    return [each._replace(tables=tuple(map(finished, each.tables))) for each in rounds]


def meetings(rounds):
    return Counter(
        frozenset(two)
        for each in rounds
        for table in each.tables
        for sides in combinations(table.sides, 2)
        for two in product(*sides)
    )


def partnerships(rounds):
    return Counter(frozenset(s) for each in rounds for table in each.tables for s in table.sides)


def assert_all_seated_once(field, rounds):
    for each in rounds:
        assert sorted(seat.player for seat in each.seats()) == sorted(field.players)
        assert sum(map(len, each.resting)) == len(field.players) % field.table_size
        assert len({table.number for table in each.tables}) == len(each.tables)
        assert all(len(table.seats) == field.table_size for table in each.tables)
        assert set(map(frozenset, field.pairs)) <= set(map(frozenset, each.sides))


def assert_fair_sit_outs(players, rounds):
    rests = dict.fromkeys(players, 0)
    for each in rounds:
        for player in rests.keys() & {player for side in each.resting for player in side}:
            rests[player] += 1
        assert max(rests.values()) - min(rests.values()) <= 1


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize(("move", "count"), [("stay", 45), ("new", 3)])
def test_everyone_is_seated_once_or_sits_out_in_turn(move, count, size):
    for players in range(size, 41):
        field = field_of(players, size)
        rounds = drawn(field, move, count, seed=players)
        assert [each.number for each in rounds] == list(range(1, count + 1))
        assert_all_seated_once(field, rounds)
        assert_fair_sit_outs(field.players, rounds)


@pytest.mark.parametrize("players", EVERY_SIZE)
def test_in_twos_everyone_meets_everyone_before_anyone_meets_again(players):
    field, cycle = field_of(players), players - 1 + players % 2
    rounds = drawn(field, "new", 2 * cycle)
    everyone = set(map(frozenset, combinations(field.players, 2)))
    assert meetings(rounds[:cycle]) == meetings(rounds[cycle:]) == Counter(everyone)
    assert_fair_sit_outs(field.players, rounds)


@pytest.mark.parametrize("players", range(4, 41))
def test_the_circle_for_fours_repeats_no_partner_and_rests_everyone_in_turn(players):
    seen, rests = Counter(), Counter(dict.fromkeys(range(players), 0))
    for pairs, resting in round_robin(players, 4):
        assert sorted([*resting, *(at for pair in pairs for at in pair)]) == list(range(players))
        seen.update(map(frozenset, pairs))
        rests.update(resting)
        assert max(rests.values()) - min(rests.values()) <= 1
    assert len(seen) == seen.total() == (players - 1 + players % 2) * (players // 4 * 2)


@pytest.mark.parametrize(
    ("players", "count"),
    [(4, 3), (5, 5), (6, 7), (7, 9), (8, 7), (10, 9), (12, 5), (15, 15), (16, 5), (40, 9)],
)
def test_in_fours_no_partner_repeats_and_opponents_are_spread(players, count):
    field = field_of(players, 4)
    rounds = drawn(field, "new", count)
    assert_all_seated_once(field, rounds)
    assert_fair_sit_outs(field.players, rounds)
    assert max(partnerships(rounds).values()) == 1
    faced = meetings(rounds)
    even_share = faced.total() / (players * (players - 1) / 2)
    assert max(faced.values()) <= -(-even_share // 1) + 1


@pytest.mark.parametrize(("players", "count"), [(9, 4), (12, 4), (15, 5), (20, 6), (40, 9)])
def test_in_threes_nobody_meets_twice_where_such_a_draw_exists(players, count):
    assert max(meetings(drawn(field_of(players, 3), "new", count)).values()) == 1


@given(st.integers(2, 18), seeds)
def test_a_night_drawn_one_round_at_a_time_has_no_early_repeat_either(players, seed):
    field, rounds = field_of(players), []
    for number in range(1, players + players % 2):
        rounds = played(drawn(field, "new", number, seed + number, rounds))
    assert max(meetings(rounds).values()) == 1
    assert_fair_sit_outs(field.players, rounds)


@pytest.mark.parametrize("players", [6, 8, 9, 12])
def test_nor_has_one_in_fours(players):
    field, rounds = field_of(players, 4), []
    for number in range(1, players + players % 2):
        rounds = played(drawn(field, "new", number, number, rounds))
    assert max(partnerships(rounds).values()) == 1


@given(st.integers(0, 9), st.integers(1, 9), st.sampled_from(["new", "stay"]), seeds)
def test_fixed_pairs_stay_together_among_single_players(singles, pairs, move, seed):
    assume(singles != 1 and singles + 2 * pairs >= 4)
    field = field_of(singles, 4, pairs)
    rounds = drawn(field, move, 3, seed)
    assert_all_seated_once(field, rounds)
    assert_fair_sit_outs([player for (player,) in field.singles] or field.players, rounds)


@given(st.integers(2, 20), seeds)
def test_fixed_pairs_meet_every_other_pair_once(pairs, seed):
    field = field_of(0, 4, pairs)
    assert max(meetings(drawn(field, "new", pairs - 1 + pairs % 2, seed)).values()) == 1


@given(st.integers(4, 40), st.sampled_from([2, 3, 4]), seeds)
def test_under_stay_only_whoever_rests_gives_up_a_seat(players, size, seed):
    for before, after in pairwise(drawn(field_of(players, size), "stay", 12, seed)):
        was = {seat.player: seat[1:3] for seat in before.seats() if seat.table}
        assert all(was.get(s.player, s[1:3]) == s[1:3] for s in after.seats() if s.table)


@given(
    st.integers(8, 40),
    st.sampled_from([("new", 2), ("new", 3), ("stay", 2), ("stay", 3), ("stay", 4), ("up", 2)]),
    st.integers(0, 3),
    st.integers(0, 3),
    seeds,
)
def test_players_may_come_and_go(players, way, leaving, joining, seed):
    move, size = way
    first = played(drawn(field_of(players, size), move, 2, seed))
    field = Field(field_of(players + joining).entrants[leaving:], size)
    rounds = drawn(field, move, 3, seed, first)
    assert rounds[: len(first)] == first
    assert_all_seated_once(field, rounds[len(first) :])
    if way == ("new", 2):
        assert max(meetings(rounds).values()) == 1


@pytest.mark.parametrize("move", ["new", "stay", "up"])
def test_a_latecomer_is_not_made_to_sit_out_on_arriving(move):
    for seed in range(10):
        first = played(drawn(field_of(6), move, 1, seed))
        assert drawn(field_of(7), move, 2, seed, first)[1].resting != (("P6",),)


def moved_by_the_book(before):
    """The rule as it is written, seat by seat."""
    seats = [list(table.sides) for table in before.tables]
    won = [table.winner for table in before.tables]
    falling = before.tables[0].sides[1 - won[0]]
    left = [1 - won[0], *won[1:]]
    arriving = [table.sides[table.winner] for table in before.tables[1:]]
    for at, side in enumerate([*arriving, *(before.resting or [falling])]):
        seats[at][left[at]] = side
    return seats, (falling,) if before.resting else ()


@pytest.mark.parametrize(
    "field", [*map(field_of, EVERY_SIZE), field_of(0, 4, 6), field_of(0, 4, 7)]
)
def test_winners_move_up_seat_for_seat(field):
    rounds = played(drawn(field, "up", 9))
    for number in range(2, 10):
        expected = moved_by_the_book(rounds[-1])
        rounds = played(drawn(field, "up", 9, so_far=rounds), seed=number)
        assert ([list(t.sides) for t in rounds[-1].tables], rounds[-1].resting) == expected
    assert_all_seated_once(field, rounds)


def after_three_tables(players, last_winner=0):
    """A beat b, C beat d and E beat f, at Tables 1 to 3."""
    tables = [
        SeatedTable(n, ((w,), (x,)), True, 0) for n, (w, x) in enumerate(["Ab", "Cd", "Ef"], 1)
    ]
    tables[2] = tables[2]._replace(winner=last_winner)
    field = Field([(player,) for player in players], 2)
    seated, chosen = up_round(field, [Round(1, tuple(tables))], Random(1))
    return " ".join("".join(table.seats) for table in seated.tables), seated.resting, chosen


def test_under_up_latecomers_join_at_the_bottom_and_gaps_close_upwards():
    assert after_three_tables("AbCdEf")[:2] == ("AC Ed bf", ())
    assert after_three_tables("AbCdEfx")[:2] == ("AC Ed xf", (("b",),))
    assert after_three_tables("AbCdEfxy")[0] in ("AC Ed bf xy", "AC Ed bf yx")
    assert after_three_tables("AbdEf")[:2] == ("Ad Ef", (("b",),))
    assert after_three_tables("bCdEfx")[:2] == ("Cd Ef bx", ())


def test_under_up_the_draw_says_who_moves_from_an_unfinished_table():
    tables, _, [(table, (mover,))] = after_three_tables("AbCdEf", last_winner=None)
    assert (table, tables) == (3, {"E": "AC Ed bf", "f": "AC fd Eb"}[mover])


@pytest.mark.parametrize("move", ["new", "stay"])
@pytest.mark.parametrize(
    ("players", "size", "count", "in_make_up", "short"),
    [(11, 2, 9, 8, 1), (11, 2, 4, 4, 0), (9, 2, 9, 0, 0), (8, 2, 9, 0, 0), (18, 4, 3, 4, 2)],
)
def test_the_make_up_round_evens_out_the_games(move, players, size, count, in_make_up, short):
    field = field_of(players, size)
    rounds = drawn(field, move, count, make_up=True)
    extra = [seat.player for each in rounds[count:] for seat in each.seats()]
    assert len(extra) == in_make_up
    assert set(extra) <= {player for each in rounds[:count] for (player,) in each.resting}
    assert list(games_short(field, rounds).values()) == [1] * short
