"""Common English words of opposite meaning, as stems."""

from judgec.kit.tokens import stem

# Each line is the two ends of one scale.
OPPOSITES = tuple(
    tuple(frozenset(map(stem, side.split())) for side in line.split("/"))
    for line in """increase rise rose grew grow raise boost / decrease fall fell shrank decline drop reduce lowered cut
    high higher highest / low lower lowest
    above exceed surpass / below
    maximum / minimum
    large larger big bigger huge major significant substantial / small smaller tiny minor slight negligible minimal
    strong stronger strengthen / weak weaker weaken
    good better best improve excellent / bad worse worst worsen poor terrible
    positive / negative
    profit gain earn / loss lose lost
    win won victory / lose lost defeat
    succeed success successful / fail failure
    accept agree approve allow permit / reject refuse decline deny ban forbid prohibit
    include / exclude
    enable / disable
    add / remove
    open / close shut
    start begin began / stop finish
    buy bought / sell sold
    arrive / depart
    early earlier / late later
    fast faster quick accelerate / slow slower delay
    long longer / short shorter
    easy simple / hard difficult complex
    cheap affordable / expensive costly
    safe / dangerous
    hot warm / cold
    old older oldest / young younger youngest
    love / hate
    happy / sad
    true correct / false wrong
    guilty / innocent
    alive / dead
    public / private
    required mandatory / optional
    permanent / temporary
    automatic automatically / manual manually
    online / offline
    internal indoor inside / external outdoor outside
    domestic / international foreign
    import / export
    north northern / south southern
    east eastern / west western
    male man men / female woman women""".splitlines()
)
ANY_OPPOSITE = frozenset(word for ends in OPPOSITES for end in ends for word in end)
