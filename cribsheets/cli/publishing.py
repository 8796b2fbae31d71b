"""The commands that make something to post: share and site."""

from dataclasses import replace
from pathlib import Path

import click

from cribsheets.cli import options
from cribsheets.cli.evening import need_every_score
from cribsheets.cli.output import say, show, show_problems, show_written
from cribsheets.cli.ranking import ranked
from cribsheets.core.request import Request
from cribsheets.core.wording import counted


@options.command("share", "share --open")
@options.sound_ranking
@options.out()
@options.open_result
def share_command(request: Request, out: Path | None) -> None:
    """Write a picture and a text of the leaders, for a chat.

    They tell of the last night, unless --night names another, and of the season as it stood then.
    """
    from cribsheets.publishing.post import chat_text, write_post
    from cribsheets.report.reporting import as_it_stood

    found = ranked(replace(request, night=None), is_for_prizes=not request.night)
    report = found.report
    if request.night:
        report = as_it_stood(report, request, found.in_force)
    show([chat_text(report)])
    written = write_post(report, out or Path(found.in_force.reports))
    show_written(written, written[0])


@options.command("site", "site --open")
@options.sheets
@options.club
@options.rules
@options.reading
@options.out("Where to write (default: reports/site).")
@options.open_result
def site_command(request: Request, out: Path | None) -> None:
    """Write the standings, nights and members as a web site."""
    from cribsheets.club.in_force import in_force_for
    from cribsheets.publishing.site import site_for, write_site
    from cribsheets.publishing.site_pages import INDEX

    need_every_score(request)
    in_force = in_force_for(request)
    if request.sheets and in_force.club and not out:
        raise click.UsageError("Add --out, so that these sheets do not replace the club's site.")
    site, out = site_for(request, in_force), out or Path(in_force.reports, "site")
    show_problems([*site.warnings, *write_site(site, out)])
    show_written([out / INDEX], out / INDEX)
    say(f"The site has {counted(len(site.pages), 'page')}. Nothing was uploaded.")
