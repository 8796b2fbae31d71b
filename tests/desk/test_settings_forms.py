"""Each settings form stores what it shows, and the club works by it."""

import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from cribsheets.club.settings import read_settings
from tests import naive
from tests.desk.test_money_screen import go_on
from tests.invented import Played

RESULTS = {
    "2026-09-03": "Ada Ben 100, Cyril Dot 80, Ada Cyril 50, Ben Dot 95, Eve Ada 110, Ada Dot 91",
    "2026-09-10": "Dot Ada 70, Dot Ben 40, Cyril Ben 115, Cyril Ada 101",
    "2026-09-17": "Ben Ada 100, Eve Dot 100",
    "2026-09-24": "Eve Cyril 60, Ben Dot 90, Ben Eve 120, Cyril Dot 99",
    "2026-10-01": "Ada Eve 85, Dot Cyril 111, Ben Ada 93",
}
NIGHTS = {
    date: [Played(1, (a,), (b,), int(peg)) for a, b, peg in map(str.split, games.split(","))]
    for date, games in RESULTS.items()
}
DATES = list(NIGHTS)
NO_SHRINKING = [Phase.explicit, Phase.generate]
"""An example is a few saves, and to shrink one would take minutes."""


@pytest.fixture
def play(riverside):
    """Store the first so many nights."""

    def play(count):
        for date in DATES[:count]:
            riverside.night(date, *(",".join(g.split()) + "," for g in RESULTS[date].split(",")))

    return play


@pytest.fixture
def afresh(riverside, play):
    """Put the club back to two nights and the standard rules, as each example needs."""

    def afresh():
        for folder in ("seasons", "history"):
            shutil.rmtree(folder, ignore_errors=True)
        riverside.settings()
        riverside.rules()
        riverside.members(*(f"{name},,," for name in ("Ada", "Ben", "Cyril", "Dot", "Eve")))
        play(2)

    afresh()
    return afresh


def shown(page, button):
    """What a form's fields show, less the page's own tokens."""
    fields = page.form(button)[1]
    tokens = ("form_key", "drawn", "seen", "back")
    blank = ("", "on")  # lxml gives "on" for a radio button whose value is empty.
    return {k: [v for v in own if v not in blank] for k, own in fields.lists() if k not in tokens}


# House rules


def orders(*measures):
    rest = ["wins", "spread", "pegs", "skunks_given", "win_rate", "points_per_game"]
    return st.lists(st.sampled_from([*measures, *rest]), min_size=1, max_size=3, unique=True)


def numbers(least, most, blank=False):
    return st.sampled_from([*[""] * blank, *map(str, range(least, most + 1))])


OTHER_RULES = {
    "forfeit_spread": numbers(0, 30),
    "big_hands": st.sampled_from(["True", "False"]),
    "games_per_night": numbers(4, 9),
    "night_order": orders("points"),
    "half_games_rule": st.sampled_from(["True", "False"]),
    "season_order": orders("counted_points"),
    "min_night_points": numbers(0, 12),
    "best_nights": numbers(1, 2, blank=True),
    "min_games": numbers(0, 4),
    "min_nights": numbers(0, 2),
    "period_nights": numbers(2, 4, blank=True),
    "period_best_nights": numbers(1, 2, blank=True),
    "points_name": st.sampled_from(["", "GRPs", "12", 'Our "pts" # \\']),
}
PRESETS = ["", "The standard rules", "The custom of American", "Ranking on all"]


def points_of(win, skunk, double, skunks="extra"):
    points = {"win_points": win, "skunk_points": skunk, "double_skunk": double, "skunks": skunks}
    return {key: str(value) for key, value in points.items()}


@st.composite
def rules_typed(draw):
    """A preset to press, if any, and some boxes. She leaves the others as they are shown."""
    win, skunk, double = sorted(draw(st.tuples(*[st.integers(1, 4)] * 3)))
    points = [{}, points_of(win, skunk, double), points_of(win, skunk, skunk, "bragging")]
    others = draw(st.fixed_dictionaries({}, optional=OTHER_RULES))
    return draw(st.sampled_from(PRESETS)), draw(st.sampled_from(points)) | others


