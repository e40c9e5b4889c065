"""judge.json: what a judge's criteria are, which programs decide them, and how they are weighted."""

import json
import math
import re
from dataclasses import asdict, dataclass, field
from typing import Any

from judgec.spec.errors import JudgecError
from judgec.spec.rubric import Kind
from judgec.spec.versions import KIT_VERSION

MANIFEST_FORMAT = 1
# Before fitting, a score gap of 0.1 reads as about 69%. `judgec fit` replaces this guess.
DEFAULT_SHARPNESS = 8.0

_PROGRAM_FILE = re.compile(r"programs/\w[\w.-]{0,120}\.py", re.ASCII)


@dataclass(frozen=True)
class ProgramEntry:
    file: str
    weight: float = 1.0
    # "grammar", "bundled", "imported", "hand", or "model:NAME".
    author: str = "hand"
    # The hash of the source as its author left it, which shows later edits.
    written_sha256: str = ""
    scale: tuple[float, float] | None = None


@dataclass(frozen=True)
class Criterion:
    id: str
    text: str
    kind: Kind
    programs: tuple[ProgramEntry, ...] = ()
    weight: float = 1.0
    weight_stated: bool = False
    rule: bool = False
    penalty: bool = False
    guidance: str = ""
    # Why the criterion has no program, or what else a reader of the plan should know.
    note: str = ""

    @property
    def vetoes(self) -> bool:
        """An estimate is too weak to zero a score, so a proxy rule is only weighted."""
        return self.rule and self.kind != "proxy"


@dataclass(frozen=True)
class Voting:
    """How the weights came about. `p_a` is the logistic of `sharpness` times the gap between two scores."""

    method: str = "rubric"
    sharpness: float = DEFAULT_SHARPNESS
    rows: int = 0
    labelled: bool = False
    target: str = ""
    # The hash of the programs at fitting time; if it differs now, the weights are stale.
    programs_sha256: str = ""


@dataclass(frozen=True)
class Manifest:
    name: str
    criteria: tuple[Criterion, ...]
    description: str = ""
    kit: int = KIT_VERSION
    voting: Voting = Voting()
    # The compiler's record: model, version of its prompts, hashes, counts.
    provenance: dict[str, Any] = field(default_factory=dict)

    @property
    def programs(self) -> list[ProgramEntry]:
        return [program for criterion in self.criteria for program in criterion.programs]

    def to_json(self) -> str:
        return json.dumps({"format": MANIFEST_FORMAT, **asdict(self)}, indent=2, ensure_ascii=False) + "\n"


def parse_manifest(text: str, where: str) -> Manifest:
    """Manifests are edited by hand, so every field is checked. `where` names the file in errors."""
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        raise JudgecError(f"{where}, line {error.lineno}: {error.msg}.", "Mend the JSON, or compile again.") from None
    except (RecursionError, ValueError):
        raise JudgecError(f"{where} is not a manifest.", "Compile the judge again.") from None
    try:
        return _manifest(_checked(record, "the manifest", dict))
    except ValueError as error:
        raise JudgecError(f"{where}: {error}.", "Mend that field, or compile the judge again.") from None


def _manifest(record: dict[str, Any]) -> Manifest:
    version = _checked(record.pop("format", None), "`format`", int)
    if version > MANIFEST_FORMAT:
        raise JudgecError(f"This judge has format {version}, from a newer judgec.", "Upgrade judgec.")
    criteria = tuple(map(_criterion, _checked(record.get("criteria"), "`criteria`", list)))
    voting = _build(Voting, record.get("voting", {}), "`voting`")
    if not criteria:
        raise ValueError("`criteria` is empty")
    if voting.sharpness <= 0:
        raise ValueError("`sharpness` must be above 0")
    manifest: Manifest = _build(Manifest, record, "the manifest", criteria=criteria, voting=voting)
    for names in ([each.id for each in criteria], [each.file.lower() for each in manifest.programs]):
        if len(set(names)) < len(names):
            raise ValueError(f"{max(names, key=names.count)!r} is listed twice")
    return manifest


def _criterion(record: Any) -> Criterion:
    label = f"criterion {_checked(record, 'a criterion', dict).get('id')!r}"
    if record.get("kind") not in ("exact", "proxy", "llm"):
        raise ValueError(f"`kind` of {label} must be exact, proxy or llm")
    programs = tuple(map(_program, _checked(record.get("programs", []), f"`programs` of {label}", list)))
    criterion: Criterion = _build(Criterion, record, label, programs=programs, kind=record["kind"])
    return criterion


def _program(record: Any) -> ProgramEntry:
    file = _checked(record, "a program", dict).get("file")
    if not isinstance(file, str) or not _PROGRAM_FILE.fullmatch(file):
        raise ValueError(f"the program file {file!r} must be a plain name like programs/NAME.py")
    scale = record.get("scale")
    if scale is not None:
        is_pair = isinstance(scale, list) and len(scale) == 2 and all(map(_is_finite, scale))
        if not is_pair or scale[0] >= scale[1]:
            raise ValueError(f"`scale` of {file} must be [low, high]")
        scale = (float(scale[0]), float(scale[1]))
    entry: ProgramEntry = _build(ProgramEntry, record, file, scale=scale)
    return entry


def _build(cls: Any, record: Any, label: str, **ready: Any) -> Any:
    """An instance of a dataclass whose remaining fields have plain types."""
    values = {}
    for key, value in _checked(record, label, dict).items():
        if key not in cls.__annotations__:
            raise ValueError(f"{label} has an unknown field `{key}`")
        if key not in ready:
            wanted = cls.__annotations__[key]
            values[key] = _checked(value, f"`{key}` of {label}", getattr(wanted, "__origin__", wanted))
    for key in ("id", "text", "name"):
        if key in cls.__annotations__ and key not in values:
            raise ValueError(f"{label} has no `{key}`")
    return cls(**values, **ready)


def _is_finite(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e100 and math.isfinite(value)


def _checked(value: Any, label: str, wanted: type) -> Any:
    if wanted is float:
        if not _is_finite(value) or value < 0:
            raise ValueError(f"{label} must be a number, 0 or more")
        return float(value)
    if type(value) is not wanted:
        words = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}
        raise ValueError(f"{label} must be {words[wanted]}")
    return value
