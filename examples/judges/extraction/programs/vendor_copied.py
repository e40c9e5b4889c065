"""The vendor field holds a name that appears, word for word, in the invoice."""

import re
import unicodedata

from judgec.kit import Case, Text, Verdict

KEYS = ("vendor", "vendorname", "supplier", "suppliername", "seller", "sellername")
FIELD = re.compile(r"""\b[Vv]endor(?:[ _]?[Nn]ame)?["'*]*[ \t]*[:=|][ *]*(?:"([^"\n]*)"|([^\n|]*))""")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").casefold().split())


def judge(case: Case) -> Verdict:
    data = case.response.json()
    if isinstance(data, dict):
        objects = [data] + [value for value in data.values() if isinstance(value, dict)]
        names = [v for o in objects for key in KEYS for k, v in o.items() if re.sub(r"[\W_]", "", k.lower()) == key]
    else:
        names = [quoted or bare.strip(" *,") for quoted, bare in FIELD.findall(case.response)]
    name = names[0] if names else None
    if isinstance(name, dict):
        name = name.get("name")
    if not isinstance(name, str) or not Text(name).word_count:
        return 0.0, "no vendor name given"
    if re.search(rf"(?<![a-z0-9]){re.escape(tidy(name).rstrip('.'))}(?![a-z0-9])", tidy(case.prompt)):
        return 1.0, f"{name[:80]!r} is in the invoice"
    return 0.0, f"{name[:80]!r} is not in the invoice"
