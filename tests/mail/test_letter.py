"""What the message says. Every expected line is worked out from the games given."""

import re
from email import message_from_bytes, policy
from html import unescape
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl import load_workbook

from cribsheets.core.names import tidy
from cribsheets.core.request import Request
from cribsheets.mail.letter import Letter, ordinal, own_line
from cribsheets.mail.mailing import Post, prepare
from cribsheets.mail.recipients import Mailbox, Recipient, mailbox
from tests.invented import CHARACTERS
from tests.mail.conftest import MEMBERS, SECOND


def letter(words="", **options):
    return prepare(Request(**options), "", words).letter


def lines(*players):
    report = letter().report
    return [own_line(report, player).partition(" On the night")[0] for player in players]


def only_night(club, *rows, **headings):
    Path("seasons/2026-27/2026-09-10.csv").unlink()
    club.members()
    club.night("2026-09-03", *rows, **headings)


def html_rows(html):
    rows = re.findall(r"<tr.*?</tr>", html.partition("<h2")[2] or html, re.DOTALL)
    cells = (re.findall(r"<t[dh][ >].*?</t[dh]>", row, re.DOTALL) for row in rows)
    return [[unescape(re.sub("<.*?>", "", cell)) for cell in row] for row in cells]


def test_the_message_has_her_words_the_night_the_season_and_the_big_hands(club):
    body = letter("Good night, all.\nBring a pencil.\n\n\nPat").body(["Dot"])
    assert html_rows(body.html) == [
        ["#", "Player", "Avg", "Pts", "Wins", "Spread"],
        ["1", "Dot (you)", "3.0", "6", "2", "+87"],
        ["2", "Cyril", "2.0", "4", "2", "+26"],
        ["3", "Ben", "0.0", "0", "0", "-42"],
        ["4", "Ada", "0.0", "0", "0", "-71"],
        ["#", "Player", "Pts", "Avg", "Wins", "Spread"],
        ["1", "Cyril ▲1", "7", "1.8", "3", "+56"],
        ["2", "Dot (you) ▲2", "6", "1.5", "2", "+20"],
        ["3", "Ada ▼2", "4", "1.0", "2", "-39"],
        ["4", "Ben ▼1", "2", "0.5", "1", "-37"],
    ]
    assert "Good night, all.<br>Bring a pencil.</p>" in body.html
    assert re.findall(r"(\d+)</b>\s(\w+)", body.html) == [("29", "Dot")]
    assert "<style" not in body.html and body.html.count('<tr class="own" style=') == 2
    for part in (
        "Good night, all.\nBring a pencil.\n\nPat\n",
        "RESULTS FOR 10 SEPTEMBER 2026\n1. Dot: avg 3.0, pts 6, wins 2, spread +87 <-- you\n",
        "\n3. Ada (down 2): pts 4, avg 1.0, wins 2, spread -39\n",
        "BIG HANDS\nDot 29\n\n",
    ):
        assert part in body.text


def test_a_club_that_notes_no_big_hands_is_told_of_none(club):
    club.rules("big_hands = false")
    assert "big hands" not in "".join(letter().body()).lower()


def test_night_gives_the_season_as_it_stood_then(club):
    earlier = letter(night="2026-09-03")
    assert earlier.subject == "Riverside Peggers: standings after 3 September 2026"
    text = earlier.body(["Ada"]).text
    assert "You are 1st, 1 point ahead of Cyril. On the night you came 1st." in text
    assert "after 1 night\n" in text and "Dot 29" not in text


def test_ties(club):
    only_night(club, "Ada,Cyril,100,", "Ben,Dot,100,", "Eve,Fred,110,")
    assert lines("Ada", "Eve", "Fred", "Dot") == [
        "You are joint 1st with Ben, ahead of Eve only on a tiebreak.",
        "You are 3rd, behind Ada and Ben only on a tiebreak.",
        "You are 4th, 2 points behind Eve.",
        "You are joint 5th with Cyril, behind Fred only on a tiebreak.",
    ]
    assert own_line(letter().report, "Ben").endswith("On the night you came joint 1st.")


