"""The sentences of a prompt that may speak to the model: not code, long quotations or the material to work on."""

from collections.abc import Iterator

from judgec.kit.lazy import pattern

# Instructions come before or after the material, so the middle of a very long prompt is not read.
_HEAD, _TAIL = 4000, 2000
_FENCED = r'(?s)```.*?(?:```|\Z)|""".*?"""|<(\w{1,20})>.*?</\1>'
_SENTENCE = (
    r"""(?:[^.!?\n"“':]++|"[^"]{0,1500}+(?<![.!?])"|“[^”]{0,1500}+(?<![.!?])”|(?<!\w)'[^'\n]{1,200}+(?<![.!?])'|:\s*\n(?=["“'])"""
    r"""|[.!?](?=[^\s"”])|(?<=\b[A-Za-z]\.[A-Za-z])\.|(?<=\b[Mm]ax)\.|(?:"[^"]{0,1500}+"|“[^”]{0,1500}+”|(?<!\w)'[^'\n]{1,200}+')(?! *+(?:[A-Z\n]|$))|[':])*+"""
    r"""(?:"[^"]{0,1500}+"|“[^”]{0,1500}+”|[.!?\n"“]|$)"""
)
_MATERIAL = r"(?:text|article|passage|document|e-?mail|message|story|review|transcript|conversation|dialogue|essay|paragraph|sentences?|letter|post|excerpt|context|input|code|source|note|poem|snippet|content)"  # noqa: E501
_ANNOUNCES_MATERIAL = (
    rf"(?im)\b(?:(?:following|this|these|below|given|attached|here is|here's|here are) (?:[\w-]++ ){{0,2}}?{_MATERIAL}s?\b"
    rf"[^\n:.]{{0,120}}+(?::|\.?[ ]*+\n)|{_MATERIAL} below\b[^\n:.]{{0,120}}+[:.]|^[#* ]*+{_MATERIAL}\**+:)"
)


def read_sentences(prompt: str) -> Iterator[tuple[int, str, bool]]:
    """Each sentence, with where it starts and whether it follows words such as "Summarize this article:"."""
    if len(prompt) > _HEAD + _TAIL:
        prompt = prompt[:_HEAD].rpartition(" ")[0] + " …\n… " + prompt[-_TAIL:]
    if "```" in prompt or '"""' in prompt or "</" in prompt:
        prompt = pattern(_FENCED).sub(lambda block: "\n".ljust(len(block[0])), prompt)
    announcement = pattern(_ANNOUNCES_MATERIAL).search(prompt) if ":" in prompt or "\n" in prompt else None
    material = announcement.end() if announcement else len(prompt)
    for offset, part in ((0, prompt[:material]), (material, prompt[material:])):
        for sentence in pattern(_SENTENCE).finditer(part) if part else ():
            if len(sentence[0]) > 3:
                yield offset + sentence.start(), sentence[0], offset > 0
