"""Keeping other sites out. A browser will send their requests to loopback, and will say where they came from."""

import re
import secrets

from flask import Flask, Response, request
from markupsafe import Markup

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no referrer at all, browsers would send our own forms with the origin "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_STALE_PAGE = Markup(
    "<!doctype html><title>Not done</title><h1>That was not done</h1><p>The studio has been restarted since this page "
    'was opened. Your earlier labels are safe. <a href="/">Go on in the running studio</a>, and do that step again.</p>'
)


def guard(app: Flask) -> str:
    """Returns the token that every form must send back."""
    token = secrets.token_urlsafe()

    @app.before_request
    def refuse_strangers() -> Response | None:
        host = request.headers.get("Host", "")
        # A site that points its own name at 127.0.0.1 passes the other checks, but its name is in Host.
        if not _OWN_HOST.fullmatch(host):
            return _refusal("The studio answers only at 127.0.0.1 and localhost.")
        is_own = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        if not is_own or request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
            return _refusal("The studio refuses requests from other sites. Type its address into the address bar.")
        is_safe = request.method in ("GET", "HEAD")
        if not is_safe and not secrets.compare_digest(request.form.get("token", "").encode(), token.encode()):
            text = request.form.get("source")
            kept = Markup("<p>Your text, to copy:</p><pre>{}</pre>").format(text) if text else ""
            return Response(_STALE_PAGE + kept, 403)
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return token


def _refusal(why: str) -> Response:
    return Response(why, 403, mimetype="text/plain")
