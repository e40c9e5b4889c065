"""Giving claims of support to a local entailment model, where the user allows one."""

from dataclasses import replace

from judgec.compiler.draft import Draft
from judgec.compiler.plan import bundled, linked
from judgec.compiler.qualities import Quality, find_quality
from judgec.features.model_files import check_installed, pinned
from judgec.judging.inputs import readers
from judgec.spec.bundle import Bundle
from judgec.spec.errors import warn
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


def declaring(bundle: Bundle, model: LocalModel | None, previous: Bundle | None) -> Bundle:
    """Only a judge that asks for entailment declares a model. Programs that are carried over keep theirs."""
    if not readers(bundle, "entailment"):
        if model:
            warn('--entailment has no effect: no criterion reads like "Every claim is supported by the context".')
        return bundle
    model = model or (previous.manifest.entailment if previous else None)
    return replace(bundle, manifest=replace(bundle.manifest, entailment=model)).validated()
