"""Records: a month or a period, careers, each member's page, the awards and the news."""

from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from cribsheets.club.paths import AWARDS
from cribsheets.core.names import alphabetical
from cribsheets.core.problems import Stop
from cribsheets.core.wording import counted
from cribsheets.desk.buttons import Notice, changing_button, show_done, typed, with_notice
from cribsheets.desk.club_now import asking, season_now, the_club
from cribsheets.desk.pages import download, render_screen, whole_page
from cribsheets.records.award_pages import AWARD_FILES, AWARDS_PAGE, CERTIFICATES_PAGE, awards_table
from cribsheets.records.awards import OWN, WOODEN_SPOON, Awards, awards_of
from cribsheets.records.careers import careers_page, careers_table, careers_workbook
from cribsheets.records.member_pages import members_page
from cribsheets.records.news import news_paragraph
from cribsheets.records.stretches import periods_played
from cribsheets.report.ranking_table import main_table
from cribsheets.report.reporting import CareersAdded, as_it_stood, careers_on, report_on
from cribsheets.report.writing import WALL_PAGE, WORKBOOK, report_file
from cribsheets.results import Report
from cribsheets.seasons.own_awards import add_award, remove_award

screen = Blueprint("records", __name__, url_prefix="/records")

_STRETCH = ("period", "since", "until")
_AWARD_PAGES = {CERTIFICATES_PAGE: "The certificates", AWARDS_PAGE: "The list of awards"}
_CAREERS_WORKBOOK = "careers.xlsx"


@screen.get("")
def show() -> str:
    now = season_now(_given("season"))
    return render_screen(
        "records",
        now=now,
        season=now.in_force.season_name,
        seasons=the_club().season_names(),
    )


@screen.get("/part")
def part() -> str:
    whole, chosen = _report(), _chosen("season", *_STRETCH)
    try:
        report, problems = _part(), []
    except Stop as stop:
        report, problems = None, list(stop.problems)
    is_chosen = report is not None and bool(report.stretch)
    return render_screen(
        "records-part",
        season=whole.season_name,
        periods=list(periods_played(whole.season).items()),
        chosen=chosen,
        problems=problems,
        report=report if is_chosen else None,
        table=main_table(report) if report and is_chosen else None,
    )


@screen.get("/part/print")
def part_to_print() -> str:
    chosen = _chosen("season", *_STRETCH)
    return _preview(_part().heading, _address(".part_page", chosen), _address(".part", chosen))


@screen.get("/part/page")
def part_page() -> Response:
    return whole_page(report_file(_part(), WALL_PAGE, _paper()).decode())


@screen.get("/part/workbook")
def part_workbook() -> Response:
    return download(WORKBOOK, report_file(_part(), WORKBOOK, _paper()))


@screen.get("/careers")
def careers() -> str:
    added = _careers()
    return render_screen("records-careers", added=added, table=careers_table(added.careers))


@screen.get("/careers/print")
def careers_to_print() -> str:
    return _preview("Careers", url_for(".careers_itself"), url_for(".careers"))


@screen.get("/careers/page")
def careers_itself() -> Response:
    return whole_page(careers_page(_careers().careers, _paper()))


@screen.get("/careers/workbook")
def careers_in_a_workbook() -> Response:
    return download(_CAREERS_WORKBOOK, careers_workbook(_careers().careers, _paper()))


@screen.get("/members")
def members() -> str:
    report = _report()
    players = sorted(report.season.totals, key=alphabetical)
    return render_screen("records-members", season=report.season_name, players=players)


@screen.get("/members/print")
def members_to_print() -> str:
    _report()
    return _preview(
        _member() or "A page for each member",
        _address(".members_itself", _chosen("season", "name")),
        _address(".members", _chosen("season")),
    )


@screen.get("/members/page")
def members_itself() -> Response:
    name = _member()
    return whole_page(members_page(_report(), _paper(), [name] if name else []))


@screen.get("/awards")
def awards() -> str:
    now, found = season_now(_given("season")), _awards()
    usual = [award.title for award in found.given if award.key != WOODEN_SPOON]
    damage = [one for one in now.checked.problems if (one.file or "").endswith(AWARDS)]
    return render_screen(
        "records-awards",
        awards=found,
        problems=[*damage, *found.warnings],
        table=awards_table(found),
        pages=_AWARD_PAGES,
        ticked=request.args.getlist("award") or usual,
        own=[award for award in found.given if award.key == OWN],
        names=now.in_force.players,
    )


@screen.post("/awards/add")
@changing_button
def give_award() -> str:
    winners = [*request.form.getlist("to"), *filter(str.strip, typed("others").splitlines())]
    added = add_award(asking(typed("season")), typed("title"), winners, typed("why"))
    return show_done(added, url_for(".awards", season=typed("season")))


@screen.post("/awards/remove")
@changing_button
def take_award_back() -> str:
    removed = remove_award(asking(typed("season")), typed("award"))
    return show_done(removed, url_for(".awards", season=typed("season")))


@screen.get("/awards/print")
def awards_to_print() -> ResponseReturnValue:
    name, ticked, season = _given("page") or "", request.args.getlist("award"), _given("season")
    title = _AWARD_PAGES.get(name) or abort(404)
    if not ticked:
        notice = Notice("No award was ticked", ["Tick at least one."], went_well=False)
        return redirect(with_notice(url_for(".awards", season=season), notice))
    if name == CERTIFICATES_PAGE:
        pages = sum(len(award.winners) for award in _awards().chosen(ticked).given)
        title += f": {counted(pages, 'page')}"
    page = url_for(".awards_itself", name=name, season=season, award=ticked)
    return _preview(title, page, url_for(".awards", season=season, award=ticked))


@screen.get("/awards/<name>/page")
def awards_itself(name: str) -> Response:
    make = AWARD_FILES.get(name) or abort(404)
    return whole_page(make(_awards().chosen(request.args.getlist("award")), _paper()))


@screen.get("/news")
def news() -> str:
    now, report = season_now(_given("season")), _report()
    then = as_it_stood(report, asking(night=_given("night")), now.in_force)
    return render_screen(
        "records-news",
        season=report.season_name,
        nights=[(n.called.name, report.night_title(n)) for n in reversed(report.season.nights)],
        night=then.last_night.called.name,
        paragraph=news_paragraph(then),
    )


def _given(name: str) -> str | None:
    return request.args.get(name, "").strip() or None


def _chosen(*names: str) -> dict[str, str]:
    """Those of these choices that the address makes."""
    return {name: value for name in names if (value := _given(name))}


def _address(view: str, chosen: dict[str, str]) -> str:
    return f"{url_for(view)}?{urlencode(chosen)}"


def _report() -> Report:
    return season_now(_given("season")).need_report().for_members


def _awards() -> Awards:
    now = season_now(_given("season"))
    return awards_of(now.report_for_prizes(), now.in_force.club)


def _part() -> Report:
    now = season_now(_given("season"))
    asked = replace(asking(), period=_given("period"), since=_given("since"), until=_given("until"))
    return report_on(now.checked, asked, now.in_force)


def _careers() -> CareersAdded:
    now = season_now()
    return careers_on(now.checked, now.in_force)


def _member() -> str:
    """The player whom the address names, or nothing if it names nobody."""
    name = _given("name") or ""
    if name and name not in _report().season.totals and not the_club().players.find(name):
        abort(404)
    return the_club().roster.known_as(name) or name


def _paper() -> str:
    return the_club().settings.paper


def _preview(title: str, page: str, back: str) -> str:
    return render_screen("print-page", title=title, page=page, back=back)
