"""Nothing goes out unasked or twice, whatever happens on the way."""

import json
import signal
import subprocess
import sys

import pytest

from cribsheets.core.request import Request
from cribsheets.mail.mailing import prepare, take_back_sent_by_hand
from tests.mail.conftest import MEMBERS, SECOND
from tests.mail.post_office import DROP

pytestmark = pytest.mark.usefixtures("no_workbook")

ADA, BEN, CYRIL, DOT = EVERYONE = [member.split(",")[1] for member in MEMBERS]
COMMAND = [sys.executable, "-m", "cribsheets", "email", "--send", "--yes"]


def test_each_member_gets_a_message_of_their_own_over_one_connection(office, send):
    assert "Sent 4 messages." in send("--message", "See you Thursday.")
    assert [mail.to for mail in office.received] == [[address] for address in EVERYONE]
    assert office.connections == 1
    lines = {
        ADA: "You are 3rd, down two places, 2 points behind Dot.",
        BEN: "You are 4th, down one place, 2 points behind Ada. On the night you came 3rd.",
        CYRIL: "You are 1st, up one place, 1 point ahead of Dot. On the night you came 2nd.",
        DOT: "You are 2nd, up two places, 1 point behind Cyril. On the night you came 1st.",
    }
    for address, line in lines.items():
        mail = office.mail_to(address)
        message = mail.message
        assert (mail.sender, message["From"]) == ("pat@example.org", "Pat Lee <pat@example.org>")
        assert [to.addr_spec for to in message["To"].addresses] == [address]
        assert message["Subject"] == "Riverside Peggers: standings after 10 September 2026"
        assert message["Date"].datetime.tzinfo
        for body in (mail.text, mail.html):
            assert "See you Thursday." in body
            assert line in body
            assert body.count("You are") == 1
        seen = mail.raw.decode("ascii") + mail.text + mail.html
        assert [other for other in EVERYONE if other in seen] == [address]
    assert len({mail.message["Message-ID"] for mail in office.received}) == 4


def test_two_who_share_an_address_get_one_message_with_both_lines(club, office, send):
    club.members(
        "Ada,home@example.org", "Ben, HOME@Example.org", "Cyril,home@example.org,no", "Dot"
    )
    said = send()
    text = office.mail_to("home@example.org").text
    assert len(office.received) == 1
    assert "Ada: You are 3rd" in text and "Ben: You are 4th" in text
    assert "Cyril: You" not in text
    assert "No address: Dot. Opted out: Cyril." in said


def test_with_no_terminal_it_needs_yes(office, run):
    assert "Send it: add --yes" in run("email", "--send", status=1, input="y\n").stderr
    assert office.connections == 0


@pytest.mark.parametrize(("answer", "sent"), [("y", EVERYONE), ("n", []), ("", [])])
def test_it_shows_what_will_go_and_asks(office, run, terminal, answer, sent):
    shown = run("email", "--send", input=f"{answer}\n").stderr.partition("Send 4 messages?")[0]
    assert "Subject: Riverside Peggers: standings" in shown and "1. Cyril" in shown
    assert "4 messages like this, for 4 members" in shown
    assert office.addresses == sent


@pytest.mark.parametrize("options", [[], ["--yes", "--again", "--to", ADA]])
def test_nothing_goes_without_send(office, run, options):
    assert "Nothing was sent" in run("email", *options).stdout
    assert office.connections == 0


def test_a_trial_goes_to_one_address_and_leaves_everyone_owed(office, send):
    send("--to", "friend@example.org")
    send("--to", DOT)
    assert office.addresses == ["friend@example.org", DOT]
    assert "You are" not in office.received[0].text
    assert "You are 2nd" in office.received[1].text
    send()
    assert office.addresses[2:] == EVERYONE


@pytest.mark.parametrize("to", ["", "ada", f"{ADA}, {BEN}", f"{ADA}\nBcc: {BEN}"])
def test_a_trial_to_no_proper_address_sends_nothing(office, send, to):
    assert "[bad-address]" in send("--to", to, status=1)
    assert office.connections == 0


def test_once_is_enough_until_again(office, send):
    send()
    assert "Nothing was sent" in send("--subject", "Other words", "--message", "Same table")
    assert office.connections == 1
    send("--again")
    send("--again")
    send()
    assert office.addresses == EVERYONE * 3


