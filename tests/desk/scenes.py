"""Ways to meet each problem that has a button. A scene is given Home, and returns that page.

The club is Riverside: Ada, Ben, Cyril and Dot, who played on 3 and 10 September 2026.
"""

import io
from pathlib import Path

import openpyxl
from openpyxl.styles import Font

from tests.invented import save
from tests.mail.conftest import FIRST, SECOND
from tests.money.pooled import pool
from tests.sheets.doubtful import ASKED, GAMES, HEAD, saved, typed

STORED = Path("seasons/2026-27")
WEEK = f"{HEAD}\nBen,Cyril,80\nAda,Dot,95\nBen,Ada,119\nCyril,Dot,118"
AGAIN = "\n".join([HEAD, *(game.rpartition(",")[0] for game in SECOND)])
"""The games of 10 September."""
TOTALS = "Player,Game points,Wins,Spread"
SUMS = f"{TOTALS}\nAda,4,2,-39\nBen,2,1,-37\nCyril,7,3,56\nDot,6,2,20"
"""Of both nights."""
CARDS = "Player,Game,Opponent,Game points,Spread"


def write(files):
    for path, text in files.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        if text is None:
            Path(path).unlink()
        else:
            Path(path).write_text(text, encoding="utf-8")


def drop(home, paths):
    form, fields = home.follow("Import").form("Check it")
    fields.setlist("files", [(io.BytesIO(Path(p).read_bytes()), Path(p).name) for p in paths])
    return home.post(form.action, fields)


def dropping(sheets, *presses, files=None):
    """Sheets, as `saved` takes them, that are dropped on the club once it has these files."""

    def scene(home):
        write(files or {})
        page = drop(home, saved(sheets))
        for words in presses:
            page = page.press(words)
        return page

    return scene


NO_NIGHTS = {STORED / "2026-09-03.csv": None, STORED / "2026-09-10.csv": None}


def first_sheets(sheets):
    """Sheets that are dropped on a club that has no nights or members yet, with any date given."""

    def scene(home):
        page = dropping(sheets, files={**NO_NIGHTS, "players.csv": "Name\n"})(home)
        is_undated = 'The night "night" has no full date' in page.text
        return page.press("That is my answer", blank="2026-09-17") if is_undated else page

    return scene


def by_hand(files, address="/"):
    """A page, once these files have been changed outside the desk. None deletes one."""

    def scene(home):
        write(files)
        return home.visit(address)

    return scene


ROSTER = "Name\nAda\nBen\nCyril\nDot"
SHRUNK = {"players.csv": "Name\n", STORED / "2026-09-10.csv": f"{HEAD}\nDot,Ada,70"}


def adding(home, **member):
    return home.follow("Members").press("Add", **member)


def emptying(path, left):
    """Home, once a file has only this left of what it held at the club's last change."""
    return lambda home: by_hand({path: left})(adding(home, name="Zelda"))


def last_season(*dates):
    nights = {f"seasons/2025-26/{d}.csv": f"{HEAD}\nAda,Ben,{70 + n}" for n, d in enumerate(dates)}
    return {"seasons/2025-26/rules.toml": "", **nights}


def moving(date, files=None):
    def scene(home):
        write(files or {})
        return home.visit("/nights/night?night=2026-09-10").press("Move the night", date=date)

    return scene


def coming_again(first, then, *presses):
    """Sheets that are dropped with other contents, once they have been stored."""
    return lambda home: dropping(then)(dropping(first, *presses, "Store the night")(home))


def both_ways(code, night, text="", rules=""):
    """The scenes of a night that is asked about as it comes in, and on Home once it is stored."""
    files = {STORED / "rules.toml": rules}
    yield code, dropping({"2026-09-17.csv": night}, files=files), text
    yield code, by_hand({**files, STORED / "2026-09-17.csv": night}), text


def about_money(code, sheets, text="", rules=""):
    """The scenes of a question that lets its night be stored, and then waits on three pages."""
    files = {STORED / "rules.toml": pool("stake = 5", "places = [1]", "since = 2026-09-17", rules)}
    stored = dropping(sheets, "Store the night", files=files)
    yield code, dropping(sheets, files=files), text
    for address in ("/", "/money", "/email"):
        yield code, lambda home, address=address: stored(home).visit(address), text


def with_marks(*rows, heading="Kitty"):
    return {"tab 2026-09-17": WEEK, "tab Marks": "\n".join([f"Name,{heading}", *rows])}


