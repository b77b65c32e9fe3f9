"""What is marked as lacking, and which marks change a fact."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icu4py.messageformat import MessageFormat

import robo_cli
from robo_cli.checking.amounts import read_amounts
from robo_cli.checking.wording import Wording, term_numbering
from robo_cli.text.prepared import TokenIds

# The language, the source, the summary, and its marks as (kind, text, instead).
CHANGED = [
    (
        "en",
        "The flood closed 12 schools.",
        "The flood closed 40 schools.",
        [("number", "40", "12")],
    ),
    (
        "en",
        "On Monday night it shut 12 schools.",
        "It shut 4 schools on Monday night.",
        [("number", "4", "12")],
    ),
    ("en", "It fell to -18 degrees.", "It fell to 18 degrees.", [("number", "18", "-18")]),
    ("en", "A ticket costs $40 today.", "A ticket costs €40 today.", [("number", "€40", "$40")]),
    (
        "en",
        "The dam cost 3 million.",
        "The dam cost 3 billion.",
        [("number", "3 billion", "3 million")],
    ),
    ("en", "The dam cost £3m in all.", "The dam cost £3bn in all.", [("number", "£3bn", "£3m")]),
    ("en", "The flood closed schools.", "The flood closed 9 schools.", [("number", "9", None)]),
    (
        "en",
        "Twenty-six homes were lost.",
        "Six homes were lost.",
        [("number", "Six", "Twenty-six")],
    ),
    ("en", "A governor won.", "Governor Bo Lee won.", [("name", "Governor Bo Lee", None)]),
    ("en", "A nurse won the race.", "A nurse won the race in Oslo.", [("name", "Oslo", None)]),
    ("en", "The bridge is safe.", "The bridge is not safe.", [("negation", "not", None)]),
    ("en", "The bridge is not safe.", "The bridge is safe.", [("negation", "safe", "not safe")]),
    ("en", "The bridge isn't safe.", "The bridge is safe.", [("negation", "safe", "isn't safe")]),
    ("en", "No cars were lost.", "Cars were lost.", [("negation", "Cars", "No cars")]),
    (
        "en",
        "Rovers did not win the cup.",
        "Rovers did win the cup.",
        [("negation", "win", "not win")],
    ),
    (
        "en",
        "The bridge is safe to cross. The bridge is not pretty.",
        "The bridge is not safe to cross.",
        [("negation", "not", None)],
    ),
    (
        "fr",
        "Le maire n'a pas signé le contrat.",
        "Le maire a signé le contrat.",
        [("negation", "signé", "n'a pas signé")],
    ),
    (
        "de",
        "Der Rat billigte den Plan nicht, sagte sie.",
        "Der Rat billigte den Plan.",
        [("negation", "Plan", "Plan nicht")],
    ),
    ("ru", "Мост открыт для машин.", "Мост не открыт для машин.", [("negation", "не", None)]),
    ("zh", "洪水淹没了12所学校。", "洪水淹没了40所学校。", [("number", "40", "12")]),
    ("auto", "It is not safe.", "It is safe.", [("negation", "safe", "not safe")]),
]
# The language, a source, and a summary that only moves or exchanges its words.
REARRANGED = [
    (
        "en",
        "Turnout rose from 40% to 60% in the town.",
        "Turnout rose from 60% to 40% in the town.",
    ),
    ("en", "Seven died in the fire. Twelve were hurt in the fire.", "Twelve died in the fire."),
    ("en", "The prize went to Ann Lee.", "The prize went to Eva Lee."),
    ("en", "Okafor won the race. Lindqvist won a bet.", "Lindqvist won the race."),
    ("en", "Lyon easily defeated Porto on Sunday.", "Porto easily defeated Lyon on Sunday."),
    ("en", "The file went to the FBI last week.", "The file went to the CIA last week."),
]
UNCHANGED = [
    ("en", "She flew to the U.K. last spring.", "She flew to the United Kingdom last spring."),
    ("en", "She flew to the United Kingdom last spring.", "She flew to the U.K. last spring."),
    ("en", "The fair drew 2.5 million people.", "The fair drew two and a half million people."),
    ("es", "El puente costó dos millones y medio.", "El puente costó 2,5 millones."),
    ("en", "It will cost $3 to $5 million.", "It will cost $3 million to $5 million."),
    ("en", "The mill was shut in 2019 and 2020.", "The mill was shut in 2020 and 2019."),
    ("en", "The fair drew 140 people.", "The fair drew more than 100 people."),
    ("en", "The fair drew 6,500 people.", "The fair drew 6 500 people."),
    ("en", "The fair drew 412,000 people.", "The fair drew 412, 000 people."),
    ("zh", "这座桥不仅很长而且很宽。", "这座桥很长很宽。"),
    ("en", "It will decide whether or not to close.", "It will decide whether to close."),
    ("fr", "La ville n'a que trois écoles.", "La ville a seulement trois écoles."),
    ("en", "The flood closed twelve schools.", "The flood closed 12 schools."),
    ("en", "The dam holds 1,500 tonnes.", "The dam holds 1500 tonnes."),
    ("en", "The road is 52km long.", "The road is 52 km long."),
    ("en", "The dam cost £3m in all.", "The dam cost £3 million in all."),
    ("en", "Rents rose 5 per cent in Leeds last year.", "Rents rose 5% in Leeds last year."),
    ("en", "The mayor did not sign the deal.", "The mayor didn't sign the deal."),
    ("en", "The mayor did not resign, and crowds filled the square.", "Crowds filled the square."),
    ("en", "On Monday, Okafor left the team.", "Okafor left the team on Monday."),
    ("en", "Okafor is 30. She left the team in May.", "Okafor left the team in May."),
    ("en", "France and Spain signed the treaty.", "Spain and France signed the treaty."),
    ("en", "Police shut the old road. Ask the police.", "Officers shut the old road."),
    ("en", "Floods were the No. 1 cause of closures.", "Floods were the cause of closures."),
    ("en", "The mayor did not sign the deal.", "The mayor refused to sign the deal."),
    ("en", "The firm failed to get the price right.", "The firm did not get the price right."),
    (
        "en",
        "He recalled a time with no Department of Education.",
        "Critics angrily mocked his old remarks about the Department of Education.",
    ),
    ("en", "The mayor wore a T-shirt to the fair.", "The mayor wore a shirt to the fair."),
    ("en", "The storm struck Italy on Sunday.", "The storm struck Italian towns on Sunday."),
    ("en", "The prize went to Ann Lee in May.", "The prize went to Professor Lee in May."),
    ("en", "The fire hurt Ann Lee and Bo Chan at home.", "The fire hurt 2 people at home."),
    ("en", "The spread of COVID closed the school.", "The spread of COVID-19 closed the school."),
    ("en", "The town counted 297 flooded homes.", "The town counted 300 flooded homes."),
    ("en", "The shop opened on 2019-02-14 at noon.", "The shop opened on February 14, 2019."),
    ("en", "The club won the cup in 2007-08.", "The club won the cup in 2008."),
    (
        "en",
        "Sales of trucks fell 2.6 percent, while sales of sedans fell 12.3 percent.",
        "Sales of sedans fell 12.3 percent, while sales of trucks fell 2.6 percent.",
    ),
    ("fr", "Il lie non seulement la ville mais aussi le port.", "Il lie la ville et le port."),
    ("fr", "Il ne lie pas seulement la ville mais aussi le port.", "Il lie la ville et le port."),
    ("de", "Sie bindet nicht nur den Rat, sondern auch den Hafen.", "Sie bindet den Rat."),
    ("es", "No solo afecta al puerto sino a la ciudad.", "Afecta al puerto y a la ciudad."),
    ("en", "The flood closed the schools.", "2. The flood closed the schools."),
    (
        "de",
        "Der Rat billigte am Montag den Plan.",
        "Der Rat billigte am Montag den Plan mit Freude.",
    ),
]


# The language, a sentence with a gap, and two ways to fill it that say the same.
SAME = [
    ("en", "It drew between {} people.", "100 and 200", "one hundred and two hundred"),
    ("en", "The prize went to {} of Kelsby.", "José Núñez", "Jose Nunez"),
    (None, "Le pont a coûté {} en mai.", "6 500 000 euros", "6,5 millions d'euros"),
    ("en", "The fair drew {} people.", "2,005", "two thousand and five"),
    ("en", "The fair drew {} people.", "1,050,000", "one million and fifty thousand"),
    ("en", "It drew between {} people.", "2,000 and 5,000", "two thousand and five thousand"),
    ("en", "The fair drew {} people.", "500,000", "half a million"),
    ("en", "The farm keeps {} cows in the barn.", "24", "two dozen"),
    ("en", "The library will close for repairs in {}", "June.", "June [doc 12]."),
    ("en", "The library will close for repairs in {}", "June.", "June.¹²"),
    ("de", "Die Stadt zählt {} Schulen.", "2300", "zweitausenddreihundert"),
    ("en", "The dam cost {} in all.", "$6,500,000", "6.5 million dollars"),
    ("en", "The dam cost {} in all.", "£3bn", "three billion pounds"),
    ("en", "The fair drew {} people.", "5m", "5 million"),
    ("en", "The fair drew {} people.", "2,350", "two thousand three hundred and fifty"),
    ("en", "The fair drew {} people.", "1500", "fifteen hundred"),
    ("en", "The road is {} long.", "2 km", "2,000 metres"),
    ("en", "The road is {} long.", "10 miles", "16 kilometers"),
    ("en", "The lease runs for {} in all.", "two weeks", "14 days"),
    ("en", "Give the patient {} each morning.", "5mg", "five milligrams"),
    ("en", "She finished {} in the race.", "21st", "twenty-first"),
    ("en", "The court will sit on {} at noon.", "Sept. 3", "September 3rd"),
    ("en", "The bill was brought by {} Birch.", "Sen.", "Senator"),
    ("fr", "Le pont a coûté {} cette année.", "6 500 000 €", "6,5 millions d'euros"),
    ("fr", "La ville compte {} écoles.", "97", "quatre-vingt-dix-sept"),
    ("fr", "Les loyers ont monté de {} cet hiver.", "2,6 %", "2,6 pour cent"),
    ("fr", "Le conseil siège le {} à midi.", "14 févr.", "14 février"),
    ("de", "Die Brücke kostete {} Euro.", "6.500.000", "6,5 Mio."),
    ("de", "Die Stadt zählt {} Schulen.", "321", "dreihunderteinundzwanzig"),
    ("es", "El puente costó {} de euros.", "3.000 millones", "tres mil millones"),
    ("es", "La fábrica tiene {} obreros.", "3.100", "3,100"),
    ("zh", "洪水淹没了{}所学校。", "5001", "五千零一"),
    ("pt", "A cidade tem {} escolas.", "125", "cento e vinte e cinco"),
    ("ru", "Мост стоил {} рублей.", "6 500 000", "6,5 млн"),
    ("ru", "В городе закрыли {} школы.", "22", "двадцать две"),
    ("tr", "Şehirde {} okul kapandı.", "45", "kırk beş"),
    ("hi", "पुल पर {} रुपये खर्च हुए।", "500000", "पाँच लाख"),
    ("zh", "这座桥花费了{}元。", "1.2亿", "一亿二千万"),
    ("zh", "洪水淹没了{}所学校。", "35", "三十五"),
    ("zh", "这座桥于{}年开通。", "2015", "二〇一五"),
    ("ja", "この橋には{}円かかった。", "800,000", "八十万"),
]
# The same, with two ways that differ, and the kind of the mark.
DIFFERENT = [
    ("fr", "Le pont a coûté {} au port.", "5 millions d'euros", "5 millions de dollars", "number"),
    ("de", "Die Stadt hat {} Bäume gepflanzt.", "zweitausend", "dreitausend", "number"),
    ("en", "Give the patient {} each morning.", "5 g", "50 mg", "number"),
    ("en", "Give the patient {} each morning.", "50 µg", "50 mg", "number"),
    ("en", "The road is {} long.", "12 miles", "12 km", "number"),
    ("en", "The dam cost {} in all.", "40 million euros", "40 million dollars", "number"),
    ("en", "The town counted {} flooded homes.", "240", "250", "number"),
    ("en", "The fire hurt {} people at home.", "two", "three", "number"),
    ("en", "The shop opened in {} near the port.", "2014", "2010", "number"),
    ("en", "The army bought the {} last year.", "F-16", "F-35", "number"),
    ("en", "The court will sit on {} at noon.", "Monday", "Tuesday", "name"),
    ("fr", "Le bail court pendant {} au port.", "trente jours", "trente ans", "number"),
    ("fr", "Le conseil siège en {} au port.", "mars", "avril", "name"),
    ("de", "Der Patient nimmt {} am Morgen.", "5 Gramm", "5 Milligramm", "number"),
    ("es", "El contrato dura {} en total.", "30 días", "30 años", "number"),
    ("ru", "Аренда длится {} подряд.", "30 дней", "30 лет", "number"),
    ("zh", "病人每天服用{}药粉。", "5克", "5毫克", "number"),
    ("ja", "契約は{}続きます。", "30日", "30年", "number"),
]


def checked(language, source, summary):
    [sentence] = robo_cli.check(summary, source, language=language).sentences
    return sentence, [(m.kind, m.text, m.instead) for m in sentence.lacking if m.kind != "word"]


@pytest.mark.parametrize(("language", "source", "summary", "expected"), CHANGED)
def test_a_changed_fact_is_marked_and_not_found(language, source, summary, expected):
    sentence, facts = checked(language, source, summary)
    assert facts == expected
    assert sentence.verdict == "unsupported" and 0 < sentence.score < 0.5


@pytest.mark.parametrize(("language", "source", "summary"), REARRANGED)
def test_words_that_changed_places_are_not_supported(language, source, summary):
    assert checked(language, source, summary)[0].verdict != "supported"


@pytest.mark.parametrize(("language", "source", "summary"), UNCHANGED)
def test_the_same_fact_in_other_words_has_no_mark(language, source, summary):
    sentence, facts = checked(language, source, summary)
    assert facts == []
    assert sentence.verdict != "unsupported"


@pytest.mark.parametrize(("language", "frame", "first", "second"), SAME)
def test_a_fact_is_the_same_in_another_spelling(language, frame, first, second):
    for source, summary in (first, second), (second, first):
        sentence, facts = checked(language, frame.format(source), frame.format(summary))
        assert (facts, sentence.verdict) == ([], "supported")


@pytest.mark.parametrize(("language", "frame", "first", "second", "kind"), DIFFERENT)
def test_another_value_unit_or_name_is_unsupported(language, frame, first, second, kind):
    for source, summary in (first, second), (second, first):
        sentence, [(found, text, instead)] = checked(
            language, frame.format(source), frame.format(summary)
        )
        assert (sentence.verdict, found) == ("unsupported", kind)
        assert text in summary and instead in source


@given(st.integers(6, 10**10), st.sampled_from(["en", "fr", "de", "es", "ru", "zh", "ja"]))
def test_a_number_that_icu_writes_in_digits_is_read_back(value, language):
    text = MessageFormat("{n, number}", language).format({"n": value})
    assert [amount.value for amount in read_amounts(Wording(text, language))] == [value]


@given(st.integers(2, 10**9), st.sampled_from(["en", "fr", "es", "ru", "ja"]))
def test_a_number_that_icu_spells_out_is_read_back(value, language):
    text = MessageFormat("{n, spellout}", language).format({"n": value})
    assert [amount.value for amount in read_amounts(Wording(text, language))] == [value]


@pytest.mark.parametrize(
    ("frame", "first", "second"),
    [
        ("Inject 5 {} of the drug each morning.", "mcg", "mg"),
        ("The mill {} close in the spring next year.", "may", "will"),
        ("Rates rose by 2 {} in the spring.", "percentage points", "percent"),
        ("Exports {} in the spring.", "rose and imports fell", "fell and imports rose"),
    ],
)
def test_a_copy_with_another_unit_or_word_or_order_is_not_supported(frame, first, second):
    for source, summary in (first, second), (second, first):
        assert checked("en", frame.format(source), frame.format(summary))[0].verdict == "unsure"


def test_an_ordinary_word_is_marked_with_what_it_replaces():
    sentence, _ = checked(
        "en", "The old bridge stays closed today.", "The old bridge stays intact today."
    )
    [mark] = sentence.lacking
    assert (mark.kind, mark.text, mark.start, mark.instead) == ("word", "intact", 21, "closed")


def test_a_stop_word_is_marked_in_the_place_of_another():
    sentence, _ = checked("en", "Rents went up 4% in Leeds.", "Rents went down 4% in Leeds.")
    assert [(mark.text, mark.instead) for mark in sentence.lacking] == [("down", "up")]


def test_a_stop_word_or_an_inflection_is_not_marked():
    sentence, _ = checked(
        "en", "Engineers are repairing bridges.", "The engineers repaired a bridge."
    )
    assert sentence.lacking == ()


@given(st.text("aÉßıﬁ八ไ'’.,:!\"(«…-=#$5²", max_size=8), st.sampled_from(["en", "fr", "zh"]))
def test_the_index_has_the_same_terms_as_a_wording(chunk, language):
    assert TokenIds.from_arrays(term_numbering(language).number([chunk])).to_lists() == [
        list(Wording(chunk, language).terms)
    ]
