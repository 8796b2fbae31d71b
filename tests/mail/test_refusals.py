"""A refused account stops the sending. Refused addresses never do."""

import pytest

from tests.mail.conftest import MEMBERS

pytestmark = pytest.mark.usefixtures("no_workbook")

OTHERS = [f"{name},{name.lower()}@example.org" for name in ("Eve", "Fred", "Gus", "Hal")]
EVERYONE = [member.split(",")[1] for member in [*MEMBERS, *OTHERS]]
NO_SUCH_USER = "550 5.1.1 No such user"


@pytest.fixture(autouse=True)
def eight_members(club):
    club.members(*MEMBERS, *OTHERS)


@pytest.mark.parametrize(
    ("stage", "reply", "code"),
    [
        ("after_data", "554 5.2.0 STOREDRV.Submission.Exception:Quota", "message-refused"),
        ("after_data", "550 Message rejected", "message-refused"),
        ("after_data", "451 4.3.0 Slow down", "sending-limited"),
        ("after_data", "553 From address not verified", "sender-refused"),
        ("at_address", "553 5.7.1 Not owned by this user", "sender-refused"),
        ("at_address", "553 <pat@example.org> is not yours", "sender-refused"),
        ("at_address", "550 5.1.8 Access denied", "sender-refused"),
        ("at_address", "554 5.7.1 Relay access denied", "sender-refused"),
    ],
)
def test_three_like_refusals_of_the_account_are_enough(office, send, stage, reply, code):
    replies = getattr(office, stage)
    replies.update({to: f"{reply} (queue {n})" for n, to in enumerate(EVERYONE[1:])})
    said = send(status=1)
    assert office.asked_for == EVERYONE[:4]
    assert said.count("error [") == 1 and f"[{code}]" in said
    assert f"with 7 messages still to go: {reply} (queue 2)" in said
    assert "Correct the address" not in said
    office.behave()
    send()
    assert sorted(office.addresses) == EVERYONE


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("at_address", NO_SUCH_USER),
        ("at_address", "550 Mailbox unavailable"),
        ("at_address", "553 5.1.3 Bad address"),
        ("at_address", "552 5.2.2 Mailbox over quota"),
        ("at_address", "550 Recipient rejected: User unknown in relay recipient table"),
        ("at_address", "452 4.2.2 Mailbox full"),
        ("after_data", NO_SUCH_USER),
    ],
)
def test_dead_addresses_block_nobody(office, send, stage, reply):
    getattr(office, stage).update(dict.fromkeys(EVERYONE[:5], reply))
    assert send(status=1).count("error [address-") == 5
    assert office.addresses == EVERYONE[5:]


def test_a_dead_address_among_refused_messages_is_named_and_not_counted(office, send):
    office.after_data.update(dict.fromkeys(EVERYONE, "550 Message rejected"))
    office.at_address[EVERYONE[1]] = NO_SUCH_USER
    said = send(status=1)
    assert office.asked_for == EVERYONE[:4]
    assert said.count("[address-refused]") == said.count("[message-refused]") == 1


def test_while_messages_are_taken_the_account_is_not_refused(office, send):
    office.after_data.update(dict.fromkeys(EVERYONE[::2], "550 Message rejected"))
    said = send(status=1)
    assert office.addresses == EVERYONE[1::2]
    assert said.count("The address may well be right") == 4


@pytest.mark.parametrize("reply", ["452 4.2.2 Mailbox full", NO_SUCH_USER])
def test_an_again_that_missed_someone_is_carried_on_by_the_same_command(office, send, reply):
    send()
    office.at_address[EVERYONE[1]] = reply
    send("--again", status=1)
    send("--again", status=1)
    office.behave()
    send("--again")
    assert sorted(office.addresses) == sorted(EVERYONE * 2)
    send("--again")
    assert sorted(office.addresses) == sorted(EVERYONE * 3)


def test_an_again_is_carried_on_once_a_malformed_address_is_mended(club, office, send):
    send()
    club.members("Ada,ada at example.org", *MEMBERS[1:], *OTHERS)
    send("--again", status=1)
    club.members(*MEMBERS, *OTHERS)
    send("--again")
    assert sorted(office.addresses) == sorted(EVERYONE * 2)
