"""How a list of members says that someone has no address, or wants no email."""

import re

from cribsheets.sheets.lists.names import bare_heading

_MAIL = r"(e?mails?|emailing|mailings?)"
REFUSALS = {
    "do_not_email": rf"(please)?(donot|dont)(send|want)?{_MAIL}|(wants|send)?no{_MAIL}(please)?",
    "do_not_contact": r"(please)?(donot|dont)(contact|send)(byemail)?",
    "opted_out": rf"{_MAIL}?opt(ed|s)?out((of|from)?{_MAIL})?",
    "unsubscribed": rf"{_MAIL}?unsubscribed?(from{_MAIL})?",
}
"""Headings, in bare letters, under which a yes means that the member wants no email."""

_REFUSAL = re.compile("|".join(REFUSALS.values()))
_NO_ADDRESS = re.compile(
    rf"(has)?no({_MAIL}|address|emailaddress|computer|internet)?|none(given|onfile)?|na|nil|null"
    r"|unknown|not(known|given|available|applicable)|tb[acd]|0|"
)


def is_refusal(text: str) -> bool:
    """Whether a heading or a cell says something like `Do not email`."""
    return bool(_REFUSAL.fullmatch(bare_heading(text)))


def address_in(typed: str) -> str:
    """What is typed under Email, or nothing if that is `none`, a dash, a refusal or the like."""
    return "" if _says_none(typed) or refuses_mail(typed) else typed


def refuses_mail(typed: str) -> bool:
    """Whether what is typed under Email is a refusal. `No email` there only means no address."""
    return "@" not in typed and is_refusal(typed) and not _says_none(typed)


def _says_none(typed: str) -> bool:
    return "@" not in typed and bool(_NO_ADDRESS.fullmatch(bare_heading(typed)))
