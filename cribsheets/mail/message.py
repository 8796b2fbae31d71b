"""A letter in its envelope: headers that hold only text, both bodies, and the workbook."""

from collections.abc import Sequence
from dataclasses import dataclass
from email import policy
from email.header import Header
from email.message import EmailMessage
from email.utils import formataddr, formatdate, make_msgid
from functools import cached_property

from cribsheets.core.names import tidy
from cribsheets.core.wording import listed
from cribsheets.mail.letter import Body, Letter
from cribsheets.mail.recipients import Mailbox, Recipient

ATTACHMENT = "standings-for-members.xlsx"
"""Named apart from her own workbook, so that she never attaches that by mistake."""

# Headers are encoded here and written as they stand. Left to the email package, text that looks
# like an encoded word is decoded, and may come out as a line break.
_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")
_XLSX = "vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_LONGEST_WORD = 69
"""A longer one would not fit a header's line, and only encoded text can be folded anywhere."""
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Post:
    """All that the messages of one mailing have in common."""

    letter: Letter
    sender: Mailbox | None
    workbook: bytes

    def message_for(self, recipient: Recipient) -> bytes:
        to = _written(Mailbox(recipient.address, listed(recipient.players, most=3)))
        return self._message(self.letter.body(recipient.players), {"To": to})

    def draft(self, recipients: Sequence[Recipient]) -> bytes:
        """One message to everyone, which a desktop mail program takes as not yet sent."""
        headers = {
            "To": _written(self.sender) if self.sender else "",
            "Bcc": ",\n ".join(recipient.address for recipient in recipients),
            "X-Unsent": "1",
        }
        return self._message(self.letter.body(), headers)

    @cached_property
    def _attachment(self) -> EmailMessage:
        part = EmailMessage(_POLICY)
        part.set_content(self.workbook, "application", _XLSX, filename=ATTACHMENT)
        return part

    def _message(self, body: Body, own_headers: dict[str, str]) -> bytes:
        # Given no domain, make_msgid would look up this computer's name.
        domain = self.sender.address.rpartition("@")[2] if self.sender else "cribsheets.invalid"
        headers = {
            "From": _written(self.sender) if self.sender else "",
            **own_headers,
            "Subject": _encoded(self.letter.subject, "Subject"),
            "Date": formatdate(localtime=True),
            "Message-ID": make_msgid(domain=domain),
        }
        message = EmailMessage(_POLICY)
        for name, value in headers.items():
            if value:
                message.set_raw(name, value)
        message.set_content(body.text, cte="quoted-printable")
        message.add_alternative(body.html, subtype="html", cte="quoted-printable")
        message.make_mixed()
        message.attach(self._attachment)
        return message.as_bytes()


def _is_plain(text: str) -> bool:
    """Whether the text can stand in a header as it is."""
    can_be_folded = all(len(word) <= _LONGEST_WORD for word in text.split())
    return text.isascii() and "=?" not in text and can_be_folded


def _encoded(text: str, header: str) -> str:
    text = tidy(text)
    return Header(text, "us-ascii" if _is_plain(text) else "utf-8", header_name=header).encode()


def _written(box: Mailbox) -> str:
    name = tidy(box.name)[:_LONGEST_NAME]
    if _is_plain(name):
        return formataddr((name, box.address))
    return f"{_encoded(name, 'From')}\n <{box.address}>"
