"""Which language a text is in, from its script and its commonest short words."""

import re
from bisect import bisect_right
from collections import Counter
from functools import cache
from types import MappingProxyType

from judgec.kit.version import since

__all__ = ["LANGUAGE_NAMES", "detect_language"]

_NAMES = """af:Afrikaans am:Amharic ar:Arabic bg:Bulgarian bn:Bengali ca:Catalan cs:Czech da:Danish
    de:German el:Greek en:English es:Spanish et:Estonian fa:Persian fi:Finnish fr:French gu:Gujarati he:Hebrew
    hi:Hindi hr:Croatian hu:Hungarian hy:Armenian id:Indonesian it:Italian ja:Japanese ka:Georgian km:Khmer
    kn:Kannada ko:Korean lo:Lao lt:Lithuanian lv:Latvian ml:Malayalam mr:Marathi my:Burmese ne:Nepali nl:Dutch
    no:Norwegian pa:Punjabi pl:Polish pt:Portuguese ro:Romanian ru:Russian si:Sinhala sk:Slovak sv:Swedish
    sw:Swahili ta:Tamil te:Telugu th:Thai tl:Tagalog tr:Turkish uk:Ukrainian ur:Urdu vi:Vietnamese
    zh:Chinese"""
LANGUAGE_NAMES = MappingProxyType({entry[:2]: entry[3:] for entry in _NAMES.split()})

