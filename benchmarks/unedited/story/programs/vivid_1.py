"""Distinct words for colours, textures, sounds, smells, materials and vivid movement, used in real sentences."""

from judgec.kit import Case, Verdict, saturate, stem

SENSES = tuple(frozenset(stem(w) for w in words.split()) for words in (
    "red crimson scarlet orange yellow amber golden green blue violet purple black white grey gray silver pale glow gleam glint "
    "shimmer flicker shadow striped glitter",
    "rattle crunch crackle creak hiss hum thump whisper roar clatter groan rustle buzz clang murmur howl thud echo shriek",
    "damp wet warm cold icy rough smooth sticky slick brittle sharp soft cracked splinter bruise rust velvet greasy frost steam",
    "smoke scent reek stench sour sweet salt spice musty perfume honey syrup butter sweat smell taste acrid",
    "dust mud gravel stone brick oak pine tin iron copper brass glass leather wool silk ash soot moss sand clay bone rain fog",
    "drift trickle drip flutter peel drag flung tore melt scrape stagger crawl spill curl sway clutch shatter coil seep sag",
))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    terms = {term for s in case.answer.sentences if s.word_count < 8 or len(s.stems) < 0.92 * s.word_count for term in s.keywords}
    terms -= case.prompt.keywords
    found = [terms & sense for sense in SENSES]
    count = sum(len(words) for words in found)
    density = count / max(25, len(case.response.core.keywords))
    variety = sum(saturate(len(words), 1) for words in found) / len(SENSES)
    return 0.6 * saturate(density, 0.07) + 0.4 * variety, f"sensory words: {sorted(w for words in found for w in words)[:10]}"
