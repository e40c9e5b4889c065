"""The judge that users hold."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from judgec.features.replay import ServedSandbox
from judgec.judging.combine import Combiner
from judgec.runtime.sandbox import DEFAULT_LIMITS, Limits, Outcome, Program
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.folder import write_folder
from judgec.spec.manifest import Manifest
from judgec.spec.results import Comparison, Ranking, Result, Score
from judgec.spec.rows import CaseInput, Row
from judgec.spec.traces import Trace
from judgec.spec.versions import kit_in_effect

Vars = Mapping[str, Any] | None
Passages = str | Sequence[str] | None

# What frames, series, tables and data sets have.
_OF_MANY_ROWS = ("iloc", "columns", "column_names", "to_pylist", "to_numpy")


def programs_of(bundle: Bundle) -> list[Program]:
    kit, model = kit_in_effect(bundle.manifest.kit), bundle.manifest.entailment
    return [
        Program(entry.file, bundle.sources[entry.file], entry.scale, kit, model) for entry in bundle.manifest.programs
    ]


class Judge:
    """Scores responses in sandboxed workers. It can be shared between threads, forked and pickled."""

    def __init__(
        self,
        bundle: Bundle,
        *,
        workers: int = 1,
        limits: Limits = DEFAULT_LIMITS,
        name: str = "",
        pass_mark: float | None = None,
        run_code: bool = False,
    ) -> None:
        """`pass_mark` overrides the judge's own. `run_code` allows a row's tests to be run on its response."""
        if workers < 1:
            raise JudgecError(f"workers is {workers}.", "Use 1 or more.")
        if pass_mark is not None and not 0 <= pass_mark <= 1:
            raise JudgecError(f"--pass-mark is {pass_mark}.", "Give a score from 0 to 1.")
        self.bundle = bundle
        self.name = name or bundle.manifest.name
        self.workers = workers
        self.limits = limits
        self.pass_mark = pass_mark
        self.run_code = run_code
        self.sandbox = ServedSandbox(programs_of(bundle), workers=workers, limits=limits, run_code=run_code)
        self.combiner = Combiner(bundle.manifest, pass_mark)
        self._run: Callable[..., list[Outcome]] = self.sandbox.run
        if bundle.manifest.per_row:
            from judgec.judging.routing import RoutingCombiner, run_checklists

            self.combiner = RoutingCombiner(bundle.manifest, pass_mark)
            self._run = partial(run_checklists, self.sandbox, bundle.manifest)

    def changed(self, **settings: Any) -> "Judge":
        """A new judge, with this one's settings except those given."""
        return Judge(self.bundle, **self._settings | settings)

    @property
    def _settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("workers", "limits", "name", "pass_mark", "run_code")}

    @property
    def manifest(self) -> Manifest:
        return self.bundle.manifest

    @property
    def hash(self) -> str:
        return self.bundle.hash

    @cached_property
    def stamp(self) -> dict[str, Any]:
        """The fields that trace a result row to this judge. Sums of floats differ between Pythons."""
        kit, python = kit_in_effect(self.manifest.kit), ".".join(map(str, sys.version_info[:3]))
        return {"judge": self.name, "judge_hash": self.hash[:16], "kit": kit, "python": python}

    def score(
        self,
        response: str,
        *,
        prompt: str = "",
        reference: Passages = None,
        context: Passages = None,
        vars: Vars = None,
        tests: Passages = None,
        rubric: Any = None,
        reasons: bool = False,
    ) -> Score:
        """Score one response."""
        return self.score_cases([_case(prompt, response, reference, context, vars, tests, rubric)], reasons=reasons)[0]

    def compare(
        self,
        response_a: str,
        response_b: str,
        *,
        prompt: str = "",
        reference: Passages = None,
        context: Passages = None,
        vars: Vars = None,
        tests: Passages = None,
        rubric: Any = None,
        reasons: bool = False,
    ) -> Comparison:
        """Say which of two responses is better, from the score that each gets alone."""
        cases = [
            _case(prompt, response, reference, context, vars, tests, rubric) for response in (response_a, response_b)
        ]
        return self.combiner.compare(*self.score_cases(cases, reasons=reasons))

    def rank(
        self,
        responses: Iterable[str],
        *,
        prompt: str = "",
        reference: Passages = None,
        context: Passages = None,
        vars: Vars = None,
        tests: Passages = None,
        rubric: Any = None,
        reasons: bool = False,
    ) -> Ranking:
        """Score several responses to one prompt."""
        if isinstance(responses, str):
            raise JudgecError("rank() takes a list of responses, not one string.", "Pass the prompt as prompt=...")
        if hasattr(responses, "columns") or hasattr(responses, "column_names"):
            raise JudgecError("rank() takes the responses to one prompt, not a table.", "Use judgec.run(judge, rows).")
        cases = [_case(prompt, response, reference, context, vars, tests, rubric) for response in responses]
        return self.combiner.rank(self.score_cases(cases, reasons=reasons))

    def score_cases(self, cases: Sequence[CaseInput], *, reasons: bool = False) -> list[Score]:
        """Score many unrelated cases in one call."""
        return [self.combiner.score(outcome, reasons=reasons) for outcome in self._run(cases, reasons=reasons)]

    def run(self, rows: Any, *, reasons: bool = False) -> Iterator[tuple[Row, Result]]:
        """Each row with its result, in order. `rows` holds `Row`s or dicts, or is a path, frame or data set."""
        from judgec.judging.inputs import watching_inputs
        from judgec.judging.rows import as_rows

        rows = as_rows(rows)
        watched = watching_inputs(self.bundle, rows, rows.unused) if hasattr(rows, "unused") else rows
        for row, outcomes in self.outcomes(watched, reasons=reasons):
            yield row, self.combiner.judged(row, outcomes, reasons=reasons)

    def outcomes(self, rows: Any, *, reasons: bool = False, timed: bool = False) -> Iterator[tuple[Row, list[Outcome]]]:
        """Each row with what every program said of its responses, before any weighting."""
        from judgec.judging.rows import as_rows
        from judgec.judging.streaming import stream_outcomes

        return stream_outcomes(as_rows(rows), partial(self._run, reasons=reasons, timed=timed), self.workers)

    def save(self, folder: str | os.PathLike[str]) -> None:
        write_folder(self.bundle, Path(folder))

    def close(self) -> None:
        """End the workers now rather than when the judge is collected."""
        self.sandbox.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Judge, **self._settings), (self.bundle,)

    def __repr__(self) -> str:
        return f"<Judge {self.name} {self.hash[:12]}: {len(self.manifest.criteria)} criteria>"


