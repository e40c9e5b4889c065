"""Giving claims of support to a local entailment model, where the user allows one."""

from dataclasses import replace

from judgec.compiler.draft import Draft
from judgec.compiler.plan import bundled, linked
from judgec.compiler.qualities import Quality, find_quality
from judgec.features.model_files import check_installed, pinned
from judgec.judging.inputs import readers
from judgec.spec.bundle import Bundle
from judgec.spec.errors import warn
from judgec.spec.listener import Listener
from judgec.spec.manifest import LocalModel

DEFAULT = "default"

_BY_MEANING = Quality("faithful", "supported", "context")


def chosen_model(name: str | bool | None) -> LocalModel | None:
    if not name:
        return None
    check_installed()
    return bundled("faithful").manifest.entailment if name in (True, DEFAULT) else pinned(str(name))


def by_entailment(draft: Draft) -> Draft:
    """The draft with `faithful`'s program, if it asks for support by the context and has no program yet."""
    quality = find_quality(draft.criterion.text)
    if draft.programs or not quality or quality[:2] != ("grounded", "supported"):
        return draft
    return linked(draft.with_criterion(kind="proxy"), _BY_MEANING)


def allowing(bundle: Bundle, model: LocalModel | None) -> Bundle:
    """A judge in the making, whose programs to come may ask the model."""
    return replace(bundle, manifest=replace(bundle.manifest, entailment=model))


def declaring(bundle: Bundle, model: LocalModel | None) -> Bundle:
    """Only a judge that asks for entailment declares a model."""
    return allowing(bundle, model if readers(bundle, "entailment") else None).validated()


def advise_on_entailment(bundle: Bundle, is_allowed: bool, listener: Listener) -> None:
    if is_allowed and not bundle.manifest.entailment:
        warn(
            "--entailment has no effect: no program of the judge uses it. "
            'A criterion like "Every claim is supported by the context" does.'
        )
    elif not is_allowed and (by_words := readers(bundle, "shared words")):
        listener.say(
            "note",
            f"Support by the context ({', '.join(by_words)}) is estimated from shared words, which miss most changes "
            "of meaning. With --entailment, a local model reads it.",
        )
