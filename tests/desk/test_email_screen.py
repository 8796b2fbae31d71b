import email
import socket
import threading
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribsheets.club.settings import read_settings
from cribsheets.desk.screens.email import SendingInHand
from cribsheets.mail.connection import read_account
from tests.mail.conftest import MEMBERS, MemoryKeyring
from tests.mail.post_office import DROP, PostOffice

ADA, BEN, CYRIL, DOT = EVERYONE = [f"{name}@example.org" for name in ("ada", "ben", "cyril", "dot")]


@pytest.fixture
def finished(desk):
    def finished(page):
        desk.sender.join()
        return page.again()

    return finished


@pytest.fixture
def locked_office(riverside):
    server = PostOffice(password="muggins-29")
    riverside.account(server.port, user="pat")
    yield server
    server.close()


def test_her_words_reach_the_preview_the_copy_and_the_draft(home):
    assert "Not yet sent" in home.text
    shown = home.follow("Email").press("Update", words="Bring <cake>.", subject="Thursday")
    assert "Bring <cake>." in shown.all("//*[@id='message']")[0]
    copy = shown.press("Copy it")
    assert copy.all("//*[@id='addresses']") == [", ".join(EVERYONE)]
    draft = email.message_from_bytes(copy.download("download a draft").data)
    assert draft["Subject"] == "Thursday"
    assert copy.download("Download the workbook").data.startswith(b"PK")
    assert "These standings have been sent" in copy.press("I have sent it").text


def test_last_weeks_words_do_not_go_out_again(home, riverside):
    home.follow("Email").press("Update", words="Bring cake.")
    riverside.night("2026-09-17", "Ada,Ben,100,")
    assert "Bring cake" not in home.follow("Email").text


def test_it_is_sent_once_however_often_she_presses(home, office, finished):
    asked = home.follow("Email").press("Send it from", words="See you.")
    other_tab = asked.again()
    assert office.received == []
    asked.press("Send 4 messages")
    assert finished(asked.press("Send 4 messages")).heading == "Sent 4 messages"
    assert "Nothing more was sent" in finished(other_tab.press("Send 4 messages")).text
    assert "nobody left to send to" in asked.again().text
    assert office.addresses == EVERYONE
    assert "See you." in office.received[0].text


def test_words_changed_in_another_tab_are_not_sent_unseen(home, office, finished):
    asked = home.follow("Email").press("Send it from")
    home.follow("Email").press("Update", words="Half written")
    finished(asked.press("Send 4"))
    assert office.received == []


def test_a_trial_copy_leaves_everyone_owed(home, office, finished):
    asked = home.follow("Email").press("Send it from").press("Send a trial copy")
    sent = finished(asked.press("Send 1 message"))
    assert office.addresses == ["pat@example.org"]
    assert "Send 4 messages" in sent.follow("Now send it to everyone").buttons


def test_those_who_were_refused_can_be_tried_again(home, office, finished):
    office.at_address["ben@example.org"] = "450 Try later"
    sent = finished(home.follow("Email").press("Send it from").press("Send 4"))
    assert sent.heading == "Sent 3 of 4 messages"
    assert "Not yet sent to " in home.again().text
    office.behave()
    finished(sent.press("Send 1 message"))
    assert sorted(office.addresses) == EVERYONE


def test_the_password_is_never_shown_or_stored_in_the_folder(
    home, locked_office, finished, saved_passwords
):
    asked = home.follow("Email").press("Send it from")
    refused = finished(asked.press("Send 4", password="muggins-28", remember="yes"))
    assert (locked_office.received, saved_passwords) == ([], {})
    sent = finished(refused.press("Send 4", password="muggins-29", remember="yes"))
    assert locked_office.addresses == EVERYONE
    assert list(saved_passwords.values()) == ["muggins-29"]
    assert not any("muggins" in page.response.text for page in (refused, sent))
    assert not any(b"muggins" in path.read_bytes() for path in Path().rglob("*") if path.is_file())


