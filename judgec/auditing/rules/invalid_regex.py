import re
from collections.abc import Iterator

from judgec.auditing.findings import Check, Finding
from judgec.auditing.rules.base import Rule, program
from judgec.auditing.rules.regexes import parse, spelled_patterns


class InvalidRegex(Rule):
    CHECK = Check(
        "S103",
        "error",
        "invalid regular expression",
        "The pattern cannot be compiled, so the program fails whenever it gets this far.",
        "Mend the pattern. For plain words and phrases, use the kit's `Phrases`.",
    )
    VALID = (
        program(r"return float(bool(re.search(r'\(see', case.response)))", top="import re"),
        program("return float(bool(re.search('a  # (one', case.response, re.VERBOSE)))", top="import re"),
        program("return float('(see' in case.response.split('['))"),
    )
    INVALID = (
        program("return float(bool(re.search('(see', case.response)))", top="import re"),
        program("return len(re.findall(END, case.response))", top="import re\nEND = '(?<=a|bc)d'"),
        program("return any(re.search(each, case.response) for each in ['ok', '*'])", top="import re"),
    )

    def findings(self) -> Iterator[Finding]:
        for literal, pattern, flags in spelled_patterns(self.source):
            try:
                parse(pattern, flags)
            except (re.error, OverflowError, RecursionError) as error:
                yield self.at(literal, f"This pattern is invalid: {error}.")
