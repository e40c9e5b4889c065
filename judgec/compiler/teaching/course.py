"""A compile against labelled rows, from the first programs to the judge's card."""

from dataclasses import replace

from judgec.auditing.resistance import measure_resistance
from judgec.compiler.teaching.bench import Bench
from judgec.compiler.teaching.bundled_candidates import bundled_candidates
from judgec.compiler.teaching.labelling import varies
from judgec.compiler.teaching.parts import TESTING, Parts
from judgec.compiler.teaching.rounds import Progress, Tutor
from judgec.compiler.teaching.selection import demote, prune, select
from judgec.evaluation.card import Cost, with_card
from judgec.evaluation.card_measures import measure_card
from judgec.evaluation.evidence import gather
from judgec.evaluation.fitting import fit, sealed
from judgec.evaluation.observed import observe
from judgec.judging.judge import Judge
from judgec.llm import Model
from judgec.spec.bundle import Bundle
from judgec.spec.errors import warn
from judgec.spec.listener import Listener

_FEW_ROWS = 60


def taught(
    bundle: Bundle, bench: Bench, tutor: Tutor | None, listener: Listener, *, bundled: bool, keep_all: bool
) -> Progress:
    """The programs that the rows choose, with the weights that the rubric gives them."""
    progress = Progress(bundle)
    tasks = [task for task in bench.tasks(bundle) if varies(task.labelled)]
    listener.say("selecting", "trying the first programs" + " and the bundled ones" * bundled)
    for task in tasks:
        if bundled:
            offers = bundled_candidates(progress.bundle, bench, task)
            progress = progress.after(*select(progress.bundle, bench, task, offers))
        progress = progress.after(*prune(progress.bundle, bench, task))
    progress = tutor.teach(progress) if tutor else progress
    if keep_all:
        return progress
    demoted, unshown = progress.bundle, progress.unshown(bench)
    for task in tasks:
        demoted = demote(demoted, bench, task, unshown)
    if demoted.manifest != progress.bundle.manifest and unshown.sum() < _FEW_ROWS:
        warn(
            f"Only {unshown.sum()} rows could show that programs beat the baseline, so good ones may be lost. "
            "Give more labels, or keep them with --keep-all and read the card."
        )
    return progress._replace(bundle=demoted)


def finished(progress: Progress, bench: Bench, parts: Parts, model: Model | None, teacher: str = "") -> Bundle:
    """Fitted and calibrated on the bench's rows, then measured once on the testing rows.

    `teacher` names the model that gave the labels, if one did.
    """
    bundle = progress.bundle
    observed, guard = bench.observe(bundle, bench.labelled), bench.guard(bundle)
    outcomes = gather(observed, labelled=True).evidence.outcomes
    if outcomes is not None and (outcomes != 0.5).any():
        bundle = fit(bundle, observed, prune=False, guard=guard).bundle
    else:
        if bundle.sources:
            warn(
                "The rows that have a score and break no rule all have one label, so there is nothing to fit. "
                "The judge keeps the rubric's weights and pass mark."
            )
        bundle = sealed(bundle, bundle.manifest, set(bench.labelled.keys))
    with Judge(bundle) as judge:
        tested = observe(judge, parts.only(TESTING).labelled)
        resistance = measure_resistance(judge, tested.labelled.rows) if guard else None
    usage = model and model.usage
    cost = Cost(usage.replies, usage.reply_cost, progress.rounds) if usage else Cost()
    card = measure_card(bundle, bench.observe(bundle, bench.labelled), tested, parts.sizes, cost)
    card = replace(card, resistance=resistance)
    return with_card(bundle, replace(card, teacher=teacher, labelled_rows=card.labelled_rows if teacher else []))
