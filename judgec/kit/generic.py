"""English words that could appear in an answer to anything, and so tell the reader nothing."""

from judgec.kit.tokens import stem

_CONNECTIVES = """accordingly additionally afterward along alongside already also although always another anyway
besides certainly conclusion consequently conversely despite e.g either else especially essentially etc even
eventually ever every example finally first firstly following further furthermore hence however i.e indeed instance
instead lastly likewise meanwhile moreover namely nevertheless next nonetheless notably often otherwise overall
particularly perhaps quite rather regarding regardless second secondly similarly since somewhat specifically still
subsequently summary thereby therefore third though thus together typically ultimately unless usually well whereas
yet"""
_EMPHASIS = """absolutely actually amazing basically best better big certain clear clearly complete completely
comprehensive considerable critical crucial deep deeply definitely doubt entire entirely essential exactly excellent
extremely fact fascinating fine full fully fundamental general generally good great highly honestly important
importance incredibly interesting key literally main major mere necessary obviously perfect pretty real really
relevant remarkable right significant simple simply sure surely thorough total totally true truly undoubtedly useful
utterly valuable vast vital whole wide wonderful worth"""
_VAGUE = """able account addition angle answer anyone anything approach area around aspect bear broad careful
carefully case circumstance come complex consider consideration context course day depend different end everyone
everything factor feel find free get give given glad go going gonna got happy help helpful hope involve issue keep
kind know let like likely little look lot made make manner many matter mean mention mind multifaceted need note nuance
nuanced numerous okay order particular perspective place please point possible provide put question range reflect
regard remember respect response result role said say see seem sense several situation someone something sometimes
sort speak stand stuff subject take taken term thank thing think thought time topic try understand use variety various
vary view want way word"""

GENERIC_STEMS = frozenset(map(stem, f"{_CONNECTIVES} {_EMPHASIS} {_VAGUE}".split()))
