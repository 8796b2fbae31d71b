"""The listener for the phones at the tables. It serves their pages, and nothing of the desk."""

import hmac
import ipaddress
import socket
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import ifaddr
from flask import Flask, Response, abort, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from cribsheets.checking import check
from cribsheets.club.folder import locked
from cribsheets.club.in_force import InForce, in_force_for
from cribsheets.club.paths import SEASONS
from cribsheets.core.disk import digest_of, read_file
from cribsheets.core.problems import NOWHERE, Stop, error, reason_for
from cribsheets.core.request import Request
from cribsheets.core.scoring import bands
from cribsheets.desk.serving import serving
from cribsheets.draw.evening import during_a_night, heading_for
from cribsheets.entering import tables
from cribsheets.entering.tables import Refused, TableKeys
from cribsheets.entering.typed_sheet import ON_A_SLIP, Ending, TypedSheet
from cribsheets.output.html import render_page
from cribsheets.output.table import Table
from cribsheets.report.ranking_table import night_table
from cribsheets.sheets.values import whole_number

MOST_BYTES = 4000
MOST_A_MINUTE = 120
"""Requests from one table, whose pages ask again every few seconds while it waits."""
MOST_WRONG_A_MINUTE = 20
"""Requests without a table's key, from one address."""
_MOST_SECONDS = 12 * 3600
_SECONDS_BETWEEN_LOOKS = 0.5
_LIMITS = {
    "max_request_body_size": MOST_BYTES,
    "max_request_header_size": 4 * MOST_BYTES,
    "connection_limit": 400,
    "channel_timeout": 10,
    "cleanup_interval": 5,
    "ident": "",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "script-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_TROUBLE = {
    404: "This is not the page of a table tonight. Scan the code on your table’s sign.",
    410: "Phones are switched off. Hand in your slip.",
    429: "That is too many tries. Wait a minute, or hand in your slip.",
}
_NOT_TAKEN = "That was not taken. Try again, or hand in your slip."


def own_addresses() -> list[str]:
    """This computer's addresses that a phone might reach, the likeliest first, and then its own."""
    found = (one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips if one.is_IPv4)
    addresses = {ipaddress.IPv4Address(str(text)) for text in found}
    usable = [one for one in addresses if not (one.is_loopback or one.is_link_local)]
    # Halls' routers and phones' hotspots mostly give out 192.168, and virtual networks 10 or 172.
    usable.sort(key=lambda one: (one.is_private, one), reverse=True)
    return [*map(str, usable), "127.0.0.1"]


