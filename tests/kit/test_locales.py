"""Sentences, words and numbers outside English."""

import subprocess
import sys

import pytest

import judgec
from judgec.kit import Quantity, Text

SENTENCES = [
    "Ihre Bestellung Nr. 4711 wird am 3. Mai verschickt, d. h. ca. 48 Std. nach Zahlung, z. B. per DHL bzw. Hermes.|"
    "Vielen Dank.",
    "Das war im Jahr 2020.|Dann kam Dr. Weber mit 5 Mio. Euro usw. zu uns.|Es kostet 20 €.|Stimmt das?",
    "Das kostet ca. 5 Euro bzw. mehr.",
    "Wir sind im 19. Jahrhundert.|Die Lieferung ist inkl. MwSt. und ggf. Versand.|Sie kommt am Montag.",
    "M. Dupont habite 3 av. Foch, c.-à-d. près de la gare, cf. p. 12.|Il vient demain !|« Vraiment ? » dit-elle.",
    "El Sr. García y la Dra. Pérez viven en EE. UU. desde 2010, p. ej. en Miami.|¿Vienes?|¡Sí!",
    "В 2020 г. А. С. Пушкин жил на ул. Ленина, д. 5, т. е. в центре.|Это стоит 5 тыс. руб. за штуку.|Спасибо.",
    "他说：“今天下雨。”|我们在家。|价格是3.5元！",
    "彼は「行きます。」と言った。|今日は晴れです。",
    "Dr. Müller kommt am 12. Oktober u. a. wegen der sog. Prüfung.|Bitte seien Sie ggf. pünktlich.",
    "Voir p. 12, cf. art. 3 du code.|Merci beaucoup !",
    "Vive en la Avda. Mayor, núm. 4, p. ej. cerca del centro.|Es muy bonito.",
    "Das ist gut 🙂.|Wir sind morgen da 🙂.|Bis dann.",
]


@pytest.mark.parametrize("marked", SENTENCES)
def test_sentences(marked):
    assert Text(marked.replace("|", " ")).sentences == tuple(marked.split("|"))


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1.299,50 € und 2,5 kg", {1299.5, 2.5}),
        ("Es sind 1.299 Stück und 1,5 Millionen Kunden in Version 3.5.", {1299, 1.5e6, 3.5}),
        ("Il coûte 1 299,50 € pour 2,5 kg.", {1299.5, 2.5}),
        ("El precio es de 1.299,50 € o 1,299.75 pesos.", {1299.5, 1299.75}),
        ("Это стоит 12\u00a0500,5 руб. или 2 млн в год.", {12500.5, 2e6}),
        ("价格是1,299.5元，共有3万人。", {1299.5, 30000}),
        ("価格は１，２９９円です。", {1299}),
        ("人口は1.2億人です。", {1.2e8}),
        ("The points are 1,2 and 1,299.", {1, 2, 1299}),
    ],
)
def test_numbers(text, numbers):
    assert Text(text).numbers == numbers


def test_a_short_sentence_follows_the_language_of_its_text():
    last = Text("Das ist der Preis für die Lampe. Nur 1.299 €.").sentences[-1]
    assert last.quantities == (Quantity(1299, "eur"),)


@pytest.mark.parametrize(
    ("text", "language"),
    [("Gern, morgen früh.", "de"), ("Merci beaucoup", "fr"), ("Say hola to Ana", None), ("Ludwig van Beethoven", None)],
)
def test_the_language_of_a_few_words(text, language):
    assert Text(text).language == language


def test_limits_count_chinese_words_and_german_sentences_in_the_sandbox():
    chinese = "我们今天已经收到您的订单，明天上午就会安排发货。" * 4
    assert Text(chinese).word_count > 80
    assert judgec.compile("Between 40 and 70 words").score(chinese).passed
    assert judgec.compile("Exactly 2 sentences").score(SENTENCES[0].replace("|", " ")).passed


def test_english_loads_no_segmenter():
    code = "from judgec.kit import Text; import sys; t = Text('It is 1,299.50. And so.'); t.sentences, t.numbers"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'icu4py' not in sys.modules"], check=True)


def test_the_compile_warns_of_a_language_that_its_proxies_cannot_read():
    with pytest.warns(judgec.JudgecWarning, match="asks for German.*'Polite' read only English"):
        judgec.compile("- In German\n- Polite")


def test_every_language_is_split_in_the_sandbox():
    judge = judgec.compile("At most 9 sentences")
    assert all(judge.score(marked.replace("|", " ")).passed for marked in SENTENCES)