_SAMPLE = 600
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]+`|https?://\S+", re.DOTALL)
_PUNCTUATION = ".,;:!?\"'()[]*_#-“”„«»¿¡،؟۔।"

# Where each block of Unicode starts, and its script. A two-letter script is used by one language only.
_BLOCK_STARTS, _SCRIPTS = zip(
    *[
        (0, "latin"), (0x370, "el"), (0x400, "cyrillic"), (0x530, "hy"), (0x590, "he"), (0x600, "arabic"), (0x780, ""),
        (0x900, "devanagari"), (0x980, "bn"), (0xA00, "pa"), (0xA80, "gu"), (0xB00, ""), (0xB80, "ta"), (0xC00, "te"),
        (0xC80, "kn"), (0xD00, "ml"), (0xD80, "si"), (0xE00, "th"), (0xE80, "lo"), (0xF00, ""), (0x1000, "my"),
        (0x10A0, "ka"), (0x1100, "ko"), (0x1200, "am"), (0x1380, ""), (0x1780, "km"), (0x1800, ""), (0x1E00, "latin"),
        (0x1F00, "el"), (0x2000, ""), (0x3040, "ja"), (0x3100, ""), (0x3400, "zh"), (0xA000, ""), (0xAC00, "ko"),
        (0xD7B0, ""),
    ],
    strict=True,
)  # fmt: skip
# One character of these scripts says about as much as three letters.
_DENSE_SCRIPTS = ("zh", "ja", "ko")

# Words that are common in English and rare in every other language.
_ONLY_ENGLISH = """the and that with you this are have from your which they their would there what not be it can
    should about these were been when how our its she his who more please does any each"""
_COMMON_WORDS = {
    "latin": {
        "en": _ONLY_ENGLISH + " of to in is a for on as was i at by or an we will has my he her me do so no if but all",
        "es": "el la los las de del que y en un una es por con para no se su al lo como más pero sus está son muy "
        "también puede este esta a o me mi hay ser le ha tu sin cuando usted gracias",
        "fr": "le la les de des du et en un une est que qui dans pour pas sur au aux avec ce cette il elle nous vous "
        "je sont mais ou plus par ne se son votre à a être été c'est très on",
        "de": "der die das und ist nicht ein eine zu den von mit sich des auf für im dem ich sie es auch als an "
        "werden wird sind oder aber wir ihr ihre bei nach wie in was so um dass haben kann du",
        "it": "il lo la gli le di del della che e è un una per con non si sono nel nella anche più come ma ha dei "
        "delle alla al da in a i questo essere mi suo sua molto",
        "pt": "o a os as de do da dos das que e é em um uma para com não se por no na mais como mas foi ao são seu "
        "sua você também muito pode está ser eu ou isso",
        "nl": "de het een en van is dat die in te niet op zijn voor met je ik ook aan er maar om als naar bij wordt "
        "worden deze dit we uw u of was heeft kan",
        "af": "die en van is nie 'n het in te dat op vir met om ek jy ons sy hulle ook aan maar word wat baie sal "
        "hierdie kan was as my",
        "sv": "och att det som en är på för med av den till inte har de ett om jag vi kan från men också eller sig i "
        "var du så här",
        "da": "og at det som en er på for med af den til ikke har de et om jeg vi kan fra men også eller sig i var du "
        "så meget blev efter hvad mig dig noget være nogle",
        "no": "og at det som en er på for med av den til ikke har de et om jeg vi kan fra men også eller seg i var du "
        "så å mye ble etter hva meg deg noe være noen",
        "fi": "ja on ei että se oli hän ovat mutta myös kun tai niin kuin joka tämä ole voi sen olla kanssa sekä jos "
        "minä sinä mitä jotka hyvin",
        "et": "ja on ei et see oli ta kui aga ka või mis oma ning seda kes väga siis nii ole selle kuid",
        "pl": "i w na z się nie do to że jest o jak ale po co od za przez dla są czy tak oraz może być jego który "
        "które bardzo a",
        "cs": "a v se na je že to s z do o pro ale jako jsou by jsem který které také nebo od po jeho být může velmi "
        "není při ve",
        "sk": "a v sa na je že to s z do o pre ale ako sú by som ktorý ktoré aj alebo od po jeho byť môže veľmi nie "
        "pri vo",
        "hr": "i u je se na da za su od s a koji koja što ili ali kao iz biti nije sam bi će može vrlo kako to",
        "ro": "și şi în de la cu un o este nu pe care că să din pentru mai se sunt a al ca dar fost sau acest foarte",
        "hu": "a az és hogy nem is egy van meg de ez volt csak már vagy mint még el azt kell nagyon lehet ha amely",
        "tr": "ve bir bu da de için ile çok daha olarak gibi en ne ama ben var değil olan kadar sonra her mi veya ise",
        "id": "yang dan di ini itu dengan untuk tidak dari dalam akan pada juga saya ke karena ada adalah anda atau "
        "bisa dapat kami mereka",
        "vi": "và của là có không được trong cho một các những với này người để tôi bạn đã khi từ sẽ rất",
        "sw": "na ya wa kwa ni za katika la kuwa kama hii cha lakini sana yake hiyo ili au pia kwamba wakati vya",
        "tl": "ang ng sa na mga ay at ako hindi ito para siya niya ko kung may mo isang din ka naman",
        "ca": "el la els les de del que i en un una és per amb no es al com més però són molt també aquest aquesta a",
        "lt": "ir yra kad į su iš bet tai kaip buvo ar jis savo apie labai nuo arba taip gali",
        "lv": "un ir ka ar no uz par bet tas kā bija vai viņš arī ļoti lai nav kas var",
    },
    "cyrillic": {
        "ru": "и в не на что с это как по но из у за от для он она я мы вы был была или также очень его к бы если "
        "есть который может",
        "uk": "і в не на що з це як по але із у за від для він вона я ми ви був була або також дуже його до та є який",
        "bg": "и в не на че с това като по но за от той тя аз ние да се е са ще или също много който със във може",
    },
    "arabic": {
        "ar": "في من على أن إلى عن مع هذا هذه التي الذي هو هي لا ما كان أو كل و",
        "fa": "و در به از که این را با است برای آن یک می های هم تا شود من ما",
        "ur": "کے میں کی ہے اور سے کا کو نے یہ ہیں پر کہ ایک بھی آپ نہیں",
    },
    "devanagari": {
        "hi": "है के में की और से का को हैं यह एक पर नहीं कि लिए भी था आप ने",
        "mr": "आहे आणि या हे आहेत एक नाही मी तो ते की होते व तर हा ही साठी आपण मध्ये त्या",
        "ne": "छ र हो यो छन् पनि एक मा को लागि गर्न थियो भएको हुन्छ तर म एउटा गर्ने",
    },
}
# For a text too short to count its common words: words that English and the other languages do not borrow.
_TELLING_WORDS = {
    "de": "und nicht niemals kein keine keinen darf muss soll sind eine einen ich wir für auch oder bitte danke "
    "vielen gern gerne nein leider sehr heute morgen guten höchstens mindestens wörter kostet bzw usw",
    "fr": "sont jamais doit aucun aucune avec dans nous vous une merci bonjour oui désolé très moins mots demain "
    "aujourd'hui ça c'est n'est coûte être",
    "es": "nunca debe ningún ninguna gracias hola sí muy usted palabras mañana pero está cuesta siento buenos días",
    "it": "grazie buongiorno sono questo molto perché domani",
    "pt": "não obrigado obrigada você olá muito amanhã",
    "nl": "niet geen bedankt nooit moet graag",
    "ru": "да нет спасибо привет это что не",
}
_WORDS_ONLY = bytes(ord(each.lower()) if each.isalnum() or each in "'-" else 32 for each in map(chr, range(128))).ljust(
    256
)
_ENGLISH_MARKERS = frozenset(_ONLY_ENGLISH.split())


def detect_language(text: str) -> str | None:
    """The ISO 639-1 code of the language `text` starts in, code aside, or None when it cannot tell."""
    sample = text[: _SAMPLE * 10]
    if "`" in sample or "://" in sample:
        sample = _CODE.sub(" ", sample)
    sample = sample[:_SAMPLE].lower()
    words = sample.split()
    in_ascii = len(sample.encode("ascii", "ignore")) >= 0.98 * len(sample)
    if in_ascii and sum(map(_ENGLISH_MARKERS.__contains__, words)) >= max(2, len(words) / 9):
        return "en"
    script = "latin" if sample.isascii() else _main_script(sample)
    if script in _COMMON_WORDS:
        words = [word.strip(_PUNCTUATION) for word in words]
        return _by_common_words(words, script) or (_by_telling_words(words) if since(2) else None)
    return script or None