class Phones:
    """An evening's listener. It stops when told, when the night is stored, or after 12 hours."""

    def __init__(self, club: Path, evening: Path, host: str, event: str = "") -> None:
        self.club, self.evening, self.event = club, evening, event
        self._asked = Request(club=club, season=event or None)
        before = TableKeys.of(evening)
        self._listener = _bound(host, before.port)
        self.keys = before.for_listener(host, self._listener.getsockname()[1], self._stored())
        self.has_moved = bool(before.host) and self.keys != before
        """Signs that were printed for this evening no longer lead here."""
        self.keys.keep(evening)
        self._ends_at = time.monotonic() + _MOST_SECONDS
        self._stopped = threading.Event()
        self._one_at_a_time = threading.Lock()
        self._requests: Counter[object] = Counter()
        self._minute = 0
        self._standings: tuple[bytes, Table | None] = (b"", None)
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    @property
    def is_on(self) -> bool:
        is_over = self._stopped.is_set() or time.monotonic() >= self._ends_at
        return not is_over and self._stored() == self.keys.stored

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _stored(self) -> str:
        """A text that changes whenever a night of this date is stored in its season or event."""
        times, nights = [], f"{'' if self.event else '*/'}{self.evening.name}*.csv"
        for path in (self.club / SEASONS / self.event).glob(nights):
            with suppress(OSError):
                times.append(path.stat().st_mtime_ns)
        return digest_of(sorted(times))

    def _listen(self) -> None:
        app = Flask(__name__, static_folder=None)
        app.config.update(MAX_CONTENT_LENGTH=MOST_BYTES)
        app.before_request(self._admit)
        app.after_request(_protected)
        app.register_error_handler(HTTPException, lambda fault: _trouble(fault.code or 400))
        # Whatever is wrong with the club is for the desk to say: its words name her files.
        app.register_error_handler(Stop, lambda _: _trouble(503))
        app.register_error_handler(OSError, lambda _: _trouble(503))
        app.get("/<int:table>/<key>")(self._table_page)
        app.post("/<int:table>/<key>")(self._send)
        app.get("/<int:table>/<key>/standings")(self._standings_page)
        with self._listener, serving(app, self._listener, _LIMITS):
            while self.is_on:
                self._stopped.wait(_SECONDS_BETWEEN_LOOKS)
            self._stopped.set()

    def _admit(self) -> None:
        """Refuse whatever has no table's key, or comes too often."""
        given = request.view_args or {"table": 0, "key": ""}
        has_key = request.host == f"{self.keys.host}:{self.keys.port}" and hmac.compare_digest(
            given["key"].encode(errors="replace"), self.keys.key(given["table"]).encode()
        )
        who = given["table"] if has_key else request.remote_addr
        if (minute := int(time.monotonic() // 60)) != self._minute:
            self._minute, self._requests = minute, Counter()
        self._requests[who] += 1
        if self._requests[who] > (MOST_A_MINUTE if has_key else MOST_WRONG_A_MINUTE):
            abort(429)
        if not has_key:
            abort(404)

    @contextmanager
    def _opened(self) -> Iterator[tuple[TypedSheet, InForce]]:
        # Tables queue here, since those that wait for the club's lock only look now and then.
        with self._one_at_a_time, locked(self.club):
            in_force = in_force_for(self._asked)
            sheet = TypedSheet(self.evening, in_force)
            if not (self.is_on and sheet.is_the_desks):
                abort(410)
            yield sheet, in_force

    def _table_page(self, table: int, key: str, refused: str = "") -> str:
        with self._opened() as (sheet, in_force):
            over, game = tables.games_at(sheet, table)
        # A page that is refused is told of the game that it was for, not of the next.
        about = request.args.get("sent") or request.form.get("game")
        sent = next((one for one in over if tables.ticket(one) == about), None)
        last = sent or (over[-1] if over else None)
        return render_page(
            "phones/table.html",
            title=f"Table {table}",
            club_name=heading_for(in_force),
            here=f"/{table}/{key}",
            refused=refused,
            game=game,
            is_after=bool(sent) or game is None,
            ticket=game and tables.ticket(game),
            hands=tables.possible_hands(game) if game and in_force.rules.big_hands else [],
            bands=bands(game.game_to, in_force.rules) if game else (),
            last=last,
            places=tables.where_next(sheet, last) if last else {},
        )

    def _send(self, table: int, key: str) -> ResponseReturnValue:
        ticket, hands = request.form.get("game", ""), request.form.getlist("hand")
        try:
            with self._opened() as (sheet, _):
                game = tables.send(sheet, table, ticket, _ending_sent(), hands)
        except Refused as why:
            return self._table_page(table, key, str(why)), 409
        is_on_a_slip = game.sent == ON_A_SLIP
        return redirect(request.path + ("" if is_on_a_slip else f"?sent={ticket}"), 303)

    def _standings_page(self, table: int, key: str) -> str:
        with self._opened() as (sheet, in_force):
            if (data := read_file(sheet.path)) != self._standings[0]:
                checked = check(replace(self._asked, sheets=(sheet.path,)), in_force)
                checked = replace(checked, problems=during_a_night(checked.problems))
                season = checked.unchecked
                is_sound = season.nights and not checked.blockers()
                ranking = season.night_ranking(season.nights[-1]) if is_sound else None
                self._standings = (data, night_table(ranking) if ranking else None)
        return render_page(
            "phones/standings.html",
            title="The standings so far",
            club_name=heading_for(in_force),
            here=f"/{table}/{key}",
            table=self._standings[1],
        )


def _ending_sent() -> Ending | None:
    """How the form says that the game ended. None if it was handed in on a slip."""
    if "on_a_slip" in request.form:
        return None
    if "unfinished" in request.form:
        return Ending(None)
    winner = whole_number(request.form.get("winner", ""))
    boxes = (request.form.get(f"peg{side}") for side in range(3) if side != winner)
    pegs = [whole_number(text) for text in boxes if text is not None]
    if winner is None or not pegs or None in pegs:
        raise Refused("Tap the winner, and type where the other peg stopped.")
    return Ending(winner, tuple(peg or 0 for peg in pegs))


def _bound(host: str, port: int) -> socket.socket:
    """A socket on this one address: at the port that the signs have, if that is free."""
    with suppress(OSError):
        return socket.create_server((host, port))
    try:
        return socket.create_server((host, 0))
    except OSError as fault:
        found = f"The desk cannot listen on {host}: {reason_for(fault)}."
        remedy = "Join the hall’s Wi-Fi or your hotspot, and choose an address again."
        raise Stop(error("port-in-use", NOWHERE, found, remedy)) from None


def _trouble(status: int) -> ResponseReturnValue:
    words = _TROUBLE.get(status, _NOT_TAKEN)
    return render_page("phones/page.html", title=words, club_name=""), status


def _protected(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
