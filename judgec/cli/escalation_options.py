"""The options with which `run` sends a model what programs cannot settle, and those of the crowd method."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

import click

from judgec.cli.data_options import DataOptions, open_data
from judgec.cli.model_options import ModelOptions, model_options, using_model
from judgec.spec.errors import JudgecError

if TYPE_CHECKING:
    from judgec.judging.judge import Judge
    from judgec.llm import Model
    from judgec.running.escalation import Cause, Escalation
    from judgec.spec.results import Result
    from judgec.spec.rows import Row
    from judgec.teacher.crowd import Crowd, Selection
    from judgec.teacher.standard import Standard

Command = Callable[..., Any]

_RATE = click.FloatRange(0, 1, min_open=True, max_open=True)
_OWN_SERVER = re.compile(r"(.+?)@(https?://.+)")

dry_run_option = click.option("--dry-run", is_flag=True, help="Estimate the calls, and make none.")


@dataclass(frozen=True)
class CrowdOptions:
    crowd_size: int
    crowd_model: tuple[str, ...]
    crowd_temperature: tuple[float, ...]
    selection: "Selection"
    critiques: int
    keep_outcomes: bool

    def open(self, model: "Model", standard: "Standard", *, reasons: bool) -> "Crowd":
        from judgec.teacher.crowd import Crowd

        named = [match.groups() if (match := _OWN_SERVER.fullmatch(name)) else (name,) for name in self.crowd_model]
        return Crowd(
            model,
            standard,
            size=self.crowd_size,
            writers=tuple(model.companion(*name) for name in named),
            temperatures=self.crowd_temperature or Crowd.temperatures,
            selection=self.selection,
            critiques=self.critiques,
            remove_outcomes=not self.keep_outcomes,
            reasons=reasons,
        )


@dataclass(frozen=True)
class EscalationOptions:
    model: ModelOptions
    crowd: CrowdOptions
    escalate: tuple["Cause", ...]
    escalate_to: str
    escalate_share: float | None
    confidence: float | None
    agreement: float | None
    calibrate: str | None
    risk: float
    dry_run: bool


def _gathering(name: str, group: type, options: Sequence[Callable[[Command], Command]]) -> Callable[[Command], Command]:
    """A decorator that adds `options`, and passes them to the command as one `group` called `name`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gathered(*args: Any, **given: Any) -> Any:
            given[name] = group(**{field.name: given.pop(field.name) for field in fields(group)})
            return command(*args, **given)

        decorated: Command = gathered
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


crowd_options = _gathering(
    "crowd",
    CrowdOptions,
    [
        click.option(
            "--crowd-size", type=click.IntRange(1, 20), default=8, show_default=True, help="Responses in a crowd."
        ),
        click.option(
            "--crowd-model", multiple=True, metavar="MODEL[@URL]", help="Who writes the crowd. May be repeated."
        ),
        click.option(
            "--crowd-temperature",
            type=click.FloatRange(0, 2),
            multiple=True,
            help="May be repeated. [default: 0.3, 0.7, 1.0]",
        ),
        click.option(
            "--selection",
            type=click.Choice(["criticizing", "random", "praising", "balanced"]),
            default="criticizing",
            show_default=True,
            help="Which comparisons with the crowd the final judge reads.",
        ),
        click.option(
            "--critiques", type=click.IntRange(min=1), default=8, show_default=True, help="The most for a candidate."
        ),
        click.option("--keep-outcomes", is_flag=True, help="Leave their verdicts in those comparisons."),
    ],
)

escalation_options = _gathering(
    "escalation",
    EscalationOptions,
    [
        model_options,
        click.option(
            "--escalate",
            type=click.Choice(["criteria", "abstentions", "doubts"]),
            multiple=True,
            help="What goes to the model. May be repeated. [default: all three]",
        ),
        click.option(
            "--escalate-to", type=click.Choice(["direct", "crowd"]), default="direct", help="How it decides pairs."
        ),
        click.option(
            "--escalate-share", type=click.FloatRange(0, 1), help="Send at most this share, most doubtful first."
        ),
        click.option(
            "--confidence",
            type=click.FloatRange(0.5, 1),
            help="Pairs less sure than this are doubtful. [default: 0.65]",
        ),
        click.option("--agreement", type=_RATE, help="Choose --confidence so that kept verdicts agree at this rate."),
        click.option("--calibrate", metavar="FILE", help="Held-out labelled pairs for --agreement."),
        click.option(
            "--risk", type=_RATE, default=0.1, show_default=True, help="The chance that --agreement is not met."
        ),
        dry_run_option,
        crowd_options,
    ],
)


def escalated(
    judge: "Judge",
    results: Iterable[tuple["Row", "Result"]],
    options: EscalationOptions,
    reading: DataOptions,
    advance: Callable[[int, int | None], None],
    *,
    reasons: bool,
) -> Iterator[tuple["Row", "Result", dict[str, Any]]]:
    """Each row with its final result and the fields that trace it. With no model, the results pass through."""
    _check(options)
    if options.model.name is None:
        yield from ((row, result, judge.stamp) for row, result in results)
        return
    from judgec.reports.console import say
    from judgec.reports.llm_views import print_escalation, print_estimate

    with using_model(options.model, advance) as model:
        escalation = _escalation(judge, model, options, reasons)
        if options.calibrate and options.agreement:
            labelled = open_data(options.calibrate, replace(reading, versus=None, prompts=None), strict_labels=True)
            if options.dry_run and (marking := escalation.estimate_calibration(labelled)).calls:
                say("calibration", f"{marking} The estimate below counts every pair as doubtful.")
                escalation.threshold = float("inf")
            else:
                guarantee = escalation.calibrate(labelled, options.agreement, options.risk)
                say("threshold" if guarantee.accepted else "warning", str(guarantee))
        if options.dry_run:
            print_estimate(escalation.estimate(results))
            raise click.exceptions.Exit
        for judged in escalation.run(results):
            yield judged.row, judged.result, {**judged.notes, **judge.stamp}
    print_escalation(escalation)


def _check(options: EscalationOptions) -> None:
    values = (options.escalate_share, options.confidence, options.agreement, options.calibrate)
    is_set = any(value is not None for value in values) or options.escalate or options.escalate_to != "direct"
    if options.model.name is None and (is_set or options.dry_run):
        raise JudgecError("The options for escalation need a model.", "Add --model.")
    if (options.agreement is None) != (options.calibrate is None):
        raise JudgecError("--agreement and --calibrate go together.", "Give a rate, and a file of labelled pairs.")
    if options.agreement and (options.confidence or (options.escalate and "doubts" not in options.escalate)):
        raise JudgecError(
            "--agreement decides which pairs are doubtful.", "Drop --confidence; let --escalate have doubts."
        )


def _escalation(judge: "Judge", model: "Model", options: EscalationOptions, reasons: bool) -> "Escalation":
    from judgec.running.escalation import ALL_CAUSES, DEFAULT_THRESHOLD, Escalation
    from judgec.teacher.direct import Direct
    from judgec.teacher.standard import Standard

    standard = Standard.of_judge(judge.bundle)
    direct = Direct(model, standard, reasons=reasons)
    share = options.escalate_share
    return Escalation(
        judge,
        direct,
        options.crowd.open(model, standard, reasons=reasons) if options.escalate_to == "crowd" else direct,
        frozenset(options.escalate) or ALL_CAUSES,
        # A share with no threshold means the most doubtful rows, however sure those are.
        options.confidence or (DEFAULT_THRESHOLD if share is None else 1.0),
        1.0 if share is None else share,
    )
