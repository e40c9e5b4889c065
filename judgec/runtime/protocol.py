"""What passes between the parent and a worker.

The parent sends marshalled data. The worker is the untrusted side, so it answers only with doubles and JSON.
"""

import struct
from typing import IO

# Not an identifier, so no program can name or shadow it.
CAUGHT_HOOK = "<caught>"

MAX_NOTE_CHARS = 400
# What a worker says of a cell besides its score, each named after its field of `Outcome`.
NOTES = ("errors", "reasons", "caught", "seconds", "inapplicable")
# Sent in place of the notes by a worker that lacks one of the kit's late modules.
NEEDS_MODULES = "needs modules"
# A cell's unanswered questions, and how many bytes of JSON those of one case may take.
ASKED, MAX_ASKED_BYTES = "asked", 2_000_000
# The worker keeps the number of the cell it is running here, where it outlives a kill.
PROGRESS = struct.Struct("q")
NO_CELL = -1

_LENGTH = struct.Struct("<Q")
_PIPE_BYTES = 1 << 16


def send(stream: IO[bytes], *payloads: bytes) -> None:
    pending = memoryview(b"".join([part for payload in payloads for part in (_LENGTH.pack(len(payload)), payload)]))
    while pending:
        pending = pending[stream.write(pending) :]


def receive(stream: IO[bytes], max_bytes: int) -> bytes:
    """The next payload. Raises EOFError if the other side is gone or sends more than it may."""
    (length,) = _LENGTH.unpack(_read_exactly(stream, _LENGTH.size))
    if length > max_bytes:
        raise EOFError("oversized message")
    return _read_exactly(stream, length)


def _read_exactly(stream: IO[bytes], length: int) -> bytes:
    chunks = []
    while length:
        # Each read allocates all that it asks for, and a pipe gives only so much at a time.
        chunk = stream.read(min(length, _PIPE_BYTES))
        if not chunk:
            raise EOFError("closed pipe")
        chunks.append(chunk)
        length -= len(chunk)
    return b"".join(chunks)