def test_the_account_is_asked_for_first_and_keeps_what_she_typed(home):
    account = home.follow("Email").press("Send it from")
    refused = account.press("Save", sender="pat at home", host="127.0.0.1", port="2525")
    assert "That was not done" in refused.notice
    assert refused.value("host") == "127.0.0.1"
    saved = refused.press("Save", sender="pat@example.org", security="none")
    assert "Send 4 messages" in saved.press("Send it from").buttons


def test_a_provider_fills_in_its_server(home):
    account = home.follow("Settings").follow("Your email account")
    account.press("Save", sender="pat@example.org", user="pat@example.org", provider="Gmail")
    assert 'host = "smtp.gmail.com"' in Path("club.toml").read_text()


def test_copying_says_who_has_had_it_already(home, office, finished):
    assert "already" not in home.follow("Email").press("Copy it").text
    office.at_address["ben@example.org"] = "450 Try later"
    finished(home.follow("Email").press("Send it from").press("Send 4"))
    copy = home.follow("Email").press("Copy it")
    assert "already been sent to 3 addresses" in copy.text
    assert copy.all("//*[@id='owed']") == ["ben@example.org"]


def test_another_tab_is_shown_the_sending_that_is_in_hand(home, office, finished, monkeypatch):
    may_go = threading.Event()
    monkeypatch.setattr(SendingInHand, "_report", lambda *step: may_go.wait(10))
    other_tab = home.follow("Email").press("Send it from")
    going = other_tab.again().press("Send 4")
    headings = [other_tab.again().heading, other_tab.press("Send 4").heading]
    may_go.set()
    finished(going)
    assert (headings, office.addresses) == (["Sending the email"] * 2, EVERYONE)


@pytest.fixture
def tile(visit):
    """What Home's tile says."""
    return lambda: visit("/").all("//div[@class='actions']/a")[-1].partition("standings ")[2]


def to_send(page, **typed):
    return page.follow("Email").press("Send it from", **typed)


@pytest.mark.parametrize("change", ["table", "rename", "move"])
def test_a_night_that_has_gone_is_said_to_have(tile, home, office, finished, desk, run, change):
    assert tile() == "Not yet sent"
    finished(to_send(home, period="2026-09" if change == "table" else "").press("Send 4"))
    if change == "rename":
        run("players", "rename", "Ben", "Benny")
    if change == "move":
        run("night", "move", "2026-09-10", "2026-09-11")
    desk.shelves.clear()
    gone = "This night has already gone out to 4 addresses."
    assert tile().startswith(gone) and "Not yet sent" not in home.again().text
    for way in ("Update", "Copy it", "Send it from"):
        assert gone in home.follow("Email").press(way, period="").text


def test_her_words_and_table_outlast_members_and_a_restart(home, riverside, desk):
    riverside.members(*MEMBERS[:3], "Dot")
    members = home.follow("Email").press("Add addresses", words="Bring cake.", period="2026-09")
    assert members.heading == "Members"
    desk.shelves.clear()
    back = members.follow("Email")
    assert (back.value("words"), back.value("period")) == ("Bring cake.", "2026-09")


def test_closing_the_desk_finishes_the_message_in_hand_and_the_rest_get_the_same(
    tile, home, office, finished, desk
):
    office.after_data[BEN] = desk.closed.set
    sent = finished(to_send(home, words="No crib next week.", period="2026-09").press("Send 4"))
    assert (sent.heading, office.addresses) == ("Sent 2 of 4 messages", [ADA, BEN])
    assert tile() == "Not yet sent to Cyril and Dot"
    desk.closed.clear()
    desk.shelves.clear()
    rest = to_send(home, words="Other words.")
    assert "not your new ones" in rest.text and "may or may not" not in rest.text
    assert "Send 4 messages" in rest.follow("Send the new words").buttons
    finished(rest.press("Send 2"))
    assert office.addresses == EVERYONE
    assert all("No crib next week." in mail.text for mail in office.received)


