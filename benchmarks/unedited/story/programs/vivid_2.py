"""The story appeals to several senses and names physical stuff, inside real sentences."""

from judgec.kit import Case, Verdict, ramp, saturate, stem

SENSES = tuple((kind, frozenset(stem(w) for w in words.split())) for kind, words in (
    ("sight", "red blue green gold golden silver black white gray grey yellow amber crimson pale glow gleam glint shadow flicker shimmer dusk dawn"),
    ("sound", "creak crackle groan hum hiss roar rattle clatter whisper thud crunch rustle howl buzz clang murmur echo slam"),
    ("smell and taste", "smell scent reek stink perfume smoke sour sweet bitter salt spice musty acrid tang stale"),
    ("touch", "cold warm hot damp wet rough smooth sticky slick sharp soft icy sting stung scorch brittle frozen itch"),
    ("matter", "stone brick iron brass copper steel wood oak pine glass leather wool silk canvas mud dust sand ash rust moss steam fog rain snow bone blood"),
    ("motion", "swirl drip ripple plunge scrape stumble splash crawl flutter spill crack shatter lurch drift tumble pry wipe"),
))


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    details = set()
    for sentence in case.answer.sentences:
        here = {(kind, k) for kind, words in SENSES for k in (words & sentence.keywords) - case.prompt.keywords}
        if len(here) <= 0.5 * sentence.word_count:
            details |= here
    kinds = sorted({kind for kind, _ in details})
    rate = 100 * len(details) / max(30, text.word_count)
    score = 0.65 * saturate(rate, 4) + 0.35 * len(kinds) / len(SENSES)
    score *= (1 - text.repetition) * ramp(text.vagueness, 0.8, 0.1)
    return score, f"senses: {kinds}; details: {sorted(k for _, k in details)[:8]}"
