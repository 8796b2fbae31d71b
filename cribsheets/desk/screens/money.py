"""Money: a night's payouts, the season's winnings, and setting up the pools."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, request, url_for

from cribsheets.desk.buttons import changing_button, done, typed
from cribsheets.desk.club_now import asking, in_force_now, season_now, the_club
from cribsheets.desk.pages import render_screen
from cribsheets.money import pool_form
from cribsheets.money.cautions import money_cautions
from cribsheets.money.envelopes import envelopes_of
from cribsheets.money.payout_sheet import paydays, table_makers
from cribsheets.money.rule_words import pool_sentences
from cribsheets.money.typical import typical_account, typical_field
from cribsheets.money.words import pot_sentences, prize_words
from cribsheets.pools import NOTHING, Pool, pool_key
from cribsheets.problems import Stop
from cribsheets.report.writing import PAYOUTS_PAGE
from cribsheets.seasons.pools import end_pool, first_open_day, running_pools, save_pool

screen = Blueprint("money", __name__, url_prefix="/money")

_CURRENCIES = ("$", "£", "€")
_WHEN_PAID = [("night", "Each night"), ("season", "At the end of the season")]


@screen.get("")
def show() -> str:
    season, night = request.args.get("season") or None, request.args.get("night") or None
    now = season_now(season)
    whole = now.report.treasury if now.report else None
    treasury = now.need_report(night).treasury if whole else None
    return render_screen(
        "money",
        season=season,
        night=night,
        has_pools=bool(now.in_force.rules.pools),
        has_errors=bool(now.checked.blockers()),
        nights=[one.called for one in reversed(whole.nights)] if whole else [],
        paydays=paydays(treasury.latest, now.in_force.date_order) if treasury else [],
        pots=pot_sentences(whole.accounts, whole.currency) if whole else [],
        winnings=envelopes_of(whole.accounts) if whole else [],
        problems=money_cautions(treasury),
        **table_makers(now.in_force.rules.currency),
    )


@screen.get("/sheet")
def sheet() -> str:
    season, night = request.args.get("season"), request.args.get("night")
    season_now(season).need_report(night)
    page = url_for("printing.report_itself", name=PAYOUTS_PAGE, season=season, night=night)
    back = url_for(".show", season=season, night=night)
    return render_screen("print-page", title="The payout sheet", page=page, back=back)


@screen.get("/pools")
def pools() -> str:
    in_force = in_force_now()
    rules = in_force.rules
    entries = [
        (pool, pool_sentences(pool, rules.currency, in_force.date_order)) for pool in rules.pools
    ]
    running = running_pools(the_club(), in_force.season_name)
    return render_screen(
        "money-pools", entries=entries, running=running, usual=pool_form.USUAL_POOLS
    )


@screen.get("/pool")
def form() -> str:
    in_force = in_force_now()
    rules = in_force.rules
    if "name" in request.args:
        boxes = request.args.to_dict()
    else:
        since = first_open_day(the_club(), in_force.season_name)
        currency = rules.currency if rules.pools else rules.currency or _CURRENCIES[0]
        boxes = _to_start_from() | {"since": str(since or ""), "currency": currency}
    signs = dict.fromkeys(filter(None, (*_CURRENCIES, rules.currency)))
    return render_screen(
        "money-pool",
        boxes=boxes,
        is_new="change" not in boxes,
        words=pool_form.BOXES,
        prizes=_in_the_order_paid(boxes),
        prize_hint=pool_form.PRIZE_HINT,
        currencies=[*((sign, sign) for sign in signs), ("", "No sign")],
        when_paid=_WHEN_PAID,
    )


@screen.get("/pool/typical")
def typical() -> str:
    return render_screen("money-typical", in_a_frame=True, **_tried(request.args))


@screen.get("/pool/check")
def check() -> str:
    return render_screen("money-typical", boxes=_boxes(request.args), **_tried(request.args))


@screen.post("/pool")
@changing_button
def save() -> str:
    pool = pool_form.pool_as_typed(request.form)
    saved = save_pool(asking(), pool, typed("currency"))
    heading = f"Saved {pool.name}" if saved.is_changed else "Nothing needed changing"
    return done(url_for(".pools"), heading, (), saved.reports.warnings)


@screen.post("/pool/end")
@changing_button
def end() -> str:
    ended = end_pool(asking(), typed("name"))
    lines = ["Nights that have been played stay as they were."]
    return done(url_for(".pools"), f"{typed('name')} has ended", lines, ended.reports.warnings)


def _to_start_from() -> dict[str, str]:
    """The boxes of the pool that is to be changed, or of one of the usual kinds."""
    if usual := pool_form.USUAL_POOLS.get(request.args.get("usual", "")):
        return dict(usual.boxes)
    pool = _latest_called(request.args.get("change", "")) or abort(404)
    return pool_form.boxes_of(replace(pool, opening=NOTHING)) | {"change": pool.name}


def _latest_called(name: str) -> Pool | None:
    entries = [pool for pool in in_force_now().rules.pools if pool.key == pool_key(name)]
    return max(entries, key=lambda pool: str(pool.since or ""), default=None)


def _in_the_order_paid(boxes: Mapping[str, str]) -> dict[str, pool_form.PoolBox]:
    """The prizes' boxes. A form sends them in the order shown, and so they are paid."""
    filled = [key for key in boxes if key in pool_form.PRIZE_BOXES and boxes[key]]
    return {key: pool_form.PRIZE_BOXES[key] for key in (*filled, *pool_form.PRIZE_BOXES)}


def _boxes(sent: Mapping[str, str]) -> dict[str, str]:
    known = {"change", "currency", *pool_form.BOXES, *pool_form.PRIZE_BOXES}
    return {key: text for key, text in sent.items() if key in known}


def _tried(boxes: Mapping[str, str]) -> dict[str, Any]:
    """What a page needs to show a typical night under these boxes, or what is wrong with them."""
    try:
        pool = pool_form.pool_as_typed(boxes)
    except Stop as stop:
        return {"problems": stop.problems, "account": None}
    now, currency = season_now(), boxes.get("currency", "")
    return {
        "problems": (),
        "account": typical_account(pool, typical_field(now.checked.unchecked.nights)),
        "sentences": pool_sentences(pool, currency, now.in_force.date_order),
        "takes_over": _latest_called(pool.name) is not None,
        "prize_words": prize_words,
        **table_makers(currency),
    }