def test_a_sending_begun_at_a_terminal_is_finished_with_its_words(home, office, finished, run):
    office.at_address[DOT] = "450 Try later"
    run("email", "--send", "--yes", "--message", "Bring cake.", "--period", "2026-09", status=1)
    office.behave()
    finished(to_send(home).press("Send 1"))
    assert "Bring cake." in office.mail_to(DOT).text


def test_i_have_sent_it_is_taken_back_but_real_deliveries_are_not(tile, home, office, finished):
    office.at_address[BEN] = "450 Try later"
    finished(to_send(home).press("Send 4"))
    home.follow("Email").press("Copy it").press("I have sent it")
    assert tile() == "These standings have been sent."
    (log,) = Path("history/mail").glob("*.jsonl")
    before = log.read_bytes()
    home.follow("Email").press("I have not sent it")
    assert tile() == "Not yet sent to Ben"
    assert log.read_bytes().startswith(before)


def test_an_opt_out_whose_address_gets_a_copy_is_named(home, riverside, office):
    riverside.members(MEMBERS[0], f"Ben,{ADA.upper()},no", MEMBERS[2], f"Dot,{DOT},no")
    shared = f"Ben asked for no email, but this goes to their address: Ada ({ADA})."
    for way in ("Update", "Copy it", "Send it from"):
        page = home.follow("Email").press(way)
        assert shared in page.text and "Dot asked for no email, but" not in page.text
    assert "Dot asked for no email, but" in page.press("Send a trial copy", to=DOT).text


def test_a_pasted_password_is_trimmed_and_a_keyring_that_refuses_is_told_of(
    home, locked_office, finished, monkeypatch
):
    monkeypatch.setattr(MemoryKeyring, "set_password", lambda *given: 1 / 0)
    sent = finished(to_send(home).press("Send 4", password="muggins-29 ", remember="yes"))
    assert locked_office.addresses == EVERYONE
    assert "would not keep the password" in sent.text


def test_a_finished_season_can_be_sent(home, riverside, office, finished, run):
    riverside.night("2026-09-17", "Ada,Ben,100,")
    run("season", "new", "2027-28")
    old = home.follow("Email").follow("2026-27")
    assert old.press("Copy it").download("Download the workbook").data.startswith(b"PK")
    asked = old.press("Send it from", words="Well played.").press("Send a trial copy")
    everyone = finished(asked.press("Send 1")).follow("Now send it")
    finished(everyone.press("Send 4"))
    assert office.addresses[1:] == EVERYONE
    assert all("Season 2026-27" in m.text and "Well played." in m.text for m in office.received)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("port", "takes no connections on port"),
        ("starttls", "offers no encryption"),
        ("tls", "No mail server answers with tls"),
        ("ssl", "The security cannot be"),
        ("sender", "will not send from pat@example.org"),
    ],
)
def test_a_fault_in_the_account_is_mended_where_it_is_told(
    home, riverside, office, finished, fault, cause
):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        if fault == "sender":
            office.at_sender = "553 Not yours"
        elif fault == "port":
            riverside.account(closed.getsockname()[1])
        else:
            riverside.account(office.port, fault)
        failed = to_send(home)
        failed = failed if fault == "ssl" else finished(failed.press("Send 4"))
    assert cause in failed.text
    assert not any(talk in failed.text for talk in ("club.toml", " = ", "quotes", "Open this"))
    office.behave()
    mended = failed.press("Save the account", port=str(office.port), security="none")
    finished(mended.press("Send 4"))
    assert sorted(office.addresses) == EVERYONE