def points_of(*points):
    """A table of the members' game points."""
    rows = (f"{name},{own}" for name, own in zip(ROSTER.split()[1:], points, strict=True))
    return "\n".join(["Player,Game points", *rows])


def totals_so_far(*weeks):
    """One table, which is imported with each week's game points in turn."""

    def scene(home):
        write(NO_NIGHTS)
        page = home
        for week, points in enumerate(weeks):
            if week == 2:
                page = page.press("They are totals so far")
            if week:
                page = page.press("Store the night")
            page = drop(page, saved({f"2026-09-{3 + 7 * week:02}.csv": points_of(*points)}))
        return page

    return scene


def a_struck_row(home):
    book = openpyxl.load_workbook(save(Path("2026-09-17.xlsx"), {"Games": typed(WEEK)}))
    for cell in book.active[3]:
        cell.font = Font(strike=True)
    book.save("2026-09-17.xlsx")
    return drop(home, ["2026-09-17.xlsx"])


def tabs_of_one_date(one, two):
    tabs = {"One": typed(one), "Two": typed(two)}
    return lambda home: drop(home, [save(Path("2026-09-17.xlsx"), tabs)])


def a_deleted_night(home):
    write({"club.toml": 'format = 2\nseason = "2026-27"'})
    dropping({"2026-09-17.csv": WEEK}, "Store the night")(home)
    return by_hand({STORED / "2026-09-17.csv": None})(home)


def two_lists(home):
    lists = save(Path("lists.xlsx"), {"One": [["Name"], ["Eve"]], "Two": [["Name"], ["Flo"]]})
    return home.follow("Members").drop(lists.name, data=lists.read_bytes())


def a_name_that_is_taken(home):
    added = home.follow("Members").press("Add", name="Evelyn")
    return added.follow("Evelyn").press("Rename", new_name="Ben")


def removing_a_player(home):
    write({STORED / "2026-09-17.csv": f"{HEAD}\nEvelyn,Ada,99"})
    added = home.follow("Members").press("Add", name="Evelyn")
    return added.follow("Evelyn").press("Remove")


def a_shared_title(home):
    write({**NO_NIGHTS, STORED / "2026-09-17.csv": f"{HEAD}\nAda,Ben,100\nCyril,Dot,100"})
    return home.follow("Settings").press("Finish", season="2027-28")


def reports_in_the_way(home):
    write({STORED / "2026-09-17.csv": f"{HEAD}\nAda,Ben,130"})
    page = home.visit("/nights/night?night=2026-09-03").press("Remove the night")
    write({STORED / "2026-09-17.csv": WEEK})
    return page.again()


TWO_SESSIONS = {
    STORED / "2026-09-17 afternoon session.csv": f"{HEAD}\nAda,Ben,99",
    STORED / "2026-09-17 evening session.csv": f"{HEAD}\nAda,Dot,98",
}
LAST_SEASON = last_season("2026-03-05", "2026-03-19")
A_SAFE_TITLE = last_season("2026-03-05", "2026-03-12", "2026-03-19")
WITHIN_LAST_SEASON = {**LAST_SEASON, STORED / "2026-03-12.csv": WEEK}
LATER = f"{HEAD}\nDot,Ben,77\nAda,Cyril,93\nDot,Ada,111\nBen,Cyril,104"
TWO_WEEKS = {"tab 2026-09-17": WEEK, "tab 2026-09-24": LATER}
THREE_WEEKS = {**TWO_WEEKS, "tab 2026-10-01": f"{HEAD}\nAda,Dot,101\nCyril,Ben,66"}
MENDED = {"tab 2026-09-17": WEEK.replace("95", "59"), "tab 2026-09-24": LATER.replace("77", "97")}
SO_FAR = [(8, 6, 7, 5), (14, 15, 12, 12)]
BRINGS_MORE = "Name,B/F,2026-09-24\nAda,31,4\nBen,25,2\nCyril,28,0\nDot,22,3"
IN_FULL = {
    **NO_NIGHTS,
    "players.csv": "Name\nAda Hill\nBen Okafor\nCyril Marsh\nDot Gale\nEve Tate\nFlo Kay",
}
FIRST_NAMES = f"{WEEK}\nEve,Flo,99\nFlo,Eve,108"
UNDATED_WEEKS = "Name,Week 3,Week 4\nAda,4,0\nBen,2,5\nCyril,0,2\nDot,3,2"
STRAY_DATE = (
    f"Date,{HEAD}\n2026-09-17,Ben,Cyril,80\n2026-09-18,Ada,Dot,95\n2026-09-17,Ben,Ada,119\n"
    "2026-09-17,Cyril,Dot,118"
)
MOST_SKUNKS = "prizes = { most_skunks = 2 }"
PICK = "For,First,Then\nnight of 2026-09-17,Ada,Ben"
POSTPONED = WEEK.replace(HEAD, f"{HEAD},Note") + ",postponed"
ONE_OF_EACH = {found: sheets for sheets, found in ASKED.values() if "which-member" not in found}
"""Of the sheets that must be asked about. Which member a name is needs a roster, as below."""

