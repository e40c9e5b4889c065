"""The words of the grammar. Each inflection and synonym is read as one token, so that rules stay short."""

from functools import cache

# Each line: a token, then other ways to say it. Plurals and verb endings are added below.
_SYNONYMS = """
be: is, are, am, being, been
have: has, having
do: does
write: written, compose, draft
keep: kept
start: begin, beginning, open
end: finish, conclude, close, terminate, sign off
contain: include, incorporate, feature
use: utilize, utilise, employ, make use of, the usage of, the use of, any use of, use of
avoid: omit, exclude, refrain from, leave out, stay away from, steer clear of, abstain from, free of, free from
avoid: devoid of
wrap: enclose, surround
separate: divide, delimit, split, broken into, broken down into, broken up into
appear: occur, show up
format: structure, organize, organise, present, arrange, lay out, laid out
must: shall, ought to
forbidden: banned, prohibited, disallowed
allowed: permitted
only: solely, exclusively, purely, nothing but
entirely: completely, fully, wholly
entire: whole
character: char
paragraph: para
bullet: bullet point, bulleted point, bulleted item, bullet item, bulletpoint, dot point, bullet list item
bullet_list: bulleted list, bullet list, bullet point list, bullet pointed list, unordered list, list of bullet point
numbered_list: numbered list, ordered list, enumerated list
numbered_item: numbered item, numbered step, numbered point, numbered list item, numbered bullet, numbered bullet point
item: list item
heading: header, subheading, section heading, section header
code_block: code block, codeblock, code fence, fenced code block, fenced block, block of code
link: url, hyperlink, web address, web link
email_address: email address, e mail address
emoji: emojis
digit: numeral, numeric character, numerical digit, numeric digit
highlight: highlighted section, highlighted part, highlighted phrase, highlighted word, highlighted text, highlighting
bold: bolded, boldface
italic: italicized, italicised, italicize, italicise
placeholder: place holder
postscript: post script
hashtag: hash tag
html_tag: html, html tag, html markup
exclamation_mark: exclamation mark, exclamation point
question_mark: question mark
em_dash: em dash, emdash, em dashes
semicolon: semi colon
period: full stop
ellipsis: ellipses
parenthesis: parentheses, round bracket
quotation_mark: quotation mark, quote mark, double quote, double quotation mark, double quotation, inverted comma
square_bracket: square bracket
angle_bracket: angle bracket, angular bracket
line_break: line break, newline, new line, linebreak
blank_line: blank line, empty line
punctuation: punctuation mark
lowercase: lower case, lowercased, small letter
uppercase: upper case, uppercased, caps, capitals, block capitals, capital letter, capital case
capitalized: capitalised
capitalize: capitalise
capitalization: capitalisation
title_case: title case
keyword: key word
plain_text: plain text, plaintext
key: field, property, properties, attribute
valid: well formed, parseable, parsable, syntactically valid, syntactically correct, properly formatted
such_as: such as, for example, for instance, e.g., i.e., eg
at_all: at all, whatsoever, under any circumstances, at any point
verbatim: word for word, word by word
maximum: max
minimum: min
response: responses
summary: summaries
reply: replies
"""
_VERBS = """write compose draft give keep start begin open end finish conclude close terminate contain include
    incorporate feature use utilize utilise employ avoid omit exclude wrap enclose surround separate divide delimit
    appear occur
    format structure organize organise present arrange respond answer return output provide add mention say state stay
    remain limit restrict fit consist comprise exceed go run need require make produce parse match equal repeat mark
    highlight put refrain lack span take come show express deliver sign leave steer"""
_NOUNS = """word sentence paragraph para character char letter line bullet point item step section heading header
    subheading block codeblock fence link url hyperlink table digit numeral number placeholder holder hashtag tag comma
    mark dash emdash semicolon colon period stop bracket asterisk hyphen quote break newline keyword phrase term string
    symbol key field attribute time list question title italic part apostrophe message email comment value text
    postscript bulletpoint quotation stanza expression occurrence instance option label"""

CONTRACTIONS = {
    "can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "must not", "dont": "do not",
    "doesnt": "do not", "i'd": "i would", "it's": "it be", "that's": "that be", "there's": "there be",
    "you're": "you be", "i'm": "i be",
}  # fmt: skip

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 1000}
TIMES = {"once": 1, "twice": 2, "thrice": 3}
ORDINALS = (
    {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
    | {f"{n}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(n, 'th') }": n for n in range(1, 11)}
    | {"last": -1, "final": -1}
)

# Tokens for things that can be counted, and the unit of `Count` that counts each.
TEXT_UNITS = {
    "word": "words", "sentence": "sentences", "paragraph": "paragraphs", "character": "characters", "line": "lines",
    "stanza": "paragraphs",
}  # fmt: skip
THINGS = {
    "bullet": "bullets", "bullet_list": "bullet lists", "numbered_item": "numbered items", "item": "list items",
    "numbered_list": "numbered lists", "list": "lists", "section": "sections", "heading": "headings", "title": "titles",
    "code_block": "code blocks", "link": "links", "email_address": "email addresses", "emoji": "emoji",
    "table": "tables", "digit": "digits", "number": "numbers", "highlight": "highlights", "bold": "bold phrases",
    "italic": "italic phrases", "placeholder": "placeholders", "postscript": "postscripts", "hashtag": "hashtags",
    "markdown": "Markdown marks", "html_tag": "HTML tags", "question": "questions", "comma": "commas",
    "exclamation_mark": "exclamation marks", "question_mark": "question marks", "em_dash": "em dashes",
    "semicolon": "semicolons", "colon": "colons", "period": "periods", "ellipsis": "ellipses", "hyphen": "hyphens",
    "parenthesis": "parentheses", "quotation_mark": "quotation marks", "asterisk": "asterisks",
    "apostrophe": "apostrophes", "square_bracket": "square brackets", "line_break": "line breaks",
    "punctuation": "punctuation marks",
}  # fmt: skip


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.replace("|", " ").split())


@cache
def spellings() -> tuple[dict[str, str], dict[tuple[str, ...], str]]:
    """The token for each single word, and for each run of such tokens that means one thing."""
    words = {f"{noun}s": noun for noun in _NOUNS.split()} | {"addresses": "address"}
    for verb in _VERBS.split():
        stem = verb + verb[-1] if verb in ("omit", "wrap", "occur", "format", "fit", "put", "run") else verb
        stem = stem.removesuffix("e")
        plural = f"{verb}es" if verb.endswith(("sh", "ch", "ss", "o")) else f"{verb}s"
        words |= dict.fromkeys((plural, f"{stem}ing", f"{stem}ed"), verb)
    entries = [
        (token, way.split())
        for token, _, ways in (line.partition(": ") for line in _SYNONYMS.strip().splitlines())
        for way in ways.split(", ")
    ]
    synonyms = {way[0]: token for token, way in entries if len(way) == 1}
    words = {word: synonyms.get(base, base) for word, base in words.items()} | synonyms
    phrases = {tuple(words.get(word, word) for word in way): token for token, way in entries if len(way) > 1}
    return words, phrases
