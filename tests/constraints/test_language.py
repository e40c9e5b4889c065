import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgec.kit.language import LANGUAGE_NAMES, detect_language

SAMPLES = """
en The train was late, so we walked to the station and had a coffee.
es El tren llegó tarde, así que fuimos a la estación y tomamos un café con los niños.
fr Le train était en retard, alors nous avons marché et pris un café dans la gare.
de Der Zug war spät, also sind wir zu Fuß gegangen und haben einen Kaffee getrunken.
it Il treno era in ritardo, quindi siamo andati alla stazione e non abbiamo preso il caffè.
pt O comboio estava atrasado, mas não foi um problema para os passageiros da estação.
nl De trein was te laat, dus we zijn naar het station gelopen voor een kop koffie.
af Die trein was laat, maar ons het nie omgegee nie en baie koffie gedrink.
sv Tåget var försenat och vi ville inte vänta, så jag gick till stationen.
da Toget var meget forsinket, og jeg blev træt af at vente efter mødet.
no Toget var mye forsinket, og jeg ble lei av å vente etter møtet.
fi Juna oli myöhässä, mutta se ei haitannut, kun kahvi on hyvää.
et Rong oli hiljaks jäänud, aga see ei ole väga suur mure.
pl Pociąg się spóźnił, ale to nie jest dla nas problem, że czekamy.
cs Vlak měl zpoždění, ale to není pro nás problém, protože jsem také unavený.
sk Vlak meškal, ale to nie je pre nás problém, lebo som aj veľmi unavený.
hr Vlak je kasnio, ali to nije problem za putnike koji su čekali.
ro Trenul a întârziat, dar nu este o problemă pentru noi și copiii din gară.
hu A vonat késett, de ez nem volt nagyon nagy baj, hogy vártunk egy órát.
tr Tren çok geç kaldı ama bu bizim için bir sorun değil.
id Kereta itu terlambat dan kami tidak bisa menunggu di stasiun yang ramai.
vi Tàu đã đến muộn và tôi không có thời gian để chờ.
sw Treni ilichelewa sana lakini hii ni kawaida kwa wasafiri wa mjini.
tl Nahuli ang tren kaya hindi ako nakarating sa bahay ng mga kaibigan.
ca El tren va arribar molt tard, però no és un problema per als viatgers amb pressa.
lt Traukinys labai vėlavo, bet tai nėra bėda, kad jis buvo lėtas.
lv Vilciens ļoti kavējās, bet tas nav nekas, ka viņš bija lēns.
ru Поезд опоздал, но это не проблема, если у вас есть время.
uk Потяг запізнився, але це не проблема, і ми дуже раді.
bg Влакът закъсня, но това не е проблем и ние ще чакаме.
ar تأخر القطار عن موعده في هذا الصباح إلى الظهر.
fa قطار دیر رسید و این برای ما مشکل است.
ur ٹرین دیر سے آئی اور یہ کوئی مسئلہ نہیں ہے۔
hi ट्रेन देर से आई और यह कोई समस्या नहीं है।
mr गाडी उशिरा आली आणि ही अडचण नाही असे मी म्हणतो.
ne रेल ढिलो आयो तर यो ठूलो समस्या पनि होइन र सबै ठीक छ।
zh 火车晚点了，我们用 Python 写了程序。
ja 電車が遅れたので、駅まで歩きました。
ko 기차가 늦어서 역까지 걸어갔습니다.
th รถไฟมาสายเราจึงเดินไป
el Το τρένο άργησε.
he הרכבת איחרה היום.
bn ট্রেন দেরিতে এসেছে।
ta ரயில் தாமதமாக வந்தது.
"""


@pytest.mark.parametrize("line", SAMPLES.strip().splitlines())
def test_a_sentence_is_enough(line):
    assert detect_language(line[3:]) == line[:2]


@pytest.mark.parametrize(
    "text", ["", "42", "Paris, France", "Los Angeles", "```\nfor the in that: pass\n```", "x = y + a"]
)
def test_too_little_to_tell(text):
    assert detect_language(text) is None


def test_code_and_quoted_names_do_not_decide():
    assert detect_language("Voici le code pour la liste :\n```\n# this is the list that you have\n```") == "fr"
    assert detect_language("The word 火车 means train, and you will see it at the station.") == "en"


@given(st.text())
def test_any_text_gives_a_known_code_or_none(text):
    assert detect_language(text) in (None, *LANGUAGE_NAMES)
