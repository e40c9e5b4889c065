"""Serving the studio, on the loopback interface only."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from judgec.spec.errors import JudgecError

LOOPBACK = "127.0.0.1"


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """A line for every key pressed would bury the messages that matter."""


@contextmanager
def listening(app: Flask, port: int = 0) -> Iterator[BaseWSGIServer]:
    """A server that is ready for `serve_forever`. Port 0 takes any that is free."""
    try:
        # Werkzeug would end the process if the port were taken, so the socket is opened here.
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise JudgecError(f"Cannot listen on port {port}: {error.strerror}.", "Give another --port.") from None
    with listener:
        server = make_server(LOOPBACK, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno())
        with server:
            yield server
