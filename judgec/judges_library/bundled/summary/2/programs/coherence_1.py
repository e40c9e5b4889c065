"""Opens where the source opens, and goes on in the source's order without long jumps."""

from itertools import pairwise

from judgec.kit import Case, Verdict, cannot_tell, closest_sentence, saturate, why_not_english

DANGLING = frozenset({"he", "she", "it", "they", "both", "but", "however", "there", "finally", "as", "his", "her"})


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    if not summary.sentences:
        return 0.0, "empty"
    if not source:
        return cannot_tell("the row has no source to summarise, in its context or its prompt")
    if why := why_not_english(summary):
        return cannot_tell(why)
    position = {sentence: at for at, sentence in enumerate(source.sentences)}
    origins = [closest_sentence(sentence, source) for sentence in summary.sentences]
    places = [position[origin] for origin in origins if origin]
    if not places:
        return 0.0, "no sentence follows the source"
    backward = sum(after < before for before, after in pairwise(places)) / max(1, len(places) - 1)
    leaps = sum(max(0, after - before - 1) for before, after in pairwise(places))
    score = (1 - 0.6 * backward) * (1 - 0.5 * saturate(places[0], 3)) * (1 - 0.4 * saturate(leaps, 8))
    opens_blind = not DANGLING.isdisjoint(summary.words[:1])
    return score * (0.6 if opens_blind else 1), f"follows source sentences {places[:12]}"
