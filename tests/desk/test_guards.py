"""The desk is hers alone, and no button acts on what she has not seen."""

import re
import threading
from pathlib import Path

import pytest

from cribsheets.club import folder
from cribsheets.desk import uploads
from cribsheets.desk.uploads import safe_name
from tests.desk.secretary import Page

GAMES = ("Winner,Loser,Loser's score", "Ada,Ben,100")


def addresses(client, method):
    rules = client.application.url_map.iter_rules()
    return [r.build(dict.fromkeys(r.arguments, "x"))[1] for r in rules if method in r.methods]


@pytest.mark.parametrize("key", ["", "?key=", "?key=wrong", "?key=é"])
def test_nothing_is_shown_without_the_key(riverside, stranger, key):
    for method in ("GET", "POST"):
        for address in addresses(stranger, method):
            response = stranger.open(address + key, method=method)
            assert response.status_code == 403, address
            assert "Riverside" not in response.text


def test_the_key_is_traded_for_a_cookie_that_scripts_cannot_read(riverside, stranger, desk):
    response = stranger.get(desk.address)
    assert response.location == "/"
    assert "HttpOnly" in response.headers["Set-Cookie"]
    page = stranger.get("/").text
    assert "Riverside Peggers" in page
    assert desk.key not in page


@pytest.mark.parametrize("host", ["club.example", "club.example:8121", "127.0.0.1:1"])
def test_another_host_name_is_refused_even_with_the_key(riverside, client, desk, host):
    response = client.get(f"/?key={desk.key}", headers={"Host": host})
    assert response.status_code == 403
    assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://club.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_change_asked_for_by_another_site_is_refused(home, client, files, headers):
    form, fields = home.follow("Members").form("Add", name="Eve")
    before = files()
    assert client.post(form.action, data=fields, headers=headers).status_code == 403
    assert files() == before
    client.post(form.action, data=fields, headers={"Origin": "http://127.0.0.1:8121"})
    assert files() != before


def test_every_button_needs_the_forms_own_key(riverside, client):
    assert {client.post(address).status_code for address in addresses(client, "POST")} == {403}


def test_pages_cannot_be_framed_or_fetch_from_elsewhere(home):
    policy = home.response.headers["Content-Security-Policy"]
    assert "frame-ancestors 'self'" in policy
    assert policy.startswith("default-src 'none'")
    assert policy.endswith("script-src 'self'")


@pytest.mark.parametrize("back", ["https://club.example/x", "//club.example", "/\\club.example"])
def test_a_button_leads_only_to_the_desks_own_pages(home, client, back):
    form, fields = home.follow("Members").form("Add", name="", back=back)
    location = client.post(form.action, data=fields).location
    assert location[0] == "/"
    assert location[1] not in "/\\"


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("Renée 2026-09-17.xlsx", "Renée 2026-09-17.xlsx"),
        ("../../club.toml", "club.toml"),
        ("C:\\sheets\\week.csv", "week.csv"),
        ("a:b?.csv", "a-b-.csv"),
        ("con.csv", "sheet con.csv"),
        ("..", "sheet"),
        ("é" * 300 + ".csv", "é" * 100 + ".csv"),
    ],
)
def test_an_upload_keeps_only_a_plain_name(given, kept):
    assert safe_name(given) == kept


def test_an_upload_cannot_choose_its_path_or_replace_a_sheet(home, desk, sheet, files):
    mine = Path(sheet("mine", name="inbox/2026-09-17.csv"))
    before = files()
    for name in ("2026-09-17.csv", str(mine.resolve()), "../../players.csv"):
        home.follow("Import").drop(name, *GAMES)
    assert (mine.read_text(), files()) == ("mine\n", before)
    assert len(list(desk.scratch.glob("*/*.csv"))) == 3


def test_an_upload_obeys_the_limit(home, client, desk, monkeypatch):
    assert client.application.config["MAX_CONTENT_LENGTH"] == uploads.MAX_UPLOAD_BYTES < 51_000_000
    monkeypatch.setitem(client.application.config, "MAX_CONTENT_LENGTH", 5000)
    page = home.follow("Import").drop("big.csv", data=b"x" * 6000)
    assert (page.response.status_code, page.heading) == (413, "That file is too large")
    assert not list(desk.scratch.iterdir())


def test_only_the_clubs_own_documents_are_read_or_opened(home, sheet, launched, documents):
    outside = documents / "2026-09-17.csv"
    outside.write_text("\n".join(GAMES))
    sheet("echo", name="run.sh")
    for file in (str(outside), f"../{documents.parent.name}/Documents/{outside.name}", "run.sh"):
        assert "not one of the club’s" in home.follow("Import").press("Open the", file=file).notice
        assert "Ada" not in home.visit(f"/import/check?file={file}").text
    assert "no longer has" in home.visit("/import/check?drop=..").text
    assert launched == []
    home.follow("Import").press("Open the inbox")
    assert launched == [Path("inbox").resolve()]


