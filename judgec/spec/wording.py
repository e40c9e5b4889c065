"""Messages are written with the command line's flags. A caller in Python reads them with its arguments instead."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

# The flags that are also arguments. Any other "--word" may be the user's own text.
_ARGUMENTS = """aggregate agreement allow-unchecked allow-unscored base-url baseline batch-model calibrate column
    concurrency confidence cpu-seconds critiques crowd-model crowd-size crowd-temperature data dry-run encoding engine
    entailment
    escalate escalate-share escalate-to faster fresh html junit keep-all keep-outcomes labels-from labels majority map
    max-calls max-tokens min-coverage min-pass-rate min-score mode model no-temperature pair-by pass-mark
    profile programs prompts reasons refresh repairs replay reply-tokens results resume retries
    risk rounds run-code sample scale seed selection
    sheet summary system target timeout token-field turns versus workers"""
_FLAG = rf"(?<![\w-])--({'|'.join(_ARGUMENTS.split())})(?![\w-])"
_ASSIGNMENTS = r"(?:--(map|labels) [\w.]+=[^\s)]*[^\s).,?] ?)+"
_uses_flags = False


@contextmanager
def speaking_of_flags() -> Iterator[None]:
    global _uses_flags
    before, _uses_flags = _uses_flags, True
    try:
        yield
    finally:
        _uses_flags = before


def worded(text: str) -> str:
    if _uses_flags or "-" not in text:
        return text
    text = re.sub(_ASSIGNMENTS, _as_dicts, text).replace(" -o FILE", " `output`").replace(" with -o", " with `output`")
    text = text.replace("--turns all", '`turns="all"`')
    return re.sub(_FLAG, lambda flag: f"`{_argument(flag[1])}`", text)


def _argument(flag: str) -> str:
    return "mapping" if flag == "map" else flag.replace("-", "_")


def _as_dicts(flags: re.Match[str]) -> str:
    dicts: dict[str, dict[str, str]] = {}
    for flag, given in re.findall(r"--(\w+) (\S+)", flags[0]):
        dicts.setdefault(_argument(flag), {}).update(re.findall(r"([\w.]+)=(.*?)(?=,[\w.]+=|$)", given))
    return ", ".join(f"{name}={value}" for name, value in dicts.items()) + " " * flags[0].endswith(" ")
