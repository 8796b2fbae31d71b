"""A private word is planted everywhere, and must be in nothing that is made for members."""

import email
import email.policy
import io
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from cribsheets.core.request import Request
from cribsheets.draw.scoreboard import Scoreboard
from cribsheets.publishing.post import picture_words
from cribsheets.report.reporting import reported
from tests.mail.post_office import PostOffice

WORD, NUMBER = "zqprivate", "70714"
SHEETS = {
    f"{WORD} 2026-09-03.csv": [
        f"Winner,Loser,Loser's score,Note,Phone,{WORD}",
        f"Ada,Ben,100,{WORD} owes,{WORD},{WORD}",
        f"Cyril,Dot,,unfinished: {WORD} was ill,{WORD},",
        f"Ben,Dot,forfeit,{WORD},,",
        f"Cyril,Ada,80,ruling: {WORD},,",
    ],
    f"{WORD} 2026-09-10.csv": [
        "Player,Game points,Wins,Spread,Note",
        f"Ada,2,1,10,{WORD}",
        f"Ben,0,0,-10,ruling: {WORD}",
    ],
    f"{WORD} 2026-09-17.csv": [
        "Player,Game,Opponent,Game points,Spread,Note",
        f"Ada,1,Ben,2,20,{WORD}",
        f"Ben,1,Ada,0,-20,{WORD}",
        f"Cyril,1,,2,5,ruling: {WORD}",
        f"Dot,1,,0,-5,ruling: {WORD}",
    ],
}
POOLS = '[[pools]]\nname = "Kitty"\nstake = 5\nplaces = [1]\n[[pools]]\nname = "Pot"\nstake = 1\n'


def text_of(name, data):
    """All that a file holds, unpacked."""
    if name.endswith(".xlsx"):
        with ZipFile(io.BytesIO(data)) as book:
            return "".join(book.read(part).decode() for part in book.namelist())
    if name.endswith(".eml"):
        # Whom it is addressed to is the envelope's business.
        parts = email.message_from_bytes(data, policy=email.policy.default).walk()
        leaves = [part for part in parts if not part.is_multipart()]
        return "".join(text_of(p.get_filename(""), p.get_payload(decode=True)) for p in leaves)
    return data.decode("latin-1" if name.endswith(".png") else "utf-8")


def texts_in(folder):
    return {path.name: text_of(path.name, path.read_bytes()) for path in Path(folder).glob("*.*")}


@pytest.fixture
def planted(run, sheet, monkeypatch):
    run("init", f"{WORD} club", "--name", "Riverside", "--season", "2026-27")
    names = [sheet(*lines, name=f"{WORD} club/inbox/{name}") for name, lines in SHEETS.items()]
    members = [
        f"{name},{name}@{WORD}.example.org,{NUMBER}{at},{WORD}"
        for at, name in enumerate(["Ada", "Ben", "Cyril", "Dot"])
    ]
    sheet("Name,Email,Number,Remarks", *members, name=f"{WORD} club/players.csv")
    monkeypatch.chdir(f"{WORD} club")
    Path("seasons/2026-27/rules.toml").write_text(f"{POOLS}carry = true\n", "utf-8")
    run("import", "--accept", "all")
    return [Path(name).resolve() for name in names]


def test_nothing_for_members_has_it(planted, run):
    office = PostOffice()
    account = f'sender = "pat@example.org"\nhost = "127.0.0.1"\nport = {office.port}\n'
    with Path("club.toml").open("a", encoding="utf-8") as settings:
        settings.write(f'\n[email]\n{account}security = "none"\n')
    try:
        run("email", "--send", "--yes")
    finally:
        office.close()
    made = {f"mail {at}": text_of(".eml", mail.raw) for at, mail in enumerate(office.received)}
    assert len(made) == 4
    made["news"] = run("news").stdout
    run("email")
    run("awards")
    run("share")
    run("site")
    made["the picture's words"] = repr(picture_words(reported(Request()).report))
    assert "Cyril" in made["the picture's words"]
    run("cards", "--kind", "rules")
    run("report", "--prizes", "--out", "prizes")
    run("report", "--season", "all", "--out", "careers")
    for night in ("2026-09-03", "2026-09-10"):
        run("report", "--night", night, "--out", night)
    folders = ("reports", "reports/email", "reports/site", "reports/site/pages", "prizes")
    for folder in (*folders, "careers", "2026-09-03", "2026-09-10"):
        made |= {f"{folder}/{name}": text for name, text in texts_in(folder).items()}
    assert {"reports/standings.txt", "reports/site/pages/member-ada.html"} < set(made)
    assert not [name for name in made if WORD in name]
    assert not [n for n in made if "/site/" in n and ("Kitty" in made[n] or "Pot" in made[n])]

    hers = ["reports/email/preview.html", "reports/standings.xlsx", "prizes/standings.xlsx"]
    hers += ["2026-09-03/standings.xlsx", "2026-09-10/standings.xlsx"]
    assert {name for name in made if WORD in made[name]} == set(hers)
    numbered = {name for name in made if NUMBER in made[name]} - set(hers)
    assert {Path(name).name for name in numbered} == {"score-cards.html"}
    assert "Unfinished" in made["reports/standings.html"]
    assert "Kitty: 1st" in made["prizes/wall.html"]
    assert "Kitty" not in made["reports/wall.html"] + made["reports/standings.html"]
    # Four paid in on two nights and two on the other, and the pot has no prize.
    assert "Kitty: 1st" in made["mail 0"]
    assert "Pot stands at 10" in made["mail 0"]


def test_the_accounts_are_in_her_workbook_alone(planted, run):
    run("email")
    hers, theirs = (
        set(openpyxl.load_workbook(f"reports/{name}").sheetnames)
        for name in ("standings.xlsx", "email/standings-for-members.xlsx")
    )
    assert hers - theirs == {"Winnings", "Accounts"}


def test_rows_that_are_left_out_name_no_file_on_the_wall(run, sheet):
    head = "Date,Winner,Loser,Loser's score"
    name = sheet(head, "2026-09-03,Ada,Ben,100", f"2026-09-03,Cy,Dot,{WORD}", name=f"{WORD}.csv")
    run("report", name, "--skip-bad-rows")
    Scoreboard(Path(name), Path("reports"), Request()).look()
    made = texts_in("reports")
    assert "PROVISIONAL" in made["standings.html"]
    assert "scoreboard.html" in made
    assert [name for name in made if WORD in made[name]] == ["standings.xlsx"]
