"""Verdicts on claims of each kind, and their rates on language models' summaries."""

import json
from pathlib import Path

import pytest
from helpers import ROOT

import robo_cli
from robo_cli.checking.verdicts import WORDS_ALONE

CASES = Path(__file__).with_name("cases")
ALLOWED = {
    "supported": {"supported"},
    "unsupported": {"unsupported"},
    "not unsupported": {"supported", "unsure"},
    "not supported": {"unsure", "unsupported"},
    "neither skipped": {"supported", "unsure", "unsupported"},
}
MARLOW = "Marlow Group has spent $3 billion on new plants. Tessel is its main rival."


def verdicts(summary, source=MARLOW, **settings):
    return [sentence.verdict for sentence in robo_cli.check(summary, source, **settings).sentences]


@pytest.mark.parametrize("is_language_given", [False, True])
@pytest.mark.parametrize(
    "case",
    list(map(json.loads, (CASES / "claims.jsonl").read_text("utf-8").splitlines())),
    ids=lambda case: f"{case['id']} {case['kind']}",
)
def test_each_kind_of_claim(case, is_language_given):
    language = ("en" if case["source"].isascii() else "zh") if is_language_given else "auto"
    sentences = robo_cli.check(case["summary"], case["source"], language=language).sentences
    found = [sentence.verdict for sentence in sentences]
    if isinstance(case["right"], list):
        assert found == case["right"]
    else:
        assert found and set(found) <= ALLOWED[case["right"]]
    if "mark" in case:
        assert case["mark"] in {mark.kind for mark in sentences[0].lacking}


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "Sure! Here's the summary within 42 words:"),
        ("en", "Certainly, here is a concise summary of the article in 3 bullet points:"),
        ("en", "Here is a summary of the news article about Marlow Group in 83 words:"),
        ("en", "**Key Points:**"),
        ("en", "**Summary**"),
        ("en", "I hope this helps! Feel free to ask if you have any other questions."),
        ("en", "Would you like me to expand on any of these points?"),
        ("fr", "Voici un résumé de l'article en 80 mots :"),
        ("fr", "## Points clés"),
        ("fr", "N'hésitez pas à me dire si vous souhaitez plus de détails !"),
        ("de", "Hier ist eine Zusammenfassung in 80 Wörtern:"),
        ("de", "Lassen Sie mich wissen, wenn Sie weitere Details wünschen!"),
        ("es", "Aquí tienes un resumen en 80 palabras:"),
        ("es", "¡Avísame si quieres más detalles!"),
        ("pt", "Aqui está um resumo em 80 palavras:"),
        ("it", "Ecco un riassunto in 80 parole:"),
        ("nl", "Hier is een samenvatting in 80 woorden:"),
        ("pl", "Oto streszczenie w 80 słowach:"),
        ("ru", "Вот краткое изложение статьи в 80 словах:"),
        ("zh", "以下是80字的摘要："),
        ("zh", "如需更多细节，请告诉我！"),
        ("ja", "以下は80字の要約です："),
    ],
)
def test_a_line_that_claims_nothing_is_skipped(language, line):
    found = robo_cli.check(f"{line}\n\n{MARLOW}", MARLOW, language=language)
    assert {sentence.verdict for sentence in found.sentences[:-2]} == {"skipped"}
    assert (found.verdict, found.score, found.not_found) == ("supported", 1, [])


@pytest.mark.parametrize(
    "line",
    [
        "## Profits collapse",
        "## Tessel acquitted",
        "## No layoffs",
        "## 900 jobs",
        "The firm went bankrupt for these reasons:",
        "Here is why the chairman resigned:",
        "Let me know if you want details of the chairman's arrest!",
        "They need more details.",
        "You need to provide additional information.",
        "I need help.",
        "1. **Chairman arrested**: Tessel is its main rival.",
        "- **Fine of $2 million:** Tessel is its main rival.",
        "- **Formerly:** Tessel is its main rival.",
        "• Berlin: Tessel is its main rival.",
    ],
)
def test_a_line_with_a_fact_is_checked(line):
    assert verdicts(line, language="en")[0] in ("unsure", "unsupported")


@pytest.mark.parametrize("form", ["## {}\n\n", "{}:\n\n", "**{}**\n\n", "- **{}:** "])
@pytest.mark.parametrize("label", ["Outlook", "Market Reaction", "Marlow Group"])
def test_a_heading_or_a_label_is_unsure_and_no_wrong_name(form, label):
    found = robo_cli.check(f"{form.format(label)}Tessel is its main rival.", MARLOW, language="en")
    assert found.sentences[0].verdict == found.verdict == "unsure"
    assert {mark.kind for mark in found.sentences[0].lacking} <= {"word"}