def test_changed_standings_are_a_new_mailing(club, office, send):
    send()
    club.night("2026-09-10", *reversed(SECOND))
    assert "Nothing was sent" in send()
    club.night("2026-09-10", *SECOND[:3], "Ada,Cyril,101,")
    assert "have changed since" in send()
    club.night("2026-09-17", "Ben,Dot,99,")
    assert "have changed since" not in send()
    assert "Nothing was sent" in send("--night", "2026-09-10")
    assert office.addresses == EVERYONE * 3


def test_undo_does_not_forget_who_was_sent_what(office, run, send):
    run("players", "add", "Eve")
    send()
    run("undo")
    send()
    assert office.addresses == EVERYONE


def test_a_night_with_an_error_sends_nothing(club, office, send, here):
    club.night("2026-09-17", "Ada,Ben,121,")
    assert "2026-09-17.csv" in send("--out", "mail", status=1)
    assert office.connections == 0 and not (here / "mail").exists()


def test_a_refused_or_malformed_address_stops_nobody_else(club, office, send):
    club.members("Ada,ada@example", *MEMBERS[1:])
    office.at_address[BEN] = "550 5.1.1 No such user"
    said = send(status=1)
    assert "players.csv, cell B2: error [bad-address] Ada is left out" in said
    assert f"refused the message to Ben ({BEN}): 550 5.1.1 No such user" in said
    assert "Sent 2 of 3 messages." in said
    club.members(MEMBERS[0], "Ben,benjamin@example.org", *MEMBERS[2:])
    send()
    assert office.addresses == [CYRIL, DOT, ADA, "benjamin@example.org"]


def test_with_nobody_to_send_to_it_says_so(club, office, send):
    club.members("Ada", "Ben", "Cyril", f"Dot,{DOT},no")
    assert "[no-recipients]" in send(status=1)


@pytest.mark.parametrize(
    ("stage", "reply", "code", "first_run"),
    [
        ("at_address", "421 4.7.0 Try again later", "sending-limited", [ADA]),
        ("after_data", "421 4.7.0 Try again later", "sending-limited", [ADA]),
        ("after_data", "550 5.4.5 Daily limit exceeded", "sending-limited", [ADA]),
        ("at_address", DROP, "connection-lost", [ADA]),
        ("at_address", "452 4.2.2 Mailbox full", "address-put-off", [ADA, CYRIL, DOT]),
        ("after_data", "554 5.7.1 Not wanted", "address-refused", [ADA, CYRIL, DOT]),
    ],
)
def test_after_a_fault_only_those_still_owed_are_sent_it(
    office, send, stage, reply, code, first_run
):
    getattr(office, stage)[BEN] = reply
    assert f"[{code}]" in send(status=1)
    assert office.addresses == first_run
    office.behave()
    send()
    assert sorted(office.addresses) == EVERYONE


def test_an_address_that_always_breaks_the_connection_holds_up_nobody(office, send):
    office.at_address[ADA] = DROP
    send(status=1)
    send(status=1)
    assert office.addresses == [BEN, CYRIL, DOT]


def test_an_uncertain_delivery_is_named_and_not_repeated_unasked(office, send):
    doubt = f"The message to Ben ({BEN}) may or may not have arrived"
    office.after_data[BEN] = DROP
    assert doubt in send(status=1)
    office.behave()
    assert doubt in send()
    assert doubt in send()
    assert office.addresses == EVERYONE
    send("--to", BEN)
    assert doubt not in send()
    assert office.addresses == [*EVERYONE, BEN]


def test_an_again_that_is_cut_off_is_carried_on_by_the_same_command(office, send):
    send()
    office.at_address[CYRIL] = "421 Too many messages"
    send("--again", status=1)
    office.behave()
    send("--again")
    assert sorted(office.addresses) == sorted(EVERYONE * 2)


def test_a_real_process_killed_in_mid_delivery_repeats_nobody(office, send):
    office.after_data[BEN] = lambda: (process.kill(), process.wait())
    process = subprocess.Popen(COMMAND, stderr=subprocess.DEVNULL)
    assert process.wait(timeout=120) != 0
    assert office.addresses == [ADA, BEN]
    office.behave()
    assert f"Ben ({BEN}) may or may not have arrived" in send()
    assert office.addresses == EVERYONE


def test_a_second_send_at_the_same_time_sends_nothing(office, send):
    second = []
    office.after_data[BEN] = lambda: second.append(
        subprocess.run(COMMAND, capture_output=True, text=True, timeout=120, check=False)
    )
    send()
    assert second[0].returncode == 1 and "[already-sending]" in second[0].stderr
    assert office.addresses == EVERYONE