def _case(
    prompt: Any, response: Any, reference: Any, context: Any, variables: Vars, tests: Any, rubric: Any
) -> CaseInput:
    if response is None:
        raise JudgecError("The response is None.", 'Pass its text; an empty answer is "".')
    if (type(prompt) is not str or type(response) is not str) and _holds_many_rows(prompt, response):
        raise JudgecError("This takes one response, and was given many rows.", "Use judgec.run(judge, rows).")
    if variables is not None and not isinstance(variables, Mapping):
        raise JudgecError(f"vars is a {type(variables).__name__}.", "Pass a dict of the rubric's variables.")
    prompt, response, trace = _conversation(prompt, response)
    return CaseInput(
        plain_text(prompt),
        plain_text(response),
        _reference(reference),
        plain_text(context),
        variables,
        trace=trace,
        tests=plain_text(tests),
        rubric=rubric,
    )


def _holds_many_rows(prompt: Any, response: Any) -> bool:
    is_table = any(hasattr(each, name) for each in (prompt, response) for name in _OF_MANY_ROWS)
    return is_table or bool(getattr(response, "shape", None))


def _conversation(prompt: Any, response: Any) -> tuple[Any, Any, Trace | None]:
    """A response that is a list of messages is read as a file's would be."""
    if not isinstance(response, list):
        return prompt, response, None
    from judgec.data import read_rows
    from judgec.data.messages import as_messages
    from judgec.data.values import plain_value

    if not as_messages(plain_value(response)):
        return prompt, response, None
    (row,) = read_rows([{"prompt": prompt, "response": response}])
    if row.problem:
        raise JudgecError(row.problem.partition(": ")[2])
    return row.prompt, row.responses[0], row.traces[0]


def _reference(value: Any) -> str:
    if value is None or type(value) is str:
        return value or ""
    from judgec.data.references import as_reference

    return as_reference(value)


def plain_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return str.__str__(value or "")
    from judgec.data import as_text

    return as_text(value)
