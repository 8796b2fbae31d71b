"""Money: a night's payouts, the season's winnings, and setting up the pools."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from cribsheets.core.pools import Pool, in_full, pool_key, written
from cribsheets.core.problems import Stop
from cribsheets.desk.buttons import changing_button, show_done, typed
from cribsheets.desk.club_now import asking, in_force_now, season_now, the_club, this_event
from cribsheets.desk.pages import render_screen
from cribsheets.money import pool_form
from cribsheets.money.accounts import typical_account, typical_field
from cribsheets.money.pool_rules import pool_sentences, pots_as_they_stand
from cribsheets.money.tables import paydays, shares_table, winnings_table
from cribsheets.money.words import money_cautions
from cribsheets.report.writing import PAYOUTS_PAGE
from cribsheets.seasons.pools import (
    PoolChange,
    end_pool,
    entries_called,
    first_open_day,
    night_dates,
    preview_pool,
    save_pool,
)

screen = Blueprint("money", __name__, url_prefix="/money")

_CURRENCIES = ("$", "£", "€")
_WHEN_PAID = [("night", "Each night"), ("season", "At the end of the season")]
_PAID_IN_AN_EVENT = [("night", "By the final places"), ("qualifying", "By the qualifying order")]


@screen.get("")
def show() -> ResponseReturnValue:
    if this_event():
        return redirect(url_for("events.one", notice=request.args.get("notice")))
    season, night = request.args.get("season") or None, request.args.get("night") or None
    now = season_now(season)
    whole = now.report.treasury if now.report else None
    treasury = now.need_report(night).treasury if whole else None
    club, rules = the_club(), now.in_force.rules
    pots = whole.carried_forward if whole else pots_as_they_stand(now.in_force)[0]
    return render_screen(
        "money",
        season=season,
        season_name=now.in_force.season_name,
        seasons=club.season_names(),
        is_finished=now.in_force.season_name != club.find_season(),
        night=night,
        has_pools=bool(rules.pools),
        has_errors=bool(now.checked.blockers()),
        nights=[one.called for one in reversed(whole.nights)] if whole else [],
        paydays=paydays(treasury, now.in_force.date_order) if treasury else [],
        pots={pool.name: pots[pool.key] for pool in _latest(rules.pools) if pots.get(pool.key)},
        written=partial(written, currency=rules.currency),
        winnings=winnings_table(whole) if whole else None,
        questions=list(dict.fromkeys([*(whole.questions if whole else ()), *now.open_questions])),
        problems=money_cautions(treasury),
        is_held=bool(treasury and treasury.held),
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
    last_night = max(night_dates(the_club(), in_force.season_name), default=None)
    return render_screen(
        "money-pools",
        pools=[entries_called(pool.name, rules.pools) for pool in _latest(rules.pools)],
        running=[pool for pool in rules.pools if not pool.has_ended(last_night)],
        pots=pots_as_they_stand(in_force)[0],
        has_past=len(the_club().season_names()) > 1,
        usual=_usual_pools(),
        **_wording(rules.currency),
    )


@screen.get("/pool")
def form() -> str:
    in_force = in_force_now()
    rules, nights = in_force.rules, night_dates(the_club(), in_force.season_name)
    entry = _being_changed(request.args)
    has_begun = entry is not None and any(map(entry.covers, nights))
    pot = pots_as_they_stand(in_force)[0].get(entry.key) if entry else None
    since = {"since": str(first_open_day(nights) or "")}
    if "name" in request.args:
        boxes = request.args.to_dict()
    elif entry:
        boxes = pool_form.boxes_of(entry) | (since if has_begun else {})
        boxes |= {"change": entry.name, "entry": str(entry.starts), "currency": rules.currency}
        boxes["opening"] = "" if has_begun or not entry.added else _starts_with(entry)
    else:
        usual = _usual_pools().get(request.args.get("usual", "")) or abort(404)
        currency = rules.currency if rules.pools else rules.currency or _CURRENCIES[0]
        boxes = {**usual.boxes, **since, "currency": currency}
    signs = dict.fromkeys(filter(None, (*_CURRENCIES, rules.currency)))
    return render_screen(
        "money-pool",
        boxes=boxes,
        entry=entry,
        has_begun=has_begun,
        pot=pot,
        words=pool_form.BOXES,
        prizes=_in_the_order_paid(boxes),
        prize_hint=pool_form.PRIZE_HINT,
        currencies=[*((sign, sign) for sign in signs), ("", "No sign")],
        when_paid=_PAID_IN_AN_EVENT if this_event() else _WHEN_PAID,
        **_wording(rules.currency),
    )


@screen.get("/pool/typical")
def typical() -> str:
    try:
        shown = _typical_night(_change_in(request.args))
    except Stop as stop:
        shown = {"problems": stop.problems}
    return render_screen("money-typical", in_a_frame=True, **shown)


@screen.get("/pool/check")
def check() -> str:
    try:
        change = _change_in(request.args)
        preview = preview_pool(asking(), change)
        shown = _typical_night(change) | {"preview": preview, "problems": preview.warnings}
    except Stop as stop:
        shown = {"problems": stop.problems}
    old_sign = in_force_now().rules.currency
    return render_screen("money-typical", boxes=_boxes(request.args), old_sign=old_sign, **shown)


@screen.post("/pool")
@changing_button
def save() -> str:
    return show_done(save_pool(asking(), _change_in(request.form)), url_for(".pools"))


@screen.post("/pool/end")
@changing_button
def end() -> str:
    name, in_force = typed("name"), in_force_now()
    pot = pots_as_they_stand(in_force)[0].get(pool_key(name))
    had = [f"It had {written(pot, in_force.rules.currency)} in it."] if pot else []
    ended = end_pool(asking(), name)
    return show_done(ended._replace(sentences=[*ended.sentences, *had]), url_for(".pools"))


def _usual_pools() -> Mapping[str, pool_form.UsualPool]:
    return pool_form.POOLS_OF_AN_EVENT if this_event() else pool_form.USUAL_POOLS


def _latest(pools: Sequence[Pool]) -> list[Pool]:
    """The last entry of each pool."""
    return list({pool.key: entries_called(pool.name, pools)[-1] for pool in pools}.values())


def _being_changed(boxes: Mapping[str, str]) -> Pool | None:
    """The stored entry that a form was opened on. None for a new pool."""
    entries = entries_called(boxes.get("change", ""), in_force_now().rules.pools)
    return next((one for one in entries if str(one.starts) == boxes.get("entry")), None)


def _change_in(boxes: Mapping[str, str]) -> PoolChange:
    pool = pool_form.pool_as_typed(boxes)
    holds = pool.opening if boxes.get("opening", "").strip() else None
    return PoolChange(pool, boxes.get("currency", ""), holds, _being_changed(boxes))


def _starts_with(entry: Pool) -> str:
    """All that the pot holds as a stored entry starts. Blank while that cannot be known."""
    as_it_is = PoolChange(entry, in_force_now().rules.currency, instead_of=entry)
    pot = preview_pool(asking(), as_it_is).starts_with
    return "" if pot is None else written(pot, "")


def _in_the_order_paid(boxes: Mapping[str, str]) -> dict[str, pool_form.PoolBox]:
    """The prizes' boxes. A form sends them in the order shown, and so they are paid."""
    filled = [key for key in boxes if key in pool_form.PRIZE_BOXES and boxes[key]]
    return {key: pool_form.PRIZE_BOXES[key] for key in (*filled, *pool_form.PRIZE_BOXES)}


def _boxes(sent: Mapping[str, str]) -> dict[str, str]:
    known = {"change", "entry", "currency", *pool_form.BOXES, *pool_form.PRIZE_BOXES}
    return {key: text for key, text in sent.items() if key in known}


def _typical_night(change: PoolChange) -> dict[str, Any]:
    """What a page needs to show a typical night of a pool."""
    checked = season_now().checked
    entered = len(checked.event.players) if checked.event else 0
    field = entered or typical_field(checked.unchecked.nights)
    account = typical_account(change.pool, field)
    return {
        "problems": (),
        "account": account,
        "taken": in_full(account.taken, change.currency),
        "shares": shares_table(account, change.currency),
        **_wording(change.currency),
    }


def _wording(currency: str) -> dict[str, object]:
    """How a page words a pool's entry, and a sum within a sentence."""
    order = in_force_now().date_order
    return {
        "terms": lambda pool, sign=currency: " ".join(
            pool_sentences(pool, sign, order, bool(this_event()))
        ),
        "written": partial(written, currency=currency),
    }
