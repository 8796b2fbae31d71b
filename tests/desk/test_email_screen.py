import email
import threading
from pathlib import Path

import pytest

from cribsheets.desk.screens import sending
from tests.mail.post_office import PostOffice

EVERYONE = [f"{name}@example.org" for name in ("ada", "ben", "cyril", "dot")]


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
    assert "Not yet sent to 1 address" in home.again().text
    office.behave()
    finished(sent.follow("Try the rest").press("Send 1 message"))
    assert sorted(office.addresses) == EVERYONE


def test_the_password_is_never_shown_or_stored_in_the_folder(
    home, locked_office, finished, saved_passwords
):
    asked = home.follow("Email").press("Send it from")
    refused = finished(asked.press("Send 4", password="muggins-28", remember="yes"))
    assert (locked_office.received, saved_passwords) == ([], {})
    again = refused.follow("Try again")
    sent = finished(again.press("Send 4", password="muggins-29", remember="yes"))
    assert locked_office.addresses == EVERYONE
    assert list(saved_passwords.values()) == ["muggins-29"]
    assert not any("muggins" in page.response.text for page in (refused, again, sent))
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
    assert "already gone" not in home.follow("Email").press("Copy it").text
    office.at_address["ben@example.org"] = "450 Try later"
    finished(home.follow("Email").press("Send it from").press("Send 4"))
    copy = home.follow("Email").press("Copy it")
    assert "already gone to 3 addresses" in copy.text
    assert copy.all("//*[@id='owed']") == ["ben@example.org"]


def test_another_tab_is_shown_the_sending_that_is_in_hand(home, office, finished, monkeypatch):
    may_go = threading.Event()
    monkeypatch.setattr(sending.SendingInHand, "_report", lambda *step: may_go.wait(10))
    other_tab = home.follow("Email").press("Send it from")
    going = other_tab.again().press("Send 4")
    headings = [other_tab.again().heading, other_tab.press("Send 4").heading]
    may_go.set()
    finished(going)
    assert (headings, office.addresses) == (["Sending the email"] * 2, EVERYONE)
