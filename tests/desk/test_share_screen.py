import io
from zipfile import ZipFile

from PIL import Image

HEAD = "Winner,Loser,Loser's score"


def test_sharing_is_offered_once_a_night_is_stored(home):
    assert "Share the standings" not in home.text
    stored = home.drop("2026-09-17.csv", HEAD, "Dot,Ada,100").press("Store the night")
    share = stored.follow("Share the standings")
    assert "1st Dot, 8 game points" in share.download("Save the text").data.decode()
    assert Image.open(io.BytesIO(share.download("Save the picture").data)).width == 1080


def test_a_name_that_cannot_be_drawn_leaves_her_the_text(riverside, visit):
    riverside.night("2026-09-17", "李明,Ada,100", headings=HEAD)
    share = visit("/share")
    assert 'its font cannot write "李明"' in share.text
    assert "1st 李明" in share.text
    assert not share.all("//img")


def test_the_site_is_a_zip_with_initials_until_she_chooses_full_names(riverside, visit):
    def index(page):
        return ZipFile(io.BytesIO(page.download("Save the site").data)).read("index.html").decode()

    riverside.night("2026-09-17", "Eve Marsh,Ada,100", headings=HEAD)
    share = visit("/share")
    assert "Eve M." in index(share)
    assert "Marsh" not in index(share)
    assert "Eve Marsh" in index(share.press("Use full names"))
    visit("/settings").press("Save", name="Another name")
    assert "Marsh" not in index(visit("/share").press("Use first names"))


def test_she_chooses_what_one_member_is_called_and_it_follows_a_rename(riverside, visit, run):
    def site():
        pages = ZipFile(io.BytesIO(visit("/share").download("Save the site").data))
        return " ".join([*pages.namelist(), pages.read("index.html").decode()])

    run("players", "rename", "Ada", "Smith J")
    assert "These will appear as Smith J., which may be surnames" in visit("/share").text
    chosen = visit("/share").press("Use this name", member="Smith J", called="Jo")
    assert "may be surnames" not in chosen.text
    assert (
        "Smith J is already called Jo" in chosen.press("Use this", member="Ben", called="jo").text
    )
    run("players", "rename", "Smith J", "Joan Smith")
    assert "member-jo.html" in site()
    assert "mith" not in site()
    visit("/share").press("Use this name", member="Joan Smith", called="")
    assert "member-joan-s.html" in site()


def test_a_cup_is_shared_from_its_own_page(riverside, visit, run, sheet):
    run("event", "new", "Cup")
    run("knockout", "--event", "Cup", "--results", sheet("Winner,Loser", "Dot,Cyril"))
    share = visit("/events").follow("Cup").follow("Share the result")
    assert "Dot won Cup, beating Cyril" in share.download("Save the text").data.decode()
    assert Image.open(io.BytesIO(share.download("Save the picture").data)).width == 1080