def house_of(form):
    keys = set(naive.House._fields) - {"season_order"}
    house = {key: int(form[key][0]) if form[key] else None for key in keys}
    if form["skunks"] == ["bragging"]:
        house["skunk_points"] = house["double_skunk"] = house["win_points"]
    return naive.House(**house, season_order=tuple(form["season_order"]))


@settings(max_examples=8, phases=NO_SHRINKING)
@given(st.lists(rules_typed(), min_size=2, max_size=4))
@example([("", points_of(1, 2, 3)), (PRESETS[2], {}), (PRESETS[3], {"min_night_points": "12"})])
def test_house_rules_are_shown_again_and_rank_the_club(afresh, visit, figures, saves):
    afresh()
    for preset, typed in saves:
        page = visit("/settings/rules")
        if preset and any(link.startswith(preset) for link in page.all("//main//a")):
            page = page.follow(preset)
        lists = {key: own if isinstance(own, list) else [own] for key, own in typed.items()}
        form = shown(page, "Save") | {key: list(filter(None, own)) for key, own in lists.items()}
        assert shown(page.press("Save", **typed), "Save") == form
        assert shown(visit("/settings/rules"), "Save") == form

        house = house_of(form)
        table, places = naive.season([("games", NIGHTS[date]) for date in DATES[:2]], house)
        assert {p: (r["place"], r["points"]) for p, r in figures().items()} == {
            player: (places[player], table[player]["points"]) for player in table
        }
        least = 2 if form["half_games_rule"] == ["True"] else 1  # Ada played 4.
        # The naive ranking knows no plus, and nobody is still level by then.
        order = [measure for measure in form["night_order"] if measure != "plus"]
        night = house._replace(season_order=order, min_games=least, min_nights=0)
        _, places = naive.season([("games", NIGHTS[DATES[0]])], night)
        assert {p: row["place"] for p, row in figures("--night", DATES[0]).items()} == places


def test_another_preset_says_what_it_fills_in_and_stores_nothing_yet(afresh, visit, files):
    before = files()
    page = visit("/settings/rules").follow("The custom of American")
    assert "Points for a night to count: 12. Before: 0." in page.text
    assert (page.value("games_per_night"), files()) == ("9", before)
    assert "“Games in a night” cannot be empty" in page.press("Save", games_per_night="").notice


@pytest.mark.parametrize("double", [6, 3])
def test_bragging_rights_give_one_true_message_whose_remedy_works(afresh, visit, points, double):
    refused = visit("/settings/rules").press("Save", **points_of(1, 4, double, "bragging"))
    assert "every win earns 1" in refused.notice
    assert "4" not in refused.notice
    assert "Empty “Points for a double skunk”" in refused.notice
    refused.press("Save", double_skunk="")
    assert points() == {"Ada": 3, "Cyril": 3, "Dot": 2, "Ben": 1, "Eve": 1}


# The club's settings

CLUB_TYPED = st.fixed_dictionaries(
    {
        "name": st.text("Peg李é'\"\\#=<&[", max_size=8),
        "paper": st.sampled_from(["letter", "a4"]),
        "date_order": st.sampled_from(["", "dmy", "mdy"]),
    }
)
MILESTONES = st.sets(st.integers(1, 40).map(lambda n: n * 250) | st.integers(1, 9), max_size=4)


@settings(max_examples=6, phases=NO_SHRINKING)
@given(st.lists(st.tuples(CLUB_TYPED, MILESTONES, st.sampled_from([", ", " ", ";"])), min_size=2))
def test_the_clubs_settings_are_shown_again_and_used(afresh, visit, saves):
    afresh()
    for typed, milestones, between in saves[:4]:
        text = between.join(map(str, milestones))
        colour = f"#14457{len(milestones)}"
        visit("/settings").press("Use this colour", colour=colour)
        page = visit("/settings").press("Save", **typed, milestones=text)
        form = typed | {"milestones": ", ".join(map(str, sorted(milestones)))}
        assert shown(visit("/settings"), "Save") == {k: [v] * bool(v) for k, v in form.items()}
        assert shown(visit("/settings"), "Use this colour") == {"colour": [colour]}
        assert page.all("//header//b") == [typed["name"] or Path.cwd().name]
        day = "September 10" if typed["date_order"] == "mdy" else "10 September"
        assert day in visit("/nights").text
        stored = read_settings(Path())
        assert (stored.paper, set(stored.milestones)) == (typed["paper"], milestones)


