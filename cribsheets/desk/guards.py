"""Who may see the desk: her browser, which came with the key, and no other site in it."""

import secrets
from urllib.parse import urlencode

from flask import Response, make_response, redirect, request
from werkzeug import Response as AnyResponse

from cribsheets.desk.state import HOST, this_desk
from cribsheets.output.html import render_page

OUR_NAMES = [HOST, "localhost"]
_ONLY_OUR_OWN = (
    "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; form-action 'self'; "
    "base-uri 'none'; script-src 'self'"
)
WITH_ITS_OWN_SCRIPT = f"{_ONLY_OUR_OWN} 'unsafe-inline'"
"""The policy for a page that is whole in one file, such as the scoreboard."""

_NO_KEY = 'To come in, double-click "Open the club" in the club’s folder.'
_OTHER_SITE = "That was not asked for by a page of this desk, so nothing was done."


def admit() -> AnyResponse | None:
    """A refusal, or a redirect that trades the key for a cookie, or None to go on."""
    desk = this_desk()
    if request.headers.get("Host") not in [f"{name}:{desk.port}" for name in OUR_NAMES]:
        return _refusal(_NO_KEY)
    # A browser shares cookies among all the ports of a host, and two desks may be open.
    cookie = f"cribsheets-{desk.port}"
    if request.method == "GET" and _same(request.args.get("key"), desk.key):
        rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "key"])
        response = redirect(f"/{request.path.lstrip('/')}?{rest}".removesuffix("?"))
        response.set_cookie(cookie, desk.key, httponly=True, samesite="Lax")
        return response
    if not _same(request.cookies.get(cookie), desk.key):
        return _refusal(_NO_KEY)
    if request.method not in ("GET", "HEAD") and not _is_from_our_page():
        return _refusal(_OTHER_SITE)
    return None


def protect(response: Response) -> Response:
    """The response, with the headers that keep it from other sites and out of caches."""
    response.headers.setdefault("Content-Security-Policy", _ONLY_OUR_OWN)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response


def _is_from_our_page() -> bool:
    ours = f"http://{request.host}"
    return (
        request.headers.get("Origin", ours) == ours
        and request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
        and _same(request.form.get("form_key"), this_desk().form_key)
    )


def _same(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), secret.encode())


def _refusal(words: str) -> Response:
    return make_response(
        render_page("desk/bare.html", title="This desk is private", words=words), 403
    )
