"""Taking back the last change to a club."""

from cribsheets.club.folder import locked
from cribsheets.club.paths import need_club
from cribsheets.club.undo import undo
from cribsheets.report.refreshing import Done, with_fresh_reports
from cribsheets.request import Request


def undo_last(request: Request) -> Done:
    folder = need_club(request.club)
    # The roster and the settings are not read, since a broken one may be what is to be undone.
    with locked(folder):
        change, after, warnings = undo(folder)
        lines = [
            f"Took back: {change.what} (made on {change.when[:10]}).",
            f"Another undo would take back: {after.what}." if after else "Nothing is left to undo.",
        ]
        return with_fresh_reports(Done(lines, warnings), folder, request)