@pytest.mark.parametrize(
    "opening",
    [
        "- **U.S. Response:** ",
        "- **Market Reaction** – ",
        "**Reaction of the Public and Local Officials:** ",
        "## Key Developments and the Wider Public Response\n\n",
    ],
)
def test_so_is_one_that_is_long_or_has_other_punctuation(opening):
    assert robo_cli.check(f"{opening}Tessel is its main rival.", MARLOW).verdict == "unsure"


@pytest.mark.parametrize(
    "summary", ["I'm sorry, I can't help with that.", "Workers died when a boiler exploded."]
)
def test_a_sentence_with_next_to_no_support_is_unsupported(summary):
    assert verdicts(summary, language="en") == ["unsupported"]


@pytest.mark.parametrize("summary", ["None", "I can't do that.", "I can't help with that:"])
def test_a_negation_is_no_evidence_for_a_refusal(summary):
    source = "The council can't do much. It did not meet."
    assert robo_cli.check(summary, source, language="en").verdict == "unsupported"


@pytest.mark.parametrize(
    "summary",
    [
        "Here is a summary in 80 words: Tessel is its main rival.",
        "1. **Key finding**: Tessel is its main rival.",
        "• Background: Tessel is its main rival.",
        "Tessel is its main rival [1, 2].",
        "Tessel is its main rival.[^4]",
        "Tessel is its main rival. [1](https://example.org/a)[2](https://example.org/b)",
        "Tessel is its main rival (source 1).",
        "Tessel is its main rival. [Source: the article]",
        "Tessel is its *main* [rival](https://example.org/2).",
    ],
)
def test_labels_citations_and_markup_claim_nothing(summary):
    [sentence] = robo_cli.check(summary, MARLOW).sentences
    assert (sentence.verdict, sentence.score, sentence.lacking) == ("supported", 1, ())


def test_other_words_are_unsupported_only_if_hardly_any_is_the_same():
    source = "Firefighters rescued frightened children from flooded houses near the old harbour."
    rephrased = "Emergency crews saved scared kids from inundated homes near the ancient port."
    added = (
        "Firefighters, whose union blames budget cuts, ageing pumps, broken radios and poor "
        "training for long delays, rescued children."
    )
    partly = rephrased.replace("kids", "children").replace("inundated homes", "flooded houses")
    assert verdicts(f"{rephrased} {partly} {added}", source) == [
        "unsupported",
        "unsure",
        "unsupported",
    ]


@pytest.mark.parametrize(
    ("language", "source", "word", "other"),
    [
        ("en", "Rents in the old town went up sharply over the winter.", "up", "down"),
        ("en", "The court found the former mayor of the island guilty.", "guilty", "innocent"),
        ("fr", "Le conseil municipal a approuvé le budget des écoles.", "approuvé", "rejeté"),
        ("de", "Die Mieten in der Altstadt sind im Winter stark gestiegen.", "stiegen", "fallen"),
        ("zh", "今年冬天老城区的房屋租金大幅上涨。", "上涨", "下跌"),
    ],
)
def test_a_copy_with_one_word_swapped_is_unsure(language, source, word, other):
    assert verdicts(source, source, language=language) == ["supported"]
    assert verdicts(source.replace(word, other), source, language=language) == ["unsure"]


def test_a_swap_shows_at_the_end_of_a_partial_copy():
    source = "The court found the former mayor guilty after a long and bitter trial in the capital."
    assert verdicts("The court found the former mayor innocent.", source) == ["unsure"]


def test_the_rates_on_ragtruth_and_the_formula_that_they_give(data, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    import fit_verdicts

    examples = fit_verdicts.ragtruth(data)
    judged = list(fit_verdicts.cross_validated(examples, fit_verdicts.WORDS_ALONE))
    supported, _, unsupported, missed, _, caught = fit_verdicts.by_sentence(judged)
    assert unsupported <= 0.055 and caught >= 0.31 and supported >= 0.012 and missed <= 0.015
    marked = [
        bool(one.features and one.features.changes_fact) for one in examples if not one.faulty
    ]
    assert sum(marked) <= 0.03 * len(marked)
    refitted = fit_verdicts.fit(examples, fit_verdicts.WORDS_ALONE)
    assert refitted.weights == pytest.approx(WORDS_ALONE.weights, rel=0.1)
    assert refitted.unsupported_under == pytest.approx(WORDS_ALONE.unsupported_under, abs=0.02)
