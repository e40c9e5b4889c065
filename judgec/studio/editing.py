"""Trying an edit of one program: its audit, and the verdicts that it would change. Held-out rows take no part."""

import json
from dataclasses import dataclass, replace
from functools import partial

from judgec.auditing.findings import Finding
from judgec.auditing.probes import sample_rows
from judgec.auditing.report import audit
from judgec.auditing.rules.policy_violation import PolicyViolation
from judgec.auditing.source import audit_source
from judgec.compiler.prompts import repair_request
from judgec.evaluation.observed import Observed
from judgec.evaluation.trust_measures import RowAgreement
from judgec.judges_library.diff import diff_judges
from judgec.judging.judge import Judge, programs_of
from judgec.llm import Model, extract_code
from judgec.reports.html.explorer import Cell, Column, Explorer, Opened, verdict_of
from judgec.spec.bundle import Bundle, sha256
from judgec.spec.errors import JudgecError
from judgec.spec.manifest import Criterion, Voting
from judgec.spec.results import Score
from judgec.studio.session import Session, Step

_AUDITED_ROWS, _OPENED_ROWS = 80, 100
_MISTAKES_SHOWN, _SHOWN_CHARS = 4, 700


@dataclass(frozen=True)
class Trial:
    findings: list[Finding]
    diff: str
    # Why the edit cannot be applied, if it cannot. The rest is then missing.
    refusal: str = ""
    changes: Explorer | None = None
    # Before, then after, on the labels for fitting that both decide.
    agreement: tuple[RowAgreement, ...] = ()
    # The error on each row where the edit fails.
    crashes: tuple[str, ...] = ()


