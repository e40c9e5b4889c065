"""Which of a judge's scores is held against which label, in the trust report."""

from collections.abc import Iterator

from judgec.evaluation.observed import Observations
from judgec.evaluation.sample import Sample
from judgec.spec.bundle import Bundle
from judgec.spec.folder import slug

OVERALL = "overall"


def samples(observed: Observations, bundle: Bundle | None) -> Iterator[tuple[str, str, Sample]]:
    """Name, basis and sample: overall, then for each labelled quality, or failing that for each criterion."""
    labelled = observed.labelled
    criteria = list(dict.fromkeys(name for side in observed.sides for name in side.criteria))
    yield OVERALL, f"the {'verdict' if labelled.is_compared else 'score'} against the label", Sample.of(observed)
    if labelled.is_compared or not labelled.qualities:
        for name in criteria if len(criteria) > 1 else ():
            yield name, "this criterion alone against the label", Sample.of(observed, name)
        return
    by_quality = {labelled.quality_of(each): each.id for each in bundle.manifest.criteria} if bundle else {}
    by_slug = {slug(name) or name: name for name in criteria}
    for quality in labelled.qualities:
        criterion = by_quality.get(quality) or by_slug.get(slug(quality) or quality)
        basis = f"the judge's {criterion}" if criterion else "the judge's overall score"
        sample = Sample.of(observed.against(labelled.on(quality)), criterion)
        yield quality + " rating" * (quality == OVERALL), f"{basis} against this rating", sample
