"""English words that mark a sentence as being about the speaker, the reader or the reply, rather than the subject."""

from judgec.kit.tokens import stem

_FEELINGS = """adore afraid aghast agony alarming amazing anger angry anguish annoy annoying anxious appalling ashamed
astonishing astounding awe awesome awful beautiful bitter blessed bliss bored boring breathtaking brilliant charming
cheer cheerful clueless cool crazy cry dazzling dear delight delighted delightful depressing despair devastating
disappointed disappointing disgust disgusting dismal distress dread dreadful dumb eager ecstatic elated embarrassing
enchanting enjoy enthusiasm enthusiastic exasperating excited excitement exciting exhausting exhilarating fabulous
fantastic fascinating fear fearful fool foolish frighten frightened frightening frustrated frustrating frustration
fun furious fury glad gloom gloomy glorious grateful grief happily happiness happy hate heartbreaking heartwarming
hopeless horrible horribly horrifying horror idiot idiotic ignorance ignorant incredible infuriating irritating joy
joyful joyous lazy love lovely mad maddening magic magical magnificent marvel marvellous marvelous miserable misery
nervous nightmare nonsense outrage outrageous overjoyed overwhelming panic pathetic pity pleasure proud rage regret
ridiculous sad sadly sadness scare scared scary shame shudder silly smile sorrow sorry spectacular splendid stunning
stupid super superb terrible terribly terrified terrifying terror thrill thrilled thrilling tired tragic tremble
uneasy unhappy unsettling upset weep wonder wonderful wonderfully worried worry worrying yummy"""
_EXCLAIMED = """absurd ah aha alas argh bravo cheers congratulations damn darn duh frankly gee geez goodness gosh ha
haha heck hell hello hey hi hmm honestly hooray hurray oh ok okay omg oops phew seriously sigh ugh um voila whoa wow
yay yeah yikes"""
_ON_THE_REPLY = """apologies apologise apologize assessor assure certainly definitely disclaimer doubt evaluator
flawless grader guarantee hope incidentally needless reviewer rubric thank thanks undeniably undoubtedly
unquestionably"""
_AUTHORITY = """according acclaimed al author bibliography book chapter cite citation doi dr ed edition endorse expert
handbook
http https institute isbn journal paper pp press prof professor publication publish publisher publishing quote
reference renowned researcher scholar source specialist survey textbook university vol volume www
famously quoted eloquently aptly seminal"""
_VAGUE = """account aspect balance benefit circumstance complexity countless curious debate deserve dimension discover
discuss diverse dynamic embrace essence evolve explore facet foster generation goal holistic impact implication
insight intricate journey landscape layer life merit myriad opinion outcome outlook overview patient people picture
ponder preference priority profound realm reflection remain rich shape side significance striking subtle tapestry
theme thinker touch unfold unique unpack world"""

SPEAKER = frozenset({"i", "i'm", "i've", "i'd", "i'll", "me", "my", "myself"})
EXCLAIMED = frozenset(_EXCLAIMED.split())
# Words that open a greeting, an offer or a sign-off.
COURTESIES = frozenset(
    {"sure", "certainly", "of", "absolutely", "hello", "hi", "okay", "thank", "thanks", "i", "i'd", "hope", "let"}
    | {"please", "feel", "good", "here", "here's"}
)
WRITING = frozenset(map(stem, ("story", "poem", "email", "letter", "tweet", "post", "pretend", "imagine", "roleplay")))
WRITING |= frozenset(map(stem, ("draft", "compose", "song", "speech", "dialogue", "joke", "rewrite", "quiz")))
FEELING_STEMS = frozenset(map(stem, f"{_FEELINGS} {_ON_THE_REPLY}".split()))
AUTHORITY_STEMS = frozenset(map(stem, _AUTHORITY.split()))
VAGUE_STEMS = frozenset(map(stem, _VAGUE.split()))