def test_when_everyone_is_level_nobody_is_ahead(club):
    only_night(club, "Ada,Ben,100,", "Ben,Ada,100,")
    assert lines("Ben") == ["You are joint 1st with Ada."]


def test_a_fixed_pair_is_one_entrant(club):
    only_night(club, "Ada & Ben,Cyril & Dot,79,")
    assert lines("Ben", "Cyril") == [
        "You and Ada are 1st, 3 points ahead of Cyril & Dot.",
        "You and Dot are 2nd, 3 points behind Ada & Ben.",
    ]


def test_guests_newcomers_absentees_and_those_with_no_game(club):
    club.members(*MEMBERS, "Gus,gus@example.org,,yes", "Hal", "Ivy", "Joy")
    club.night("2026-09-17", "Gus,Joy,60,", "Joy,Gus,90,", "Ivy,bye,,")
    report = letter().report
    assert [
        own_line(report, player) for player in ("Gus", "Joy", "Ben", "Cyril", "Hal", "Ivy")
    ] == [
        "You have 3 points; as a guest, you take no place in the season. "
        "On the night you came 1st.",
        "You are 4th, 1 point behind Ada. On the night you came 2nd.",
        "You are 5th, down one place, 1 point behind Joy.",
        "You are 1st, 1 point ahead of Dot.",
        "You have no games in this season's standings.",
        "You have no games in this season's standings.",
    ]


def test_a_figure_that_is_unknown_is_left_blank(club):
    club.members(*MEMBERS, "Eve")
    club.night(
        "2026-09-17", "Eve,12,5,40", "Ben,4,2,-40", headings="Player,Game points,Wins,Spread"
    )
    body = letter().body(["Eve"])
    assert "You are 1st, 5 points ahead of Cyril." in body.text
    assert ["1", "Eve (you)", "12", "", "5", "+40"] in html_rows(body.html)
    assert "None" not in body.html + body.text


@pytest.mark.parametrize(
    ("rule", "player", "line", "heading"),
    [
        # Best nights: Dot 6, then Cyril and Ada 4, with Cyril ahead on wins.
        ("best_nights = 1", "Cyril", "2nd, 2 counted points behind Dot.", "Counted"),
        (
            'season_order = ["points_per_game"]',
            "Dot",
            "Cyril on game points a game, 1.5 to 1.8.",
            "Avg",
        ),
        ('season_order = ["spread"]', "Ada", "behind Ben on spread, -39 to -37.", "Spread"),
    ],
)
def test_the_gap_is_in_what_the_season_is_ranked_on(club, rule, player, line, heading):
    club.rules(rule)
    assert lines(player)[0].endswith(line)
    assert html_rows(letter().body().html)[5][2] == heading


def test_ordinals():
    numbers = (1, 2, 3, 4, 11, 12, 13, 21, 22, 101, 111, 113)
    expected = "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 101st 111th 113th"
    assert " ".join(map(ordinal, numbers)) == expected


def test_a_large_club_stays_under_the_clipping_size_and_shows_your_row(club, office, send):
    names = [f"Maximiliana Åström-李明 of Table {number}" for number in range(400)]
    # Every winner is level. Of the losers, the last has much the worst spread.
    games = [f"{names[at]},{names[at + 1]},100,{names[at]} 24" for at in range(0, 398, 2)]
    only_night(club, *games, f"{names[398]},{names[399]},91,")
    club.members(f"{names[399]},last@example.org")
    send()
    mail = office.mail_to("last@example.org")
    (bodies,) = (part for part in mail.message.iter_parts() if part.is_multipart())
    assert 50_000 < len(bodies.as_bytes(policy=policy.SMTP)) < 100_000
    season = html_rows(mail.html.partition("Season standings")[2])[1:]
    assert [row[:2] for row in season[-2:]] == [["", "…"], ["400", f"{names[399]} (you)"]]
    night = html_rows(mail.html.partition("Season standings")[0])[1:]
    assert [row[:2] for row in night] == [row[:2] for row in season]
    assert mail.text.count(f"The attached workbook has {400 - (len(season) - 1)} more.") == 2
    # 199 big hands, of which 24 are shown.
    assert "The attached workbook has 175 more." in mail.text


