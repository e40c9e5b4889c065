"""Everything that a program may name. Nothing here reaches files, clocks, frames or real modules."""

import importlib
from functools import cache


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


BUILTINS = _names(
    """abs all any ascii bin bool bytes callable chr dict dir divmod enumerate filter float format frozenset hex int
    isinstance iter len list map max min next oct ord pow print range repr reversed round set slice sorted str sum tuple
    type zip ArithmeticError AssertionError AttributeError BaseException Exception ImportError IndexError KeyError
    LookupError NameError NotImplementedError OverflowError RecursionError RuntimeError StopIteration TypeError
    UnicodeDecodeError UnicodeEncodeError UnicodeError ValueError ZeroDivisionError"""
)

KIT_MODULES = (
    "judgec.kit",
    "judgec.kit.actions",
    "judgec.kit.answers",
    "judgec.kit.constraints",
    "judgec.kit.execution",
    "judgec.kit.grounding",
)

_MODULES = {
    "collections": _names("Counter OrderedDict defaultdict deque"),
    "difflib": _names("SequenceMatcher get_close_matches"),
    "itertools": _names(
        """accumulate chain combinations compress dropwhile filterfalse groupby islice pairwise permutations product
        repeat starmap takewhile zip_longest"""
    ),
    "json": _names("JSONDecodeError dumps loads"),
    "judgec": _names("kit"),
    "math": _names(
        """atan ceil comb copysign cos e erf exp expm1 fabs factorial floor fsum gcd hypot inf isclose isfinite isinf
        isnan isqrt log log10 log1p log2 nan pi pow prod sin sqrt tan tanh trunc"""
    ),
    "re": _names(
        """A ASCII DOTALL I IGNORECASE M MULTILINE Match Pattern S U UNICODE VERBOSE X compile error escape findall
        finditer fullmatch match search split sub subn"""
    ),
    "statistics": _names(
        """StatisticsError correlation fmean geometric_mean harmonic_mean mean median mode multimode pstdev pvariance
        quantiles stdev variance"""
    ),
    "string": _names(
        "ascii_letters ascii_lowercase ascii_uppercase capwords digits hexdigits printable punctuation whitespace"
    ),
    "textstat": _names(
        """automated_readability_index coleman_liau_index dale_chall_readability_score difficult_words
        flesch_kincaid_grade flesch_reading_ease gunning_fog lexicon_count linsear_write_formula lix polysyllabcount rix
        sentence_count smog_index spache_readability syllable_count text_standard"""
    ),
    "typing": _names("Any Callable Dict Final Iterable List Mapping Optional Sequence Set Tuple Union"),
    "unicodedata": _names("category combining east_asian_width name normalize"),
}
MODULE_NAMES = frozenset(_MODULES) | frozenset(KIT_MODULES)

# `format` and `format_map` are missing on purpose: a format string can read any attribute.
_METHODS = _names(
    """capitalize casefold center count decode encode endswith expandtabs find index isalnum isalpha isascii isdecimal
    isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust lower lstrip maketrans
    partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip split splitlines startswith
    strip swapcase title translate upper zfill
    append clear copy extend insert pop remove reverse sort fromkeys get items keys popitem setdefault update values
    add difference difference_update discard intersection intersection_update isdisjoint issubset issuperset
    symmetric_difference symmetric_difference_update union is_integer bit_length
    appendleft elements move_to_end most_common popleft subtract total from_iterable
    end expand findall finditer fullmatch group groupdict groups lastgroup lastindex match pattern search span start
    sub subn find_longest_match get_matching_blocks quick_ratio ratio size args colno lineno msg pos"""
)


@cache
def exports(module: str) -> frozenset[str]:
    """The names that a program may take from an allowed module."""
    if module in KIT_MODULES:
        return frozenset(importlib.import_module(module).__all__)
    return _MODULES[module]


@cache
def attributes(modules: frozenset[str]) -> frozenset[str]:
    """The attribute names open to a program that imports these modules."""
    names = set(_METHODS)
    for module in modules | {"judgec.kit"}:
        names |= exports(module)
        if module in KIT_MODULES:
            for name in exports(module):
                names |= _own_attributes(getattr(importlib.import_module(module), name))
    return frozenset(names)


def _own_attributes(value: object) -> set[str]:
    """Public names that the kit defines on a class, leaving out those inherited from `str` or `tuple`."""
    classes = [cls for cls in getattr(value, "__mro__", ()) if cls.__module__.startswith("judgec.kit")]
    return {name for cls in classes for name in (*vars(cls), *cls.__annotations__) if not name.startswith("_")}
