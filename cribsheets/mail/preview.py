"""The page from which a secretary copies the message into her webmail."""

from pathlib import Path

from cribsheets.mail.letter import Letter
from cribsheets.mail.recipients import Audience
from cribsheets.output.html import render_page
from cribsheets.problems import counted


def preview_page(
    letter: Letter, audience: Audience, workbook: Path, draft: Path, sent_before: str = ""
) -> str:
    body = letter.body()
    return render_page(
        "mail/preview.html",
        subject=letter.subject,
        fragment=body.fragment,
        text=body.text,
        addresses=", ".join(recipient.address for recipient in audience.recipients),
        how_many=counted(len(audience.recipients), "address", "addresses"),
        left_out=[*audience.left_out, *(problem.found for problem in audience.malformed)],
        workbook=str(workbook.resolve()),
        draft=draft.name,
        sent_before=sent_before,
    )
