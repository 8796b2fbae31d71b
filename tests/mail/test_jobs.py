"""The jobs as a way in calls them: nothing is asked, and everything comes back as data."""

import tomllib
from pathlib import Path

import pytest

from cribsheets.core.problems import Stop
from cribsheets.core.request import Request
from cribsheets.mail import connection
from cribsheets.mail.connection import LoginRefused, save_account
from cribsheets.mail.mailing import mailed_so_far, note_sent_by_hand, prepare
from cribsheets.mail.sending import propose, send
from cribsheets.report.refreshing import UNCHANGED
from tests.mail.conftest import MEMBERS
from tests.mail.post_office import DROP
from tests.seasons.test_changing import explanations

ADA, BEN, CYRIL, DOT = EVERYONE = [member.split(",")[1] for member in MEMBERS]
SECRET = "fifteen-two-31"
FORM = {"sender": "Pat Lee <pat@example.org>", "host": " mail.example.org ", "port": "465"}


def proposal(words="", **choices):
    return propose(prepare(Request(), words=words), **choices)


def mailed():
    mailing = prepare(Request())
    return mailed_so_far(mailing.club, mailing.letter.report)


def test_a_proposal_says_how_many_and_sends_nothing(club, office):
    club.members(*MEMBERS[:2], f"Cyril,{ADA}", "Dot")
    plan = proposal().plan
    assert (len(plan.owed), plan.members) == (2, 3)
    assert office.connections == 0


@pytest.mark.parametrize(
    ("choices", "reached"), [({}, EVERYONE), ({"again": True}, EVERYONE), ({"to": BEN}, [BEN])]
)
def test_one_yes_never_sends_twice(office, choices, reached):
    shown = proposal(**choices)
    assert [recipient.address for recipient in send(shown, shown.stamp).to] == reached
    for reloaded in (shown, proposal(**choices)):
        with pytest.raises(Stop, match="mailing-changed"):
            send(reloaded, shown.stamp)
    assert office.addresses == reached


@pytest.mark.parametrize("change", ["words", "members", "results"])
def test_only_what_she_was_shown_is_sent(club, office, change):
    agreed = proposal().stamp
    if change == "members":
        club.members(*MEMBERS, "Eve,eve@example.org")
    if change == "results":
        club.night("2026-09-10", "Ada,Ben,100,")
    with pytest.raises(Stop, match="mailing-changed"):
        send(proposal("Other words" if change == "words" else ""), agreed)
    assert office.connections == 0


def test_a_password_is_passed_in_memory_and_a_wrong_one_costs_nothing(serve, here):
    office = serve("tls", SECRET)
    shown = proposal()
    assert connection.needs_password(shown.account)
    with pytest.raises(connection.PasswordNeeded):
        send(shown, shown.stamp)
    with pytest.raises(LoginRefused):
        send(shown, shown.stamp, "wrong")
    send(shown, shown.stamp, SECRET)
    assert office.addresses == EVERYONE
    assert connection.remember_password(shown.account, SECRET)
    assert not connection.needs_password(shown.account)
    files = [path.read_bytes() for path in here.rglob("*") if path.is_file()]
    assert not any(SECRET.encode() in data for data in files)


def test_the_answer_to_a_doubt_settles_it(office):
    office.after_data[DOT] = DROP
    first = proposal()
    doubt, _lost = send(first, first.stamp).problems
    office.behave()
    one_copy = proposal(**dict(doubt.answers[0].choices))
    send(one_copy, one_copy.stamp)
    assert proposal().left_out == []
    assert office.addresses == [*EVERYONE, DOT]


def test_standings_wait_until_everyone_has_had_them(club, office):
    def send_now(**choices):
        shown = proposal(**choices)
        send(shown, shown.stamp)
        return mailed().sent, mailed().owed

    assert send_now(to=ADA) == (0, 4)
    office.at_address[CYRIL] = "421 Enough"
    assert send_now() == (2, 2)
    assert mailed().is_waiting
    office.behave()
    assert send_now() == (4, 0) and not mailed().is_waiting
    club.night("2026-09-17", "Ada,Ben,100,")
    assert mailed().is_waiting


@pytest.mark.parametrize("members", [MEMBERS, ["Ada", "Ben", "Cyril", "Dot"]])
def test_her_word_that_she_sent_it_herself_is_taken(club, members):
    club.members(*members)
    assert mailed().is_waiting
    note_sent_by_hand(prepare(Request()))
    assert not mailed().is_waiting


def test_a_mailing_keeps_the_name_that_clubs_logs_are_filed_under(club):
    assert prepare(Request()).name == "2026-09-10-044cf63301d2"


@pytest.mark.parametrize("taken", ["the log", "its folder"])
def test_a_log_that_icloud_has_taken_does_not_mail_everyone_again(office, run, taken):
    run("email", "--send", "--yes")
    (log,) = Path("history/mail").glob("*.jsonl")
    original = log if taken == "the log" else log.parent
    placeholder = original.rename(original.with_name(f".{original.name}.icloud"))
    assert "[not-downloaded]" in run("email", "--send", "--yes", status=1).stderr
    placeholder.rename(original)
    run("email", "--send", "--yes")
    assert office.addresses == EVERYONE


def test_settings_are_stored_as_a_change_that_keeps_her_comments(run):
    run("init")
    before = Path("club.toml").read_text(encoding="utf-8")
    assert save_account(Path(), FORM | {"user": 'pat "the peg"'}) != UNCHANGED
    assert save_account(Path(), FORM) != UNCHANGED
    assert save_account(Path(), FORM) == UNCHANGED
    after = Path("club.toml").read_text(encoding="utf-8")
    account = {"sender": "Pat Lee <pat@example.org>", "host": "mail.example.org", "port": 465}
    assert tomllib.loads(after) == tomllib.loads(before) | {"email": account}
    assert explanations(after) == explanations(before)
    run("undo")
    run("undo")
    assert Path("club.toml").read_text(encoding="utf-8") == before


@pytest.mark.parametrize(
    ("typed", "faults"),
    [
        ({"sender": " ", "port": "five"}, ["have no sender", "The port cannot be"]),
        ({"port": "9" * 5000}, ["The port cannot be"]),
        ({"security": "none", "user": "pat"}, ["With no security"]),
    ],
)
def test_a_form_is_told_which_fields_are_wrong(club, typed, faults):
    with pytest.raises(Stop) as stop:
        save_account(Path(), FORM | typed)
    for problem, words in zip(stop.value.problems, faults, strict=True):
        assert words in problem.found and problem.file is None
    assert save_account(Path(), FORM) != UNCHANGED


def test_no_password_reaches_the_settings_or_their_history(club, here):
    save_account(Path(), FORM | {"password": SECRET})
    club.settings(f'password = "{SECRET}"')
    with pytest.raises(Stop, match="must not stand in this file"):
        save_account(Path(), FORM)
    holders = [p for p in here.rglob("*") if p.is_file() and SECRET.encode() in p.read_bytes()]
    assert holders == [here / "club.toml"]