class Editor:
    def __init__(self, session: Session, model: Model | None) -> None:
        self._session, self.model = session, model
        self._audits: dict[tuple[str, str], list[Finding]] = {}
        self._written_by_model: set[str] = set()

    def findings(self, bundle: Bundle, file: str) -> list[Finding]:
        """The audit of a judge that has this program alone."""
        key = (file, bundle.sources[file])
        if key not in self._audits:
            owner = _owner(bundle, file)
            criterion = replace(owner, programs=tuple(replace(e, weight=1.0) for e in owner.programs if e.file == file))
            manifest = replace(bundle.manifest, criteria=(replace(criterion, weight=1.0),), voting=Voting())
            alone = Bundle(manifest, dict([key])).with_tests(t for t in bundle.tests if t.criterion == owner.id)
            rows = sample_rows(map(self._session.pool.rows.__getitem__, self._session.fitting_keys), _AUDITED_ROWS)
            with Judge(alone) as judge:
                self._audits[key] = audit(judge, rows or None).findings
        return self._audits[key]

    def trial(self, file: str, source: str) -> Trial:
        session = self._session
        before, after = session.bundle, self._edited(session.bundle, file, source)
        with Judge(before) as old, Judge(after) as new:
            diff = diff_judges(old, new).sources.get(file, "")
            if refusal := self._refusal(after, file):
                return Trial(audit_source(file, source), diff, refusal)
            keys = session.fitting_keys
            was, now = (session.scores.observed(bundle, keys, {}) for bundle in (before, after))
            at = [entry.file for entry in after.manifest.programs].index(file)
            errors = [[each.errors[at] for each in own if at in each.errors] for own in now.outcomes]
            compared = zip(keys, was.results, now.results, errors, strict=True)
            shared = [key for key, one, other, own in compared if one.status == other.status == "ok" and not own]
            agreement = tuple(session.agreement(bundle, shared) for bundle in (before, after))
            crashes = tuple(own[0] for own in errors if own)
            return Trial(self.findings(after, file), diff, "", self._changes(old, new), agreement, crashes)

    def apply(self, file: str, source: str) -> None:
        _, bundle, unfitted = self._session.steps[-1]
        edited = self._edited(bundle, file, source)
        if refusal := self._refusal(edited, file):
            raise JudgecError(refusal)
        title = f"{'Rewrote' if source in self._written_by_model else 'Edited'} {file.removeprefix('programs/')}"
        self._session.take(Step(title, edited, self._edited(unfitted, file, source)))

    def rewrite(self, file: str, source: str, wish: str) -> str:
        """Asks the model, showing it the wish, the audit and some labelled rows that the program gets wrong."""
        if self.model is None:
            raise JudgecError("Rewriting needs a model.", "Start the studio with --model.")
        bundle = self._edited(self._session.bundle, file, source)
        refusal = self._refusal(bundle, file)
        findings = audit_source(file, source) if refusal else self.findings(bundle, file)
        problems = [wish, refusal, *(f"{each.code}: {each.message} {each.remedy}" for each in findings)]
        problems = [*filter(None, problems), *([] if refusal else self._mistakes(bundle, file))]
        if not problems:
            raise JudgecError("The audit and the labels show nothing to mend.", "Say what should change.")
        entails = bundle.manifest.entailment is not None
        [reply] = self.model.ask([repair_request(_owner(bundle, file), source, problems, 1, entails=entails)])
        written = None if reply.failure else extract_code(reply.text)
        if written is None:
            why = f"The call failed: {reply.problem}." if reply.failure else "The reply held no program."
            raise JudgecError(why, "Put the request another way, or use a stronger model.")
        self._written_by_model.add(tidy(written))
        return tidy(written)

    def _edited(self, bundle: Bundle, file: str, source: str) -> Bundle:
        manifest = bundle.manifest
        if self.model and source in self._written_by_model:
            signed = partial(replace, author=f"model:{self.model.name}", written_sha256=sha256(source))
            criteria = (
                replace(each, programs=tuple(signed(entry) if entry.file == file else entry for entry in each.programs))
                for each in manifest.criteria
            )
            manifest = replace(manifest, criteria=tuple(criteria))
        return replace(bundle, manifest=manifest, sources={**bundle.sources, file: source})

    def _refusal(self, bundle: Bundle, file: str) -> str:
        if any(each.code == PolicyViolation.CHECK.code for each in audit_source(file, bundle.sources[file])):
            return "The sandbox refuses this program, so it was not run."
        return self._session.scores.try_program(next(each for each in programs_of(bundle) if each.name == file))

    def _changes(self, old: Judge, new: Judge) -> Explorer:
        session, ratings = self._session, self._session.ratings
        keys = sorted(session.fitting_keys, key=lambda key: key not in ratings)
        if session.pool.scale:
            explorer = Explorer(
                Column("before", "score"), Column("after", "score"), Column("label", "number"), Column("now", "word")
            )
        else:
            explorer = Explorer(*(Column(name, "word") for name in ("before", "after", "label", "effect")))
        opened: dict[int, Opened] = {}
        for was, now in zip(*(session.scores.observed(each.bundle, keys, ratings) for each in (old, new)), strict=True):
            if _is_changed(was, now):
                label = _label(was)
                effect = "now right" if _verdict(now) == label else "now wrong" if _verdict(was) == label else ""
                effects = [verdict_of(now.result) if session.pool.scale else effect]
                position = explorer.add(
                    was.row.id, _verdict(was), _verdict(now), label, *effects, tags=filter(None, effects)
                )
                if position is not None and len(opened) < _OPENED_ROWS:
                    opened[position] = Opened(was.row)
        explorer.open(opened, {"Before": old, "After": new})
        return explorer

    def _mistakes(self, bundle: Bundle, file: str) -> list[str]:
        """Couples of responses that this program orders against the labels, the widest miss first."""
        session, ratings = self._session, self._session.ratings
        at = [entry.file for entry in bundle.manifest.programs].index(file)
        observed = session.scores.observed(bundle, [key for key in session.fitting_keys if key in ratings], ratings)
        by_row = [
            [
                (rating, score, case)
                for rating, outcome, case in zip(each.ratings or (), each.outcomes, each.row.cases(), strict=True)
                if (score := outcome.scores[at]) is not None
            ]
            for each in observed
        ]
        rivals = [[one for row in by_row for one in row]] if session.pool.scale else by_row
        misses = []
        for entries in rivals:
            middle = (min((one[0] for one in entries), default=0) + max((one[0] for one in entries), default=0)) / 2
            liked = sorted((one for one in entries if one[0] > middle), key=lambda one: one[1])
            disliked = sorted((one for one in entries if one[0] < middle), key=lambda one: -one[1])
            misses += [(good, bad) for good, bad in zip(liked, disliked, strict=False) if good[1] < bad[1]]
        misses.sort(key=lambda couple: couple[0][1] - couple[1][1])
        return [
            f"It gives {good[1]:.2f} to {_shown(good[2].to_record())}, which the labels prefer, "
            f"and {bad[1]:.2f} to {_shown(bad[2].to_record())}. Mend this only if the criterion explains the labels."
            for good, bad in misses[:_MISTAKES_SHOWN]
        ]


def tidy(source: str) -> str:
    """Browsers send a text area with CRLF line ends."""
    return source.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n") + "\n"


def _owner(bundle: Bundle, file: str) -> Criterion:
    return next(each for each in bundle.manifest.criteria if any(entry.file == file for entry in each.programs))


def _is_changed(was: Observed, now: Observed) -> bool:
    """A score must move by enough to be seen."""
    shown = [round(cell, 2) if isinstance(cell, float) else cell for cell in (_verdict(was), _verdict(now))]
    return shown[0] != shown[1] or verdict_of(was.result) != verdict_of(now.result)


def _verdict(each: Observed) -> Cell:
    if isinstance(each.result, Score):
        return each.result.score
    return verdict_of(each.result)


def _label(each: Observed) -> Cell:
    if not each.ratings or len(each.ratings) == 1:
        return each.ratings[0] if each.ratings else None
    first, second = each.ratings
    return "a" if first > second else "b" if first < second else "tie"


def _shown(case: dict[str, object]) -> str:
    return json.dumps({name: str(value)[:_SHOWN_CHARS] for name, value in case.items() if value}, ensure_ascii=False)
