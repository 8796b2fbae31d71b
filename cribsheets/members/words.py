"""What a change to the roster did, in sentences that suit any way in."""

from collections.abc import Iterator

from cribsheets.club.roster import Member
from cribsheets.problems import counted


def merge_sentences(gone: Member, kept: Member) -> Iterator[str]:
    if gone == kept:
        yield f"Both names already mean {kept.name}."
        return
    yield f"{gone.name}'s games are now {kept.name}'s, in every season."
    if gone.email and kept.email not in ("", gone.email):
        yield f"The address stays {kept.email}, and {gone.email} is dropped."
    if gone.brought_forward and kept.brought_forward:
        both = f"{kept.brought_forward:,} and {gone.brought_forward:,}"
        yield f"Their points brought forward, {both}, are added together."


def removal_sentences(member: Member) -> Iterator[str]:
    yield f"Removed {member.name} from the roster."
    if member.brought_forward:
        yield f"With that go {counted(member.brought_forward, 'point')} brought forward."
    if not member.send_email:
        yield "Their opt-out goes too, so a list that names them again would have them emailed."