TWO_REPORTS = "Your name,Your score,Opponent,Opponent score\nAda,121,Ben,98\nBen,89,Ada,121"

SCENES = [
    # Each is a problem's code, the scene, and what she types in the first blank, and the next.
    *((found.split()[1], first_sheets(one), "2026-09-17") for found, one in ONE_OF_EACH.items()),
    # One night's sheets.
    ("ambiguous-date", first_sheets(f"Date,{HEAD}\n03/09/2026,Ada,Ben,99"), ""),
    (
        "bad-date",
        dropping(
            f"Date,{HEAD}\n17/09/2026,Ada,Ben,99",
            files={"club.toml": 'season = "2026-27"\nformat = 1\ndate_order = "mdy"'},
        ),
        "",
    ),
    ("several-dates", dropping(STRAY_DATE), ""),
    ("not-a-player", dropping({"2026-09-17.csv": f"{WEEK}\nAda,Phantom,0"}), ""),
    ("not-a-name", dropping({"2026-09-17.csv": f"{WEEK}\nGuest,Ada,99"}), ""),
    ("bad-big-hand", dropping({"2026-09-17.csv": f"{HEAD},24 hands\nAda,Ben,99,1"}), ""),
    ("cards-disagree", dropping({"2026-09-17.csv": TWO_REPORTS}), ""),
    ("struck-through", a_struck_row, ""),
    ("no-surname", dropping({"2026-09-17.csv": f"{HEAD}\nEve & Max Hill,Ada & Ben,99"}), ""),
    ("room-not-zero", dropping({"2026-09-17.csv": "Name,G1,G2\nAda,1,1\nBen,0,1"}), ""),
    ("short-games", dropping({"2026-09-17.csv": "Name,G1,G2\nAda,61,50\nBen,45,61"}), ""),
    (
        "two-numbers",
        dropping(
            {"2026-09-17.csv": f"Member number,{TOTALS}\n8,Ada,2,1,9\n9,Ben,0,0,-9"},
            files={"players.csv": "Name,Number\nAda,7\nBen,\nCyril,\nDot,"},
        ),
        "",
    ),
    # A night as it comes in, and as it is stored.
    *both_ways("identical-rows", f"{WEEK}\nBen,Cyril,80"),
    *both_ways("note-marks-nothing", POSTPONED),
    *both_ways("note-marks-nothing", POSTPONED.replace(",80", ",80,void")),
    *both_ways("room-not-zero", f"{TOTALS}\nAda,2,1,9\nBen,0,0,-19"),
    *both_ways("out-of-proportion", points_of(77, 0, 8, 0)),
    *both_ways("out-of-proportion", f"{HEAD}\nAda,Ben,1\nCyril,Dot,2"),
    *both_ways("short-games", HEAD + "".join(f"\nAda,Ben,{40 + n}" for n in range(8))),
    *both_ways("idle-playoff", f"{HEAD},Note\nAda,Ben,99\nCyril,Dot,80\nAda,Dot,90,playoff"),
    *both_ways("no-game-points", "Name,Pegs\nAda,465\nBen,446"),
    *both_ways("measure-unknown", points_of(0, 0, 8, 5), rules="min_games = 6"),
    *both_ways(
        "not-played",
        "Round,Player 1,Score 1,Player 2,Score 2\n1,Ada,,Ben,\n2,Ada,121,Ben,99",
    ),
    # Money.
    *about_money("bad-mark", with_marks("Ada,yes", "Ben,pd", "Cyril,yes")),
    *about_money("bad-mark", with_marks("Ada,yes", "Ben,pd", "Cyril,3")),
    *about_money("marked-but-absent", with_marks("Ada,yes", "Zena,yes"), "Dot"),
    *about_money("marked-but-absent", with_marks("Ada,yes", "Cyrill,yes")),
    *about_money("marks-without-pool", with_marks("Ada,yes", "Ben,yes", heading="Paid")),
    *about_money("zero-or-away", "Player,2026-09-17\nAda,9\nBen,0\nCyril,7\nDot,4"),
    *about_money("prize-undecided", {"2026-09-17.csv": points_of(9, 2, 7, 4)}, rules=MOST_SKUNKS),
    # A file that comes again.
    ("night-differs", coming_again(TWO_WEEKS, MENDED), ""),
    ("night-left", coming_again(THREE_WEEKS, {"tab 2026-09-17": WEEK}), ""),
    ("night-left", coming_again(THREE_WEEKS, MENDED), ""),
    ("night-left", coming_again(TWO_WEEKS, {"tab 2026-09-17": WEEK}), ""),
    ("season-so-far", totals_so_far(*SO_FAR), ""),
    ("season-so-far", totals_so_far(*SO_FAR, (20, 13, 9, 8)), ""),
    ("season-so-far", totals_so_far(*SO_FAR, (35, 33, 34, 30)), ""),
    ("total-disagrees", dropping({"2026-09-24.csv": BRINGS_MORE}), ""),
    # Several sheets at once.
    (
        "no-mirror",
        dropping({"one.csv": f"{CARDS}\nAda,1,Ben,2,9", "two.csv": f"{CARDS}\nBen,1,Ada,0,-9"}),
        "2026-09-17",
    ),
    (
        "one-night-or-two",
        dropping({"one.csv": f"{HEAD}\nAda,Ben,99", "two.csv": f"{HEAD}\nCyril,Dot,98"}),
        "2026-09-17",
    ),
    ("duplicate-sheet", tabs_of_one_date(WEEK, WEEK), "One"),
    ("one-night-or-two", tabs_of_one_date(f"{HEAD}\nAda,Ben,99", f"{HEAD}\nAda,Dot,70"), "One"),
    (
        "summary-night",
        dropping({"tab 2026-09-17": WEEK, "tab Extra": f"{TOTALS}\nEve,2,1,9\nFlo,0,0,-9"}),
        "2026-09-17",
    ),
    (
        "summary-disagrees",
        first_sheets(
            {
                "tab 2026-09-03": "\n".join([f"{HEAD},Big hands", *FIRST]),
                "tab 2026-09-10": AGAIN,
                "tab Standings": SUMS.replace("Ada,4", "Ada,5"),
            }
        ),
        "2026-09-03",
    ),
    (
        "month-and-nights",
        dropping(
            {"2026-10-01.csv": WEEK, "months.csv": "Name,Oct 2026,Nov 2026\nAda,20,9\nBen,9,14"},
            "These are results",
        ),
        "",
    ),
    # A sheet beside the club's members and nights.
    ("new-name", dropping({"2026-09-17.csv": f"{HEAD}\nCyrill,Ben,100"}), ""),
    ("new-name", dropping({"2026-09-17.csv": f"{HEAD}\nCyrill,Ben,100\nDott,Ada,99"}), ""),
    ("new-name", dropping({"2026-09-17.csv": FIRST_NAMES}, files=IN_FULL), ""),
    ("undated-night", dropping(UNDATED_WEEKS), "2026-09-17 2026-09-24"),
    ("undated-night", dropping({"tab 18 Sep": WEEK, "tab 25 Sep": LATER}), "2026-09-17 2026-09-24"),
    ("similar-names", dropping({"2026-09-17.csv": f"{HEAD}\nEvelyn,Ben,99\nEvelyne,Ada,98"}), ""),
    (
        "which-member",
        dropping(
            {"2026-09-17.csv": f"{HEAD}\nBob,Ben,100"},
            files={"players.csv": "Name\nAda\nBen\nCyril\nDot\nBob Kay\nBob Tate"},
        ),
        "",
    ),
    ("undated-night", dropping({"18 Sep.csv": WEEK}), "2026-09-17"),
    ("undated-night", dropping({"scores.csv": AGAIN.replace("101", "102")}), "2026-09-17"),
    ("night-differs", dropping({"2026-09-10.csv": WEEK}), "evening"),
    ("night-differs", dropping({"2026-09-10.csv": WEEK, "2026-09-17.csv": GAMES}), "evening"),
    ("which-session", dropping({"2026-09-17.csv": WEEK}, files=TWO_SESSIONS), "late"),
    ("repeated-night", dropping({"2026-09-17.csv": AGAIN}), ""),
    ("summary-night", dropping({"2026-09-17.csv": SUMS}), ""),
    ("far-date", dropping({"2062-09-17.csv": WEEK}), ""),
    ("far-date", dropping({"2026-03-26.csv": WEEK}, files={**LAST_SEASON, **NO_NIGHTS}), ""),
    ("date-in-finished-season", dropping({"2026-03-12.csv": WEEK}, files=LAST_SEASON), ""),
    ("date-in-another-season", dropping({"2026-03-19.csv": WEEK}, files=LAST_SEASON), ""),
    # The stored nights, on Home.
    ("far-date", by_hand({STORED / "2062-09-17.csv": WEEK}), ""),
    ("far-date", by_hand({**LAST_SEASON, **NO_NIGHTS, STORED / "2026-03-26.csv": WEEK}), ""),
    ("date-in-finished-season", by_hand(WITHIN_LAST_SEASON), ""),
    ("date-in-another-season", by_hand({**LAST_SEASON, STORED / "2026-03-19.csv": WEEK}), ""),
    ("repeated-night", by_hand({STORED / "2026-09-17.csv": AGAIN}), ""),
    ("summary-night", by_hand({STORED / "2026-09-17.csv": SUMS}), ""),
    ("pick-without-night", by_hand({STORED / "picks.csv": PICK}), ""),
    ("not-on-roster", by_hand({STORED / "2026-09-17.csv": f"{HEAD}\nEvelyn,Ada,99"}), ""),
    ("similar-names", by_hand({STORED / "2026-09-17.csv": f"{HEAD}\nCyrill,Ada,99"}), ""),
    ("night-missing", a_deleted_night, ""),
    *(("file-shrunk", emptying(path, left), "") for path, left in SHRUNK.items()),
    ("conflicted-copy", by_hand({"players-LAPTOP.csv": ROSTER}), ""),
    ("conflicted-copy", by_hand({"players (1).csv": ROSTER}, "/email"), ""),
    *(("no-games", by_hand({STORED / "2026-09-10.csv": left}), "") for left in ("", "\n", HEAD)),
    (
        "no-games",
        by_hand({**LAST_SEASON, "seasons/2025-26/2026-03-05.csv": ""}, "/nights?season=2025-26"),
        "",
    ),
    # Other screens.
    ("night-exists", moving("2026-09-03"), "evening"),
    ("date-in-another-season", moving("2026-03-19", A_SAFE_TITLE), "evening"),
    ("new-champion", moving("2026-03-12", LAST_SEASON), ""),
    ("similar-names", lambda home: home.follow("Members").press("Add", name="Cyrill"), ""),
    ("same-person", lambda home: adding(home, name="Ada", email="new@example.org"), ""),
    ("name-taken", a_name_that_is_taken, ""),
    ("has-played", removing_a_player, "Dot"),
    ("which-players", two_lists, ""),
    ("shared-title", a_shared_title, ""),
    ("reports-not-refreshed", reports_in_the_way, ""),
]