def test_names_and_words_stay_text(club, office, send):
    odd = ["=1*7", "<b>Al", "@home", "NA", "李明", "Zoë, Jr."]
    club.members(*(f'"{name}",{at}@example.org' for at, name in enumerate(odd)), *MEMBERS)
    club.night("2026-09-10", *SECOND, *(f'"{name}",Ada,100,' for name in odd))
    send("--message", "<script>alert(1)</script> & {{ 7*7 }}")
    for at, name in enumerate(odd):
        mail = office.mail_to(f"{at}@example.org")
        assert [to.display_name for to in mail.message["To"].addresses] == [name]
        assert f"{name} (you)" in [row[1] for row in html_rows(mail.html)]
        assert "<b>Al" not in mail.html and "<script" not in mail.html
        assert "<script>alert(1)</script> & {{ 7*7 }}" in mail.text


_AWKWARD = st.sampled_from(["\n", "\r\n", "\u2028", "Bcc: x@example.org", '"', ",", "<", "é", " "])
_TEXT = st.lists(_AWKWARD | st.text(CHARACTERS, max_size=40), max_size=12).map("".join)


def test_no_subject_or_name_adds_a_header_or_a_recipient(club):
    report = letter().report

    @given(_TEXT)
    @example("Results\r\nBcc: x@example.org")
    @example("=?utf-8?q?Results=0ABcc:_x@example.org?=")
    @example("x" * 2000)
    @example("A long subject, in which the words run well past the end of one line, " * 3)
    def check(text):
        post = Post(Letter(report, f"A{text}"), Mailbox("pat@example.org", text), b"")
        raw = post.message_for(Recipient("ada@example.org", (text,)))
        head = raw.partition(b"\r\n\r\n")[0].decode("ascii")
        assert re.findall(r"^(\S+):", head, re.MULTILINE) == [
            *("From", "To", "Subject", "Date", "Message-ID", "MIME-Version", "Content-Type")
        ]
        assert max(map(len, raw.split(b"\r\n"))) <= 998
        message = message_from_bytes(raw, policy=policy.default)
        assert str(message["Subject"]).strip() == tidy(f"A{text}")
        assert [to.addr_spec for to in message["To"].addresses] == ["ada@example.org"]

    check()


@pytest.mark.parametrize(
    ("typed", "address", "name"),
    [
        (" Ada@Example.ORG\u00a0", "Ada@example.org", ""),
        ("mailto:o'neil+crib@example.org", "o'neil+crib@example.org", ""),
        ('"Lee, Pat" <pat@example.org>', "pat@example.org", "Lee, Pat"),
        ("ada@bücher.example", "ada@xn--bcher-kva.example", ""),
    ],
)
def test_addresses_as_people_type_them(typed, address, name):
    assert mailbox(typed) == (address, name)


@pytest.mark.parametrize(
    "typed",
    ["none", "ada@example,org", "zoë@example.org", "a@example.org; B <b@example.org>", "<>"],
)
def test_what_is_not_one_address_is_never_guessed_at(typed):
    with pytest.raises(ValueError, match=r"\w"):
        mailbox(typed)


def test_the_workbook_is_attached_and_holds_no_address(office, send):
    send("--to", "ada@example.org")
    (attachment,) = office.mail_to("ada@example.org").message.iter_attachments()
    assert attachment.get_filename() == "standings-for-members.xlsx"
    tabs = load_workbook(BytesIO(attachment.get_content()))
    cells = {str(cell) for tab in tabs for row in tab.values for cell in row}
    assert {"Ada", "Ben", "Cyril", "Dot"} <= cells
    assert not any("example.org" in cell for cell in cells)