def test_a_button_on_an_old_page_shows_the_new_state_and_does_nothing(home, run, files):
    run("players", "add", "Eve")
    night = home.follow("10 September")
    member = home.follow("Members").follow("Eve")
    presses = [
        (home.follow("Members"), "Add", {"name": "Flo"}),
        (member, "Save", {"email": "eve@example.org"}),
        (member, "Rename", {"new_name": "Evie"}),
        (member, "Make them one", {"into": "Ada"}),
        (member, "Remove", {}),
        (night, "Move", {"date": "2026-09-11"}),
        (night, "Remove", {}),
        (home.follow("Recent changes"), "Undo", {}),
        (home.follow("Settings"), "Save", {"name": "Other"}),
        (home.follow("Settings"), "Finish", {}),
        (home.follow("Settings").follow("House rules"), "Save", {"best_nights": "1"}),
        (home.follow("Import").drop("2026-09-17.csv", *GAMES), "Store", {}),
        (home.follow("Email").press("Copy it"), "I have sent it", {}),
    ]
    roster = Path("players.csv")
    roster.write_bytes(roster.read_bytes() + b"Gus\r\n")
    before = files()
    for page, button, typed in presses:
        assert "has changed, so nothing was done" in page.press(button, **typed).notice, button
    assert files() == before
    assert "Gus" in presses[0][0].press("Add", name="Flo").text


def test_a_page_of_one_club_does_not_act_on_another(home, files):
    members = home.follow("Members")
    home.follow("Another club").follow("Start a club").press("Start", name="Hilltop")
    assert "nothing was done" in members.press("Add", name="Eve").notice


def test_a_double_click_acts_once_and_says_that_it_did(home):
    home.follow("Members").press("Add", name="Eve").press("Add", name="Flo")
    changes = home.follow("Recent changes")
    notice = changes.press("Undo").notice
    assert changes.press("Undo").notice == notice
    assert re.fullmatch(r"Took back: Add Flo \(.*\) Another undo would take back: Add Eve.", notice)
    assert "Eve" in home.follow("Members").text


def test_an_old_notice_does_not_offer_to_undo_a_later_change(home, run):
    added = home.follow("Members").press("Add", name="Eve")
    assert "Undo" in added.buttons
    run("players", "add", "Flo")
    assert "Undo" not in added.again().buttons


def test_the_lock_is_not_held_between_requests(home, monkeypatch):
    monkeypatch.setattr(folder, "PATIENCE_SECONDS", 0)
    home.follow("Members").press("Add", name="Eve").press("Add", name="Eve & Flo")
    names = []

    def another_command():
        with folder.opened(Path()) as club:
            names.append(club.members[-1].name)

    thread = threading.Thread(target=another_command)
    thread.start()
    thread.join()
    assert names == ["Eve"]


@pytest.mark.parametrize("screen", ["/", "/import", "/email", "/members", "/nights", "/settings"])
def test_broken_settings_are_a_page_that_says_what_to_mend(riverside, visit, launched, screen):
    settings = Path("club.toml")
    sound = settings.read_text()
    settings.write_text(sound + "paper = letter\n")
    page = visit(screen)
    assert page.heading == "Something needs mending first"
    assert "club.toml, line 4" in page.text
    page.press("Open this file")
    assert launched == [settings.resolve()]
    settings.write_text(sound)
    assert page.follow("Try again").heading != page.heading


def test_names_stay_text(riverside, client, visit):
    name = "<img src=x>\"Al'"
    riverside.settings(name="<img src=y>")
    riverside.members("<img src=x>\"Al',al@example.org", "Ben,ben@example.org")
    riverside.night("2026-09-17", f"{name},Ben,100,")
    home = visit("/")
    members = home.follow("Members")
    pages = [home, members, members.follow(name), home.follow("17 September")]
    pages += [home.follow(screen) for screen in ("Nights", "Email", "The evening")]
    pages.append(home.follow("Import").drop("<img>.csv", GAMES[0], f"{name},Ben,<img>"))
    for page in pages:
        assert name in page.text
        assert not page.html.xpath("//img")


def test_a_fault_is_a_page_and_not_a_traceback(home, client, monkeypatch):
    monkeypatch.setattr("cribsheets.desk.screens.home.waiting", lambda club: 1 / 0)
    response = client.get("/")
    assert response.status_code == 500
    assert "Something went wrong" in response.text
    assert "ZeroDivision" not in response.text
    assert Page(client, client.get("/nowhere")).heading == "That page is not here"
