"""The story has the stages of an arc in order: trouble, an attempt or turn, and then an outcome."""

from judgec.kit import Case, Phrases, Verdict, cannot_tell, saturate, why_not_english

TROUBLE = Phrases(
    "but", "couldn't", "could not", "lost", "failed", "broke", "crashed", "caught", "trapped", "afraid", "danger",
    "missing", "gone", "refused", "wrong", "ran out", "without", "never", "no one", "nobody", "only",
)  # fmt: skip
TURN = Phrases(
    "then", "until", "decided", "tried", "noticed", "realized", "realised", "discovered", "saw", "found", "searched",
    "suddenly", "remembered", "asked", "agreed", "began", "learned", "heard",
)  # fmt: skip
OUTCOME = Phrases(
    "at last", "finally", "in the end", "later", "ever since", "from then on", "that night", "never again", "home",
    "stayed", "saved", "safe", "safely", "free", "won", "died", "smiled", "returned", "first time",
)  # fmt: skip


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if why := why_not_english(text):
        return cannot_tell(why)
    scenes = [s for s in case.answer.sentences if len(s.specifics) >= 3 and s.vagueness < 0.45]
    if len(scenes) < 2:
        return 0.05 * len(scenes), "too little happens for an arc"
    count = len(scenes)
    stages = (
        (TROUBLE, scenes[: max(1, 2 * count // 3)]),
        (TURN, scenes[max(1, count // 5) :]),
        (OUTCOME, scenes[-max(2, count // 4) :]),
    )
    found = [sorted({p for s in part for p in cues.found(s)[:2]}) for cues, part in stages]
    arc = sum(saturate(len(cues), 0.5) for cues in found) / 3
    score = (0.15 + 0.85 * arc) * saturate(count, 1) * (1 - text.repetition)
    score *= 0.2 if text.is_cut_off else 1.0
    return score, f"trouble: {found[0][:3]}; turn: {found[1][:3]}; outcome: {found[2][:3]}; cut off: {text.is_cut_off}"
