import sys
from pathlib import Path

import click

from cribsheets.cli import options
from cribsheets.cli.output import say, show
from cribsheets.core.request import Request

_SECONDS_TO_FAIL = 3


@options.command("desk", "desk")
@options.club
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any free one."
)
@click.option("--no-open", is_flag=True, help="Print the address, and open no browser.")
def desk_command(request: Request, port: int, no_open: bool) -> None:
    """Keep the club from a page in your browser.

    The page is served by this computer, and only to it. Outside a club it offers to start one.
    """
    from cribsheets.club.paths import find_club
    from cribsheets.desk.register import Register

    found = find_club(request.club)
    folder = found.resolve() if found else None
    register = Register(Path(click.get_app_dir("cribsheets")))
    if address := register.running_desk(folder, port):
        _announce(address, "The desk is already open, at that address.", no_open)
        return

    from cribsheets.desk.server import listening

    with listening(folder, port, register, _open_file) as desk:
        advice = 'Leave this window open. When you have finished, press "Close the desk" there.'
        _announce(desk.address, f"The desk is open, at that address.\n{advice}", no_open)
        desk.wait_until_closed()
    say("The desk is closed.")


def _announce(address: str, words: str, no_open: bool) -> None:
    import threading
    import webbrowser

    show([address])
    say(words)
    if not no_open:
        # Some browsers do not return until their window is closed.
        opening = threading.Thread(target=webbrowser.open, args=[address], daemon=True)
        opening.start()
        opening.join(timeout=5)


def _open_file(path: Path) -> bool:
    """Whether the computer opened it. On Linux only waiting tells, and success may never return."""
    import threading

    statuses: list[int] = []
    wait = sys.platform not in ("win32", "darwin")
    opening = threading.Thread(
        target=lambda: statuses.append(click.launch(str(path), wait=wait)), daemon=True
    )
    opening.start()
    opening.join(timeout=_SECONDS_TO_FAIL)
    return not any(statuses)