@pytest.mark.parametrize(
    ("typed", "said"),
    [("25,100", 'Is "25,100" one number of points, or 2?'), ("100, 0", '"0" is not a number')],
)
def test_a_bad_milestone_is_named_in_the_forms_words(afresh, visit, typed, said):
    refused = visit("/settings").press("Save", milestones=typed)
    assert said in refused.notice
    assert "toml" not in refused.notice
    assert refused.value("milestones") == typed


# Pools

SHARES = {"1": [1], "3/1": [3, 1], "1/2, 1/3, 1/6": [3, 2, 1], "60%, 40%": [60, 40], "": []}
TERMS = st.fixed_dictionaries(
    {
        "stake": st.sampled_from(["0.50", "2", "1,000"]),
        "keep": st.sampled_from(["", "0.25"]),
        "per_skunk": st.sampled_from(["", "0.10"]),
        "lowest": st.sampled_from(["", "1", "half"]),
        "places": st.sampled_from(list(SHARES)),
        "round_to": st.sampled_from(["", "0.25", "5"]),
        "carry": st.sampled_from(["yes", "yes", ""]),
    }
)
STARTS = ["", "2026-09-04", "2026-09-11", "2026-09-12", "2026-09-24", "2026-12-01"]
SAVE = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["Kitty", "Season fund"]),
        "is_a_change": st.booleans(),
        "since": st.sampled_from(STARTS),
        "opening": st.sampled_from(["", "", "0", "5.50", "100"]),
        "terms": TERMS,
        "then_play": st.booleans(),
    }
)


def amount(text):
    return Fraction(text.replace(",", "") or 0)


def shared(pot, terms, places):
    """What each player is paid from a pot: last place first, and then the shares."""
    step, paid = amount(terms["round_to"] or "0.01"), dict.fromkeys(places, 0)
    ranks = [place for place in places.values() if place]
    prize = pot / 2 if terms["lowest"] == "half" else min(pot, amount(terms["lowest"]))
    for player in (player for player in places if places[player] == max(ranks)):
        paid[player] += prize / ranks.count(max(ranks)) // step * step
    rest, shares = pot - sum(paid.values()), SHARES[terms["places"]][: len(ranks)]
    for player, place in places.items():
        if place and shares:
            level = ranks.count(place)
            share = Fraction(sum(shares[place - 1 :][:level]), sum(shares) * level)
            paid[player] += rest * share // step * step
    return paid


class Ledger:
    """One pool, kept by hand: its terms from each date, and the money put in on that date."""

    def __init__(self, is_a_fund):
        self.is_a_fund, self.terms, self.put_in = is_a_fund, {}, {}

    def save(self, since, terms, holds, moves, played):
        gone = [date for date in self.terms if date >= since or (moves and date == max(self.terms))]
        put_in = sum(self.put_in.pop(date) for date in gone)
        self.terms = {date: own for date, own in self.terms.items() if date not in gone}
        if self.is_a_fund:
            sharing = {key: terms[key] for key in ("lowest", "places", "round_to", "carry")}
            self.terms = {date: own | sharing for date, own in self.terms.items()}
        if holds:
            put_in = amount(holds) - self.run([date for date in played if date < since])[0]
        if put_in or not self.terms or self.terms[max(self.terms)] != terms:
            self.terms[since], self.put_in[since] = terms, put_in

    def run(self, dates):
        """What it holds after these nights, what it brought in to each, and who was paid."""
        pot, waiting, brought_in, paid = 0, dict(self.put_in), {}, {}
        for date in (date for date in dates if self.terms and date >= min(self.terms)):
            terms = self.terms[max(since for since in self.terms if since <= date)]
            pot += sum(waiting.pop(since) for since in list(waiting) if since <= date)
            pot = brought_in[date] = max(pot, 0)
            places = naive.places(NIGHTS[date])
            pot += (amount(terms["stake"]) - amount(terms["keep"])) * len(places)
            pot += amount(terms["per_skunk"]) * sum(game.peg <= 90 for game in NIGHTS[date])
            if not self.is_a_fund:
                paid[date] = shared(pot, terms, places)
                pot = pot - sum(paid[date].values()) if terms["carry"] else 0
        return pot + sum(waiting.values()), brought_in, paid


