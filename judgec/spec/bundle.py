"""A judge's content: the text files of its folder, and the hash that is its identity."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from judgec.spec.errors import JudgecError
from judgec.spec.manifest import Manifest, parse_manifest
from judgec.spec.rows import CaseInput, References
from judgec.spec.rubric import Example
from judgec.spec.traces import Trace
from judgec.spec.versions import kit_in_effect

MANIFEST_FILE, RUBRIC_FILE, EXAMPLES_FILE, FITTED_FILE = "judge.json", "rubric.txt", "examples.jsonl", "fitted-on.txt"
CARD_FILE = "card.json"
OPTIONAL_FILES = (RUBRIC_FILE, EXAMPLES_FILE, FITTED_FILE, CARD_FILE)
# Examples under this criterion id are about the whole rubric.
WHOLE_RUBRIC = ""


class Test(NamedTuple):
    """An example that ships with a judge."""

    criterion: str
    example: Example


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "backslashreplace")).hexdigest()


def fingerprint(prompt: str) -> str:
    """Enough of a prompt to recognise it again, and too little to read it."""
    return sha256(" ".join(prompt.lower().split()))[:10]


@dataclass(frozen=True)
class Bundle:
    manifest: Manifest
    # Source by file name, as the manifest lists them.
    sources: Mapping[str, str]
    rubric: str = ""
    # The rest stay as text: scoring never needs them parsed.
    examples_text: str = ""
    fitted_text: str = field(default="", repr=False)
    card_text: str = field(default="", repr=False)

    @cached_property
    def files(self) -> dict[str, str]:
        texts = (self.rubric, self.examples_text, self.fitted_text, self.card_text)
        optional = dict(zip(OPTIONAL_FILES, texts, strict=True))
        programs = {entry.file: self.sources[entry.file] for entry in self.manifest.programs}
        files = {MANIFEST_FILE: self.manifest.to_json(), **programs, **{k: v for k, v in optional.items() if v}}
        return {name: text.replace("\r\n", "\n").replace("\r", "\n") for name, text in files.items()}

    @classmethod
    def from_files(cls, files: Mapping[str, str], manifest: Manifest) -> "Bundle":
        sources = {entry.file: files[entry.file] for entry in manifest.programs}
        optional = (files.get(name, "") for name in OPTIONAL_FILES)
        bundle = cls(manifest, sources, *optional)
        # The hash covers the text as stored, so it survives fields that a later release adds to manifests.
        bundle.__dict__["files"] = {name: text for name, text in files.items() if text or name in sources}
        return bundle

    @cached_property
    def hash(self) -> str:
        return _hash_files(self.files)

    @cached_property
    def programs_hash(self) -> str:
        return _hash_files({entry.file: self.files[entry.file] for entry in self.manifest.programs})

    @cached_property
    def scoring_hash(self) -> str:
        """Of all that decides a result."""
        return sha256(self.files[MANIFEST_FILE] + self.programs_hash)

    @property
    def weights_are_stale(self) -> bool:
        """Whether the programs or the kit have changed since the weights were fitted."""
        fitted_for, kit = self.manifest.voting.programs_sha256, self.manifest.kit
        return bool(fitted_for) and (fitted_for != self.programs_hash or kit != kit_in_effect(kit))

    @property
    def edited_programs(self) -> list[str]:
        """Programs that differ from what their author wrote."""
        written = {entry.file: entry.written_sha256 for entry in self.manifest.programs if entry.written_sha256}
        return [file for file, digest in written.items() if digest != sha256(self.files[file])]

    @cached_property
    def fitted_on(self) -> frozenset[str]:
        """Fingerprints of the prompts that the weights have seen."""
        return frozenset(self.fitted_text.split())

    @cached_property
    def tests(self) -> tuple[Test, ...]:
        lines = enumerate(self.examples_text.split("\n"), start=1)
        return tuple(_parse_test(line, number, self.manifest.name) for number, line in lines if line.strip())

    def with_tests(self, tests: Iterable[Test]) -> "Bundle":
        return replace(self, examples_text="".join(map(_test_line, tests)))

    def validated(self) -> "Bundle":
        """This bundle as it would be read back, or the error that reading it would give."""
        return Bundle.from_files(self.files, parse_manifest(self.files[MANIFEST_FILE], MANIFEST_FILE))


def _hash_files(files: Mapping[str, str]) -> str:
    return sha256("".join(f"{sha256(files[name])}  {name}\n" for name in sorted(files)))


def _test_line(test: Test) -> str:
    case = test.example.case.to_record()
    case |= {"references": each} if (each := getattr(test.example.case.reference, "each", ())) else {}
    record = {"criterion": test.criterion, "good": test.example.good, **case}
    return json.dumps(record, ensure_ascii=False, default=str) + "\n"


def _parse_test(line: str, number: int, judge: str) -> Test:
    try:
        record: dict[str, Any] = json.loads(line)
        texts = (record.get("prompt", ""), record["response"], record.get("reference", ""), record.get("context", ""))
        criterion, good, variables = record.get("criterion", WHOLE_RUBRIC), record["good"], record.get("vars")
        are_texts = all(isinstance(text, str) for text in (*texts, criterion, record.get("tests", "")))
        if are_texts and isinstance(good, bool) and isinstance(variables, dict | None):
            case = CaseInput(*texts, variables, Trace.from_record(record), record.get("tests", ""))
            if each := record.get("references"):
                case = case._replace(reference=References.of(case.reference, map(str.strip, each)))
            return Test(criterion, Example(case, good))
    except (ValueError, KeyError, AttributeError, TypeError, RecursionError):
        pass
    raise JudgecError(
        f"{EXAMPLES_FILE} of the judge {judge}, line {number}, is not an example.",
        'Write one object a line, such as {"criterion": "short", "good": true, "response": "Yes."}.',
    )