@pytest.mark.parametrize("fault", ["refused", "malformed", "nobody"])
def test_an_address_is_mended_where_it_is_told(home, riverside, office, finished, fault):
    office.at_address[BEN] = "550 5.1.1 No such user"
    if fault == "malformed":
        riverside.members(MEMBERS[0], "Ben,ben at home", *MEMBERS[2:])
    if fault == "nobody":
        riverside.members("Ben", "Ada", "Cyril", "Dot")
    page = to_send(home)
    page = page if fault == "nobody" else finished(page.press("Send "))
    assert page.value("name") == "Ben"
    mended = page.press("Save the address", email="benny@example.org")
    assert not mended.all("//*[@class='problems']")
    finished(mended.press("Send 1"))
    assert office.addresses[-1] == "benny@example.org"


def test_a_malformed_address_is_mended_on_the_first_page(home, riverside):
    riverside.members(MEMBERS[0], "Ben,ben at home", *MEMBERS[2:])
    mended = home.follow("Email").press("Save the address", email=BEN)
    assert "There are 4 addresses" in mended.text and "is left out" not in mended.text


@pytest.mark.parametrize("reply", [DROP, "421 Enough", "550 5.4.5 Daily limit", "450 Later"])
def test_one_button_sends_what_a_failure_left(home, office, finished, reply):
    office.at_address[DOT] = reply
    failed = finished(to_send(home).press("Send 4"))
    office.behave()
    assert finished(failed.press("Send 1")).heading == "Sent 1 message"
    assert office.addresses == EVERYONE


def test_one_button_settles_a_doubt_and_only_once(home, office, finished):
    office.after_data[DOT] = DROP
    doubt = finished(to_send(home, words="Bring cake.").press("Send 4"))
    other_tab = doubt.again()
    office.behave()
    home.follow("Email").press("Update", words="Other words.")
    finished(doubt.press("It did not arrive"))
    finished(other_tab.press("It did not arrive"))
    assert office.addresses == [*EVERYONE, DOT] and "Bring cake." in office.received[-1].text
    assert "may or may not" not in to_send(home).text


def test_the_form_says_what_microsoft_takes(home):
    form = home.follow("Settings").follow("Your email account")
    assert "take no password from a program, and Microsoft 365 is ending it" in form.text


def test_the_form_shows_the_security_that_is_in_force(home, riverside):
    riverside.settings('sender = "pat@example.org"', 'host = "mail.example.org"', "port = 465")
    assert home.visit("/email/account").value("security") == "tls"


SERVERS = {
    "Gmail": ("smtp.gmail.com", "587", "starttls"),
    "Fastmail": ("smtp.fastmail.com", "465", "tls"),
}
WORD = st.text("abZé9'\"\\#=&", min_size=1, max_size=8)


@settings(max_examples=20)
@given(
    name=st.text("abZé'#&", max_size=6),
    user=WORD,
    provider=st.sampled_from(["", "", *SERVERS]),
    host=st.sampled_from(["mail.example.org", "smtp.gmail.com", "smtp.fastmail.com"]),
    port=st.sampled_from(["", "465", "587"]) | st.integers(1, 65535).map(str),
    security=st.sampled_from(["starttls", "tls"]),
)
def test_the_account_form_stores_what_it_shows(home, name, user, provider, host, port, security):
    """Nothing is sent: these servers are only named."""
    sender = f"{name} <pat@example.org>" if name else "pat@example.org"
    typed = {"sender": sender, "user": user, "host": host, "port": port, "security": security}
    assert (
        "not done"
        not in home.visit("/email/account").press("Save", provider=provider, **typed).notice
    )
    host, port, security = SERVERS.get(provider, (host, port, security))
    shown = home.visit("/email/account")
    expected = typed | {"host": host, "port": port, "security": security}
    assert {key: shown.value(key) for key in typed} == expected
    (ticked,) = shown.html.xpath("//*[@name='provider'][@checked]/@value")
    assert "Nothing needed changing" in shown.press("Save", provider=ticked).notice
    stored = read_settings(Path())
    account = read_account(stored.email, stored.place_of)
    assert (account.sender, account.user) == (("pat@example.org", name), user)
    usual = 465 if security == "tls" else 587
    assert (account.host, account.port, account.security) == (host, int(port or usual), security)
