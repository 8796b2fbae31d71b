"""The club's web site."""

import re
from pathlib import Path

import lxml.html
import pytest

from tests.built_once import built_once
from tests.nights import LONG_NAME, ODD_NAMES, names, random_games

SITE = Path("reports/site")
ADA, BEN, CY, DOT = "Ada Lovelace", "Ben O'Hara", "Con", "Ada Lindqvist"
SURNAMES = ("lovelace", "hara", "lindqvist", "visitor")


@pytest.fixture
@built_once
def two_seasons(club, run, night, sheet):
    """Ada L. wins the first season, and Ben leads the second, which has a cup with a visitor."""
    run("import", night("2026-09-03.csv", f"{ADA},{BEN},100", f"{CY},{DOT},110"), "--accept", "all")
    run("season", "new", "2027-28")
    run("import", night("2027-09-02.csv", f"{BEN},{ADA},80"))
    entries = sheet("Player", ADA, BEN, "Vi Visitor", name="entries.csv")
    run("event", "new", "Cup", "--players", entries, "--new", "Vi Visitor")
    results = sheet("Winner,Loser,Games", f"Vi Visitor,{ADA},2-1", name="matches.csv")
    run("knockout", "--event", "Cup", "--results", results)


def pages():
    return {p.relative_to(SITE).as_posix(): p.read_text("utf-8") for p in SITE.rglob("*.html")}


def rows_of(path):
    table = lxml.html.fromstring(pages()[path]).find(".//tbody")
    return [[cell.text_content().strip() for cell in row] for row in table]


def reached_from_the_index():
    """Every page that links lead to. Each link must be relative, and lead to something."""
    reached, waiting = set(), [(SITE / "index.html").resolve()]
    while waiting:
        reached.add(page := waiting.pop())
        for _, _, link, _ in lxml.html.fromstring(page.read_text("utf-8")).iterlinks():
            if link.startswith("data:"):
                continue
            assert re.fullmatch(r"[a-z0-9_./#-]+", link)
            assert not link.startswith("/")
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve()
            assert not anchor or f'id="{anchor}"' in target.read_text("utf-8")
            if target not in reached:
                waiting.append(target)
    return {page.relative_to(SITE.resolve()).as_posix() for page in reached}


def test_it_has_the_standings_nights_members_brackets_and_past_seasons(two_seasons, run):
    run("site")
    others = "members night-2026-09-03 night-2027-09-02 season-2026-27 event-2027-28-cup"
    others += " member-ada-lo member-ada-li member-ben-o member-con"
    assert set(pages()) == {"index.html", *(f"pages/{name}.html" for name in others.split())}
    assert reached_from_the_index() == set(pages())
    # A skunk earns 3.
    assert [row[:3] for row in rows_of("index.html")] == [
        ["1", "Ben O.", "3"],
        ["2", "Ada Lo.", "0"],
    ]
    assert [row[1] for row in rows_of("pages/night-2026-09-03.html")] == [
        *("Ada Lo.", "Con", "Ada Li.", "Ben O.")
    ]
    assert "Champion: Ada Lo." in pages()["pages/season-2026-27.html"]
    assert re.search(r"Vi V\.</span> <b>won 2–1", pages()["pages/event-2027-28-cup.html"])
    for path, page in pages().items():
        assert '<meta name="robots" content="noindex' in page
        assert not [name for name in SURNAMES if name in f"{path} {page}".lower()]
        assert not re.search(r"<script|<link rel=.style|url\(|@import|https?:", page)


def test_a_club_may_choose_full_names_and_go_back(two_seasons, run):
    settings = Path("club.toml").read_text("utf-8")
    Path("club.toml").write_text(f"full_names = true\n{settings}", "utf-8")
    run("site")
    assert rows_of("index.html")[0][1] == BEN
    assert "pages/member-ada-lovelace.html" in reached_from_the_index()
    Path("club.toml").write_text(settings, "utf-8")
    run("site")
    assert "lovelace" not in repr(pages()).lower()


def test_a_page_that_is_not_wanted_goes_and_nothing_else_does(two_seasons, run):
    run("site")
    old = SITE / "pages/member-con.html"
    hers = {
        SITE / "pages/member-con copy.html": old.read_bytes(),
        SITE / "pages/about.html": b"<p>Thursdays at eight",
        SITE / "CNAME": b"example.org",
    }
    for path, data in hers.items():
        path.write_bytes(data)
    run("report", "--out", str(SITE / "pages"))
    run("players", "rename", "Con", "Connor Bell")
    run("site")
    assert not old.exists()
    assert (SITE / "pages/member-connor-b.html").exists()
    assert (SITE / "pages/standings.html").exists()
    assert {path: path.read_bytes() for path in hers} == hers


def test_a_page_that_she_has_changed_is_neither_replaced_nor_removed(two_seasons, run):
    run("site")
    page = SITE / "pages/member-con.html"
    page.write_bytes(changed := page.read_bytes() + b"<p>Our oldest member")
    assert "[would-overwrite]" in run("site", status=1).stderr
    run("players", "rename", "Con", "Connor Bell")
    assert "[old-page]" in run("site").stderr
    assert page.read_bytes() == changed


def test_an_error_in_a_past_season_leaves_the_site_as_it_was(two_seasons, run):
    run("site")
    before, stored = pages(), Path("seasons/2026-27/2026-09-03.csv")
    stored.write_bytes(stored.read_bytes().replace(b"110", b"210"))
    assert "2026-09-03.csv" in run("site", status=1).stderr
    assert pages() == before


def test_a_new_season_with_no_night_shows_the_final_standings_of_the_last(two_seasons, run):
    run("season", "new", "2028-29")
    run("site")
    assert "Champion: Ben O." in pages()["index.html"]
    assert reached_from_the_index() == set(pages())


@pytest.mark.parametrize("side", [1, 2])
def test_odd_names_stay_text_and_every_page_fits_a_phone(run, sheet, browser, side):
    players = [*ODD_NAMES, "王芳", "Zoë", LONG_NAME.replace(" ", ""), *names(11)]
    games = random_games(players, 2, side=side)
    lines = [",".join(map(str, game[:5])) for game in games]
    run("site", sheet("Date,Round,Winner,Loser,Loser's score", *lines), "--accept", "all")
    assert reached_from_the_index() == set(pages())
    assert len([path for path in pages() if "/member" in path]) == len(players) + 1
    assert "<b>Al" not in repr(pages())
    phone = browser.new_page(viewport={"width": 360, "height": 640})
    for path in ("index.html", "pages/night-2026-09-10.html", "pages/member-na.html"):
        phone.goto((SITE / path).resolve().as_uri())
        too_wide = "all => all.filter(one => one.scrollWidth > one.clientWidth).length"
        assert phone.eval_on_selector_all("html, .scrolls", too_wide) == 0


def test_named_sheets_do_not_replace_the_clubs_site(two_seasons, run):
    assert "Add --out" in run("site", "2027-09-02.csv", status=2).stderr
    assert not SITE.exists()


def test_a_cup_with_no_qualifying_round_can_be_shared(two_seasons, run, sheet):
    assert f"Still in Cup are {BEN} and Vi Visitor." in run("share", "--event", "Cup").stdout
    results = sheet("Winner,Loser", f"Vi Visitor,{ADA}", f"Vi Visitor,{BEN}", name="matches.csv")
    run("knockout", "--event", "Cup", "--results", results, "--accept", "all")
    assert f"Vi Visitor won Cup, beating {BEN}" in run("share", "--event", "Cup").stdout
