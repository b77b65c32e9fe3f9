"""What is marked as lacking, and which marks change a fact."""

import pytest

import robo_cli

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
    ("en", "A ticket costs $40 today.", "A ticket costs €40 today.", [("number", "€", "$")]),
    (
        "en",
        "The dam cost 3 million.",
        "The dam cost 3 billion.",
        [("number", "billion", "million")],
    ),
    ("en", "The dam cost £3m in all.", "The dam cost £3bn in all.", [("number", "bn", "m")]),
    ("en", "The flood closed schools.", "The flood closed 9 schools.", [("number", "9", None)]),
    (
        "en",
        "Seven people died in the fire. Twelve people were hurt in the fire.",
        "Twelve people died in the fire.",
        [("number", "Twelve", "Seven")],
    ),
    ("en", "The prize went to Ann Lee.", "The prize went to Eva Lee.", [("name", "Eva", "Ann")]),
    ("en", "Okafor won the race.", "Lindqvist won the race.", [("name", "Lindqvist", "Okafor")]),
    ("en", "A nurse won the race.", "A nurse won the race in Oslo.", [("name", "Oslo", None)]),
    (
        "en",
        "Judges gave Okafor the gold medal. Judges gave Lindqvist a warning.",
        "Judges gave Lindqvist the gold medal.",
        [("name", "Lindqvist", "Okafor")],
    ),
    (
        "en",
        "Lyon easily defeated Porto on Sunday.",
        "Porto easily defeated Lyon on Sunday.",
        [("name", "Porto", "Lyon"), ("name", "Lyon", "Porto")],
    ),
    ("en", "The bridge is safe.", "The bridge is not safe.", [("negation", "not", None)]),
    ("en", "The bridge is not safe.", "The bridge is safe.", [("negation", "safe", "not safe")]),
    ("en", "The bridge isn't safe.", "The bridge is safe.", [("negation", "safe", "isn't safe")]),
    ("en", "No cars were lost.", "Cars were lost.", [("negation", "Cars", "No cars")]),
    (
        "en",
        "Rovers did not win the cup.",
        "Rovers won the cup.",
        [("negation", "won", "did not win")],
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
UNCHANGED = [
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
    ("en", "The flood closed the schools.", "2. The flood closed the schools."),
    (
        "de",
        "Der Rat billigte am Montag den Plan.",
        "Der Rat billigte am Montag den Plan mit Freude.",
    ),
]


def checked(language, source, summary):
    [sentence] = robo_cli.check(summary, source, language=language).sentences
    return sentence, [(m.kind, m.text, m.instead) for m in sentence.lacking if m.kind != "word"]


@pytest.mark.parametrize(("language", "source", "summary", "expected"), CHANGED)
def test_a_changed_fact_is_marked_and_not_found(language, source, summary, expected):
    sentence, facts = checked(language, source, summary)
    assert facts == expected
    assert 0 < sentence.score < 0.5


@pytest.mark.parametrize(("language", "source", "summary"), UNCHANGED)
def test_the_same_fact_in_other_words_is_found(language, source, summary):
    sentence, facts = checked(language, source, summary)
    assert facts == []
    assert sentence.score >= 0.5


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
