"""judge.json: what a judge's criteria are, which programs decide them, and how they are weighted."""

import json
import math
import re
from dataclasses import asdict, dataclass, field
from typing import Any

from judgec.spec.errors import JudgecError
from judgec.spec.results import DEFAULT_PASS_MARK
from judgec.spec.rubric import Kind, Rubric
from judgec.spec.versions import KIT_VERSION

MANIFEST_FORMAT = 2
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
    # Whether it tells "not applicable" from "cannot tell". Programs of format 1 gave None for both.
    tells_apart: bool = False
    # Whether labelled rows chose it. It may then cover only part of its criterion's examples.
    chosen_by_rows: bool = False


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
class Decision:
    """How a score becomes pass or fail, and the labels that this was measured on."""

    pass_mark: float | None = None
    # Fitting leaves alone a mark that the rubric states.
    pass_mark_stated: bool = False
    # `p_pass` is the logistic of the first number times the score's distance above the second.
    calibration: tuple[float, float] | None = None
    # Verdicts on the scores between these are too often wrong.
    doubt: tuple[float, float] | None = None
    rows: int = 0
    target: str = ""
    labeller: str = ""

    @classmethod
    def of(cls, rubric: Rubric) -> "Decision":
        return cls(rubric.pass_mark, rubric.pass_mark is not None)


@dataclass(frozen=True)
class LocalModel:
    """The model that answers programs' questions of entailment."""

    # On the model hub, or a folder.
    name: str
    # Of its weights. No others are used.
    sha256: str = ""
    revision: str = ""


@dataclass(frozen=True)
class Manifest:
    name: str
    criteria: tuple[Criterion, ...]
    description: str = ""
    kit: int = KIT_VERSION
    voting: Voting = Voting()
    # The compiler's record: model, version of its prompts, hashes, counts.
    provenance: dict[str, Any] = field(default_factory=dict)
    decision: Decision = Decision()
    # Each row brings its own criteria. Those listed here hold the programs for an item of their kind.
    per_row: bool = False
    entailment: LocalModel | None = None

    @property
    def programs(self) -> list[ProgramEntry]:
        return [program for criterion in self.criteria for program in criterion.programs]

    @property
    def is_exact(self) -> bool:
        return all(criterion.kind == "exact" for criterion in self.criteria)

    @property
    def pass_mark(self) -> float:
        if self.decision.pass_mark is not None:
            return self.decision.pass_mark
        return 1.0 if self.is_exact else DEFAULT_PASS_MARK

    @property
    def shares(self) -> dict[str, float]:
        """Each program's part of the score when none is silent, by its file."""
        totals = {each.id: sum(entry.weight for entry in each.programs) for each in self.criteria}
        whole = sum(each.weight for each in self.criteria if totals[each.id]) or 1.0
        return {
            entry.file: each.weight / whole * entry.weight / (totals[each.id] or 1.0)
            for each in self.criteria
            for entry in each.programs
        }

    def to_json(self) -> str:
        fields = {name: value for name, value in asdict(self).items() if value is not None}
        return json.dumps({"format": MANIFEST_FORMAT, **fields}, indent=2, ensure_ascii=False) + "\n"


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
    criteria = tuple(_criterion(each, version) for each in _checked(record.get("criteria"), "`criteria`", list))
    voting = _build(Voting, record.get("voting", {}), "`voting`")
    if not criteria:
        raise ValueError("`criteria` is empty")
    if voting.sharpness <= 0:
        raise ValueError("`sharpness` must be above 0")
    decision = _decision(_checked(record.get("decision", {}), "`decision`", dict))
    model = None if record.get("entailment") is None else _build(LocalModel, record["entailment"], "`entailment`")
    if model and not re.fullmatch("[0-9a-f]{64}", model.sha256):
        raise ValueError("`sha256` of `entailment` must be the hash of the model's weights")
    parts = {"criteria": criteria, "voting": voting, "decision": decision, "entailment": model}
    manifest: Manifest = _build(Manifest, record, "the manifest", **parts)
    for names in ([each.id for each in criteria], [each.file.lower() for each in manifest.programs]):
        if len(set(names)) < len(names):
            raise ValueError(f"{max(names, key=names.count)!r} is listed twice")
    return manifest


def _decision(record: dict[str, Any]) -> Decision:
    mark, doubt = record.get("pass_mark"), _two_numbers(record.get("doubt"), "`doubt`")
    if mark is not None and _checked(mark, "`pass_mark`", float) > 1:
        raise ValueError("`pass_mark` must be from 0 to 1")
    calibration = _two_numbers(record.get("calibration"), "`calibration`")
    decision: Decision = _build(Decision, record, "`decision`", pass_mark=mark, calibration=calibration, doubt=doubt)
    return decision


def _two_numbers(value: Any, label: str) -> tuple[float, float] | None:
    if value is None:
        return None
    if not (isinstance(value, list) and len(value) == 2 and all(map(_is_finite, value))):
        raise ValueError(f"{label} must be a list of two numbers")
    return float(value[0]), float(value[1])


def _criterion(record: Any, version: int) -> Criterion:
    label = f"criterion {_checked(record, 'a criterion', dict).get('id')!r}"
    if record.get("kind") not in ("exact", "proxy", "llm"):
        raise ValueError(f"`kind` of {label} must be exact, proxy or llm")
    listed = _checked(record.get("programs", []), f"`programs` of {label}", list)
    programs = tuple(_program(each, version) for each in listed)
    criterion: Criterion = _build(Criterion, record, label, programs=programs, kind=record["kind"])
    return criterion


def _program(record: Any, version: int) -> ProgramEntry:
    file = _checked(record, "a program", dict).get("file")
    if not isinstance(file, str) or not _PROGRAM_FILE.fullmatch(file):
        raise ValueError(f"the program file {file!r} must be a plain name like programs/NAME.py")
    scale = _two_numbers(record.get("scale"), f"`scale` of {file}")
    if scale and scale[0] >= scale[1]:
        raise ValueError(f"`scale` of {file} must be [low, high]")
    entry: ProgramEntry = _build(ProgramEntry, {"tells_apart": version > 1} | record, file, scale=scale)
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