@pytest.mark.parametrize("goodbye", [DROP, "421 4.7.0 Too many messages, closing"])
def test_a_server_that_hangs_up_between_messages_is_called_again(serve, send, monkeypatch, goodbye):
    office = serve("starttls", "muggins")
    monkeypatch.setenv("CRIBSHEETS_SMTP_PASSWORD", "muggins")
    office.each_connection = (1, goodbye)
    assert "Sent 4 messages." in send()
    assert (office.addresses, office.connections) == (EVERYONE, 4)


def test_a_server_that_will_not_let_us_back_in_leaves_the_rest_owed(serve, send, monkeypatch):
    office = serve("tls", "muggins")
    monkeypatch.setenv("CRIBSHEETS_SMTP_PASSWORD", "muggins")
    office.each_connection = (2, DROP)
    office.after_data[BEN] = lambda: monkeypatch.setenv("CRIBSHEETS_SMTP_PASSWORD", "wrong")
    said = send(status=1)
    assert "[login-refused]" in said and "Sent 2 of 4 messages." in said
    monkeypatch.setenv("CRIBSHEETS_SMTP_PASSWORD", "muggins")
    send()
    assert sorted(office.addresses) == EVERYONE


@pytest.mark.parametrize("later", [[], ["--message", "Other words", "--subject", "Other"]])
def test_a_send_that_is_finished_later_says_the_same(office, send, later):
    office.at_address[CYRIL] = "421 Enough"
    send("--message", "No crib next week.", "--subject", "Thursday", status=1)
    office.behave()
    assert ("not your new ones" in send(*later)) == bool(later)
    assert sorted(office.addresses) == EVERYONE
    assert all("No crib next week." in mail.text for mail in office.received)
    assert {mail.message["Subject"] for mail in office.received} == {"Thursday"}


def test_new_words_go_to_everyone_or_before_anyone_has_had_the_old(office, send):
    office.at_sender = "451 Not now"
    send("--message", "First try.", status=1)
    office.behave()
    office.at_address[CYRIL] = "421 Enough"
    send("--message", "No crib next week.", status=1)
    office.behave()
    send("--again", "--message", "There is crib after all.")
    assert office.addresses == [BEN, *EVERYONE]
    assert "No crib next week." in office.received[0].text
    assert all("after all" in mail.text for mail in office.received[1:])


def test_a_send_that_is_finished_after_a_rename_keeps_her_words(office, run, send):
    office.at_address[CYRIL] = "451 Not now"
    send("--message", "No crib next week.", status=1)
    office.behave()
    run("players", "rename", "Cyril", "Cy")
    send()
    assert "No crib next week." in office.mail_to(CYRIL).text


def test_one_sessions_mailing_is_not_anothers(club, office, run, send):
    club.night("2026-09-10 late session", "Ada,Ben,100,")
    send()
    assert "already" not in run("email", "--night", "2026-09-10").stdout


def test_the_old_attachment_with_her_notes_is_cleared_away(club, run, here):
    run("report", "--out", "reports/email")
    run("email")
    assert not (here / "reports/email/standings.xlsx").exists()


def test_another_table_of_a_night_that_has_gone_says_so(office, run, send):
    send("--period", "2026-09")
    gone = "This night has already gone out to 4 addresses. It had the standings for September 2026"
    assert gone in " ".join(run("email").stdout.split())
    assert gone in send()


@pytest.mark.parametrize("again", [[], ["--again"]])
def test_ctrl_c_lets_the_message_in_hand_finish(office, send, again):
    office.after_data[BEN] = lambda: signal.raise_signal(signal.SIGINT)
    assert "Sent 2 of 4 messages." in send(*again, status=130)
    office.behave()
    assert "may or may not" not in send(*again)
    assert office.addresses == EVERYONE


def test_her_word_in_a_format_2_log_holds_until_it_is_taken_back(office, send):
    mailing = prepare(Request())
    lines = [
        ("sending", ADA),
        ("sent", ADA),
        *(("sent", to) for to in EVERYONE),
        ("finished", "by hand"),
    ]
    entries = [{"at": "2026-09-11T09:00:00+00:00", "event": event, "to": to} for event, to in lines]
    mailing.log_folder.mkdir(parents=True)
    mailing.read_log().path.write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    assert "Nothing was sent" in send()
    take_back_sent_by_hand(mailing)
    send()
    assert office.addresses == [BEN, CYRIL, DOT]