def form_to_change(visit, name):
    """The form of a pool's latest terms."""
    pools = visit("/money/pools")
    return pools.visit(pools.html.xpath(f"//a[starts-with(., 'Change {name}')]/@href")[-1])


def saving(since, opening, is_a_change=False, then_play=False):
    terms = dict.fromkeys(("keep", "per_skunk", "lowest", "places", "round_to"), "")
    terms |= {"stake": "0.50", "carry": "yes"}
    return {"name": "Kitty", "since": since, "opening": opening, "terms": terms} | {
        "is_a_change": is_a_change,
        "then_play": then_play,
    }


@settings(max_examples=6, phases=NO_SHRINKING)
@given(st.lists(SAVE, min_size=3, max_size=5))
@example([saving("2026-09-11", "100"), saving("2026-09-17", "", True, then_play=True)])
@example([saving("2026-09-11", "100"), saving("2026-09-12", "", then_play=True)])
@example([saving("", "1"), saving("2026-09-11", "5.50", then_play=True), saving("2026-09-18", "2")])
def test_pools_are_shown_again_and_pay_as_a_ledger_does(afresh, play, visit, rows, saves):
    afresh()
    played, ledgers = DATES[:2], {"Kitty": Ledger(False), "Season fund": Ledger(True)}
    for save in saves:
        name, since, terms = save["name"], save["since"], save["terms"]
        ledger = ledgers[name]
        is_a_change = save["is_a_change"] and bool(ledger.terms)
        moves = is_a_change and max(ledger.terms) > played[-1]
        if is_a_change:
            form = form_to_change(visit, name)
        else:
            form = visit("/money/pools").follow("A season’s" if ledger.is_a_fund else "A kitty")
        asked = go_on(form, **terms, since=since, opening=save["opening"])
        if holds := amount(save["opening"]):
            assert f"with ${float(holds):.2f}".removesuffix(".00") + " in it" in asked.text
        pools = asked.press("Save the pool")
        ledger.save(since, terms, save["opening"], moves, played)
        pot = max(ledger.run(played)[0], 0)
        said = pools.all(f"//section[h2='{name}']//b")
        assert said == [f"It holds ${float(pot):,.2f}".removesuffix(".00") + "."] * (pot > 0)

        form = form_to_change(visit, name)
        places = ", ".join(map(str, SHARES[terms["places"]]))
        expected = terms | {"places": places, "carry": "yes" * bool(terms["carry"])}
        if max(ledger.terms) > played[-1]:
            expected["since"] = max(ledger.terms)
        if max(ledger.terms) == since > played[-1] and ledger.put_in[since] and save["opening"]:
            expected["opening"] = save["opening"]
        assert {key: form.value(key) or "" for key in expected} == expected
        assert go_on(form).press("Save the pool").notice == "Nothing needed changing"
        if save["then_play"]:
            played = DATES[: len(played) + 1]
            play(len(played))

    visit("/settings").press("Finish")
    brought_in, paid = {}, {}
    for name, ledger in ledgers.items():
        pot, brought, by_night = ledger.run(played)
        if ledger.is_a_fund and brought:
            places = naive.places([game for date in played for game in NIGHTS[date]], season=True)
            entrants = {player for date in brought for player in naive.night(NIGHTS[date])}
            ranks = [places[player] for player in entrants]
            among = {p: 1 + sum(rank < places[p] for rank in ranks) for p in entrants}
            brought["season"] = max(pot, 0)
            by_night["season"] = shared(brought["season"], ledger.terms[max(ledger.terms)], among)
        brought_in |= {(name, night): pot for night, pot in brought.items()}
        paid |= {(name, n, p): won for n, own in by_night.items() for p, won in own.items() if won}
    accounts = rows("money", "--season", "2026-27", "--accounts")
    assert {(r["pool"], r["night"]): Fraction(str(r["brought_in"])) for r in accounts} == brought_in
    for row in rows("money", "--season", "2026-27"):
        paid[row["pool"], row["night"], row["player"]] -= Fraction(str(row["amount"]))
    assert not any(paid.values())