_LINK = "Its answer only shows another screen, so it is a link."
_CHOSEN_BY_THE_DESK = "Its answer names a file or a folder, which the desk chooses for itself."
_FORM_IS_THERE = "It is shown beside the form that asked, which she changes instead."
WITHOUT_A_BUTTON = {
    **dict.fromkeys(
        ("nothing-paid", "no-nights", "no-such-player", "season-exists", "season-left-out"), _LINK
    ),
    **dict.fromkeys(
        ("cannot-write", "no-club", "other-rules", "would-overwrite"), _CHOSEN_BY_THE_DESK
    ),
    **dict.fromkeys(
        ("bad-period", "empty-period", "no-periods", "bad-count"),
        _FORM_IS_THERE,
    ),
    "impossible-totals": "Its answer changes a rule for one ranking, which an import cannot keep.",
    "not-level": "The desk offers only those who are level, on the page of their night or season.",
    "no-such-event": _LINK,
    **dict.fromkeys(
        ("results-differ", "bad-match-score"),
        "The desk takes a match's result by a click, and not from a sheet.",
    ),
    **dict.fromkeys(("event-or-night", "seeds-fixed", "tied-seeds"), "See test_events.py."),
    "port-in-use": "It keeps the desk from opening.",
    "which-night": "The desk names each night in full, with its session.",
}
