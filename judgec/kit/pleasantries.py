"""Pleasantries, known by what they do (wish, thank, sympathise, praise, offer help) and not by their subject."""

from judgec.kit.lazy import pattern
from judgec.kit.text import Text
from judgec.kit.tokens import stem

_I = r"(?:(?:I|we) (?:\w+ly |do |just |can |so ){0,2})"
_I_AM = r"(?:(?:I'm|I am|we're|we are|(?:I|we)(?:'d| would|'ll| will) be) (?:\w+ly |so |very |always |more than ){0,2})"
_IT_IS = r"(?:(?:it|that|this)(?:'s| is| was| has)(?: been)? (?:\w+ly |so |always |such )?)"
_PRAISED = r"(?:question|point|catch|idea|choice|thought|thinking|observation|query|thing to ask|pleasure|delight|joy)"
_ASK = r"(?:ask|reach|write|message|shout|holler|ping|come back|get (?:back )?in touch|(?:drop|give|send) (?:me|us))"
_KINDS = (
    # Greetings and farewells
    r"(?:howdy|greetings|ahoy|aloha|hiya|g'day|salutations|top of the morning|farewell|cheerio|ciao|toodles|godspeed"
    r"|take care|(?:talk|speak|chat) (?:to you )?(?:soon|later)|see you|(?:until|till) next time|bon \w+|welcome aboard"
    r"|(?:warm|kind)(?:est)? (?:regards|wishes)|yours \w+ly|long time no see)(?: \w+){0,2}\W*$",
    r"(?:my |dear |old )*(?:friend|partner|mate|pal|buddy|folks|everyone|sir|madam)\W*$",
    # Wishes
    rf"{_I}?(?:hope|hoping|wish(?:ing)? you|look(?:ing)? forward to)\b|{_I}trust (?:this|that helps|you)|here's to\b"
    r"|may your\b|(?:good|best of) luck|all the (?:very )?best|fingers crossed|congrat|stay (?:safe|warm|well|cos?z?y)"
    r"|(?:happy|merry|safe) \w+(?: year)?\W*$|have (?:yourself )?an? (?:[\w-]+ ){1,4}"
    r"(?:day|morning|afternoon|evening|night|week|weekend|trip|journey|holiday|time|one)\b|enjoy (?:your|the rest)\b",
    # Thanks and apologies
    rf"(?:many |a big |huge )?thank(?:s| you)(?! to)\b|{_I}(?:appreciate|apologi[sz]e|thank you|value your)\b"
    rf"|{_I_AM}(?:grateful|sorry (?:for|about|to|you))\b|(?:(?:my|our|\w+est|sincere) )*apologies\b|much obliged"
    r"|(?:please )?(?:forgive|pardon|excuse|accept) (?:me|my|our|the)\b|your (?:patience|feedback|trust) means\b",
    # Sympathy and praise
    rf"{_I}(?:understand|imagine|see|know|hear|get) (?:how|your|why you|where you|what you|you\W*$)"
    r"|(?:that|this) (?:must (?:be|have been|feel)|sounds(?: like)?) (?:\w+ ){0,3}"
    r"(?:frustrating|annoying|stressful|upsetting|disappointing|worrying|exciting|awful|tough|lovely)\b"
    rf"|(?:what |{_IT_IS}|you(?:'ve)? (?:raised?|made?|make|asked) )(?:an?|my|our) (?:[\w-]+ ){{0,2}}{_PRAISED}\b"
    rf"|(?:[\w-]+ ){{1,2}}{_PRAISED}\W*$|you're (?:\w+ )?(?:welcome|right|kind)\W*$"
    r"|(?:no need to|don't|not to) (?:worry|apologi[sz]e|fret|mention it)\W*$|no (?:trouble|bother)\b",
    # Offers to go on
    rf"(?:{_I_AM}|{_IT_IS}|always )?(?:happy|glad|delighted|thrilled|pleased|lovely|nice|great|here) "
    r"(?:to (?:help|assist|hear|meet|chat|clarify|be of|(?:see|have) you)|(?:that )?(?:you asked|I could)|for you|if)\b"
    r"|(?:if|should|whenever) (?:you (?:ever )?(?:have|need|think of|get|run into) (?:any|more|further|a hand|stuck)"
    r"|(?:there's |there is )?anything(?: else| is unclear|'s unclear))"
    rf"|(?:just |please |do )?(?:(?:feel free|(?:don't|do not) hesitate) to {_ASK}|let (?:me|us) know|bear with me"
    rf"|(?:shout|holler|(?:drop|give) (?:me|us) a (?:line|shout))\b)|just ask\W*$"
    r"|let(?: me|'s) (?:\w+ly )?(?:check|look|take a look|see|help|find out|explain|dig|dive|sort|get (?:this|that))\b"
    r"|I(?:'m| am) (?:just|only) a \w+ away|you know where to find",
)
_PLEASANTRY = rf"(?i)(?:(?:oh|ah|aw|and|well|so) )?(?:{'|'.join(_KINDS)})"
# What would make it more than that: a second statement, or something promised.
_SAYS_MORE = (
    r"(?i)\d|\b(?:because|since|which|but|as|now that|know(?:ing)?(?! (?:if|how|wh|your))(?=.* \w+ \w+)|reali[sz]e"
    r"|(?<!feel )free|complimentary|unlimited|lifetime|guarantee|refund|discount|voucher|coupon|credit|warranty)\b"
    r"|\w (?:we|they|it)(?:'\w+| \w+)|\band (?:\w+ ){1,3}(?:is|are|has|have|will|can|ships?|costs?)\b"
    r"|\bthat (?:\w+ ){1,3}(?:is|are|has|have|will|can|ships?|costs?)\b"
)
_PROMISE = (
    r"(?i)\d|\b(?:will|can(?! (?:see|help|hear)))\b"
    r"|'ll\b|\bto (?:send|give|make|bring|take|visit)\b|\b(?:is|are|takes?) (?:on|in|open|next|a week|a year)\b"
)
_LONGEST = 16
# With no such frame, it needs a word of feeling or manners, and every other word must be one that names no subject.
_OF_FEELING = frozenset(
    map(
        stem,
        """admire adventure alas amazing apologies appreciate assured awesome blessed blessings bravo brilliant bummer
        calm charming cheer cheerful cheers chin compliments confusing congratulations curiosity curious darn delight
        delighted delightful dreadful ears encouraging enjoy enthusiasm excited exciting fabulous fair fantastic
        fascinating favour favor fingers fond frustrating frustration generous glad goodness gosh gotcha gracious
        grateful gratitude greetings happiness happy heart heartfelt hesitate honour honor honoured honored hooray
        hugs inconvenience intriguing joy kindly kindness lovely luck lucky marvellous marvelous merry moment ouch
        oops pardon patience peace pity pleasant pleased pleasure privilege proud regret relief relieved sad shame
        smile smiling smashing sorry spirits splendid stranger sunshine superb sure sympathy sympathies terrific
        thankful thanks thoughtful thrilled tight understandable understood unfortunate upsetting valued vibes warmest
        warmly warmth welcome whoops wishes wonderful worries yay yikes
        """.split(),  # noqa: SIM905
    )
)
_OF_NO_SUBJECT = frozenset(
    map(
        stem,
        """able absolute absolutely afternoon ahead always ask assist bear best big birthday bring care chat check
        christmas clear come completely concern confirm contact conversation dear drop entirely evening ever
        experience family feel feeling find friend get give go good great hang hear help hold holiday hope issue keep
        kind know let like look lot love made make matter mean meet message mind morning need new nice night oh please
        put query question quite raise reach real really rest right say season see send serve share sit situation sort
        sound speak stay stop take talk tell thing think time today together totally touch trouble truly visit wait
        want warm way week weekend whole world wow write year
        """.split(),  # noqa: SIM905
    )
)


def is_pleasantry(clause: Text) -> bool:
    if clause.word_count > _LONGEST:
        return False
    if clause.keywords & _OF_FEELING and clause.keywords - _OF_FEELING <= _OF_NO_SUBJECT:
        return not pattern(_PROMISE).search(clause)
    return bool(pattern(_PLEASANTRY).match(clause)) and not pattern(_SAYS_MORE).search(clause)
