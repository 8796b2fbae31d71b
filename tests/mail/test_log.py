import errno
import os
from functools import partial

import pytest

from cribsheets.core.problems import Stop
from cribsheets.mail.connection import Account, connect
from cribsheets.mail.log import Event, MailLog, plan_mailing, sending_lock
from cribsheets.mail.recipients import Mailbox, Recipient
from cribsheets.mail.sending import send_in_turn
from tests.mail.post_office import DROP

RECIPIENTS = [Recipient(f"{name}@example.org") for name in ("ada", "ben", "cyril")]
ADDRESSES = [recipient.address for recipient in RECIPIENTS]


def mail_everyone(office, path, message=b"Subject: Standings\r\n\r\nAda leads.\r\n", steps=None):
    account = Account(Mailbox("pat@example.org"), "127.0.0.1", office.port, "none")
    with sending_lock(path.parent):
        log = MailLog(path)
        plan = plan_mailing(RECIPIENTS, log, again=False)
        progress = ([] if steps is None else steps).append
        dial = partial(connect, account, "")
        send_in_turn(plan.owed, dial, account, lambda recipient: message, log, progress=progress)
    return plan


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
@pytest.mark.parametrize("lost", [0, 9], ids=["line whole", "line torn"])
@pytest.mark.parametrize("write", range(2 * len(RECIPIENTS)))
def test_cut_off_at_any_write_nobody_is_mailed_twice_or_missed_in_silence(
    office, here, monkeypatch, write, lost, fault
):
    writes = iter(range(99))

    def failing(descriptor):
        if next(writes) == write:
            os.ftruncate(descriptor, os.fstat(descriptor).st_size - lost)
            raise fault

    monkeypatch.setattr(os, "fsync", failing)
    with pytest.raises((Stop, KeyboardInterrupt)):
        mail_everyone(office, here / "log")
    named = [recipient.address for recipient in mail_everyone(office, here / "log").uncertain]
    assert len(named) <= 1
    assert len(office.addresses) == len(set(office.addresses))
    assert {*office.addresses, *named} == set(ADDRESSES)
    assert mail_everyone(office, here / "log").owed == []


def test_a_drop_before_the_message_is_whole_leaves_no_doubt(office, here):
    office.before_data[ADDRESSES[0]] = DROP
    # Larger than a socket's buffer, so that the drop comes while it is still being written.
    mail_everyone(office, here / "log", b"peg\r\n" * 2_000_000)
    office.behave()
    assert mail_everyone(office, here / "log").uncertain == []
    assert sorted(office.addresses) == ADDRESSES


def test_a_damaged_line_is_never_taken_for_nobody_was_sent_it(here):
    MailLog(here / "log").note(Event.SENT, "ada@example.org")
    (here / "log").write_bytes((here / "log").read_bytes() + b"scribble\n")
    with pytest.raises(Stop) as stop:
        MailLog(here / "log")
    assert [(p.code, p.row) for p in stop.value.problems] == [("damaged-mail-log", 2)]


def test_a_line_that_is_only_a_dot_does_not_end_the_message(office, here):
    message = b"Subject: Dots\r\n\r\n.\r\n..two\r\nend\r\n"
    mail_everyone(office, here / "log", message)
    assert [mail.raw for mail in office.received] == [message] * 3


def test_progress_counts_the_messages(office, here):
    steps = []
    mail_everyone(office, here / "log", steps=steps)
    assert steps == ["Sending 1 of 3", "Sending 2 of 3", "Sending 3 of 3"]