def has_no_foreign_word(text: str) -> bool:
    """A quick test that spares most English the detector, which could not then name another language."""
    if not text.isascii() or "`" in text or "://" in text:
        return False
    return _foreign_words().isdisjoint(text[:_SAMPLE].encode().translate(_WORDS_ONLY).split())


@cache
def _foreign_words() -> frozenset[bytes]:
    common = _COMMON_WORDS["latin"]
    words = {*" ".join(common.values()).split()} - {*common["en"].split()} | {*_language_by_telling_word()}
    return frozenset(map(str.encode, words))


def _main_script(sample: str) -> str:
    sizes: Counter[str] = Counter()
    for character, times in Counter(sample).items():
        if character.isalpha():
            script = _SCRIPTS[bisect_right(_BLOCK_STARTS, ord(character)) - 1]
            sizes[script] += times * (3 if script in _DENSE_SCRIPTS else 1)
    if sizes["ja"] * 10 > sizes["zh"]:  # Japanese mixes its own syllables with Chinese characters.
        sizes["ja"] += sizes.pop("zh", 0)
    return next((script for script, size in sizes.most_common(1) if size >= 4), "")


@cache
def _languages_by_word(script: str) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for language, words in _COMMON_WORDS[script].items():
        for word in words.split():
            index.setdefault(word, []).append(language)
    return index


def _by_common_words(words: list[str], script: str) -> str | None:
    index = _languages_by_word(script)
    hits: Counter[str] = Counter()
    common = Counter(filter(index.__contains__, words))
    if len(common) < 2:
        return None
    for word, times in common.items():
        for language in index[word]:
            # Capped, so that one word said often, such as a variable `i`, cannot decide alone.
            hits[language] += min(times, 3) if len(word) > 1 else 1
    (best, most), (_, second) = [*hits.most_common(2), ("", 0), ("", 0)][:2]
    enough = most >= max(2, len(words) / 12)
    return best if enough and most > second and (most > 2 or second == 0 or best == "en") else None


@cache
def _language_by_telling_word() -> dict[str, str]:
    return {word: language for language, words in _TELLING_WORDS.items() for word in words.split()}


def _by_telling_words(words: list[str]) -> str | None:
    found = list(filter(None, map(_language_by_telling_word().get, words)))
    if len(set(found)) != 1 or len(found) < len(words) / 10 or len(words) < 2:
        return None
    own = {word for listed in _COMMON_WORDS.values() for word in listed.get(found[0], "").split()}
    is_partly_english = any(word not in own for word in set(words).intersection(_COMMON_WORDS["latin"]["en"].split()))
    return None if is_partly_english else found[0]


def likely_language(text: str) -> str:
    """For a text whose language cannot be told: the one whose stops and numbers it most likely follows, or ""."""
    words = {word.strip(_PUNCTUATION) for word in text[:_SAMPLE].lower().split()}
    if not _ENGLISH_MARKERS.isdisjoint(words):
        return ""
    common, telling = _languages_by_word("latin"), _language_by_telling_word()
    hits = Counter(language for word in words if len(word) > 1 for language in common.get(word, ()))
    hits.update(telling[word] for word in words if word in telling)
    best = max(sorted(hits), key=hits.__getitem__, default="en")
    return best if hits[best] >= max(2, hits["en"] + 2, len(words) / 8) else ""


def fits_language(text: str, code: str) -> bool | None:
    """For a text too short to name its language among them all: whether it is in this one, if that much is plain."""
    sample = _CODE.sub(" ", text[:_SAMPLE]).lower()
    words, script = {word.strip(_PUNCTUATION) for word in sample.split()}, _main_script(sample)
    wanted = next((name for name, languages in _COMMON_WORDS.items() if code in languages), code)
    if not script or len(words) < 4:
        return None
    if script != wanted:
        return False
    hits = {language: len(words.intersection(listed.split())) for language, listed in _COMMON_WORDS[script].items()}
    own = hits.pop(code)
    if own >= 2 and own >= max(hits.values()):
        return True
    return False if max(hits.values()) >= own + 2 or (not own and words & _ENGLISH_MARKERS) else None
